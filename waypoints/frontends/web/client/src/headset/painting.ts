// Paints the page's own interface into a canvas, since a headset shows no HTML. The browser has laid it out, so
// this needs to know only the little of CSS that `style.css` uses: colours, borders, round corners and pictures.

/** Something that a ray can press, in the canvas's pixels. */
export interface Hit {
  area: DOMRect;
  element: HTMLElement;
  /** For the arrows that stand in for a scroll bar: which way they page. */
  pages?: number;
}

const ARROW_SIDE = 64;
const words = new Intl.Segmenter(undefined, { granularity: "word" });
const letters = new Intl.Segmenter();

/** `root` must be at the top left of the page. The last of the hits is the one on top. */
export function paint(root: HTMLElement, pen: CanvasRenderingContext2D): Hit[] {
  const hits: Hit[] = [];
  pen.reset();
  paintElement(root, pen, root.getBoundingClientRect(), hits);
  return hits;
}

function paintElement(element: HTMLElement, pen: CanvasRenderingContext2D, clip: DOMRect, hits: Hit[]): void {
  const [style, box] = [getComputedStyle(element), element.getBoundingClientRect()];
  if (style.display === "none" || style.visibility === "hidden" || element.matches(".unseen")) return;
  const seen = overlap(box, clip);
  if (box.height && !seen.height) return;
  if (element.matches("button:enabled, [data-drag]")) hits.push({ area: seen, element });
  paintBox(style, box, pen);
  pen.save();
  const clips = style.overflowY !== "visible";
  if (clips) {
    pen.beginPath();
    pen.rect(box.x, box.y, box.width, box.height);
    pen.clip();
  }
  paintPicture(element, style, box, pen);
  for (const node of element.childNodes) {
    if (node instanceof Text) paintText(node, style, pen);
    else if (node instanceof HTMLElement) paintElement(node, pen, clips ? seen : clip, hits);
  }
  pen.restore();
  if (style.overflowY === "auto") paintArrows(element, box, pen, hits);
}

function paintBox(style: CSSStyleDeclaration, box: DOMRect, pen: CanvasRenderingContext2D): void {
  const [corner, border] = [style.borderTopLeftRadius, parseFloat(style.borderTopWidth)];
  pen.beginPath();
  pen.roundRect(
    box.x,
    box.y,
    box.width,
    box.height,
    parseFloat(corner) * (corner.endsWith("%") ? box.width / 100 : 1),
  );
  pen.fillStyle = style.backgroundColor;
  pen.fill();
  Object.assign(pen, { strokeStyle: style.borderTopColor, lineWidth: border });
  if (border) pen.stroke();
}

function paintPicture(
  element: HTMLElement,
  style: CSSStyleDeclaration,
  box: DOMRect,
  pen: CanvasRenderingContext2D,
): void {
  const draw = (picture: CanvasImageSource, width: number, height: number) => {
    const scale = Math[style.objectFit === "cover" ? "max" : "min"](box.width / width, box.height / height);
    const [across, up] = [width * scale, height * scale];
    if (width)
      pen.drawImage(picture, box.x + (box.width - across) / 2, box.y + (box.height - up) / 2, across, up);
  };
  if (element instanceof HTMLImageElement) draw(element, element.naturalWidth, element.naturalHeight);
  else if (element instanceof HTMLVideoElement) draw(element, element.videoWidth, element.videoHeight);
  else if (element instanceof HTMLCanvasElement) draw(element, element.width, element.height);
}

/** Each word is drawn where the browser has put it, so lines break and run just as they do on the page. */
function paintText(node: Text, style: CSSStyleDeclaration, pen: CanvasRenderingContext2D): void {
  const font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
  Object.assign(pen, { font, fillStyle: style.color, textAlign: "left", direction: style.direction });
  const [range, ascent] = [new Range(), pen.measureText("").fontBoundingBoxAscent];
  const draw = (text: string, start: number, segmenter: Intl.Segmenter) => {
    for (const { segment, index } of segmenter.segment(text)) {
      range.setStart(node, start + index);
      range.setEnd(node, start + index + segment.length);
      const [box, another] = [...range.getClientRects()].filter((it) => it.width);
      if (another && segmenter === words) draw(segment, start + index, letters);
      else if (box) pen.fillText(segment, box.x, box.y + ascent);
    }
  };
  draw(node.data, 0, words);
}

function paintArrows(element: HTMLElement, box: DOMRect, pen: CanvasRenderingContext2D, hits: Hit[]): void {
  const below = element.scrollHeight - element.clientHeight - element.scrollTop;
  for (const pages of [element.scrollTop > 1 ? -1 : 0, below > 1 ? 1 : 0].filter(Boolean)) {
    const area = new DOMRect(
      box.right - ARROW_SIDE,
      pages < 0 ? box.top : box.bottom - ARROW_SIDE,
      ARROW_SIDE,
      ARROW_SIDE,
    );
    const [x, y] = [area.x + ARROW_SIDE / 2, area.y + ARROW_SIDE / 2];
    pen.fillStyle = getComputedStyle(element).getPropertyValue("--accent");
    pen.beginPath();
    pen.arc(x, y, ARROW_SIDE * 0.42, 0, 2 * Math.PI);
    pen.fill();
    pen.fillStyle = getComputedStyle(element).getPropertyValue("--on-accent");
    pen.fill(new Path2D(`M${x - 14} ${y - 8 * pages} h28 l-14 ${20 * pages} Z`));
    hits.push({ area, element, pages });
  }
}

function overlap(one: DOMRect, other: DOMRect): DOMRect {
  const [left, top] = [Math.max(one.left, other.left), Math.max(one.top, other.top)];
  const [right, bottom] = [Math.min(one.right, other.right), Math.min(one.bottom, other.bottom)];
  return new DOMRect(left, top, Math.max(right - left, 0), Math.max(bottom - top, 0));
}

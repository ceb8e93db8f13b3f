// Draws text into a texture, for signs and for a headset's labels. The browser shapes it.
import { CanvasTexture, CustomBlending, Mesh, MeshBasicMaterial, OneFactor, PlaneGeometry } from "three";

/** In ems. */
export const LINE_HEIGHT = 1.26;
const PIXELS_AN_EM = 64;
const LARGEST_SIDE = 2048;
const MARGIN = 0.3;
const CARD = new PlaneGeometry().rotateX(Math.PI / 2);

const ruler = document.createElement("canvas").getContext("2d");

/** With its alpha multiplied in, small text does not darken as it is averaged with the clear black round it. */
export function canvasTexture(canvas: HTMLCanvasElement): CanvasTexture {
  return Object.assign(new CanvasTexture(canvas), { premultiplyAlpha: true, anisotropy: 4 });
}

/** The settings of a material that has such a texture. */
export const OVERLAID = {
  transparent: true,
  depthWrite: false,
  blending: CustomBlending,
  blendSrc: OneFactor,
};

export function font(pixels: number): string {
  return `${pixels}px ${getComputedStyle(document.body).fontFamily}`;
}

export interface Layout {
  lines: string[];
  /** In ems. */
  width: number;
}

/** Breaks it between words into lines that are no wider than so many ems, where it can. */
export function layOut(text: string, widest = Infinity): Layout {
  if (ruler) ruler.font = font(PIXELS_AN_EM);
  const widthOf = (line: string) => (ruler?.measureText(line.trim()).width ?? 0) / PIXELS_AN_EM;
  const lines: string[] = [];
  for (const paragraph of text.split("\n")) {
    let line = "";
    for (const { segment, isWordLike } of new Intl.Segmenter(undefined, { granularity: "word" }).segment(
      paragraph,
    )) {
      if (isWordLike && line.trim() && widthOf(line + segment) > widest) {
        lines.push(line.trim());
        line = "";
      }
      line += segment;
    }
    lines.push(line.trim());
  }
  return { lines, width: Math.max(...lines.map(widthOf)) };
}

/** An upright card that faces -Y. */
export class TextCard extends Mesh<PlaneGeometry, MeshBasicMaterial> {
  constructor() {
    super(CARD, new MeshBasicMaterial(OVERLAID));
  }

  /** `size` is an em's. */
  write({ lines, width }: Layout, size: number, ink: string, paper = "transparent"): void {
    const [across, up] = [width + 2 * MARGIN, lines.length * LINE_HEIGHT + MARGIN];
    const pixels = Math.min(PIXELS_AN_EM, LARGEST_SIDE / Math.max(across, up));
    const canvas = Object.assign(document.createElement("canvas"), {
      width: across * pixels,
      height: up * pixels,
    });
    const pen = canvas.getContext("2d");
    if (!pen) return;
    pen.fillStyle = paper;
    pen.roundRect(0, 0, canvas.width, canvas.height, MARGIN * pixels);
    pen.fill();
    Object.assign(pen, { font: font(pixels), fillStyle: ink, textAlign: "center" });
    for (const [row, line] of lines.entries()) {
      // Capitals are centred on their line.
      pen.fillText(line, canvas.width / 2, (MARGIN / 2 + (row + 0.5) * LINE_HEIGHT + 0.33) * pixels);
    }
    this.material.map?.dispose();
    this.material.setValues({ map: canvasTexture(canvas) });
    this.material.needsUpdate = true;
    this.scale.set(across * size, 1, up * size);
  }

  release(): void {
    this.material.map?.dispose();
    this.material.dispose();
  }
}

// Draws the round badges of markers and hotspots, or the theme's pictures in their place.
import { Sprite, SpriteMaterial } from "three";

import { entry } from "../manifest";
import type { Point } from "../messages";
import { type Assets, textureKey } from "./assets";
import { cssColor } from "./geometry";
import { canvasTexture, font, OVERLAID } from "./text";

const PIXELS = 256;
const LETTERS: Record<string, string> = { info: "i", question: "?" };
const ARROW = "M0 -.26 L.22 0 H.075 V.22 H-.075 V0 H-.22 Z";

export class Badges {
  private materials = new Map<string, SpriteMaterial>();

  constructor(
    private assets: Assets,
    private onChange: () => void,
  ) {}

  /** It is one metre across. `icon` is "go", "info" or "question", or else the badge has a plain dot. */
  make(icon: string, color: Point | null): Sprite {
    const { theme, pictures } = this.assets.manifest;
    const picture = entry(pictures, entry(theme.icons, icon));
    const usual: Point =
      icon === "go" ? theme.colors.accent : icon === "question" ? [0.44, 0.82, 1] : [1, 1, 1];
    const ink = cssColor(color ?? usual);
    const key = picture?.url ?? `${icon} ${ink}`;
    const material = this.materials.get(key) ?? (picture ? this.pictured(picture.url) : drawn(icon, ink));
    this.materials.set(key, material);
    const [sprite, shape] = [new Sprite(material), picture ? picture.size[0] / picture.size[1] : 1];
    sprite.scale.set(Math.min(shape, 1), Math.min(1 / shape, 1), 1);
    return sprite;
  }

  private pictured(url: string): SpriteMaterial {
    const material = new SpriteMaterial({ visible: false });
    void this.assets.loadTexture(textureKey(url, "plain")).then((map) => {
      material.setValues({ map, visible: true });
      this.onChange();
    });
    return material;
  }
}

function drawn(icon: string, ink: string): SpriteMaterial {
  const canvas = Object.assign(document.createElement("canvas"), { width: PIXELS, height: PIXELS });
  const pen = canvas.getContext("2d");
  if (pen) {
    pen.setTransform(PIXELS, 0, 0, PIXELS, PIXELS / 2, PIXELS / 2);
    Object.assign(pen, { fillStyle: "rgb(8 8 13 / 72%)", strokeStyle: ink, lineWidth: 0.08 });
    pen.arc(0, 0, 0.455, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
    pen.fillStyle = ink;
    const letter = LETTERS[icon];
    if (letter) {
      pen.resetTransform();
      Object.assign(pen, { font: font(0.74 * PIXELS), textAlign: "center" });
      pen.fillText(letter, PIXELS / 2, 0.745 * PIXELS);
    } else {
      pen.fill(new Path2D(icon === "go" ? ARROW : "M0 -.07 a.07 .07 0 1 0 .001 0"));
    }
  }
  return new SpriteMaterial({ map: canvasTexture(canvas), ...OVERLAID });
}

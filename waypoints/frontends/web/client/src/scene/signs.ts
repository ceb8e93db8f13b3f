// Draws a sign's text on the front of its object, wrapped and scaled to fit.
import { type Box3, Vector3 } from "three";

import type { ObjectExtras } from "../manifest";
import type { Point } from "../messages";
import { cssColor } from "./geometry";
import { type Layout, layOut, LINE_HEIGHT, TextCard } from "./text";

/** How much of a line's height its capital letters leave empty. */
const ROOM_ROUND_CAPITALS = 0.62;
/** Letters that would be smaller than this, in metres, are worth more rows. */
const SMALL = 0.1;
const MOST_ROWS = 8;

export class Sign {
  readonly card = new TextCard();
  private front: Vector3;
  private ink: string;
  private written?: string;

  /** `body` is the box round the object, and `paper` is its colour. */
  constructor(
    private sign: NonNullable<ObjectExtras["sign"]>,
    body: Box3,
    [red, green, blue]: Point,
  ) {
    this.front = body.getSize(new Vector3());
    body.getCenter(this.card.position).setY(body.min.y - 0.003);
    const isPale = 0.3 * red + 0.6 * green + 0.1 * blue > 0.6;
    this.ink = cssColor(sign.color ?? (isPale ? [0.08, 0.07, 0.06] : [0.97, 0.94, 0.85]));
  }

  write(text: string): void {
    if (text === this.written) return;
    this.written = text;
    const wanted = this.sign.size ?? SMALL;
    const whole = layOut(text);
    let best = whole;
    for (let rows = 2; rows <= MOST_ROWS && this.largestSize(best) < wanted; rows++) {
      const other = layOut(text, whole.width / rows + 1.5);
      if (this.largestSize(other) > this.largestSize(best)) best = other;
    }
    this.card.visible = text.trim() !== "";
    this.card.write(best, this.sign.size ?? this.largestSize(best), this.ink);
  }

  private largestSize({ lines, width }: Layout): number {
    const height = lines.length * LINE_HEIGHT - ROOM_ROUND_CAPITALS;
    return Math.min((0.86 * this.front.x) / Math.max(width, 0.1), (0.66 * this.front.z) / height);
  }
}

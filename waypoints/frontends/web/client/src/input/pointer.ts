// Turns a mouse, a pen or fingers into a ray, presses, drags that look round, and pinches that zoom.
import { type Ray, Raycaster, Vector2 } from "three";

import type { Game } from "../game";

/** A press that moves further than this is a drag. A finger is less steady than a mouse. */
const DRAG_PIXELS = { mouse: 6, other: 12 };
const WHEEL_PIXELS_A_DOUBLING = 400;

export class Pointer {
  /** Where the mouse is over the page. A finger is nowhere between its taps. */
  at?: Vector2;
  /** The button of the interface that the mouse is on. */
  button?: HTMLElement;
  private isOverTheView = false;
  private down = new Map<number, Vector2>();
  private pressedAt?: Vector2;

  constructor(
    private canvas: HTMLCanvasElement,
    private game: Game,
  ) {
    canvas.onpointerdown = (event) => this.press(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => this.release(event);
    canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener("wheel", (event) => this.zoom(event), { passive: false });
    addEventListener("pointermove", (event) => this.move(event));
    document.documentElement.onpointerleave = () => (this.at = this.button = undefined);
  }

  /** Through the mouse, unless it is dragging or is on the interface. */
  get ray(): Ray | undefined {
    return this.at && this.isOverTheView && (this.pressedAt ?? !this.down.size)
      ? this.rayAt(this.at)
      : undefined;
  }

  rayAt({ x, y }: Vector2): Ray {
    const caster = new Raycaster();
    const spot = new Vector2((2 * x) / this.canvas.clientWidth - 1, 1 - (2 * y) / this.canvas.clientHeight);
    caster.setFromCamera(spot, this.game.stage.rig.head);
    return caster.ray;
  }

  private press(event: PointerEvent): void {
    this.canvas.setPointerCapture(event.pointerId);
    this.down.set(event.pointerId, spotOf(event));
    this.pressedAt = this.down.size === 1 && event.button === 0 ? spotOf(event) : undefined;
  }

  private release(event: PointerEvent): void {
    this.down.delete(event.pointerId);
    if (this.pressedAt && event.type === "pointerup") {
      this.game.aim.focus = undefined;
      this.game.pressAlong(this.rayAt(this.pressedAt));
    }
    this.pressedAt = undefined;
  }

  private move(event: PointerEvent): void {
    const [now, before] = [spotOf(event), this.down.get(event.pointerId)];
    if (!event.isTrusted) return; // A headset's ray is dragging something.
    this.at = event.pointerType === "touch" ? undefined : now;
    this.isOverTheView = event.target === this.canvas;
    this.button = (event.target instanceof Element && event.target.closest("button")) || undefined;
    this.game.aim.focus = undefined;
    if (!before) return;
    if (this.pressedAt) {
      if (now.distanceTo(this.pressedAt) <= DRAG_PIXELS[event.pointerType === "mouse" ? "mouse" : "other"])
        return;
      this.pressedAt = undefined;
    }
    const { rig } = this.game.stage;
    const [other] = [...this.down].filter(([id]) => id !== event.pointerId);
    if (other) {
      rig.zoomTo((rig.head.zoom * now.distanceTo(other[1])) / Math.max(before.distanceTo(other[1]), 1));
    } else {
      // The scene stays under the finger.
      const degreesAPixel = rig.fieldOfView[1] / this.canvas.clientHeight;
      rig.turn((now.x - before.x) * degreesAPixel, (now.y - before.y) * degreesAPixel);
    }
    this.down.set(event.pointerId, now);
  }

  private zoom(event: WheelEvent): void {
    // A page that embeds the game keeps its own scrolling until the player has clicked in the game.
    if (!document.hasFocus()) return;
    event.preventDefault();
    const { rig } = this.game.stage;
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 33);
    rig.zoomTo(rig.head.zoom * 2 ** (-pixels / WHEEL_PIXELS_A_DOUBLING));
  }
}

function spotOf(event: PointerEvent): Vector2 {
  return new Vector2(event.clientX, event.clientY);
}

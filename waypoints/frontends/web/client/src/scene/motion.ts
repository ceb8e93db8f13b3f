// Poses doors, movers, buttons and characters. Where they are goes by the game's clock.
import { Matrix4, Vector3 } from "three";

import type { ObjectExtras, Walker } from "../manifest";
import type { Point, Stance, Travel } from "../messages";
import { anglesOf, clamp, eased, ORIGIN, radians, rotation, turnBetween, vector } from "./geometry";

// What takes no game time still takes a moment on screen.
const SECONDS_WITHOUT_A_TIMER = 0.3;
// A turn slows down as it ends, and is never faster than this.
const DEGREES_PER_SECOND = 300;
const SECONDS_TO_EASE = 0.12;

export class TravelAnimation {
  progress: number;
  private endsAt: number | null;
  private beganAt: number;

  constructor(
    private thing: ObjectExtras,
    public travel: Travel,
  ) {
    this.progress = travel.towards;
    this.endsAt = travel.ends_at;
    this.beganAt = 1 - this.progress;
  }

  /** Returns whether it has further to go. */
  update(elapsed: number, now: number): boolean {
    const { towards, ends_at: endsAt, milliseconds } = this.travel;
    if (endsAt === null) {
      const step = elapsed / SECONDS_WITHOUT_A_TIMER;
      this.progress = clamp(towards, this.progress - step, this.progress + step);
    } else {
      if (endsAt !== this.endsAt) [this.endsAt, this.beganAt] = [endsAt, this.progress];
      this.progress = towards + (this.beganAt - towards) * eased((endsAt - now) / Math.max(milliseconds, 1));
    }
    return this.progress !== towards || now < (endsAt ?? now);
  }

  /** In world space. */
  slide(): Vector3 {
    return vector(this.travel.slide).multiplyScalar(this.progress);
  }

  /** In the object's own space. */
  pose(): Matrix4 {
    const [{ size, model, node }, { swing, is_button: isButton }] = [this.thing, this.travel];
    if (swing) {
      // Shapes hang on their left edge, and a model on its origin.
      const [width, depth] = (model ?? node) ? ORIGIN : size;
      const hinge = width >= depth ? new Vector3(-width / 2, 0, 0) : new Vector3(0, -depth / 2, 0);
      const turn = new Matrix4().makeRotationFromQuaternion(
        rotation(swing.map((part) => part * this.progress)),
      );
      return turn.setPosition(hinge).multiply(new Matrix4().setPosition(hinge.negate()));
    }
    const scale = new Vector3(1, 1, 1);
    if (isButton) scale.setComponent(size.indexOf(Math.min(...size)), 1 - 0.6 * this.progress);
    return new Matrix4().scale(scale);
  }
}

export class WalkAnimation {
  private heading: number;
  private shift = "";
  /** How far along an abandoned leg it was when the present one began. */
  private headStart = new Vector3();

  constructor(
    private walker: Walker,
    private stance: Stance,
  ) {
    this.heading = stance.heading;
  }

  get isWalking(): boolean {
    return this.stance.ends_at !== null;
  }

  get clip(): string {
    return this.isWalking ? this.walker.walk_clip : this.walker.idle_clip;
  }

  /** A character that is sent elsewhere in the middle of a leg sets out from where it is drawn. */
  follow(stance: Stance, shift: Point): void {
    const before = this.stance.ends_at;
    if (stance.ends_at !== before || stance.stride.join() !== this.stance.stride.join()) {
      const began = stance.ends_at === null ? Infinity : stance.ends_at - stance.milliseconds;
      const isRedirected = before !== null && began < before && shift.join() === this.shift;
      this.headStart = isRedirected ? this.offset(began) : new Vector3();
    }
    [this.stance, this.shift] = [stance, shift.join()];
  }

  /** From where the rules have it, in world space. */
  offset(now: number): Vector3 {
    const { ends_at: endsAt, milliseconds, stride } = this.stance;
    if (endsAt === null) return new Vector3();
    return vector(stride).lerp(this.headStart, clamp((endsAt - now) / milliseconds, 0, 1));
  }

  /** Returns whether it has further to turn or to go. */
  turn(elapsed: number): boolean {
    const way = vector(this.stance.stride).sub(this.headStart);
    const isOffRoute = this.headStart.length() > 0 && Math.hypot(way.x, way.y) > 0.01;
    const wanted = isOffRoute ? anglesOf(way)[0] : this.stance.heading;
    const left = turnBetween(this.heading, wanted);
    const step = Math.min(
      Math.abs(left) * (1 - Math.exp(-elapsed / SECONDS_TO_EASE)),
      DEGREES_PER_SECOND * elapsed,
    );
    const isThere = Math.abs(left) - step < 0.1;
    this.heading = isThere ? wanted : this.heading + Math.sign(left) * step;
    return this.isWalking || !isThere;
  }

  /** In the object's own space. */
  pose(): Matrix4 {
    return new Matrix4().makeRotationZ(radians(this.heading - this.walker.heading));
  }
}

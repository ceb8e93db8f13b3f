// Presses a thing once the player has pointed at it for long enough, for those who cannot click.
import type { Vector3 } from "three";

import { degrees } from "../scene/geometry";

/** A gaze that only passes over something gets no ring. */
const SECONDS_BEFORE_A_RING = 0.15;
const DEGREES_OF_A_STILL_HEAD = 3;

/**
 * A thing is pressed once for each time that the gaze comes to it, and never because it came to the gaze.
 * Otherwise a player who kept still would be carried through a menu, or from waypoint to waypoint.
 */
export class Dwell {
  /** How far the ring has closed. It is 1 in the one frame that presses. */
  progress = 0;
  private target: unknown;
  private offer: unknown;
  private seconds = 0;
  private rested?: Vector3;

  /** `offer` changes whenever other things are on offer. With no `needed` seconds, nothing is pressed. */
  update(
    elapsed: number,
    needed: number,
    direction: Vector3 | undefined,
    target: unknown,
    offer: unknown,
  ): void {
    if (this.offer !== (this.offer = offer) || !direction) this.rested = direction;
    else if (this.rested && degrees(direction.angleTo(this.rested)) > DEGREES_OF_A_STILL_HEAD)
      this.rested = undefined;
    if (this.target !== (this.target = direction && !this.rested ? target : undefined)) this.seconds = 0;
    const isPending = this.target !== undefined && this.seconds < needed;
    this.seconds += elapsed;
    const hasARing = isPending && this.seconds > Math.min(SECONDS_BEFORE_A_RING, needed / 2);
    this.progress = hasARing ? Math.min(this.seconds / needed, 1) : 0;
  }
}

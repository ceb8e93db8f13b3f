// Puts the player's head on a waypoint. The head is inside a room, which has Y up, as WebXR wants.
import { Group, PerspectiveCamera, Ray, Vector3 } from "three";

import type { Turn } from "../messages";
import { anglesOf, child, clamp, degrees, EYE_HEIGHT, radians, rotation, UPRIGHT } from "./geometry";

/** Across the narrower side of a screen. */
const FIELD_OF_VIEW = 62;
const MAX_PITCH = 85;
const [LEAST_ZOOM, MOST_ZOOM] = [1.2 ** -2, 1.2 ** 8];

export class CameraRig {
  readonly room = new Group();
  readonly head = child(this.room, new PerspectiveCamera(FIELD_OF_VIEW, 1, 0.05, 2000));
  /** Whether a headset moves the head. Then only the room is moved here, and it stays level. */
  isTracked = false;
  private floor = new Vector3();
  private lift = 0;

  constructor() {
    this.letGo(0);
  }

  get eye(): Vector3 {
    return this.head.getWorldPosition(new Vector3());
  }

  get ray(): Ray {
    return new Ray(this.eye, this.head.getWorldDirection(new Vector3()));
  }

  get heading(): number {
    return anglesOf(this.ray.direction)[0];
  }

  get pitch(): number {
    return anglesOf(this.ray.direction)[1];
  }

  /** The degrees that are seen across, and up. */
  get fieldOfView(): [number, number] {
    const half = Math.tan(radians(this.head.getEffectiveFOV() / 2));
    return this.isTracked
      ? [100, 100]
      : [2 * degrees(Math.atan(half * this.head.aspect)), 2 * degrees(Math.atan(half))];
  }

  /** Returns whether a tracked view has jumped. */
  place(floor: Vector3, turn: Turn | undefined, hasArrived: boolean): boolean {
    const lands = hasArrived || !floor.equals(this.floor);
    if (!lands && !turn) return false;
    this.floor = floor;
    if (hasArrived) this.zoomTo(1);
    if (turn && !this.isTracked) this.head.rotation.set(radians(turn[1]), 0, 0);
    this.placeRoom(lands ? floor : this.eye, turn?.[0] ?? this.heading);
    return this.isTracked;
  }

  /** Turns about the head, and not about the middle of the room. */
  turn(heading: number, pitch = 0): void {
    this.lookAlong(this.heading + heading, this.pitch + pitch);
  }

  lookAlong(heading: number, pitch: number): void {
    if (!this.isTracked) this.head.rotation.set(radians(clamp(pitch, -MAX_PITCH, MAX_PITCH)), 0, 0);
    this.placeRoom(this.eye, heading);
  }

  /** A seated player's eyes are put at standing height, as they are now. */
  recentre(heading: number, isSeated: boolean): void {
    this.lift = isSeated ? EYE_HEIGHT - this.head.position.y : 0;
    this.placeRoom(this.floor, heading);
  }

  /** Takes the head back from a headset. */
  letGo(heading = this.heading): void {
    this.isTracked = false;
    this.head.position.set(0, EYE_HEIGHT, 0);
    this.head.rotation.set(0, 0, 0);
    this.recentre(heading, false);
  }

  zoomTo(zoom: number): void {
    if (this.isTracked) return;
    this.head.zoom = clamp(zoom, LEAST_ZOOM, MOST_ZOOM);
    this.head.updateProjectionMatrix();
  }

  fit(aspect: number): void {
    this.head.aspect = aspect;
    this.head.fov = 2 * degrees(Math.atan(Math.tan(radians(FIELD_OF_VIEW / 2)) / Math.min(aspect, 1)));
    this.head.updateProjectionMatrix();
  }

  /** Each landing is worked out afresh, so nothing can drift. */
  private placeRoom(over: Vector3, heading: number): void {
    const ahead = new Vector3(0, 0, -1).applyQuaternion(this.head.quaternion).applyQuaternion(UPRIGHT);
    this.room.quaternion.copy(rotation([heading - anglesOf(ahead)[0]]).multiply(UPRIGHT));
    const across = this.head.position.clone().applyQuaternion(this.room.quaternion);
    this.room.position.set(over.x - across.x, over.y - across.y, this.floor.z + this.lift);
    this.room.updateMatrixWorld();
  }
}

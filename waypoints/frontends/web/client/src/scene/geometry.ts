// The world has Z up and Y ahead, as in a game's files. A heading turns left from Y.
import { Color, Euler, MathUtils, type Object3D, Quaternion, Vector3 } from "three";

import type { Point } from "../messages";

export const EYE_HEIGHT = 1.6;
export const ORIGIN: Point = [0, 0, 0];
/** Turns what has Y up, as glTF, WebXR and three.js's cameras have, to stand in our world. */
export const UPRIGHT = new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), Math.PI / 2);

/** Which cameras see a mesh, and whether a ray can hit it. Layers 1 and 2 are three.js's own, for two eyes. */
export const SEEN = 1 << 0;
export const CASTS_SHADOWS = 1 << 3;
export const REFLECTED = 1 << 4;
export const PICKED = 1 << 5;

/** The order in which what ignores depth is drawn. A menu must be readable in the dark of a move. */
export const Order = { sky: -1, bloom: 1, screenFade: 2, panels: 3, moveFade: 4, menu: 5, pointers: 6 };

export const { clamp, degToRad: radians, radToDeg: degrees } = MathUtils;

export function vector(point: readonly number[] | null | undefined): Vector3 {
  return new Vector3().fromArray(point ?? ORIGIN);
}

export function rotation([heading = 0, pitch = 0, roll = 0]: readonly number[]): Quaternion {
  return new Quaternion().setFromEuler(new Euler(radians(pitch), radians(roll), radians(heading), "ZXY"));
}

/** The heading and the pitch of a direction. */
export function anglesOf(way: Vector3): [number, number] {
  return [degrees(Math.atan2(-way.x, way.y)), degrees(Math.atan2(way.z, Math.hypot(way.x, way.y)))];
}

/** The short way round. */
export function turnBetween(from: number, to: number): number {
  return MathUtils.euclideanModulo(to - from + 180, 360) - 180;
}

export function eased(share: number): number {
  return MathUtils.smoothstep(share, 0, 1);
}

export function linear(srgb: readonly number[]): Vector3 {
  return new Vector3().setFromColor(new Color().fromArray(srgb).convertSRGBToLinear());
}

export function cssColor(srgb: Point): string {
  return `rgb(${srgb.map((part) => Math.round(part * 255)).join(" ")})`;
}

export function child<T extends Object3D>(parent: Object3D, node: T): T {
  parent.add(node);
  return node;
}

// Reads controllers and tracked hands. Their triggers and pinches come as WebXR's own "select" events.
import { Matrix4, Ray, Vector3 } from "three";

import type { HandPart } from "./pointers";

export type Action = "menu" | "recentre" | "turn left" | "turn right";

const [PUSHED, RELEASED] = [0.6, 0.3];
const TICK_MILLISECONDS = 15;
const GRIP = new Matrix4().makeScale(0.016, 0.016, 0.055).setPosition(0, 0, 0.05);

export class Controllers {
  /** Only what was seen up can go down, so a controller may wake with a button held. */
  private up = new WeakMap<XRInputSource, Set<string>>();

  /** `room` is from the reference space into the world. */
  constructor(
    private space: XRReferenceSpace,
    private room: Matrix4,
  ) {}

  rayOf(source: XRInputSource, frame: XRFrame): Ray | undefined {
    const pose = this.inTheWorld(frame.getPose(source.targetRaySpace, this.space));
    return pose && new Ray(new Vector3(), new Vector3(0, 0, -1)).applyMatrix4(pose);
  }

  partsOf(source: XRInputSource, frame: XRFrame): HandPart[] {
    if (!source.hand)
      return [this.inTheWorld(frame.getPose(source.targetRaySpace, this.space))?.multiply(GRIP) ?? []].flat();
    return [...source.hand.values()].flatMap((joint) => {
      const pose = frame.getJointPose?.(joint, this.space);
      return this.inTheWorld(pose)?.scale(new Vector3().setScalar(pose?.radius ?? 0.008)) ?? [];
    });
  }

  /** What has gone down since the last frame, by WebXR's standard layout. */
  pressed(source: XRInputSource): Action[] {
    if (!source.gamepad || source.hand) return [];
    const { buttons, axes } = source.gamepad;
    // A thumb rests on a trackpad without meaning anything, so there a turn takes a click.
    const sideways = axes.length > 2 ? (axes[2] ?? 0) : (axes[0] ?? 0) * (buttons[2]?.value ?? 0);
    const [recentre, menu] = [(buttons[4] ?? buttons[1])?.value ?? 0, buttons[5]?.value ?? 0];
    const values = Object.entries({ menu, recentre, "turn left": -sideways, "turn right": sideways });
    const before = this.up.get(source) ?? new Set();
    const now = new Set(
      values.filter(([name, value]) => value < (before.has(name) ? PUSHED : RELEASED)).map(([name]) => name),
    );
    this.up.set(source, now);
    return [...before].filter((name) => !now.has(name)) as Action[];
  }

  tick(source: XRInputSource | undefined, strength: number): void {
    const pad = source?.gamepad as
      { hapticActuators?: { pulse(strength: number, milliseconds: number): unknown }[] } | undefined;
    pad?.hapticActuators?.[0]?.pulse(strength, TICK_MILLISECONDS);
  }

  private inTheWorld(pose: XRPose | null | undefined): Matrix4 | undefined {
    return pose ? new Matrix4().fromArray(pose.transform.matrix).premultiply(this.room) : undefined;
  }
}

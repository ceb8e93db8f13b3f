// Turns the view as a phone is turned. Dragging still works beside it.
import { Euler, Vector3 } from "three";

import type { CameraRig } from "../scene/camera-rig";
import { anglesOf, radians, turnBetween } from "../scene/geometry";

const MILLISECONDS_TO_ANSWER = 1500;

export class Gyroscope {
  isOn = false;
  private before?: number;
  private latest?: [heading: number, pitch: number];

  /** Call it from a press, since an iPhone then asks its owner. Returns whether that has worked. */
  async toggle(): Promise<boolean> {
    this.before = this.latest = undefined;
    removeEventListener("deviceorientation", this.note);
    if (!(this.isOn = !this.isOn)) return true;
    const { requestPermission } = DeviceOrientationEvent as { requestPermission?: () => Promise<string> };
    await requestPermission?.call(DeviceOrientationEvent).catch(console.warn);
    addEventListener("deviceorientation", this.note);
    await new Promise((resume) => setTimeout(resume, MILLISECONDS_TO_ANSWER));
    return (this.isOn &&= this.hasAnswered());
  }

  update(rig: CameraRig): void {
    if (!this.isOn || !this.latest) return;
    const [heading, pitch] = this.latest;
    rig.lookAlong(rig.heading + turnBetween(this.before ?? heading, heading), pitch);
    this.before = heading;
  }

  private hasAnswered(): boolean {
    return this.latest !== undefined;
  }

  /** The player looks out of the phone's back, whichever way up it is. */
  private note = ({ alpha, beta, gamma }: DeviceOrientationEvent): void => {
    if (alpha === null || beta === null || gamma === null) return;
    this.latest = anglesOf(
      new Vector3(0, 0, -1).applyEuler(new Euler(radians(beta), radians(gamma), radians(alpha), "ZXY")),
    );
  };
}

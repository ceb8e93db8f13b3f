// Finds what the player is about to press in the scene: what a ray is on, or what the keyboard has stepped to.
import { type Ray, Vector3 } from "three";

import type { State, Target } from "../messages";
import { firstHit } from "../scene/picking";
import type { Stage } from "../scene/stage";

export class Aim {
  target?: Target;
  label = "";
  /** While there is one, the ray is ignored. */
  focus?: Target;
  /** Where the ray last ended. */
  end = new Vector3();
  private last: { ray?: Ray; focus?: Target } = {};

  constructor(private stage: Stage) {}

  point(ray: Ray | undefined, state: State, hasSceneChanged: boolean): void {
    const isSameRay = ray && this.last.ray ? ray.equals(this.last.ray) : ray === this.last.ray;
    if (!hasSceneChanged && isSameRay && this.focus === this.last.focus) return;
    this.last = { ray, focus: this.focus };
    const labelOf = ({ kind, name }: Target) =>
      state.targets.find((it) => it[0] === kind && it[1] === name)?.[2];
    let target =
      state.panels.menu || !state.accepts_input ? undefined : (this.focus ?? (ray && this.under(ray)));
    // Pointing at a part that takes no clicks is pointing at its owner.
    while (target && labelOf(target) === undefined) {
      const owner = target.kind === "object" ? this.stage.scenes.objects.get(target.name)?.owner : undefined;
      target = owner && { kind: "object", name: owner.thing.object };
    }
    if (target?.kind !== this.target?.kind || target?.name !== this.target?.name) {
      this.highlight(false);
      this.target = target;
      this.highlight(true);
    }
    this.label = (target && labelOf(target)) ?? "";
  }

  private under(ray: Ray): Target | undefined {
    if (this.stage.markers.follow(ray)) this.stage.isStale = true;
    const { target, point } = firstHit(this.stage.solid, ray);
    this.end = point;
    return target;
  }

  private highlight(isOn: boolean): void {
    if (this.target?.kind === "object") this.stage.scenes.highlight(this.target.name, isOn);
    else if (this.target) this.stage.markers.hover(this.target.name, isOn);
    this.stage.isStale = true;
  }
}

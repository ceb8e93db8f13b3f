// Decides which object the player is looking at, from where their head points. The game says which are in sight.
//
// A look starts only near the middle of the view, but lasts until the object has left the view. With that, and a
// short delay, neither a passing glance nor a trembling head makes looks come and go.
import { type Box3, Vector3 } from "three";

import type { CameraRig } from "../scene/camera-rig";
import { degrees } from "../scene/geometry";

const CONE_DEGREES = 12;
/** Another object takes the look only if it is this much nearer to the middle. */
const MARGIN_DEGREES = 4;
const SECONDS_TO_SETTLE = 0.25;
const AHEAD = new Vector3(0, 0, -1);

export class HeadGaze {
  private candidate = "";
  private seconds = 0;

  reset(): void {
    this.seconds = 0;
  }

  /** Returns what the player looks at now, or "". */
  update(elapsed: number, rig: CameraRig, boxes: Map<string, Box3>, current: string): string {
    const seen = [...boxes].map(([name, box]) => {
      const way = wayTo(box, rig);
      return {
        name,
        way,
        angle: degrees(way.angleTo(AHEAD)),
        size: box.getSize(new Vector3()).manhattanLength(),
      };
    });
    // Of a picture and the wall that it hangs on, the smaller is meant.
    const [nearest] = seen.sort(
      (one, other) => Math.round(one.angle) - Math.round(other.angle) || one.size - other.size,
    );
    const held = seen.find(({ name, way }) => name === current && isInView(way, rig.fieldOfView));
    let wanted = nearest && nearest.angle <= CONE_DEGREES ? nearest : undefined;
    if (held) {
      const isSmaller = wanted && wanted.angle < 1 && wanted.size < held.size;
      if (!isSmaller && !(wanted && held.angle > wanted.angle + MARGIN_DEGREES)) wanted = held;
    }
    const name = wanted?.name ?? "";
    this.seconds = name === this.candidate && name !== current ? this.seconds + elapsed : 0;
    this.candidate = name;
    return this.seconds >= SECONDS_TO_SETTLE ? name : current;
  }
}

/** In the head's space: towards the part of the box that is nearest to the line of sight. */
function wayTo(box: Box3, { ray, head }: CameraRig): Vector3 {
  const nearest = box.getCenter(new Vector3());
  // From inside a box, only its middle counts, or there would be no looking away from it.
  for (let step = box.containsPoint(ray.origin) ? 0 : 4; step > 0; step--) {
    box.clampPoint(ray.at(nearest.distanceTo(ray.origin), new Vector3()), nearest);
  }
  return head.worldToLocal(nearest);
}

function isInView({ x, y, z }: Vector3, [wide, high]: [number, number]): boolean {
  return degrees(Math.atan2(Math.abs(x), -z)) < wide / 2 && degrees(Math.atan2(Math.abs(y), -z)) < high / 2;
}

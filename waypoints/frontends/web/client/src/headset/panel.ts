// Stands the interface in the room, in front of the player, and finds what a ray is on there.
import { Group, Mesh, MeshBasicMaterial, Plane, PlaneGeometry, type Ray, Vector2, Vector3 } from "three";

import type { CameraRig } from "../scene/camera-rig";
import { child, Order, radians, turnBetween, UPRIGHT } from "../scene/geometry";
import { canvasTexture, OVERLAID } from "../scene/text";
import { type Hit, paint } from "./painting";

/** As `.in-headset` has it in `style.css`. */
const [WIDTH, HEIGHT] = [1200, 1040];
const DISTANCE = 1.3;
const METRES_A_PIXEL = (2 * DISTANCE * Math.tan(radians(62 / 2))) / WIDTH;
const [SLACK_DEGREES, SLACK_METRES] = [42, 0.45];
const NEAR_ENOUGH = 0.08;
const SECONDS_TO_FOLLOW = 0.25;

/** It stands still, so that it can be read and gazed at. It follows a player who has turned or walked well away. */
export class Panel {
  readonly anchor = new Group();
  private canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
  private texture = canvasTexture(this.canvas);
  private sheet;
  private heading = 0;
  private isGliding = false;
  private isStale = true;
  private hits: Hit[] = [];
  private pointed?: HTMLElement;

  constructor(
    private root: HTMLElement,
    private rig: CameraRig,
  ) {
    const shape = new PlaneGeometry(WIDTH * METRES_A_PIXEL, HEIGHT * METRES_A_PIXEL).applyQuaternion(UPRIGHT);
    const paint = new MeshBasicMaterial({
      map: this.texture,
      ...OVERLAID,
      depthTest: false,
    });
    this.sheet = child(this.anchor, new Mesh(shape, paint));
    this.sheet.position.y = DISTANCE;
    const repaint = () => (this.isStale = true);
    new MutationObserver(repaint).observe(root, {
      subtree: true,
      childList: true,
      attributes: true,
      characterData: true,
    });
    for (const type of ["load", "loadeddata"]) root.addEventListener(type, repaint, true);
  }

  faceThePlayer(): void {
    this.move(1);
  }

  update(elapsed: number, hasAMenu: boolean): void {
    const turn = Math.abs(turnBetween(this.heading, this.rig.heading));
    const drift = Math.max(
      turn / SLACK_DEGREES,
      this.anchor.position.distanceTo(this.rig.eye) / SLACK_METRES,
    );
    this.isGliding = drift > (this.isGliding ? NEAR_ENOUGH : 1);
    if (this.isGliding) this.move(1 - Math.exp(-elapsed / SECONDS_TO_FOLLOW));
    this.sheet.renderOrder = hasAMenu ? Order.menu : Order.panels;
    const [pen, video] = [this.canvas.getContext("2d"), this.root.querySelector("video")];
    if (pen && (this.isStale || video?.paused === false)) {
      this.hits = paint(this.root, pen);
      this.texture.needsUpdate = true;
      this.isStale = false;
    }
  }

  /** Where a ray meets the panel's plane: in the world, and in the page's pixels. */
  meet(ray: Ray): { point: Vector3; spot: Vector2; isInside: boolean } | undefined {
    const local = ray.clone().applyMatrix4(this.sheet.matrixWorld.clone().invert());
    const point =
      local.direction.y > 0 ? local.intersectPlane(new Plane(new Vector3(0, 1, 0)), new Vector3()) : null;
    if (!point) return undefined;
    const spot = new Vector2(WIDTH / 2 + point.x / METRES_A_PIXEL, HEIGHT / 2 - point.z / METRES_A_PIXEL);
    return {
      point: this.sheet.localToWorld(point),
      spot,
      isInside: contains(new DOMRect(0, 0, WIDTH, HEIGHT), spot),
    };
  }

  /** Returns what is at the spot, and lights it up. */
  point(spot: Vector2 | undefined): Hit | undefined {
    const hit = spot && this.hits.findLast(({ area }) => contains(area, spot));
    const element = hit?.pages ? undefined : hit?.element;
    if (element !== this.pointed) {
      this.pointed?.toggleAttribute("data-pointed", false);
      (this.pointed = element)?.toggleAttribute("data-pointed", true);
    }
    return hit;
  }

  press({ element, pages }: Hit): void {
    if (pages) element.scrollBy(0, pages * element.clientHeight * 0.8);
    else element.click();
    this.isStale = true;
  }

  private move(share: number): void {
    this.anchor.position.lerp(this.rig.eye, share);
    this.heading += turnBetween(this.heading, this.rig.heading) * share;
    this.anchor.rotation.z = radians(this.heading);
    this.anchor.updateMatrixWorld();
  }
}

function contains(area: DOMRect, { x, y }: Vector2): boolean {
  return area.left <= x && x < area.right && area.top <= y && y < area.bottom;
}

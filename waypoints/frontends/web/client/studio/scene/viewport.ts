// The scene editor's picture: it draws the scenery and its marks, finds what is pointed at, and has the handles.
import {
  Box3,
  Box3Helper,
  ColorManagement,
  Euler,
  LinearSRGBColorSpace,
  type Material,
  Object3D,
  Plane,
  Scene,
  Sphere,
  Vector3,
  WebGLRenderer,
} from "three";
import { TransformControls } from "three/addons/controls/TransformControls.js";

import { entry, type Manifest } from "../../src/manifest";
import { type Point, sceneOf } from "../../src/messages";
import { child, degrees, EYE_HEIGHT, radians, rotation, vector } from "../../src/scene/geometry";
import { firstHit } from "../../src/scene/picking";
import { isSoftware } from "../../src/scene/quality";
import type { Project, ScenePlan } from "../types";
import { FlyingCamera } from "./camera";
import { type Mark, Marks } from "./marks";
import { Scenery } from "./scenery";

export type Handles = "translate" | "rotate" | "scale";
export type Subject = Pick<Mark, "kind" | "name">;

export interface Listener {
  /** A label has been pressed, or the scene. The point is the one that is under the pointer. */
  press(subject: Subject | undefined, point?: Point): void;
  /** The value is a position, three angles, or three factors. */
  drag(subject: Subject, handles: Handles, value: Point): void;
}

const DRAG_PIXELS = 5;
const CUT_ABOVE_THE_FLOOR = 2.3;
const HOTSPOT_DISTANCE = 4;

export class Viewport {
  snaps = true;
  private renderer: WebGLRenderer;
  private camera: FlyingCamera;
  private scenery: Scenery;
  private marks: Marks;
  /** It is drawn last, with no cut. */
  private overlay = new Scene();
  private handle = child(this.overlay, new Object3D());
  private outline = child(this.overlay, new Box3Helper(new Box3(), 0xffe066));
  private gizmo: TransformControls;
  private shown?: { scene: string; waypoint: string; plan: ScenePlan; floor: number };
  private subject?: Subject;
  private here = "";
  private isStale = true;

  constructor(
    private canvas: HTMLCanvasElement,
    labels: HTMLElement,
    manifest: Manifest,
    private listener: Listener,
  ) {
    ColorManagement.enabled = false; // As in the game's own page.
    this.renderer = new WebGLRenderer({ canvas, antialias: !isSoftware() });
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    this.camera = new FlyingCamera(canvas);
    this.scenery = new Scenery(this.renderer, structuredClone(manifest), this.camera.head, this.redraw);
    this.marks = new Marks(labels, (mark) => listener.press(mark));
    this.gizmo = new TransformControls(this.camera.head, canvas);
    this.overlay.add(this.marks.lines, this.gizmo.getHelper());
    (this.outline.material as Material).depthTest = false;
    this.camera.controls.addEventListener("change", this.redraw);
    this.gizmo.addEventListener("change", this.redraw);
    this.gizmo.addEventListener("mouseDown", () => this.beginADrag());
    this.gizmo.addEventListener("objectChange", () => this.followTheHandle());
    let pressedAt: PointerEvent | undefined;
    canvas.addEventListener(
      "pointerdown",
      (event) => (pressedAt = this.gizmo.axis || event.button ? undefined : event),
    );
    canvas.addEventListener("pointerup", (event) => {
      const isAClick = pressedAt && Math.hypot(event.x - pressedAt.x, event.y - pressedAt.y) < DRAG_PIXELS;
      if (!isAClick) return;
      const [thing, point] = this.under(event);
      listener.press(this.marks.under(event) ?? thing, point);
    });
    new ResizeObserver(() => this.fit()).observe(canvas);
    let last = 0;
    this.renderer.setAnimationLoop((time) => {
      this.camera.fly(Math.min(time - last, 100) / 1000);
      last = time;
      if (this.isStale && this.shown && canvas.clientWidth) this.draw(this.shown.scene);
    });
  }

  /** With a `waypoint`, it stands in that one's panorama. */
  async show(
    { manifest, revision }: Project,
    scene: string,
    waypoint: string,
    plan: ScenePlan,
  ): Promise<void> {
    const own = Object.entries(plan.waypoints).filter(([name]) => sceneOf(name) === scene);
    const spot = vector((entry(plan.waypoints, waypoint) ?? own[0]?.[1])?.at);
    const eye = spot.clone().setZ(spot.z + EYE_HEIGHT);
    if (!(await this.scenery.show(manifest, scene, plan, waypoint, eye))) return;
    const isAnother = this.shown?.scene !== scene || this.shown.waypoint !== waypoint;
    this.shown = { scene, waypoint, plan, floor: spot.z };
    this.marks.show(plan, scene, waypoint);
    this.camera.cutAt = waypoint
      ? Infinity
      : Math.max(spot.z, ...own.map(([, { at }]) => at[2])) + CUT_ABOVE_THE_FLOOR;
    if (isAnother && waypoint)
      this.camera.standAt(
        eye,
        new Vector3(0, 1, 0).applyQuaternion(rotation([entry(plan.waypoints, waypoint)?.facing ?? 0])),
      );
    else if (isAnother) this.camera.frame(this.wholeScene());
    this.choose(this.subject);
    this.canvas.dataset.shows = `${scene} ${revision}`;
  }

  choose(subject: Subject | undefined, handles = this.gizmo.mode): void {
    this.subject = subject;
    const [thing, mark] = [this.nodeOf(subject), this.markOf(subject)];
    const at = thing?.node.getWorldPosition(new Vector3()) ?? mark?.at;
    const facing =
      subject?.kind === "waypoint" ? entry(this.shown?.plan.waypoints ?? {}, subject.name)?.facing : 0;
    this.gizmo.mode = this.shown?.waypoint || (handles === "scale" && !thing) ? "translate" : handles;
    this.gizmo.space = this.gizmo.mode === "rotate" ? "local" : "world";
    this.gizmo.showX = this.gizmo.showY = this.gizmo.mode !== "rotate" || thing !== undefined;
    this.gizmo.size = 0.8;
    if (at) this.gizmo.attach(this.handle);
    else this.gizmo.detach();
    this.handle.position.copy(at ?? vector(null));
    this.handle.quaternion.copy(thing?.node.quaternion ?? rotation([facing ?? 0]));
    this.handle.scale.setScalar(1);
    this.outline.visible = thing !== undefined;
    this.canvas.parentElement?.classList.toggle("has-handles", at !== undefined);
    if (thing) this.outline.box.copy(thing.box());
    this.redraw();
  }

  /** Brings what is chosen into the middle, or else the whole scene. */
  focus(onlyIfUnseen = false): void {
    const at = (this.nodeOf(this.subject) ?? this.markOf(this.subject)) && this.handle.position;
    const spot = at?.clone().project(this.camera.head);
    if (this.shown?.waypoint || (onlyIfUnseen && (!spot || Math.max(...spot.toArray().map(Math.abs)) < 1)))
      return;
    this.camera.frame(
      at ? new Sphere(at.clone(), this.nodeOf(this.subject)?.sphere().radius ?? 3) : this.wholeScene(),
      true,
    );
  }

  markHere(waypoint: string): void {
    this.here = waypoint;
    this.redraw();
  }

  /** The object under the pointer, and the point on it. With no object, the point is on the floor. */
  under(event: { clientX: number; clientY: number }): [Subject | undefined, Point] {
    const ray = this.camera.rayAt(event);
    const { target, point } = firstHit(this.scenery.shown.root, ray);
    const whole = target && this.scenery.shown.objects.get(target.name)?.whole.thing.object;
    const isOnNothing = point.distanceTo(ray.origin) > 49.99 && !target;
    if (this.shown?.waypoint) ray.at(HOTSPOT_DISTANCE, point);
    else if (isOnNothing)
      ray.intersectPlane(new Plane(new Vector3(0, 0, 1), -(this.shown?.floor ?? 0)), point);
    const rounded = point
      .toArray()
      .map((part, axis) => Math.round(part * (axis < 2 ? 20 : 100)) / (axis < 2 ? 20 : 100));
    return [whole ? { kind: "object", name: whole } : undefined, vector(rounded).toArray()];
  }

  private redraw = (): void => {
    this.isStale = true;
  };

  private nodeOf(subject: Subject | undefined) {
    return subject?.kind === "object" ? this.scenery.shown.objects.get(subject.name) : undefined;
  }

  private markOf(subject: Subject | undefined): Mark | undefined {
    return this.marks.all.find((it) => it.kind === subject?.kind && it.name === subject.name);
  }

  private wholeScene(): Sphere {
    const box = new Box3();
    for (const [name, thing] of this.scenery.shown.objects)
      if (sceneOf(name) === this.shown?.scene && thing.pieces.length + +!!thing.thing.model)
        box.union(thing.box());
    for (const mark of this.marks.all)
      if (sceneOf(mark.name) === this.shown?.scene && mark.kind === "waypoint") box.expandByPoint(mark.at);
    const sphere = box.isEmpty() ? new Sphere(vector(null), 4) : box.getBoundingSphere(new Sphere());
    sphere.center.z = (this.shown?.floor ?? 0) + 0.5;
    return sphere;
  }

  private beginADrag(): void {
    const [before, { gizmo, handle, subject }] = [this.handle.clone(), this];
    this.camera.controls.enabled = false;
    gizmo.setTranslationSnap(this.snaps && !this.shown?.waypoint ? 0.05 : null);
    gizmo.setRotationSnap(this.snaps ? radians(5) : null);
    gizmo.setScaleSnap(this.snaps ? 0.05 : null);
    const end = () => {
      gizmo.removeEventListener("mouseUp", end);
      this.camera.controls.enabled = true;
      const hasChanged = !(
        before.position.equals(handle.position) &&
        before.quaternion.equals(handle.quaternion) &&
        before.scale.equals(handle.scale)
      );
      const { x: pitch, y: roll, z: heading } = new Euler().setFromQuaternion(handle.quaternion, "ZXY");
      const values = {
        translate: handle.position,
        rotate: vector([heading, pitch, roll].map(degrees)),
        scale: handle.scale,
      };
      if (subject && hasChanged) this.listener.drag(subject, gizmo.mode, values[gizmo.mode].toArray());
    };
    gizmo.addEventListener("mouseUp", end);
  }

  private followTheHandle(): void {
    const [thing, { position, quaternion, scale }] = [this.nodeOf(this.subject), this.handle];
    this.markOf(this.subject)?.at.copy(position);
    if (!thing || thing.thing.node) return;
    thing.node.position.copy(position);
    thing.node.quaternion.copy(quaternion);
    thing.node.scale.copy(scale);
    thing.node.updateMatrixWorld(true);
    this.scenery.review(thing.thing.object);
    this.outline.box.copy(thing.box());
  }

  private fit(): void {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    if (!width || !height) return;
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.camera.head.aspect = width / height;
    this.camera.head.updateProjectionMatrix();
    this.redraw();
  }

  private draw(scene: string): void {
    const { renderer, camera } = this;
    this.isStale = false;
    camera.head.updateMatrixWorld();
    renderer.autoClear = true;
    camera.withTheCut(() => renderer.render(this.scenery.scene, camera.head));
    renderer.autoClear = false;
    renderer.clearDepth();
    renderer.render(this.overlay, camera.head);
    renderer.autoClear = true;
    const chosen = this.markOf(this.subject);
    this.marks.place(
      camera.head,
      camera.controls.target,
      scene,
      (mark) =>
        `${mark === chosen ? "selected" : ""} ${mark.kind === "waypoint" && mark.name === this.here ? "here" : ""}`,
    );
  }
}

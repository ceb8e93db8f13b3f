// The scene editor's camera. It orbits and flies, and from above it cuts the ceilings away.
import {
  Matrix4,
  MOUSE,
  PerspectiveCamera,
  Plane,
  type Ray,
  Raycaster,
  type Sphere,
  Vector2,
  Vector3,
  Vector4,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

// prettier-ignore
const FLYING: Record<string, [number, number, number]> = {
  KeyW: [0, 1, 0], KeyS: [0, -1, 0], KeyA: [-1, 0, 0], KeyD: [1, 0, 0], KeyE: [0, 0, 1], KeyQ: [0, 0, -1],
};

export class FlyingCamera {
  readonly head = new PerspectiveCamera(50, 1, 0.05, 2000);
  readonly controls: OrbitControls;
  /** While the camera is over this height, all that is over it is left out. */
  cutAt = Infinity;
  private isInAPanorama = false;
  private keys = new Set<string>();

  constructor(private canvas: HTMLCanvasElement) {
    this.head.up.set(0, 0, 1);
    this.controls = new OrbitControls(this.head, canvas);
    this.controls.zoomToCursor = true;
    this.controls.mouseButtons = { LEFT: MOUSE.ROTATE, MIDDLE: MOUSE.PAN, RIGHT: MOUSE.PAN };
    canvas.addEventListener("keydown", (event) => {
      if (event.code in FLYING && !event.ctrlKey && !event.metaKey) this.keys.add(event.code);
    });
    canvas.addEventListener("keyup", (event) => this.keys.delete(event.code));
    canvas.addEventListener("blur", () => this.keys.clear());
  }

  get ceiling(): number {
    return this.head.position.z > this.cutAt + 0.3 ? this.cutAt : Infinity;
  }

  /** Looks down at it from the south, or else from where the camera looks now. */
  frame({ center, radius }: Sphere, keepsTheAngle = false): void {
    const now = this.head.position.clone().sub(this.controls.target);
    const away = keepsTheAngle && !this.isInAPanorama ? now : new Vector3(0.12, -0.62, 1);
    this.setMode(false);
    this.controls.target.copy(center);
    this.head.position
      .copy(center)
      .add(away.setLength((Math.max(radius, 1.2) * 2.1) / Math.min(this.head.aspect, 1)));
    this.controls.update();
  }

  /** Stands in a panorama, where dragging turns the head. */
  standAt(eye: Vector3, ahead: Vector3): void {
    this.setMode(true);
    this.controls.target.copy(eye);
    this.head.position.copy(eye).addScaledVector(ahead, -0.01);
    this.controls.update();
  }

  fly(seconds: number): void {
    if (this.isInAPanorama || !this.keys.size) return;
    const ahead = new Vector3(0, 1, 0).applyAxisAngle(this.head.up, this.controls.getAzimuthalAngle());
    const [right, step] = [ahead.clone().cross(this.head.up), new Vector3()];
    for (const [x = 0, y = 0, z = 0] of [...this.keys].map((key) => FLYING[key] ?? []))
      step.addScaledVector(right, x).addScaledVector(ahead, y).addScaledVector(this.head.up, z);
    step.multiplyScalar(seconds * Math.max(this.controls.getDistance() * 0.6, 2.5));
    this.head.position.add(step);
    this.controls.target.add(step);
    this.controls.update();
  }

  rayAt({ clientX, clientY }: { clientX: number; clientY: number }): Ray {
    const [{ left, top, width, height }, caster] = [this.canvas.getBoundingClientRect(), new Raycaster()];
    caster.setFromCamera(
      new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height),
      this.head,
    );
    const { ray } = caster;
    // What is cut away cannot be pointed at.
    if (Number.isFinite(this.ceiling) && ray.direction.z < 0)
      ray.recast((this.ceiling - ray.origin.z) / ray.direction.z);
    return ray;
  }

  /** Draws with the near plane tilted to lie along the cut, which works with any shader. */
  withTheCut(draw: () => void): void {
    const { projectionMatrix, matrixWorldInverse } = this.head;
    const whole = new Matrix4().copy(projectionMatrix);
    if (Number.isFinite(this.ceiling)) {
      const { normal, constant } = new Plane(new Vector3(0, 0, -1), this.ceiling).applyMatrix4(
        matrixWorldInverse,
      );
      const plane = new Vector4(normal.x, normal.y, normal.z, constant);
      const corner = new Vector4(Math.sign(plane.x), Math.sign(plane.y), 1, 1).applyMatrix4(
        this.head.projectionMatrixInverse,
      );
      plane.multiplyScalar(2 / plane.dot(corner));
      for (const [at, value] of [plane.x, plane.y, plane.z + 1, plane.w].entries())
        projectionMatrix.elements[4 * at + 2] = value;
    }
    draw();
    projectionMatrix.copy(whole);
  }

  private setMode(isInAPanorama: boolean): void {
    this.isInAPanorama = isInAPanorama;
    this.head.fov = isInAPanorama ? 75 : 50;
    this.head.updateProjectionMatrix();
    Object.assign(this.controls, {
      enablePan: !isInAPanorama,
      enableZoom: !isInAPanorama,
      rotateSpeed: isInAPanorama ? -0.3 : 1,
    });
  }
}

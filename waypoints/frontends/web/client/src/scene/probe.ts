// Captures all that is seen from the waypoint in a cube, for reflections, shaded corners and bloom.
import {
  BackSide,
  BoxGeometry,
  CubeCamera,
  CustomBlending,
  HalfFloatType,
  LinearFilter,
  LinearMipmapLinearFilter,
  Mesh,
  type Object3D,
  OneFactor,
  OneMinusDstColorFactor,
  PerspectiveCamera,
  type Scene,
  ShaderMaterial,
  type Texture,
  type Vector3,
  WebGLCubeRenderTarget,
  type WebGLRenderer,
} from "three";

import { child, Order, REFLECTED } from "./geometry";
import type { Materials } from "./materials";
import { drawInto } from "./offscreen";
import type { Quality } from "./quality";
import { PROGRAMS } from "./shaders";

const BLOOM_PIXELS = 128;
const BOX = new BoxGeometry();

export class Probe {
  private cube: WebGLCubeRenderTarget;
  private rig: CubeCamera;
  private filters: { rig: CubeCamera; box: Mesh }[] = [];
  private occlusion: Texture | null = null;
  private veil?: Mesh;
  /** What is left to do of a capture. Each is small enough for one frame. */
  private steps: (() => void)[] = [];

  constructor(
    private renderer: WebGLRenderer,
    private scene: Scene,
    private light: Materials["light"],
    head: Object3D,
    quality: Quality,
  ) {
    this.cube = cubeOf(quality.probePixels);
    this.rig = cubeCamera(this.cube, renderer);
    this.rig.layers.mask = REFLECTED;
    const source = this.cube.texture;
    if (quality.hasFineDetail) {
      this.occlusion = this.filter(PROGRAMS.occlusion, source, quality.probePixels);
      this.occlusion.minFilter = LinearFilter;
      const glow = this.filter(PROGRAMS.bloomSource, source, BLOOM_PIXELS);
      const veil = child(
        head,
        boxRound(PROGRAMS.bloom, this.filter(PROGRAMS.bloomBlur, glow, BLOOM_PIXELS), 0),
      );
      veil.material.uniforms.probe_at = light.probe_at;
      const blend = { blending: CustomBlending, blendSrc: OneMinusDstColorFactor, blendDst: OneFactor };
      veil.material.setValues({ ...blend, transparent: true });
      veil.renderOrder = Order.bloom;
      this.veil = veil;
    }
    this.setCapturing(false);
  }

  capture(eye: Vector3): void {
    this.rig.position.copy(eye);
    this.rig.updateMatrixWorld();
    this.light.probe_at.value.copy(eye);
    this.steps = [
      ...this.rig.children
        .filter((it) => it instanceof PerspectiveCamera)
        .map((camera, face) => () => this.drawFace(camera, face)),
      ...this.filters.map(
        ({ rig, box }) =>
          () =>
            rig.update(this.renderer, box),
      ),
    ];
  }

  /** Returns whether there was anything to do. */
  step(): boolean {
    const step = this.steps.shift();
    step?.();
    return step !== undefined;
  }

  dispose(): void {
    this.veil?.removeFromParent();
    for (const { rig } of [{ rig: this.rig }, ...this.filters]) rig.renderTarget.dispose();
  }

  private drawFace(camera: PerspectiveCamera, face: number): void {
    this.setCapturing(true);
    drawInto(this.renderer, this.cube, () => {
      this.renderer.setRenderTarget(this.cube, face);
      this.renderer.render(this.scene, camera);
    });
    this.setCapturing(false);
  }

  /** Nothing can read a cube while it is drawn. */
  private setCapturing(isCapturing: boolean): void {
    this.light.is_capturing.value = +isCapturing;
    this.light.probe.value = isCapturing ? null : this.cube.texture;
    this.light.occlusion.value = isCapturing ? null : this.occlusion;
  }

  /** Returns a cube that the program makes of another, after each capture. */
  private filter(program: object, source: Texture, pixels: number): Texture {
    const rig = cubeCamera(cubeOf(pixels), this.renderer);
    this.filters.push({ rig, box: boxRound(program, source, pixels) });
    return rig.renderTarget.texture;
  }
}

function cubeOf(pixels: number): WebGLCubeRenderTarget {
  const options = { type: HalfFloatType, generateMipmaps: true, minFilter: LinearMipmapLinearFilter };
  return new WebGLCubeRenderTarget(pixels, options);
}

function cubeCamera(cube: WebGLCubeRenderTarget, renderer: WebGLRenderer): CubeCamera {
  const rig = new CubeCamera(0.05, 2000, cube);
  rig.coordinateSystem = renderer.coordinateSystem;
  rig.updateCoordinateSystem();
  return rig;
}

function boxRound(program: object, source: Texture, pixels: number): Mesh<BoxGeometry, ShaderMaterial> {
  const settings = { side: BackSide, depthTest: false, depthWrite: false };
  const [defines, uniforms] = [{ PIXELS: pixels.toFixed(1) }, { source: { value: source } }];
  const box = new Mesh(BOX, new ShaderMaterial({ ...program, ...settings, defines, uniforms }));
  box.frustumCulled = false;
  return box;
}

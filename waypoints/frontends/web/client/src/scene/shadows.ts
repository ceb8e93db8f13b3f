// Draws the shadow maps of the sun and of lamps, a tile at a time, and only where something has changed.
import {
  type Camera,
  DepthTexture,
  Frustum,
  LessEqualCompare,
  LinearFilter,
  Matrix4,
  MeshBasicMaterial,
  OrthographicCamera,
  PerspectiveCamera,
  RedFormat,
  type Scene,
  type Sphere,
  type Vector3,
  Vector4,
  type WebGLRenderer,
  WebGLRenderTarget,
} from "three";

import { anglesOf, CASTS_SHADOWS, degrees, rotation, UPRIGHT } from "./geometry";
import { LAMP_NEAR, LAMP_SPREAD, type Materials, SUN_METRES } from "./materials";
import { drawInto } from "./offscreen";
import type { Quality } from "./quality";

// prettier-ignore
const FACES = [[-90, 0], [90, 0], [0, 0], [180, 0], [0, 90], [0, -90]];
const SUN_DEPTH = 200;
const INTO_THE_MAP = new Matrix4().makeScale(0.5, 0.5, 0.5).setPosition(0.5, 0.5, 0.5);
const DEPTH_ONLY = new MeshBasicMaterial({ colorWrite: false });

interface Tile {
  atlas: WebGLRenderTarget;
  area: Vector4;
  camera: Camera;
  /** From the world into the camera's view. */
  view: Matrix4;
}

export class Shadows {
  private sunCamera = new OrthographicCamera(
    -SUN_METRES / 2,
    SUN_METRES / 2,
    SUN_METRES / 2,
    -SUN_METRES / 2,
    0,
    SUN_DEPTH,
  );
  private sun: Tile;
  private lamps: (Tile & { camera: PerspectiveCamera })[] = [];
  private atlases: WebGLRenderTarget[] = [];
  private inUse = new Set<Tile>();
  /** The first is the one that has waited longest. */
  private stale = new Set<Tile>();

  constructor(
    private renderer: WebGLRenderer,
    private scene: Scene,
    private light: Materials["light"],
    { sunPixels, lampPixels: pixels, shadowedLamps }: Quality,
  ) {
    const area = new Vector4(0, 0, sunPixels, sunPixels);
    this.sun = { atlas: this.atlas(sunPixels, sunPixels), area, camera: this.sunCamera, view: new Matrix4() };
    const atlas = this.atlas(FACES.length * pixels, Math.max(shadowedLamps, 1) * pixels);
    for (let row = 0; row < shadowedLamps; row++) {
      for (const [column, face] of FACES.entries()) {
        const camera = new PerspectiveCamera(2 * degrees(Math.atan(LAMP_SPREAD)), 1, LAMP_NEAR);
        camera.quaternion.copy(rotation(face).multiply(UPRIGHT));
        const area = new Vector4(column * pixels, row * pixels, pixels, pixels);
        this.lamps.push({ atlas, area, camera, view: new Matrix4() });
      }
    }
    light.sun_shadows.value = this.sun.atlas.depthTexture;
    light.lamp_shadows.value = atlas.depthTexture;
  }

  /** Points each tile at what the light's uniforms say. One that has moved is drawn at once. */
  aim(eye: Vector3): void {
    const toSun = this.light.to_sun.value;
    this.sunCamera.position.copy(eye).addScaledVector(toSun, SUN_DEPTH / 2);
    this.sunCamera.quaternion.copy(rotation(anglesOf(toSun.clone().negate())).multiply(UPRIGHT));
    this.use(this.sun, this.light.sun_color.value.lengthSq() > 0);
    this.light.sun_view.value.multiplyMatrices(INTO_THE_MAP, this.sun.view);
    for (const [number, tile] of this.lamps.entries()) {
      const {
        x = 0,
        y = 0,
        z = 0,
        w = 0,
      } = this.light.lamp_places.value[Math.floor(number / FACES.length)] ?? {};
      tile.camera.position.set(x, y, z);
      tile.camera.far = Math.max(w, 2 * LAMP_NEAR);
      tile.camera.updateProjectionMatrix();
      this.use(tile, w > 0);
    }
  }

  /** Notes that the scene has changed inside these spheres, or else anywhere. */
  invalidate(places?: Sphere[]): void {
    const frustum = new Frustum();
    for (const tile of this.inUse) {
      frustum.setFromProjectionMatrix(tile.view);
      if (!places || places.some((place) => frustum.intersectsSphere(place))) this.stale.add(tile);
    }
  }

  /** Draws one stale tile. Returns whether there was any. */
  step(): boolean {
    const [tile] = this.stale;
    if (tile) this.draw(tile);
    return tile !== undefined;
  }

  dispose(): void {
    for (const atlas of this.atlases) atlas.dispose();
  }

  private atlas(width: number, height: number): WebGLRenderTarget {
    const depthTexture = new DepthTexture(width, height);
    Object.assign(depthTexture, {
      compareFunction: LessEqualCompare,
      minFilter: LinearFilter,
      magFilter: LinearFilter,
    });
    const atlas = new WebGLRenderTarget(width, height, { depthTexture, format: RedFormat });
    this.renderer.initRenderTarget(atlas);
    atlas.scissorTest = true;
    this.atlases.push(atlas);
    return atlas;
  }

  private use(tile: Tile, isUsed: boolean): void {
    const { camera } = tile;
    camera.updateMatrixWorld();
    const view = new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
    if (!isUsed) {
      this.inUse.delete(tile);
      this.stale.delete(tile);
    } else if (!this.inUse.has(tile) || !view.equals(tile.view)) {
      this.inUse.add(tile);
      tile.view = view;
      this.draw(tile);
    }
  }

  private draw(tile: Tile): void {
    this.stale.delete(tile);
    tile.camera.layers.mask = CASTS_SHADOWS;
    tile.atlas.viewport.copy(tile.area);
    tile.atlas.scissor.copy(tile.area);
    this.scene.overrideMaterial = DEPTH_ONLY;
    drawInto(this.renderer, tile.atlas, () => this.renderer.render(this.scene, tile.camera));
    this.scene.overrideMaterial = null;
  }
}

// Tells the shader of the sun, the fog and the lamps, and keeps the shadows and the probe up to date.
import { Color, type Object3D, type Scene, type Sphere, Vector3, type WebGLRenderer } from "three";

import type { Lamp, SceneExtras } from "../manifest";
import { linear, radians, rotation } from "./geometry";
import { type Materials, MAX_LAMPS } from "./materials";
import { Probe } from "./probe";
import type { Quality } from "./quality";
import { Shadows } from "./shadows";

export interface PlacedLamp {
  lamp: Lamp;
  position: Vector3;
  direction: Vector3;
}

// The clock starts again before a shader's numbers get too coarse.
const CLOCK_SECONDS = 3600;

export class Lighting {
  isFlickering = false;
  private shadows: Shadows;
  private probe: Probe;
  private light: Materials["light"];

  constructor(
    private renderer: WebGLRenderer,
    scene: Scene,
    head: Object3D,
    materials: Materials,
    readonly quality: Quality,
  ) {
    materials.setQuality(quality);
    this.light = materials.light;
    this.shadows = new Shadows(renderer, scene, this.light, quality);
    this.probe = new Probe(renderer, scene, this.light, head, quality);
  }

  /** The first few lamps shine. `changed` holds all that has changed, unless it is left out. */
  update(scene: SceneExtras, lamps: PlacedLamp[], eye: Vector3, changed?: Sphere[]): void {
    const [{ sun, fog }, light] = [scene, this.light];
    this.renderer.setClearColor(new Color().fromArray(scene.sky));
    light.ambient.value.copy(linear(scene.ambient));
    light.fog.value.fromArray([...linear(fog?.color ?? scene.sky), fog ? 1 / fog.distance : 0]);
    light.sun_color.value.copy(linear(sun.color).multiplyScalar(sun.strength));
    light.to_sun.value.copy(new Vector3(0, 1, 0).applyQuaternion(rotation([sun.heading, sun.height])));
    for (let slot = 0; slot < MAX_LAMPS; slot++) {
      const placed = lamps[slot];
      light.lamp_places.value[slot]?.fromArray(
        placed ? [...placed.position, placed.lamp.range] : [0, 0, 0, 0],
      );
      if (!placed) continue;
      const { color, strength, flicker } = placed.lamp;
      light.lamp_colors.value[slot]?.fromArray([...linear(color).multiplyScalar(strength), flicker]);
      light.lamp_cones.value[slot]?.fromArray(coneOf(placed));
    }
    this.isFlickering =
      this.quality.hasFineDetail && lamps.slice(0, MAX_LAMPS).some(({ lamp }) => lamp.flicker);
    this.shadows.invalidate(changed);
    this.shadows.aim(eye);
  }

  /** All the shadows will be drawn again, over the next frames. */
  invalidate(): void {
    this.shadows.invalidate();
  }

  capture(eye: Vector3): void {
    this.probe.capture(eye);
  }

  /** Draws one more piece of the shadows or of the probe. Returns whether there was any left. */
  step(): boolean {
    return this.shadows.step() || this.probe.step();
  }

  setTime(milliseconds: number): void {
    const seconds = (milliseconds / 1000) % CLOCK_SECONDS;
    const waves =
      Math.sin(seconds * 7.3) + Math.sin(seconds * 11.9 + 1) * 0.6 + Math.sin(seconds * 2.1) * 0.4;
    this.light.clock.value.set(seconds, 0.5 + waves / 4);
  }

  dispose(): void {
    this.shadows.dispose();
    this.probe.dispose();
  }
}

/** Its dot product with a direction of the light, and 1, goes from 0 at the beam's edge to 1 inside. */
function coneOf({ lamp, direction }: PlacedLamp): number[] {
  if (lamp.cone === null) return [0, 0, 0, 1];
  const outer = Math.cos(radians(lamp.cone / 2));
  const inner = Math.cos(radians((lamp.cone / 2) * (1 - lamp.softness)));
  return [...direction, -outer].map((part) => part / Math.max(inner - outer, 1e-5));
}

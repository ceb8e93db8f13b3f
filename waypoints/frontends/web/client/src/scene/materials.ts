// Makes the materials of the scenery. They all share one shader, and the uniforms that describe the light.
import {
  CustomBlending,
  DataTexture,
  DoubleSide,
  FrontSide,
  type IUniform,
  Matrix4,
  type Mesh,
  type Object3D,
  OneFactor,
  OneMinusSrcAlphaFactor,
  ShaderMaterial,
  type Texture,
  Vector2,
  Vector3,
  Vector4,
} from "three";

import type { Particles, Surface } from "../manifest";
import { linear, vector } from "./geometry";
import type { Quality } from "./quality";
import { PROGRAMS } from "./shaders";

export const MAX_LAMPS = 8;
export const LAMP_NEAR = 0.05;
/** A little wider than a cube's face, so that soft edges never read the next tile. */
export const LAMP_SPREAD = 1.04;
export const SUN_METRES = 44;

const WHITE = pixel(255, 255, 255);
const FLAT = pixel(128, 128, 255);
const MAPS = ["finish", "normal", "occlusion", "emission", "transmission"];

/** What an object sets for all the meshes inside one of its nodes. The nearest node that sets one wins. */
export interface Inputs {
  tint: Vector4;
  p3d_ColorScale: Vector4;
  lit: number;
  glow: number;
  opacity: number;
  highlight: number;
}

const DEFAULTS: Inputs = {
  tint: new Vector4(0, 0, 0, 0),
  p3d_ColorScale: new Vector4(1, 1, 1, 1),
  lit: 1,
  glow: 0,
  opacity: 1,
  highlight: 0,
};
const INPUT_NAMES = Object.keys(DEFAULTS) as (keyof Inputs)[];
const inputsByNode = new WeakMap<Object3D, Partial<Inputs>>();

export function setInputs(node: Object3D, inputs: Partial<Inputs>): void {
  inputsByNode.set(node, { ...inputsByNode.get(node), ...inputs });
}

function inputOf(node: Object3D | null, name: keyof Inputs): Vector4 | number {
  return node ? (inputsByNode.get(node)?.[name] ?? inputOf(node.parent, name)) : DEFAULTS[name];
}

export function hasInputs(node: Object3D): boolean {
  return INPUT_NAMES.some((name) => inputOf(node, name) !== DEFAULTS[name]);
}

function pixel(red: number, green: number, blue: number): Texture {
  const texture = new DataTexture(new Uint8Array([red, green, blue, 255]));
  texture.needsUpdate = true;
  return texture;
}

function uniformsOf(values: object): Record<string, IUniform> {
  return Object.fromEntries(
    Object.entries(values).map(([name, value]: [string, unknown]) => [name, { value }]),
  );
}

function lampArray(): IUniform<Vector4[]> {
  return { value: Array.from({ length: MAX_LAMPS }, () => new Vector4(0, 0, 0, 0)) };
}

function noTexture(): IUniform<Texture | null> {
  return { value: null };
}

export class Materials {
  readonly light = {
    clock: { value: new Vector2() },
    ambient: { value: new Vector3() },
    fog: { value: new Vector4() },
    sun_color: { value: new Vector3() },
    to_sun: { value: new Vector3() },
    sun_view: { value: new Matrix4() },
    sun_shadows: noTexture(),
    lamp_places: lampArray(),
    lamp_colors: lampArray(),
    lamp_cones: lampArray(),
    lamp_shadows: noTexture(),
    probe: noTexture(),
    occlusion: noTexture(),
    probe_at: { value: new Vector3() },
    is_capturing: { value: 0 },
  };
  private defines: Record<string, string | number> = { LAMPS: MAX_LAMPS };
  private all = new Set<ShaderMaterial>();
  private blendedTwins = new WeakMap<ShaderMaterial, ShaderMaterial>();

  setQuality(quality: Quality): void {
    const floats = {
      PROBE_PIXELS: quality.probePixels,
      LAMP_PIXELS: quality.lampPixels,
      SUN_PIXELS: quality.sunPixels,
      SUN_TEXEL: SUN_METRES / quality.sunPixels,
      LAMP_NEAR,
      LAMP_SPREAD,
    };
    for (const [name, value] of Object.entries(floats)) this.defines[name] = value.toFixed(6);
    Object.assign(this.defines, {
      SHADOWED_LAMPS: quality.shadowedLamps,
      FINE_DETAIL: +quality.hasFineDetail,
    });
    for (const material of this.all) {
      Object.assign(material.defines, this.defines);
      material.needsUpdate = true;
    }
  }

  /** The rest of a piece's finish is in its vertices, so that many pieces share a draw call. */
  piece(texture: Texture | undefined, normals: Texture | undefined, isBlended: boolean): ShaderMaterial {
    const values = {
      p3d_Material: { baseColor: [1, 1, 1, 1], emission: [0, 0, 0, 1], roughness: 1, metallic: 0 },
      p3d_TextureModulate: texture ?? WHITE,
      p3d_TextureNormal: normals ?? FLAT,
    };
    return this.make(PROGRAMS.scenery, values, isBlended, { MODEL: 0 });
  }

  model(surface: Surface, textures: Record<string, Texture>): ShaderMaterial {
    const placement = (role: string): number[] => {
      const map = surface.maps[role];
      const isSecond = map?.uv_set !== surface.uv_sets[0];
      return map ? [...map.matrix, ...map.offset, +isSecond, 1] : Array<number>(8).fill(0);
    };
    const { color: baseColor, roughness, metallic, alpha_mode: mode } = surface;
    const values = {
      p3d_Material: { baseColor, emission: [...surface.emission, 1], roughness, metallic },
      p3d_TextureModulate: textures.color ?? WHITE,
      ...Object.fromEntries(MAPS.map((role) => [`${role}_map`, textures[role] ?? WHITE])),
      color_placement: placement("color"),
      map_placements: MAPS.flatMap(placement),
      specular: surface.specular ? [...surface.specular, 1] : [0, 0, 0, 0],
      strengths: [surface.normal_scale, surface.occlusion_strength, surface.transmission, +surface.is_unlit],
      coverage: [+(mode === "BLEND"), mode === "MASK" ? surface.alpha_cutoff : 0],
    };
    const material = this.make(PROGRAMS.scenery, values, mode === "BLEND" || surface.transmission > 0, {
      MODEL: 1,
    });
    material.side = surface.is_two_sided ? DoubleSide : FrontSide;
    return material;
  }

  particles(cloud: Particles): ShaderMaterial {
    const values = {
      area: vector(cloud.area),
      velocity: [...cloud.velocity, cloud.spread],
      growth: [cloud.size, cloud.grows, cloud.life / 1000, cloud.streak / 1000],
      first_color: [...linear(cloud.color), cloud.opacity],
      last_color: [...linear(cloud.fades_to ?? cloud.color), +cloud.glow],
    };
    const material = this.make(PROGRAMS.particles, values, true, {});
    const blend = { blending: CustomBlending, blendSrc: OneFactor, blendDst: OneMinusSrcAlphaFactor };
    material.setValues({ ...blend, side: DoubleSide });
    return material;
  }

  /** Lets all inside a node fade, from now on. */
  blend(root: Object3D): void {
    root.traverse((node) => {
      const mesh = node as Partial<Mesh>;
      const opaque = mesh.material;
      if (!(opaque instanceof ShaderMaterial) || opaque.transparent) return;
      const twin = this.blendedTwins.get(opaque) ?? this.track(new ShaderMaterial());
      const { vertexShader, fragmentShader, uniforms, defines, side } = opaque;
      twin.setValues({ vertexShader, fragmentShader, uniforms, defines, side, transparent: true });
      opaque.addEventListener("dispose", () => twin.dispose());
      this.blendedTwins.set(opaque, (mesh.material = twin));
    });
  }

  private make(program: object, values: object, isBlended: boolean, defines: object): ShaderMaterial {
    const material = new ShaderMaterial({
      ...program,
      defines: { ...this.defines, ...defines },
      uniforms: { ...this.light, ...uniformsOf({ ...DEFAULTS, ...values }) },
      transparent: isBlended,
      depthWrite: !isBlended,
    });
    return this.track(material);
  }

  private track(material: ShaderMaterial): ShaderMaterial {
    // A model need not have these.
    const defaults = { tint_of_vertex: [1, 1, 1, 1], normal: [0, 0, 0], first_uv: [0, 0], second_uv: [0, 0] };
    Object.assign(material.defaultAttributeValues, defaults);
    material.onBeforeRender = (_renderer, _scene, _camera, _geometry, mesh) => {
      for (const name of INPUT_NAMES) {
        const [uniform, value] = [material.uniforms[name], inputOf(mesh, name)];
        if (uniform && uniform.value !== value) [uniform.value, material.uniformsNeedUpdate] = [value, true];
      }
    };
    this.all.add(material);
    material.addEventListener("dispose", () => this.all.delete(material));
    return material;
  }
}

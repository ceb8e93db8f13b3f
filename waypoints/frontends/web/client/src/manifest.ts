// What `waypoints/tools/pack/web` says of a game: its manifest, and the `extras` in its glTF files.
// Colours are sRGB, lengths are metres, angles are degrees, and Z is up.
import type { Point } from "./messages";

export interface PropLook {
  prop: string;
  size: number;
  opacity: number;
  brightness: number;
}

export interface IconLook {
  kind: "icon";
  color: Point | null;
  size: number;
  height: number;
}

export interface RingLook {
  kind: "ring";
  color: Point;
  radius: number;
}

export interface PropMarkerLook {
  kind: "prop";
  heading: number;
  resting: PropLook;
  hovered: PropLook;
}

export interface Language {
  title: string;
  words: Record<string, string>;
  opening: string;
}

export type Download = "wasm" | "stdlib" | "engine" | "game";

export interface Manifest {
  id: string;
  worker: string;
  hints: string;
  draco: { js: string; wasm: string };
  downloads: Record<Download, { url: string; bytes: number }>;
  scenes: Record<string, string>;
  props: string;
  markers: Record<string, IconLook | RingLook | PropMarkerLook>;
  items: Record<string, { has_a_prop: boolean; picture: string | null; back: string | null }>;
  pictures: Record<string, { url: string; size: [number, number] }>;
  sounds: Record<string, { url: string; seconds: number }>;
  videos: Record<string, string>;
  theme: {
    colors: Record<"accent" | "text" | "panel" | "paper" | "ink", Point>;
    fonts: string[];
    heading_fonts: string[];
    logo: string | null;
    icons: Record<string, string | null>;
    title_picture: string | null;
  };
  /** The first is the one that the game is written in. */
  languages: Record<string, Language>;
}

export interface Panorama {
  pictures: string[];
  heading: number;
  pitch: number;
  roll: number;
  width: number;
  height: number;
  middle: number;
}

export interface SceneExtras {
  ambient: Point;
  sky: Point;
  sun: { color: Point; strength: number; heading: number; height: number };
  fog: { distance: number; color: Point | null } | null;
  model: string | null;
  waypoints: Record<string, { at: Point; panorama: Panorama | null }>;
}

export interface Lamp {
  color: Point;
  range: number;
  strength: number;
  at: Point;
  flicker: number;
  cone: number | null;
  towards: Point;
  softness: number;
}

export interface Particles {
  at: Point;
  area: Point;
  count: number;
  life: number;
  velocity: Point;
  spread: number;
  size: number;
  grows: number;
  streak: number;
  color: Point;
  fades_to: Point | null;
  opacity: number;
  glow: boolean;
}

export interface Walker {
  walk_clip: string;
  idle_clip: string;
  heading: number;
}

export interface ObjectExtras {
  object: string;
  size: Point;
  color: Point | null;
  model: string | null;
  /** The node of its owner's or its scene's model that it is, and its frame in the world. */
  node: { index: number; origin: Point; axes: [Point, Point, Point] } | null;
  clip: string;
  sign: { size: number | null; color: Point | null } | null;
  /** It is null unless the object is a hotspot, and "" for one with no badge. */
  badge: string | null;
  lamps: Lamp[];
  particles: Particles[];
  is_batchable: boolean;
  walker: Walker | null;
  /** These centres are in its own space. The second box includes its parts. */
  centre: Point;
  whole: { centre: Point; half: Point };
}

export interface PropExtras {
  prop: string;
  model: string | null;
  tint: Point | null;
}

/** The material of a piece. */
export interface Finish {
  color: Point;
  opacity: number;
  roughness: number;
  metallic: number;
  tile: number;
  glows: boolean;
  texture: string | null;
  normals: string | null;
}

export interface TextureMap {
  texture: number;
  uv_set: number;
  matrix: [number, number, number, number];
  offset: [number, number];
}

/** The material of a model, as `waypoints/core/gltf/materials.py` has it. Its colours are linear. */
export interface Surface {
  color: [number, number, number, number];
  metallic: number;
  roughness: number;
  specular: Point | null;
  emission: Point;
  transmission: number;
  normal_scale: number;
  occlusion_strength: number;
  is_unlit: boolean;
  is_two_sided: boolean;
  alpha_mode: string;
  alpha_cutoff: number;
  maps: Record<string, TextureMap>;
  uv_sets: number[];
}

export interface ModelDescription {
  url: string;
  files: Record<string, string>;
  clips: Record<string, number>;
  surfaces: Surface[];
  default_surface: Surface;
}

/** Looks up a name that comes from the game, which may be one such as "constructor". */
export function entry<T>(table: Record<string, T>, name: string | null | undefined): T | undefined {
  return name != null && Object.hasOwn(table, name) ? table[name] : undefined;
}

export function required<T>(value: T | null | undefined, what: string): T {
  if (value == null) throw new Error(`The game has no ${what}.`);
  return value;
}

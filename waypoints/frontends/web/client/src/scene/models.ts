// Loads an author's model with three.js, gives it our materials, and puts copies of it in scenes.
import {
  type AnimationAction,
  type AnimationClip,
  AnimationMixer,
  type BufferGeometry,
  DoubleSide,
  Group,
  ImageBitmapLoader,
  InstancedMesh,
  Light,
  LoadingManager,
  LoopOnce,
  type Material,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  type ShaderMaterial,
  SRGBColorSpace,
  type Texture,
} from "three";
import { MeshoptDecoder } from "three/addons/libs/meshopt_decoder.module.js";
import { DRACOLoader } from "three/addons/loaders/DRACOLoader.js";
import { GLTFLoader, type GLTFParser } from "three/addons/loaders/GLTFLoader.js";
import { clone } from "three/addons/utils/SkeletonUtils.js";

import type { Downloads } from "../downloads";
import type { Manifest, ModelDescription, Surface } from "../manifest";
import { CASTS_SHADOWS, PICKED, REFLECTED, SEEN, UPRIGHT } from "./geometry";
import type { Materials } from "./materials";

/** The shader wants a picture's bottom row first, and its values as they are stored. */
export const DECODING: ImageBitmapOptions = {
  imageOrientation: "flipY",
  premultiplyAlpha: "none",
  colorSpaceConversion: "none",
};

export interface Model {
  root: Object3D;
  clips: Map<string, AnimationClip | undefined>;
  dispose(): void;
}

export interface Look {
  surface: Surface;
  textures: Record<string, Texture>;
}

interface Document {
  nodes?: { name?: string }[];
  meshes?: { name?: string; primitives: { extensions?: object }[] }[];
  images?: { mimeType?: string }[];
  textures?: { extensions?: { EXT_texture_avif?: unknown } }[];
  extensionsUsed?: string[];
}

const DRACO = "KHR_draco_mesh_compression";
const looks = new WeakMap<Material, Look>();

export function lookOf(material: Material): Look | undefined {
  return looks.get(material);
}

export class ModelLoader {
  private draco = new DRACOLoader().setWorkerLimit(1);

  constructor(
    manifest: Manifest,
    private downloads: Downloads,
    private materials: Materials,
    private anisotropy: number,
  ) {
    // So that the decoder's own two files are tried again too, if they fail to come.
    Object.assign(this.draco, {
      async _loadLibrary(url: string, type: string) {
        const file = await downloads.blob(url);
        return type === "text" ? file.text() : file.arrayBuffer();
      },
    });
    this.draco.setDecoderPath(manifest.draco);
  }

  async load(url: string): Promise<Model> {
    const described = await this.downloads.json<ModelDescription>(url);
    const fetching = Object.entries(described.files).map(
      async ([uri, address]) =>
        [uri.normalize(), URL.createObjectURL(await this.downloads.blob(address))] as const,
    );
    const [data, ...beside] = await Promise.all([this.downloads.bytes(described.url), ...fetching]);
    // A URI in the model leads only to a file that was packed with it.
    const files = new Map(beside);
    const manager = new LoadingManager().setURLModifier(
      (uri) => files.get(uri) ?? (/^(data|blob):/.test(uri) ? uri : "data:,"),
    );
    const loader = new GLTFLoader(manager).setDRACOLoader(this.draco).setMeshoptDecoder(MeshoptDecoder);
    const made: ShaderMaterial[] = [];
    const gltf = await loader
      .register((parser) => this.plugin(parser, manager, described, made))
      .parseAsync(data, "");
    for (const address of files.values()) URL.revokeObjectURL(address);
    const root = new Group().add(gltf.scene);
    gltf.scene.quaternion.copy(UPRIGHT);
    const owned = this.paint(root, made, described.default_surface);
    return {
      root,
      clips: new Map(Object.entries(described.clips).map(([name, index]) => [name, gltf.animations[index]])),
      dispose: () => owned.forEach((it) => it.dispose()),
    };
  }

  private plugin(
    parser: GLTFParser,
    manager: LoadingManager,
    described: ModelDescription,
    made: ShaderMaterial[],
  ) {
    parser.textureLoader = new ImageBitmapLoader(manager).setOptions(DECODING);
    prepare(parser.json as Document);
    return {
      name: "surfaces",
      loadMaterial: async (index: number) => {
        const surface = described.surfaces[index] ?? described.default_surface;
        const textures: Record<string, Texture> = {};
        for (const [role, map] of Object.entries(surface.maps)) {
          const texture = ((await parser.getDependency("texture", map.texture)) as Texture | null)?.clone();
          if (!texture) continue;
          const isColor = role === "color" || role === "emission" || (role === "finish" && surface.specular);
          if (isColor) texture.colorSpace = SRGBColorSpace;
          textures[role] = Object.assign(texture, { anisotropy: this.anisotropy, needsUpdate: true });
        }
        const material = this.materials.model(surface, textures);
        looks.set(material, { surface, textures });
        made[index] = material;
        // The loader copies materials as it likes, so it is given a stand-in that leads to ours.
        return new MeshBasicMaterial({ userData: { index } });
      },
    };
  }

  /** Returns all that must be disposed of with the model. */
  private paint(root: Object3D, made: ShaderMaterial[], surface: Surface): Set<{ dispose(): void }> {
    const plain = this.materials.model(surface, {});
    looks.set(plain, { surface, textures: {} });
    const owned = new Set<{ dispose(): void }>([plain]);
    const drawn: Mesh[] = [];
    root.traverse((node) => {
      if (node instanceof Light) node.layers.disableAll();
      else if ("geometry" in node) drawn.push(node as Mesh);
    });
    for (const mesh of drawn) {
      const { index } = (mesh.material as Material).userData as { index?: number };
      const material = (mesh.material = made[index ?? -1] ?? plain);
      const look = lookOf(material) ?? { surface, textures: {} };
      renameAttributes(mesh.geometry, look.surface);
      if (hasAMirroredInstance(mesh)) material.side = DoubleSide;
      for (const it of [mesh.geometry, material, ...Object.values(look.textures)]) owned.add(it);
      mesh.layers.mask =
        SEEN | ("isMesh" in mesh ? PICKED : 0) | (material.transparent ? 0 : REFLECTED | CASTS_SHADOWS);
      mesh.frustumCulled = !("isSkinnedMesh" in mesh); // Its bounds are only those of its first pose.
      if (look.surface.alpha_mode === "MASK" && look.textures.color && mesh.type === "Mesh") {
        mesh.layers.mask &= ~CASTS_SHADOWS;
        mesh.add(shadowWithHoles(mesh.geometry, look.textures.color, look.surface));
      }
    }
    return owned;
  }
}

/** Brings three.js's reading of a file into line with our own reader's. */
function prepare(document: Document): void {
  // Objects find their nodes by number. The author's own names need not be unique.
  document.nodes?.forEach((node, index) => (node.name = `node${index}`));
  document.meshes?.forEach((mesh, index) => (mesh.name = `mesh${index}`));
  // A file need not say what it holds. The browser goes by a picture's own bytes.
  for (const image of document.images ?? []) image.mimeType ??= "image/png";
  const primitives = document.meshes?.flatMap((mesh) => mesh.primitives) ?? [];
  if (primitives.some((it) => DRACO in (it.extensions ?? {}))) (document.extensionsUsed ??= []).push(DRACO);
  // Only the picture that stands in for one of these is packed.
  for (const texture of document.textures ?? []) delete texture.extensions?.EXT_texture_avif;
}

/** Three.js would show its back. */
function hasAMirroredInstance(mesh: Mesh): boolean {
  if (!(mesh instanceof InstancedMesh)) return false;
  return [...Array(mesh.count).keys()].some((at) => mesh.getMatrixAt(at, new Matrix4()).determinant() < 0);
}

function renameAttributes(geometry: BufferGeometry, surface: Surface): void {
  const [first, second] = surface.uv_sets.map((set) => (set ? `uv${set}` : "uv"));
  for (const [name, own] of Object.entries({ tint_of_vertex: "color", first_uv: first, second_uv: second })) {
    if (own && geometry.hasAttribute(own)) geometry.setAttribute(name, geometry.getAttribute(own));
  }
}

/** For three.js's own materials, which take a model's picture the other way up, and as it is stored. */
export function plainCopy(texture: Texture): Texture {
  const copy = Object.assign(texture.clone(), { colorSpace: "", needsUpdate: true });
  copy.repeat.set(1, -1);
  copy.offset.set(0, 1);
  return copy;
}

function shadowWithHoles(geometry: BufferGeometry, picture: Texture, surface: Surface): Mesh {
  const material = new MeshBasicMaterial({
    map: plainCopy(picture),
    alphaTest: surface.alpha_cutoff,
    colorWrite: false,
  });
  const mesh = new Mesh(geometry, Object.assign(material, { allowOverride: false }));
  mesh.layers.mask = CASTS_SHADOWS;
  return mesh;
}

export class ModelCopy {
  readonly root: Object3D;

  constructor(private model: Pick<Model, "root" | "clips">) {
    this.root = clone(model.root);
  }

  node(index: number): Object3D | undefined {
    return this.root.getObjectByName(`node${index}`);
  }

  playback(name: string): Playback | undefined {
    const clip = this.model.clips.get(name);
    return clip && new Playback(this.root, clip);
  }
}

export class Playback {
  readonly seconds: number;
  private mixer: AnimationMixer;
  private action: AnimationAction;

  constructor(root: Object3D, clip: AnimationClip) {
    this.seconds = clip.duration;
    this.mixer = new AnimationMixer(root);
    this.action = this.mixer.clipAction(clip).setLoop(LoopOnce, 1).play();
    this.action.paused = true;
  }

  pose(time: number): void {
    this.action.time = Math.min(time, this.seconds);
    this.mixer.update(0);
  }

  rest(): void {
    this.action.stop();
  }
}

// Loads pictures, models and the glTF files of scenes.
import {
  LinearMipmapLinearFilter,
  type Mesh,
  MeshBasicMaterial,
  type Object3D,
  RepeatWrapping,
  SRGBColorSpace,
  Texture,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

import type { Downloads } from "../downloads";
import { type Finish, type Manifest, required } from "../manifest";
import { Pool } from "../pool";
import { Materials } from "./materials";
import { DECODING, type Model, ModelLoader } from "./models";

/** A picture's colours are "lit" in linear light, or "plain" for data and for what is drawn as it is. */
type Use = "lit" | "plain";

export class Assets {
  readonly materials = new Materials();
  readonly textures = new Pool(
    (key) => this.loadTexture(key),
    (texture) => texture.dispose(),
  );
  readonly models: Pool<Model>;

  constructor(
    readonly manifest: Manifest,
    readonly downloads: Downloads,
    private anisotropy: number,
  ) {
    const loader = new ModelLoader(manifest, downloads, this.materials, anisotropy);
    this.models = new Pool(
      (url) => loader.load(url),
      (model) => model.dispose(),
    );
  }

  /** Returns its scene's extras, and the node in which Z is up. Each mesh in it is a piece. */
  async loadGltf(url: string): Promise<{ extras: unknown; root: Object3D }> {
    const loader = new GLTFLoader().register((parser) => ({
      name: "finishes",
      loadMaterial(index) {
        const { materials } = parser.json as { materials: { extras: Finish }[] };
        return Promise.resolve(new MeshBasicMaterial({ userData: materials[index]?.extras }));
      },
    }));
    const { scene } = await loader.parseAsync(await this.downloads.bytes(url), "");
    return { extras: scene.userData, root: required(scene.children[0], `root in ${url}`) };
  }

  async loadTexture(key: string): Promise<Texture> {
    const [use, url = ""] = key.split(" ");
    const texture = new Texture(await createImageBitmap(await this.downloads.blob(url), DECODING));
    texture.wrapS = texture.wrapT = RepeatWrapping;
    texture.minFilter = LinearMipmapLinearFilter;
    texture.anisotropy = this.anisotropy;
    if (use === "lit") texture.colorSpace = SRGBColorSpace;
    texture.needsUpdate = true;
    return texture;
  }
}

export function textureKey(url: string, use: Use): string {
  return `${use} ${url}`;
}

export function isMesh(node: Object3D): node is Mesh {
  return "isMesh" in node;
}

export function finishOf(piece: Mesh): Finish {
  return (piece.material as MeshBasicMaterial).userData as Finish;
}

// Builds the nodes of one scene from its glTF file, a little at a time, so that frames go on meanwhile.
import { Group, type Object3D } from "three";

import type { ObjectExtras, SceneExtras } from "../manifest";
import { type Assets, finishOf, isMesh } from "./assets";
import type { Badges } from "./badges";
import { Batch } from "./batch";
import { ModelCopy } from "./models";
import { ObjectNode, type Toolkit } from "./object-node";
import { speedUpPicking } from "./picking";
import { isTiled, PiecePainter, texturesOf } from "./pieces";

const MILLISECONDS_AT_A_TIME = 4;

export class SceneNodes {
  readonly root = new Group();
  readonly objects = new Map<string, ObjectNode>();
  private batch?: Batch;

  private constructor(
    readonly extras: SceneExtras,
    readonly textureKeys: string[],
    private kit: Toolkit,
  ) {}

  static async load(url: string, assets: Assets, badges: Badges): Promise<SceneNodes> {
    const file = await assets.loadGltf(url);
    const extras = file.extras as SceneExtras;
    const [textureKeys, modelUrls] = [new Set<string>(), new Set([extras.model])];
    file.root.traverse((node) => {
      if (isMesh(node)) for (const key of texturesOf(finishOf(node))) textureKeys.add(key);
      else modelUrls.add((node.userData as Partial<ObjectExtras>).model ?? null);
    });
    const urls = [...modelUrls].filter((it) => it !== null);
    const [textures, models] = await Promise.all([
      Promise.all([...textureKeys].map(async (key) => [key, await assets.textures.load(key)] as const)),
      Promise.all(urls.map(async (it) => [it, await assets.models.load(it)] as const)),
    ]);
    const painter = new PiecePainter(assets, new Map(textures));
    const kit = { painter, badges, materials: assets.materials, models: new Map(models) };
    const nodes = new SceneNodes(extras, [...textureKeys], kit);
    await nodes.build(file.root);
    return nodes;
  }

  get modelUrls(): string[] {
    return [...this.kit.models.keys()];
  }

  /** Call it after anything about an object has changed. Its parts change with it. */
  review(thing: ObjectNode): void {
    thing.node.traverse((node) => {
      if (isMesh(node)) this.batch?.review(node);
    });
  }

  dispose(): void {
    this.batch?.dispose();
    this.kit.painter.dispose();
    for (const thing of this.objects.values()) thing.dispose();
  }

  private async build(written: Object3D): Promise<void> {
    const own = this.kit.models.get(this.extras.model ?? "");
    const model = own && new ModelCopy(own);
    if (model) this.root.add(model.root);
    const todo = written.children.map((node): [Object3D, ObjectNode?] => [node]);
    let pauseAt = performance.now() + MILLISECONDS_AT_A_TIME;
    for (const [node, owner] of todo) {
      const thing = new ObjectNode(
        node,
        owner?.pivot ?? this.root,
        owner,
        owner ? owner.model : model,
        this.kit,
      );
      this.objects.set(thing.thing.object, thing);
      for (const part of node.children) if (!isMesh(part)) todo.push([part, thing]);
      if (performance.now() > pauseAt) {
        await new Promise((resume) => setTimeout(resume));
        pauseAt = performance.now() + MILLISECONDS_AT_A_TIME;
      }
    }
    speedUpPicking(this.root);
    const things = [...this.objects.values()].filter((it) => !it.whole.thing.walker);
    const changing = new Set(things.filter((it) => !it.thing.is_batchable).map((it) => it.whole));
    // A tiled texture is laid on afresh as a mesh leaves the batch, and would be seen to jump.
    const meshes = things.flatMap((it) =>
      it.pieces.filter((mesh) => !changing.has(it.whole) || !isTiled(mesh)),
    );
    this.root.updateMatrixWorld(true);
    this.root.add((this.batch = new Batch(meshes)).root);
  }
}

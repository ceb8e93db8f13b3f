// Draws scenes as they are written, with the game's own nodes and light. What is hidden in play is shown here.
import { Scene, type Texture, type Vector3, type WebGLRenderer } from "three";

import { Downloads } from "../../src/downloads";
import { entry, type Manifest } from "../../src/manifest";
import type { ObjectState } from "../../src/messages";
import { Pool } from "../../src/pool";
import { Assets, textureKey } from "../../src/scene/assets";
import { Badges } from "../../src/scene/badges";
import { child, ORIGIN } from "../../src/scene/geometry";
import { Lighting } from "../../src/scene/lighting";
import { PanoramaSphere } from "../../src/scene/panorama";
import { AutomaticQuality } from "../../src/scene/quality";
import { SceneNodes } from "../../src/scene/scene-nodes";
import { ShownScenes } from "../../src/scene/shown-scenes";
import type { ScenePlan } from "../types";

/** A dark scene is lifted to this, so that there is something to work by. */
const LEAST_AMBIENT = 0.62;

export class Scenery {
  readonly scene = new Scene();
  shown = new ShownScenes();
  private assets: Assets;
  private badges: Badges;
  private lighting: Lighting;
  private panorama = new PanoramaSphere();
  private pictures: Pool<Texture>;
  private built = new Map<string, SceneNodes>();
  private latest = 0;
  /** What is built. It is empty once a handle has moved something. */
  private drawn = "";

  constructor(
    renderer: WebGLRenderer,
    private manifest: Manifest,
    head: Parameters<typeof child>[0],
    redraw: () => void,
  ) {
    this.assets = new Assets(manifest, new Downloads(() => undefined), 1);
    this.badges = new Badges(this.assets, redraw);
    this.pictures = new Pool(
      (url) => this.assets.loadTexture(textureKey(url, "plain")),
      (picture) => picture.dispose(),
    );
    // The higher qualities work out their shading for one spot, and this camera moves.
    const quality = new AutomaticQuality(true, false).of("low");
    this.lighting = new Lighting(renderer, this.scene, head, this.assets.materials, quality);
    this.scene.add(this.panorama.root);
  }

  /** `waypoint` is the one whose panorama is shown, if any. Returns false if a later call has overtaken this one. */
  async show(
    manifest: Manifest,
    name: string,
    plan: ScenePlan,
    waypoint: string,
    eye: Vector3,
  ): Promise<boolean> {
    Object.assign(this.manifest, manifest);
    const [names, call] = [[name, ...plan.beside].filter((it) => entry(manifest.scenes, it)), ++this.latest];
    const texts = Object.values(plan.objects)
      .map((it) => it.text)
      .filter(Boolean)
      .sort();
    const wanted = JSON.stringify([names.map((it) => entry(manifest.scenes, it)), waypoint, texts]);
    if (wanted === this.drawn) return true;
    const loaded = await Promise.all(
      names.map(
        async (it) =>
          [it, await SceneNodes.load(entry(manifest.scenes, it) ?? "", this.assets, this.badges)] as const,
      ),
    );
    const extras = loaded[0]?.[1].extras;
    const panorama = (extras && entry(extras.waypoints, waypoint)?.panorama) ?? null;
    const pictures = await Promise.all(panorama?.pictures.map((url) => this.pictures.load(url)) ?? []);
    const isWanted = call === this.latest && extras !== undefined;
    for (const [, nodes] of isWanted ? this.built : loaded) nodes.dispose();
    if (!isWanted) return false;

    [this.built, this.drawn] = [new Map(loaded), wanted];
    this.shown.root.removeFromParent();
    child(this.scene, (this.shown = new ShownScenes()).root);
    const things = loaded.flatMap(([, nodes]) => [...nodes.objects.keys()]);
    this.shown.note(Object.fromEntries(things.map((it) => [it, stateOf(entry(plan.objects, it), waypoint)])));
    this.shown.show(
      { scenes: names, visitors: [], waypoint, facing: null, next_scenes: [], next_waypoints: [] },
      this.built,
    );
    this.shown.animate(1e9);
    this.panorama.root.position.copy(eye);
    this.panorama.show(panorama, pictures);
    this.pictures.keepOnly(panorama?.pictures ?? []);
    this.scene.updateMatrixWorld(true);
    const [red, green, blue] = extras.ambient.map((part) => Math.max(part, LEAST_AMBIENT));
    const lit = {
      ...extras,
      fog: null,
      sky: [0.09, 0.1, 0.13] as const,
      ambient: [red ?? 0, green ?? 0, blue ?? 0] as const,
    };
    this.lighting.update(lit, this.shown.lamps(name, eye), eye);
    this.lighting.capture(eye);
    while (this.lighting.step());
    return true;
  }

  /** Call it after moving an object's node. */
  review(name: string): void {
    const thing = this.shown.objects.get(name);
    this.drawn = "";
    for (const nodes of thing ? this.built.values() : []) if (thing) nodes.review(thing);
  }
}

function stateOf(planned: ScenePlan["objects"][string] | undefined, waypoint: string): ObjectState {
  const visible = !planned?.waypoint || planned.waypoint === waypoint;
  return {
    exists: true,
    visible,
    shines: null,
    text: planned?.text ?? "",
    shift: ORIGIN,
    centre: ORIGIN,
    channels: {},
    travel: null,
    stance: null,
  };
}

// Holds all that is drawn in three dimensions, and keeps it in step with the presenter's changes.
import { Group, Scene, type Texture, Vector3, type WebGLRenderer } from "three";

import { entry, type Panorama, required, type SceneExtras } from "../manifest";
import { type Changes, sceneOf, type State, type Surroundings, type Target, type Turn } from "../messages";
import { Pool } from "../pool";
import { type Assets, textureKey } from "./assets";
import { Badges } from "./badges";
import { CameraRig } from "./camera-rig";
import { Fade } from "./fade";
import { child, EYE_HEIGHT, Order, vector } from "./geometry";
import { Lighting } from "./lighting";
import { Markers } from "./markers";
import { PanoramaSphere } from "./panorama";
import { Props } from "./props";
import type { Quality } from "./quality";
import { SceneNodes } from "./scene-nodes";
import { ShownScenes } from "./shown-scenes";

const SCENE_KEYS = ["surroundings", "objects", "markers", "targets", "move", "turn", "has_arrived"];

export class Stage {
  readonly scene = new Scene();
  readonly rig = new CameraRig();
  /** All that a ray can hit. */
  readonly solid = child(this.scene, new Group());
  readonly fade = new Fade(this.rig.head, Order.moveFade);
  readonly props: Props;
  readonly markers: Markers;
  scenes = new ShownScenes();
  /** Set it to have the next frame drawn. */
  isStale = true;
  /** Whether the presenter has described something that cannot be shown yet. */
  isBehind = false;
  /** How often the view has jumped. */
  jumps = 0;
  private screenFade = new Fade(this.rig.head, Order.screenFade);
  private panorama = new PanoramaSphere();
  private built: Pool<SceneNodes>;
  private panoramas: Pool<Texture>;
  private lighting?: Lighting;
  private here?: { scene: string; extras: SceneExtras; eye: Vector3 };
  private arrival: { turn?: Turn; hasArrived?: boolean } = {};
  private needsRelighting = false;
  private needsCapturing = false;
  private latestFetch = 0;

  constructor(
    private renderer: WebGLRenderer,
    private assets: Assets,
  ) {
    const redraw = () => (this.isStale = true);
    const badges = new Badges(assets, redraw);
    this.props = new Props(assets);
    this.markers = new Markers(assets, badges, this.props, redraw);
    this.built = new Pool(
      (url) => SceneNodes.load(url, assets, badges),
      (nodes) => nodes.dispose(),
    );
    this.panoramas = new Pool(
      (url) => assets.loadTexture(textureKey(url, "plain")),
      (picture) => picture.dispose(),
    );
    this.scene.matrixWorldAutoUpdate = false; // Once a frame is enough, however many passes there are.
    this.scene.add(this.rig.room, this.panorama.root);
    this.solid.add(this.scenes.root, this.markers.root);
  }

  apply(changes: Changes, state: State): void {
    // After an edit in the studio, play goes on where it stood, and only the scenes that have changed are built again.
    if (changes.is_new_play && (changes.has_arrived ?? changes.move)) {
      this.scenes.root.removeFromParent();
      this.solid.add((this.scenes = new ShownScenes()).root);
      this.built.keepOnly([]);
      this.here = undefined;
      this.fade.opacity = 1;
    }
    const { tweens } = this.scenes;
    tweens.now = state.time;
    tweens.channels.set("", state.screen ?? {});
    for (const glide of changes.glides ?? []) {
      tweens.start(glide);
      this.scenes.wake(glide.subject);
    }
    for (const name of changes.pressed ?? []) this.scenes.pushIn(name);
    this.scenes.note(changes.objects ?? {});
    this.arrival = {
      turn: changes.turn ?? this.arrival.turn,
      hasArrived: changes.has_arrived ?? this.arrival.hasArrived,
    };
    this.isBehind ||= SCENE_KEYS.some((key) => key in changes);
  }

  /** Whether these scenes, and the waypoint's panorama, have come. If not, they are on their way. */
  has(scenes: string[], waypoint: string): boolean {
    const nodes = [...scenes, sceneOf(waypoint)].map((name) => this.nodesOf(name));
    const pictures = this.panoramaAt(waypoint)?.pictures.map((url) => this.panoramas.get(url)) ?? [];
    return [...nodes, ...pictures].every(Boolean);
  }

  /** Makes the next frame black, to hide a jump of a tracked view, which would be sickening to see. */
  blink(): void {
    this.fade.opacity = 1;
    this.jumps++;
  }

  /** The graphics card has forgotten the shadows and the probe. */
  forgetTheLight(): void {
    this.lighting?.dispose();
    this.lighting = undefined;
  }

  centreOf({ kind, name }: Target): Vector3 | undefined {
    return kind === "waypoint" ? this.markers.centreOf(name) : this.scenes.objects.get(name)?.centre();
  }

  /** Brings it up to date. Returns whether anything has moved that a ray could hit. */
  update(elapsed: number, state: State, quality: Quality): boolean {
    if (this.lighting?.quality !== quality) {
      this.lighting?.dispose();
      this.lighting = new Lighting(this.renderer, this.scene, this.rig.head, this.assets.materials, quality);
      this.needsRelighting = true;
    }
    // The scene changes only once the screen is dark.
    if (state.move?.fade === "out") return false;
    const hasNews =
      this.isBehind && state.surroundings !== undefined && this.catchUp(state, state.surroundings);
    if (!this.here) return false;
    const [{ tweens }, opacity, time] = [
      this.scenes,
      this.screenFade.opacity,
      this.assets.materials.light.clock.value.x,
    ];
    tweens.isPlayerMoving = state.move !== null;
    this.screenFade.set(tweens.value("", "fade") ?? [0, 0, 0, 0]);
    this.lighting.setTime(tweens.now);
    const hasTimePassed = time !== this.assets.materials.light.clock.value.x;
    // In the dark, all that needs no game time finishes at once.
    const moved =
      state.is_paused && !hasNews && !hasTimePassed ? [] : this.scenes.animate(state.move ? 1e9 : elapsed);
    this.scene.updateMatrixWorld();
    const isRelit = this.needsRelighting;
    if (moved.length || isRelit) {
      const { scene, extras, eye } = this.here;
      this.lighting.update(extras, this.scenes.lamps(scene, eye), eye, isRelit ? undefined : moved);
      this.needsCapturing = true;
    }
    if (this.needsCapturing && (isRelit || hasNews || !moved.length)) {
      this.lighting.capture(this.here.eye);
      this.needsCapturing = moved.length > 0 && this.scenes.isMoving;
    }
    // Only after a landing, which is in the dark, is it all drawn in one frame.
    let hasDrawn = this.lighting.step();
    while (hasDrawn && isRelit) hasDrawn = this.lighting.step();
    this.needsRelighting = false;
    const isAlive =
      this.lighting.isFlickering || [...this.scenes.objects.values()].some((it) => it.isEmitting);
    const hasChanged = hasNews || moved.length > 0;
    this.isStale ||=
      hasChanged || hasDrawn || isRelit || (isAlive && hasTimePassed) || opacity !== this.screenFade.opacity;
    return hasChanged;
  }

  draw(): void {
    this.isStale = false;
    this.scene.updateMatrixWorld();
    this.renderer.render(this.scene, this.rig.head);
  }

  private urlOf(scene: string): string {
    return required(entry(this.assets.manifest.scenes, scene), `scene ${scene}`);
  }

  private nodesOf(scene: string): SceneNodes | undefined {
    return this.built.get(this.urlOf(scene));
  }

  private panoramaAt(waypoint: string): Panorama | null | undefined {
    const waypoints = this.nodesOf(sceneOf(waypoint))?.extras.waypoints;
    return waypoints && entry(waypoints, waypoint)?.panorama;
  }

  /** Returns whether all that it needs has come. */
  private catchUp(state: State, surroundings: Surroundings): boolean {
    const [{ waypoint }, { turn, hasArrived = false }] = [surroundings, this.arrival];
    const names = [...new Set([...surroundings.scenes, ...surroundings.visitors.map(sceneOf)])];
    if (!this.has(names, waypoint)) {
      if (hasArrived) this.fade.opacity = 1;
      return false;
    }
    const homes = new Map(names.map((name) => [name, required(this.nodesOf(name), name)]));
    const { extras } = required(this.nodesOf(sceneOf(waypoint)), waypoint);
    const { at, panorama } = required(entry(extras.waypoints, waypoint), waypoint);
    const eye = vector(at).add(new Vector3(0, 0, EYE_HEIGHT));
    if (this.rig.place(vector(at), turn, hasArrived)) this.blink();
    const showsOthers = this.scenes.show(surroundings, homes);
    this.needsRelighting ||= !this.here?.eye.equals(eye) || hasArrived || this.here.extras !== extras;
    if (showsOthers && !this.needsRelighting) this.lighting?.invalidate();
    [this.here, this.arrival, this.isBehind] = [{ scene: sceneOf(waypoint), extras, eye }, {}, false];
    const clickable = new Set(state.targets.flatMap(([kind, name]) => (kind === "object" ? [name] : [])));
    for (const [name, thing] of this.scenes.objects) thing.setInteractable(clickable.has(name));
    this.panorama.root.position.copy(eye);
    this.panorama.show(panorama, panorama?.pictures.flatMap((url) => this.panoramas.get(url) ?? []) ?? []);
    this.scene.updateMatrixWorld();
    this.markers.show(state.markers ?? [], eye, this.scenes.root);
    void this.fetchAhead([...names, ...surroundings.next_scenes], [waypoint, ...surroundings.next_waypoints]);
    return true;
  }

  /** Starts to load these, and lets go of everything else. */
  private async fetchAhead(scenes: string[], waypoints: string[]): Promise<void> {
    const [names, fetch] = [[...new Set([...scenes, ...waypoints.map(sceneOf)])], ++this.latestFetch];
    const urls = names.map((name) => this.urlOf(name));
    this.built.keepOnly(urls);
    const loaded = await Promise.all(urls.map((url) => this.built.load(url)));
    if (fetch !== this.latestFetch || this.isBehind) return;
    const pictures = waypoints.flatMap((waypoint) => this.panoramaAt(waypoint)?.pictures ?? []);
    this.panoramas.keepOnly(pictures);
    for (const url of pictures) void this.panoramas.load(url);
    this.assets.textures.keepOnly(loaded.flatMap((nodes) => nodes.textureKeys));
    this.assets.models.keepOnly(loaded.flatMap((nodes) => nodes.modelUrls));
  }
}

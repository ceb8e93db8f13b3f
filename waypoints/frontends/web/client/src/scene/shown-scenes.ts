// Keeps the nodes of the scenes that are shown up to date.
import { Group, type Object3D, type Sphere, type Vector3 } from "three";

import { type ObjectState, sceneOf, type Surroundings } from "../messages";
import { child, vector } from "./geometry";
import type { PlacedLamp } from "./lighting";
import type { ObjectNode } from "./object-node";
import type { SceneNodes } from "./scene-nodes";
import { Tweens } from "./tweens";

export class ShownScenes {
  readonly root = new Group();
  readonly tweens = new Tweens();
  readonly objects = new Map<string, ObjectNode>();
  private states = new Map<string, ObjectState>();
  private changed = new Set<string>();
  private inMotion = new Set<string>();
  private homes = new Map<string, SceneNodes>();
  /** For each character that is shown without its scene: its node's parent in that scene. */
  private visitors = new Map<ObjectNode, Object3D>();
  private places = new Map<ObjectNode, Sphere>();

  /** Whether anything will move in the next frame too. */
  get isMoving(): boolean {
    return this.inMotion.size > 0;
  }

  note(states: Record<string, ObjectState>): void {
    for (const [name, state] of Object.entries(states)) {
      this.states.set(name, state);
      this.changed.add(name);
    }
  }

  /** `homes` has each scene that is shown, or that a visitor comes from. Returns whether other things are shown now. */
  show({ scenes, visitors }: Surroundings, homes: Map<string, SceneNodes>): boolean {
    const before = new Map(this.objects);
    for (const [visitor, parent] of this.visitors) parent.add(visitor.node);
    this.visitors.clear();
    this.root.clear();
    this.objects.clear();
    this.homes = homes;
    for (const [scene, home] of homes) {
      const isShown = scenes.includes(scene);
      if (isShown) this.root.add(home.root);
      for (const [name, thing] of home.objects) {
        if (isShown || visitors.includes(thing.whole.thing.object)) this.objects.set(name, thing);
        if (!isShown && visitors.includes(name)) this.bringIn(thing);
      }
    }
    const added = [...this.objects].filter(([name, thing]) => before.get(name) !== thing);
    for (const [name] of added) this.changed.add(name);
    for (const [name, thing] of this.objects) if (this.changed.delete(name)) this.update(name, thing);
    for (const [name, thing] of before) if (!this.objects.has(name)) this.places.delete(thing);
    return added.length > 0 || before.size !== this.objects.size;
  }

  /** Animates the object again even if its state is the same, as when a clip restarts. */
  wake(name: string): void {
    this.inMotion.add(name);
  }

  /** Where it is drawn, or else where the rules have it. */
  whereIs(name: string): Vector3 | undefined {
    const state = this.states.get(name);
    return this.objects.get(name)?.centre() ?? (state && vector(state.centre));
  }

  /** The text of the signs that can be seen in a scene. */
  signsIn(scene: string): string[] {
    const shown = [...this.states].filter(
      ([name, { visible, text }]) => visible && /[^\s_]/.test(text) && sceneOf(name) === scene,
    );
    return shown.map(([, { text }]) => text);
  }

  pushIn(button: string): void {
    const moving = this.objects.get(button)?.moving;
    if (moving) moving.progress = 1;
    this.wake(button);
  }

  highlight(name: string, isOn: boolean): void {
    const thing = this.objects.get(name);
    if (!thing) return;
    thing.highlight(isOn);
    this.homes.get(sceneOf(name))?.review(thing);
  }

  /** Returns spheres round all that has changed, both where it was and where it is. */
  animate(elapsed: number): Sphere[] {
    const [places, names] = [[] as Sphere[], new Set([...this.inMotion, ...this.tweens.advance()])];
    this.inMotion.clear();
    for (const name of names) {
      const thing = this.objects.get(name);
      if (!thing) continue;
      if (thing.animate(elapsed, this.tweens)) this.inMotion.add(name);
      this.homes.get(sceneOf(name))?.review(thing);
      const now = thing.sphere();
      places.push(now, this.places.get(thing) ?? now);
      this.places.set(thing, now);
    }
    return places;
  }

  /** Those that are lit: the ones in the player's scene first, and then the nearest. */
  lamps(scene: string, eye: Vector3): PlacedLamp[] {
    const lit = [...this.objects].filter(([, thing]) => thing.isLit);
    const placed = lit.flatMap(([name, { thing, pivot }]) =>
      thing.lamps.map((lamp) => {
        const position = pivot.localToWorld(vector(lamp.at));
        const direction = vector(lamp.towards).transformDirection(pivot.matrixWorld);
        return {
          lamp,
          position,
          direction,
          isAway: +(sceneOf(name) !== scene),
          far: position.distanceTo(eye) / lamp.range,
        };
      }),
    );
    return placed.sort((one, other) => one.isAway - other.isAway || one.far - other.far);
  }

  private bringIn(character: ObjectNode): void {
    const { parent } = character.node;
    if (!parent) return;
    this.visitors.set(character, parent);
    parent.updateWorldMatrix(true, false);
    child(this.root, new Group()).add(character.node).applyMatrix4(parent.matrixWorld);
  }

  private update(name: string, thing: ObjectNode): void {
    const state = this.states.get(name);
    if (!state) return;
    this.tweens.channels.set(name, state.channels);
    thing.update(state);
    this.wake(name);
  }
}

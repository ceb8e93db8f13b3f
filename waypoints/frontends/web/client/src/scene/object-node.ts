// Builds the nodes of one object, from its pieces or its model, and keeps them in step with its state.
import {
  Box3,
  BoxGeometry,
  Group,
  Matrix4,
  type Mesh,
  type Object3D,
  Sphere,
  type Vector3,
  Vector4,
} from "three";

import type { ObjectExtras } from "../manifest";
import type { ObjectState } from "../messages";
import { finishOf, isMesh } from "./assets";
import type { Badges } from "./badges";
import { CASTS_SHADOWS, child, linear, rotation, vector } from "./geometry";
import { type Materials, setInputs } from "./materials";
import { type Model, ModelCopy, type Playback } from "./models";
import { TravelAnimation, WalkAnimation } from "./motion";
import { particleCloud } from "./particles";
import { mark, pickShape } from "./picking";
import type { PiecePainter } from "./pieces";
import { Sign } from "./signs";
import type { Tweens } from "./tweens";

export interface Toolkit {
  painter: PiecePainter;
  materials: Materials;
  badges: Badges;
  models: Map<string, Model>;
}

const BOX = new BoxGeometry();

/** `node` stands where the object does. `pivot` turns inside it, and carries the `body` and the parts. */
export class ObjectNode {
  readonly thing: ObjectExtras;
  readonly node = new Group();
  readonly pivot = child(this.node, new Group());
  readonly body = child(this.pivot, new Group());
  readonly pieces: Mesh[];
  state?: ObjectState;
  moving?: TravelAnimation;
  walking?: WalkAnimation;
  isLit = false;
  private home: Vector3;
  private particles = child(this.pivot, new Group());
  private clouds: ReturnType<typeof particleCloud>[];
  private sign?: Sign;
  private hotspot?: Group;
  private badge?: Group;
  private clip: { name: string; playback?: Playback } = { name: "" };
  private clipPlayed = "";

  /** `written` is its node in the scene's file. It may be a node of `model`: its owner's, or the scene's. */
  constructor(
    written: Object3D,
    parent: Object3D,
    readonly owner: ObjectNode | undefined,
    public model: ModelCopy | undefined,
    private kit: Toolkit,
  ) {
    const thing = (this.thing = written.userData as ObjectExtras);
    const pieces = written.children.filter(isMesh);
    mark(this.node, { kind: "object", name: thing.object });
    this.pivot.matrixAutoUpdate = false;
    this.pieces = kit.painter.paint(pieces, this.body, !thing.lamps.length);
    const own = kit.models.get(thing.model ?? "");
    if (own) {
      this.model = new ModelCopy(own);
      child(this.body, this.model.root).scale.fromArray(thing.size);
    }
    const original = thing.node ? model?.node(thing.node.index) : undefined;
    if (original) this.takeOver(original);
    const bounds = this.bounds();
    if (!original) {
      child(parent, this.node).position.copy(written.position);
      this.node.quaternion.copy(written.quaternion);
    }
    this.home = this.node.position.clone();
    if (thing.color && (own ?? original))
      setInputs(this.body, { p3d_ColorScale: new Vector4(...linear(thing.color), 1) });
    if (thing.lamps.length) this.body.traverse((node) => (node.layers.mask &= ~CASTS_SHADOWS));
    this.clouds = thing.particles.map((cloud) => child(this.particles, particleCloud(cloud, kit.materials)));
    if (thing.sign) {
      this.sign = new Sign(thing.sign, bounds, pieces[0] ? finishOf(pieces[0]).color : [0, 0, 0]);
      this.pivot.add(this.sign.card);
    }
    if (thing.badge !== null) this.addHotspot(thing.badge);
  }

  get whole(): ObjectNode {
    return this.owner?.whole ?? this;
  }

  get isEmitting(): boolean {
    return this.isLit && this.clouds.length > 0;
  }

  update(state: ObjectState): void {
    const wasVisible = this.state?.visible;
    this.state = state;
    this.node.visible = state.visible;
    this.particles.visible = this.isLit = state.visible && state.shines !== false;
    if (state.shines !== null) setInputs(this.body, { lit: +state.shines });
    this.sign?.write(state.text);
    if (state.travel) (this.moving ??= new TravelAnimation(this.thing, state.travel)).travel = state.travel;
    if (state.stance && this.thing.walker) {
      // One that comes into view is already facing the right way.
      if (!wasVisible || !this.walking) this.walking = new WalkAnimation(this.thing.walker, state.stance);
      this.walking.follow(state.stance, state.shift);
    }
  }

  highlight(isOn: boolean): void {
    setInputs(this.node, { highlight: isOn ? 1 : undefined });
    this.badge?.scale.setScalar(isOn ? 1.3 : 1);
  }

  /** An invisible hotspot must not block clicks while it takes none itself. */
  setInteractable(isInteractable: boolean): void {
    if (this.hotspot) this.hotspot.visible = isInteractable;
  }

  /** Its middle, where it is drawn. */
  centre(): Vector3 {
    return this.pivot.localToWorld(vector(this.thing.centre));
  }

  /** Round it and its parts, where they are drawn. */
  box(): Box3 {
    const { centre, half } = this.thing.whole;
    return new Box3().setFromCenterAndSize(
      this.pivot.localToWorld(vector(centre)),
      vector(half).multiplyScalar(2),
    );
  }

  sphere(): Sphere {
    return this.box().getBoundingSphere(new Sphere());
  }

  /** Returns whether it will move again by itself. */
  animate(elapsed: number, tweens: Tweens): boolean {
    const value = (channel: string) => tweens.value(this.thing.object, channel);
    let isTravelling = this.moving?.update(elapsed, tweens.now) ?? false;
    const shift = vector(this.state?.shift).add(vector(value("offset")));
    const pose = this.pivot.matrix.makeRotationFromQuaternion(rotation(value("turn") ?? []));
    if (this.moving) {
      shift.add(this.moving.slide());
      pose.multiply(this.moving.pose());
      if (this.moving.travel.is_button) setInputs(this.body, { glow: this.moving.progress });
    }
    if (this.walking) {
      // It turns to a player who has moved only once they can see that.
      isTravelling = this.walking.turn(tweens.isPlayerMoving ? 0 : elapsed);
      shift.add(this.walking.offset(tweens.now));
      pose.premultiply(this.walking.pose());
    }
    this.pivot.matrixWorldNeedsUpdate = true;
    const { parent } = this.node;
    if (parent && shift.lengthSq()) parent.worldToLocal(shift).sub(parent.worldToLocal(vector(null)));
    this.node.position.addVectors(this.home, shift);
    const [tint, [opacity] = [], [glow] = []] = [
      value("tint"),
      value("shader/opacity"),
      value("shader/glow"),
    ];
    setInputs(this.pivot, { tint: tint && new Vector4(...linear(tint), tint[3]), opacity, glow });
    if (opacity !== undefined) this.kit.materials.blend(this.pivot);
    return this.playClip(tweens) || isTravelling;
  }

  dispose(): void {
    this.sign?.card.release();
    for (const it of this.clouds.flatMap((cloud) => [cloud.geometry, cloud.material])) it.dispose();
  }

  private playClip(tweens: Tweens): boolean {
    const asked = tweens.value(this.thing.object, "clip") as unknown as [string, boolean] | undefined;
    const [name, loops] = asked ?? [this.thing.clip, true];
    if (!this.walking) return this.pose(name, loops, tweens);
    // A character's own clips give way to `animate` while it stands, until that clip is over.
    const request = [name, tweens.clipsBegan.get(this.thing.object)].join();
    if (name && asked && request !== this.clipPlayed && !this.walking.isWalking) {
      if (this.pose(name, loops, tweens)) return true;
      this.clipPlayed = request;
    }
    return this.pose(this.walking.clip, true, tweens);
  }

  /** Returns whether the clip goes on. */
  private pose(name: string, loops: boolean, tweens: Tweens): boolean {
    if (name !== this.clip.name) {
      this.clip.playback?.rest();
      this.clip = { name, playback: this.model?.playback(name) };
    }
    const [{ playback }, began] = [this.clip, tweens.clipsBegan.get(this.thing.object)];
    if (!playback) return false;
    const time = loops || began !== undefined ? (tweens.now - (began ?? 0)) / 1000 : playback.seconds;
    playback.pose(loops && playback.seconds ? time % playback.seconds : time);
    return loops || time < playback.seconds;
  }

  /** Splices it in above a node of a model, which keeps its own transform for clips to change. */
  private takeOver(original: Object3D): void {
    const [frame, outer] = [this.thing.node, original.parent];
    if (!frame || !outer) return;
    outer.updateWorldMatrix(true, false);
    const [right, ahead, up] = frame.axes;
    const world = new Matrix4()
      .makeBasis(vector(right), vector(ahead), vector(up))
      .setPosition(...frame.origin);
    const rest = outer.matrixWorld.clone().invert().multiply(world);
    // These two may shear, so they are never taken apart into a position, a turn and a scale.
    const [above, below] = [child(outer, new Group()), child(this.body, new Group())];
    above.matrixAutoUpdate = below.matrixAutoUpdate = false;
    above.matrix.copy(rest);
    below.matrix.copy(rest).invert();
    above.matrixWorldNeedsUpdate = below.matrixWorldNeedsUpdate = true;
    above.add(this.node);
    below.add(original);
  }

  /** Round its body, in its own space. */
  private bounds(): Box3 {
    const box = new Box3();
    if (this.thing.sign) {
      this.body.removeFromParent();
      box.setFromObject(this.body, true);
      this.pivot.add(this.body);
    }
    return box.isEmpty() ? box.setFromCenterAndSize(vector(null), vector(this.thing.size)) : box;
  }

  private addHotspot(badge: string): void {
    this.hotspot = child(this.body, new Group()).add(pickShape(BOX));
    this.hotspot.scale.fromArray(this.thing.size);
    this.hotspot.visible = false;
    if (badge)
      this.badge = child(this.hotspot, new Group()).add(this.kit.badges.make(badge, this.thing.color));
  }
}

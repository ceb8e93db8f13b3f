// Shows where the player points in a headset: a dot with a label, a beam, and the hands.
import {
  BoxGeometry,
  type BufferGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  type Ray,
  RingGeometry,
  SphereGeometry,
  Vector3,
} from "three";

import { child, Order, UPRIGHT } from "../scene/geometry";
import { layOut, TextCard } from "../scene/text";

const DOT_SIZE_A_METRE = 0.006;
const LABEL_SIZE_A_METRE = 0.03;
const [BEAM_WIDTH, LONGEST_BEAM] = [0.004, 6];
const MOST_JOINTS = 50;

/** A ball of a hand, or the grip of a controller, in the world. */
export type HandPart = Matrix4;

function overEverything(color: number, opacity = 1): MeshBasicMaterial {
  return new MeshBasicMaterial({ color, opacity, transparent: true, depthTest: false, depthWrite: false });
}

export class Pointers {
  readonly root = new Group();
  /** It faces the player, and is as large at any distance. */
  private end = child(this.root, new Group());
  private ring = this.part(this.end, new RingGeometry(0.8, 1).applyQuaternion(UPRIGHT), 0xffd473);
  private dot = this.part(this.end, new SphereGeometry(DOT_SIZE_A_METRE, 12, 8), 0xffffff);
  private beam = this.part(
    this.root,
    new BoxGeometry(BEAM_WIDTH, 1, BEAM_WIDTH).translate(0, 0.5, 0),
    0xffffff,
  );
  private hands = child(
    this.root,
    new InstancedMesh(new SphereGeometry(1, 10, 8), overEverything(0x666c80, 0.9), MOST_JOINTS),
  );
  private label = child(this.end, new TextCard());
  private written = "";

  constructor() {
    this.label.material.depthTest = this.hands.frustumCulled = false;
    this.root.traverse((node) => {
      if (node instanceof Mesh) node.renderOrder = Order.pointers;
    });
  }

  showHands(parts: HandPart[]): void {
    parts.slice(0, MOST_JOINTS).forEach((part, at) => this.hands.setMatrixAt(at, part));
    this.hands.count = Math.min(parts.length, MOST_JOINTS);
    this.hands.instanceMatrix.needsUpdate = true;
  }

  /** `hand` is the ray of the hand that points, unless the player gazes. With no `end`, nothing is pointed at. */
  show(
    eye: Vector3,
    hand: Ray | undefined,
    end: Vector3 | undefined,
    isOnTarget: boolean,
    label: string,
    dwell: number,
  ): void {
    [this.end.visible, this.beam.visible] = [end !== undefined, end !== undefined && hand !== undefined];
    if (!end) return;
    this.end.position.copy(end);
    this.end.scale.setScalar(Math.max(end.distanceTo(eye), 0.1));
    this.end.quaternion
      .setFromRotationMatrix(new Matrix4().lookAt(eye, end, new Vector3(0, 0, 1)))
      .multiply(UPRIGHT.clone().invert());
    this.dot.material.opacity = isOnTarget ? 1 : 0.7;
    this.ring.visible = dwell > 0;
    this.ring.scale.setScalar(0.04 * (1.1 - dwell));
    this.writeLabel(label);
    if (!hand) return;
    this.beam.position.copy(hand.origin);
    this.beam.quaternion.setFromUnitVectors(new Vector3(0, 1, 0), hand.direction);
    this.beam.scale.y = Math.min(end.distanceTo(hand.origin), LONGEST_BEAM);
    this.beam.material.setValues(
      isOnTarget ? { color: 0xffd473, opacity: 0.9 } : { color: 0xffffff, opacity: 0.45 },
    );
  }

  private writeLabel(text: string): void {
    this.label.visible = text !== "";
    if (!text || this.written === (this.written = text)) return;
    const style = getComputedStyle(document.documentElement);
    this.label.write(
      layOut(text, 20),
      LABEL_SIZE_A_METRE,
      style.getPropertyValue("--text"),
      style.getPropertyValue("--panel"),
    );
    this.label.position.z = 0.04 + this.label.scale.z / 2;
  }

  private part(parent: Object3D, shape: BufferGeometry, color: number) {
    return child(parent, new Mesh(shape, overEverything(color)));
  }
}

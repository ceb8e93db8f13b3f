import { BackSide, BoxGeometry, Mesh, MeshBasicMaterial, type Object3D } from "three";

import { child, clamp } from "./geometry";

/** Covers the view with a colour. It is a box round the head, so it covers both eyes of any lens. */
export class Fade {
  private box;

  constructor(head: Object3D, order: number) {
    const paint = { color: 0, side: BackSide, transparent: true, depthTest: false, depthWrite: false };
    this.box = child(head, new Mesh(new BoxGeometry(), new MeshBasicMaterial(paint)));
    this.box.renderOrder = order;
    this.box.frustumCulled = false;
  }

  get opacity(): number {
    return this.box.material.opacity;
  }

  set opacity(opacity: number) {
    this.box.material.opacity = clamp(opacity, 0, 1);
    this.box.visible = opacity > 0;
  }

  /** A colour and an opacity. */
  set(values: readonly number[]): void {
    this.box.material.color.fromArray(values);
    this.opacity = values[3] ?? 0;
  }
}

// Draws many objects' pieces in a few calls, for as long as each stays as it was written.
import { type BufferAttribute, Group, type Matrix4, type Mesh } from "three";

import { required } from "../manifest";
import { isMesh } from "./assets";
import { child, PICKED } from "./geometry";
import { hasInputs } from "./materials";
import { merged } from "./pieces";

interface Member {
  /** The part of a merged mesh's triangles that stands for it. */
  index: BufferAttribute;
  start: number;
  triangles: ArrayLike<number>;
  home: Matrix4;
  layers: number;
  isIn: boolean;
}

/** A member's own mesh stays, unseen, for rays to hit. */
export class Batch {
  readonly root = new Group();
  private members = new Map<Mesh, Member>();

  /** The meshes' matrices must be up to date. */
  constructor(meshes: Mesh[]) {
    for (const { mesh, sources } of merged(meshes.map((mesh) => ({ mesh, matrix: mesh.matrixWorld })))) {
      const index = required(child(this.root, mesh).geometry.index, "triangles in a batch");
      mesh.layers.mask &= ~PICKED;
      let start = 0;
      for (const source of sources) {
        const triangles = index.array.slice(start, start + (source.geometry.index?.count ?? 0));
        this.members.set(source, {
          index,
          start,
          triangles,
          home: source.matrixWorld.clone(),
          layers: source.layers.mask,
          isIn: true,
        });
        source.layers.mask = PICKED;
        start += triangles.length;
      }
    }
  }

  /** Takes a mesh out if it has been moved, hidden or tinted, and puts it back once it no longer is. */
  review(mesh: Mesh): void {
    const member = this.members.get(mesh);
    if (!member) return;
    mesh.updateWorldMatrix(true, false);
    let isIn = mesh.matrixWorld.equals(member.home) && !hasInputs(mesh);
    mesh.traverseAncestors((node) => (isIn &&= node.visible));
    if (member.isIn === (member.isIn = isIn)) return;
    const { index, start, triangles } = member;
    index.array.set(isIn ? triangles : new Uint16Array(triangles.length), start);
    index.needsUpdate = true;
    mesh.layers.mask = isIn ? PICKED : member.layers;
  }

  dispose(): void {
    for (const mesh of this.root.children.filter(isMesh)) mesh.geometry.dispose();
  }
}

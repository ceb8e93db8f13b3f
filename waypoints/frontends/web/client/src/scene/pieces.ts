// Merges pieces into as few meshes as their textures allow.
import {
  BufferAttribute,
  type BufferGeometry,
  type Material,
  type Matrix4,
  Mesh,
  type Object3D,
  type ShaderMaterial,
  type Texture,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";

import type { Finish } from "../manifest";
import { type Assets, finishOf, textureKey } from "./assets";
import { CASTS_SHADOWS, PICKED, REFLECTED, SEEN } from "./geometry";

export function texturesOf(finish: Finish): string[] {
  return [
    finish.texture && textureKey(finish.texture, "lit"),
    finish.normals && textureKey(finish.normals, "plain"),
  ].filter((key) => key !== null);
}

/** A piece's shape where it stands in its object, with its finish in its vertices. */
export function geometryOf(piece: Mesh): BufferGeometry {
  const [geometry, finish] = [piece.geometry.clone(), finishOf(piece)];
  const uvs = geometry.getAttribute("uv");
  for (let row = 0; row < uvs.count; row++) uvs.setY(row, 1 - uvs.getY(row));
  const fill = (name: string, values: number[]) => {
    const rows = Float32Array.from({ length: 4 * uvs.count }, (_, at) => values[at % 4] ?? 0);
    geometry.setAttribute(name, new BufferAttribute(rows, 4));
  };
  fill("tint_of_vertex", [...finish.color, finish.opacity]);
  fill("piece_finish", [finish.tile && 1 / finish.tile, +finish.glows, finish.roughness, finish.metallic]);
  piece.updateMatrix();
  return geometry.applyMatrix4(piece.matrix);
}

export function isTiled(mesh: Mesh): boolean {
  return mesh.geometry.getAttribute("piece_finish").array.some((value, at) => at % 4 === 0 && value > 0);
}

/** One mesh for each material and set of layers. Each part may be moved by a matrix first. */
export function merged(parts: { mesh: Mesh; matrix?: Matrix4 }[]): { mesh: Mesh; sources: Mesh[] }[] {
  const groups = new Map<string, { first: Mesh; sources: Mesh[]; shapes: BufferGeometry[] }>();
  for (const { mesh, matrix } of parts) {
    const key = `${(mesh.material as Material).uuid} ${mesh.layers.mask}`;
    const group = groups.get(key) ?? { first: mesh, sources: [], shapes: [] };
    group.sources.push(mesh);
    group.shapes.push(matrix ? mesh.geometry.clone().applyMatrix4(matrix) : mesh.geometry);
    groups.set(key, group);
  }
  return [...groups.values()].map(({ first, sources, shapes }) => {
    const mesh = new Mesh(mergeGeometries(shapes), first.material);
    mesh.layers.mask = first.layers.mask;
    return { mesh, sources };
  });
}

/** Makes the meshes of one scene's pieces, and owns their materials. */
export class PiecePainter {
  readonly meshes: Mesh[] = [];
  private materials = new Map<string, ShaderMaterial>();

  constructor(
    private assets: Assets,
    private textures: Map<string, Texture>,
  ) {}

  paint(pieces: Mesh[], parent: Object3D, castsShadows: boolean): Mesh[] {
    const parts = pieces.map((piece) => {
      const finish = finishOf(piece);
      const mesh = new Mesh(geometryOf(piece), this.material(finish));
      const isSolid = finish.opacity === 1;
      mesh.layers.mask = SEEN | PICKED | (isSolid ? REFLECTED : 0);
      if (isSolid && castsShadows && !finish.glows) mesh.layers.mask |= CASTS_SHADOWS;
      return { mesh };
    });
    const meshes = merged(parts).map(({ mesh }) => mesh);
    for (const mesh of meshes) parent.add(mesh);
    this.meshes.push(...meshes);
    return meshes;
  }

  dispose(): void {
    for (const it of [...this.materials.values(), ...this.meshes.map((mesh) => mesh.geometry)]) it.dispose();
  }

  private material({ texture, normals, opacity }: Finish): ShaderMaterial {
    const key = [texture, normals, opacity < 1].join();
    const color = this.textures.get(textureKey(texture ?? "", "lit"));
    const bumps = this.textures.get(textureKey(normals ?? "", "plain"));
    const material = this.materials.get(key) ?? this.assets.materials.piece(color, bumps, opacity < 1);
    this.materials.set(key, material);
    return material;
  }
}

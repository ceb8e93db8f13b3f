// Draws a panorama round the player: a picture on all or part of a sphere, or six on a cube.
import {
  type BufferGeometry,
  ClampToEdgeWrapping,
  Group,
  LinearFilter,
  Mesh,
  MeshBasicMaterial,
  PlaneGeometry,
  type Texture,
} from "three";

import type { Panorama } from "../manifest";
import { child, clamp, Order, radians, REFLECTED, rotation, SEEN, UPRIGHT } from "./geometry";

// prettier-ignore
const FACES = [[0, 0], [-90, 0], [180, 0], [90, 0], [0, 90], [0, -90]];
/** It is too large for two eyes to tell apart. */
const RADIUS = 500;

export class PanoramaSphere {
  readonly root = new Group();
  private shown = "null";
  private meshes: Mesh<BufferGeometry, MeshBasicMaterial>[] = [];

  show(panorama: Panorama | null, pictures: Texture[]): void {
    if (this.shown === (this.shown = JSON.stringify(panorama))) return;
    for (const it of this.meshes.flatMap((mesh) => [mesh.removeFromParent().geometry, mesh.material]))
      it.dispose();
    this.meshes = [];
    if (!panorama) return;
    this.root.scale.setScalar(RADIUS);
    this.root.quaternion.copy(rotation([panorama.heading, panorama.pitch, panorama.roll]));
    const isCube = pictures.length > 1;
    this.meshes = pictures.map((map, face) => {
      Object.assign(map, { minFilter: LinearFilter, generateMipmaps: false, wrapT: ClampToEdgeWrapping });
      if (isCube || panorama.width < 360) map.wrapS = ClampToEdgeWrapping;
      const geometry = isCube ? cubeFace(face) : ball(panorama);
      const mesh = child(this.root, new Mesh(geometry, new MeshBasicMaterial({ map, depthWrite: false })));
      mesh.layers.mask = SEEN | REFLECTED;
      mesh.renderOrder = Order.sky;
      return mesh;
    });
  }
}

function cubeFace(face: number): BufferGeometry {
  return new PlaneGeometry(2, 2)
    .translate(0, 0, -1)
    .applyQuaternion(rotation(FACES[face] ?? []).multiply(UPRIGHT));
}

function ball({ width, height, middle }: Panorama): BufferGeometry {
  const geometry = new PlaneGeometry(width, height, 96, 48);
  const positions = geometry.getAttribute("position");
  for (let at = 0; at < positions.count; at++) {
    const [yaw, pitch] = [radians(positions.getX(at)), radians(clamp(middle + positions.getY(at), -90, 90))];
    positions.setXYZ(at, Math.sin(yaw) * Math.cos(pitch), Math.cos(yaw) * Math.cos(pitch), Math.sin(pitch));
  }
  return geometry;
}

// Makes the one mesh that draws a cloud of particles. The shader moves them.
import { BufferGeometry, Float32BufferAttribute, Mesh, type ShaderMaterial, Sphere, Vector3 } from "three";

import type { Particles } from "../manifest";
import { vector } from "./geometry";
import type { Materials } from "./materials";

export function particleCloud(cloud: Particles, materials: Materials): Mesh<BufferGeometry, ShaderMaterial> {
  const numbers = [...Array(cloud.count).keys()];
  const corners = numbers.flatMap((it) =>
    [-1, 1].flatMap((x) => [-1, 1].flatMap((y) => [x, y, it / cloud.count])),
  );
  const geometry = new BufferGeometry().setAttribute("position", new Float32BufferAttribute(corners, 3));
  geometry.setIndex(numbers.flatMap((it) => [0, 2, 3, 0, 3, 1].map((corner) => 4 * it + corner)));
  const travel = ((vector(cloud.velocity).length() + 2 * cloud.spread) * (cloud.life + cloud.streak)) / 1000;
  const reach = vector(cloud.area).length() / 2 + travel + cloud.size * Math.max(cloud.grows, 1);
  geometry.boundingSphere = new Sphere(new Vector3(), reach);
  const mesh = new Mesh(geometry, materials.particles(cloud));
  mesh.position.fromArray(cloud.at);
  return mesh;
}

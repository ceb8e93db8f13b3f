// Finds what a ray hits in the scene. A mouse, a finger, a gaze and a controller all point with a ray.
import {
  type BufferGeometry,
  type Intersection,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  Ray,
  Raycaster,
  Vector3,
} from "three";
import { acceleratedRaycast, MeshBVH } from "three-mesh-bvh";

import type { Target } from "../messages";
import { isMesh } from "./assets";
import { PICKED } from "./geometry";

const FAR_AWAY = 50;
const THICKEST_FLOOR = 0.3;
const VERTICES_WORTH_A_TREE = 3000;
const UNSEEN = new MeshBasicMaterial();

const targets = new WeakMap<Object3D, Target>();

/** A ray that hits the node, or anything inside it, is on that target. */
export function mark(node: Object3D, target: Target): void {
  targets.set(node, target);
}

/** An unseen shape that a ray can hit. */
export function pickShape(geometry: BufferGeometry): Mesh {
  const mesh = new Mesh(geometry, UNSEEN);
  mesh.layers.mask = PICKED;
  return mesh;
}

/** Only the nearest thing counts, clickable or not, so nothing is picked through a wall. */
export function firstHit(root: Object3D, ray: Ray): { target?: Target; point: Vector3 } {
  const [hit] = cast(root, ray, Infinity);
  let node = hit?.object ?? null;
  while (node && !targets.has(node)) node = node.parent;
  return {
    target: node ? targets.get(node) : undefined,
    point: hit?.point ?? ray.at(FAR_AWAY, new Vector3()),
  };
}

/** The point, lifted out of any rug or floor tile that it lies in. */
export function onTheFloor(root: Object3D, point: Vector3): Vector3 {
  const down = new Ray(point.clone().setZ(point.z + THICKEST_FLOOR), new Vector3(0, 0, -1));
  return (
    cast(root, down, THICKEST_FLOOR).find((hit) => isMesh(hit.object) && hit.object.material !== UNSEEN)
      ?.point ?? point
  );
}

function cast(root: Object3D, ray: Ray, far: number): Intersection[] {
  const caster = new Raycaster(ray.origin, ray.direction, 0, far);
  caster.layers.mask = PICKED;
  const meshes: Mesh[] = [];
  root.traverseVisible((node) => {
    if (isMesh(node) && node.layers.test(caster.layers)) meshes.push(node);
  });
  return caster.intersectObjects(meshes, false);
}

/** Makes rays quick to test against the large, rigid meshes inside a node. */
export function speedUpPicking(root: Object3D): void {
  root.traverse((node) => {
    const isRigid =
      isMesh(node) && node.type === "Mesh" && !node.morphTargetInfluences && !("isInstancedMesh" in node);
    if (isRigid && node.geometry.getAttribute("position").count > VERTICES_WORTH_A_TREE) {
      node.geometry.boundsTree ??= new MeshBVH(node.geometry, { indirect: true });
      node.raycast = acceleratedRaycast;
    }
  });
}

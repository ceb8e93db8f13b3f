// Draws the markers that the player points at to move.
import {
  Box3,
  BoxGeometry,
  Color,
  Group,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  type Ray,
  RingGeometry,
  SphereGeometry,
  Vector3,
} from "three";

import { entry, type IconLook, type PropMarkerLook, required, type RingLook } from "../manifest";
import type { MarkerState } from "../messages";
import type { Assets } from "./assets";
import type { Badges } from "./badges";
import { child, clamp, degrees, radians, vector } from "./geometry";
import { mark, onTheFloor, pickShape } from "./picking";
import type { Props } from "./props";

const GAZE_DEGREES = 30;
// Outside this range, an icon grows or shrinks so that it looks no smaller or larger.
const [NEAR_METRES, FAR_METRES] = [3.5, 6];
const CLEARANCE = 0.02;
const [BOX, BALL] = [new BoxGeometry(), new SphereGeometry(1, 12, 8)];
const [RIM, DISC] = [new RingGeometry(0.82, 1, 48), new RingGeometry(0, 0.82, 48)];

abstract class Marker {
  readonly node = new Group();
  /** What a pointer must hit. */
  abstract readonly shape: Mesh;

  abstract hover(isHovered: boolean): void;

  /** How nearly the player points this way, from 0 to 1. */
  gaze?(closeness: number): void;

  /** The player's eyes are here. */
  face?(eye: Vector3): void;
}

class Icon extends Marker {
  readonly shape = child(this.node, pickShape(BALL));
  private badge = child(this.node, new Group());

  constructor(
    private look: IconLook,
    badges: Badges,
  ) {
    super();
    this.badge.add(badges.make("go", look.color)).position.z = this.shape.position.z = look.height;
    this.shape.scale.setScalar(look.size * 0.75);
  }

  override face(eye: Vector3): void {
    const distance = Math.max(this.badge.position.clone().add(this.node.position).distanceTo(eye), 0.1);
    const scale = distance / clamp(distance, NEAR_METRES, FAR_METRES);
    this.node.scale.setScalar(scale);
    this.node.position.z -= this.look.height * (scale - 1);
  }

  hover(isHovered: boolean): void {
    this.badge.scale.setScalar(this.look.size * (isHovered ? 1.3 : 1));
  }
}

class Ring extends Marker {
  readonly shape = child(this.node, pickShape(BOX));
  private rim: Mesh<RingGeometry, MeshBasicMaterial>;
  private fill: Mesh<RingGeometry, MeshBasicMaterial>;

  constructor(private look: RingLook) {
    super();
    const part = (geometry: RingGeometry) => {
      const paint = new MeshBasicMaterial({ color: new Color().fromArray(look.color), transparent: true });
      const mesh = child(this.node, new Mesh(geometry, paint));
      mesh.position.z = CLEARANCE;
      mesh.scale.setScalar(look.radius);
      return mesh;
    };
    [this.rim, this.fill] = [part(RIM), part(DISC)];
    this.shape.scale.set(2 * look.radius, 2 * look.radius, 0.2);
    this.shape.position.z = 0.1;
    this.gaze(0);
  }

  override gaze(closeness: number): void {
    this.rim.material.opacity = 0.65 + 0.35 * closeness;
    this.fill.scale.setScalar(this.look.radius * (0.2 + 0.8 * closeness));
  }

  hover(isHovered: boolean): void {
    this.fill.material.opacity = isHovered ? 0.75 : 0.2;
  }
}

class PropMarker extends Marker {
  readonly shape = child(this.node, pickShape(BOX));
  private resting = child(this.node, new Group());
  private hovered = child(this.node, new Group());

  async load(look: PropMarkerLook, props: Props): Promise<void> {
    for (const state of ["resting", "hovered"] as const) {
      const { prop, size, brightness, opacity } = look[state];
      const node = await props.copy(prop, brightness, opacity);
      node.scale.setScalar(size);
      node.rotation.z = radians(look.heading);
      if (state === "resting") {
        const box = new Box3().setFromObject(node);
        box.getCenter(this.shape.position);
        box.getSize(this.shape.scale).clampScalar(0.3, Infinity); // So that it is never too thin to hit.
      }
      this[state].add(node);
    }
  }

  hover(isHovered: boolean): void {
    [this.resting.visible, this.hovered.visible] = [!isHovered, isHovered];
  }
}

export class Markers {
  readonly root = new Group();
  private made = new Map<string, Marker>();
  private shown = new Map<string, Marker>();

  constructor(
    private assets: Assets,
    private badges: Badges,
    private props: Props,
    private onChange: () => void,
  ) {}

  show(markers: MarkerState[], eye: Vector3, scenery: Object3D): void {
    this.root.clear();
    this.shown.clear();
    for (const { waypoint, look, visual, at, heading } of markers) {
      const key = `${waypoint} ${look || visual}`;
      const marker = this.made.get(key) ?? this.make(waypoint, look || visual);
      this.made.set(key, marker);
      this.shown.set(waypoint, marker);
      child(this.root, marker.node).position.copy(onTheFloor(scenery, vector(at)));
      marker.node.rotation.z = radians(heading);
      marker.face?.(eye);
    }
  }

  centreOf(waypoint: string): Vector3 | undefined {
    return this.shown.get(waypoint)?.shape.getWorldPosition(new Vector3());
  }

  hover(waypoint: string, isHovered: boolean): void {
    for (const [key, marker] of this.made) if (key.startsWith(`${waypoint} `)) marker.hover(isHovered);
  }

  /** Returns whether any marker cares where the player points. */
  follow(ray: Ray): boolean {
    for (const marker of this.shown.values()) {
      const angle = degrees(marker.node.position.clone().sub(ray.origin).angleTo(ray.direction));
      marker.gaze?.(Math.max(1 - angle / GAZE_DEGREES, 0));
    }
    return [...this.shown.values()].some((marker) => marker.gaze !== undefined);
  }

  private make(waypoint: string, name: string): Marker {
    const look = required(entry(this.assets.manifest.markers, name), `visual ${name}`);
    let marker: Marker;
    if (look.kind === "prop") {
      const prop = (marker = new PropMarker());
      void prop.load(look, this.props).then(this.onChange);
    } else {
      marker = look.kind === "icon" ? new Icon(look, this.badges) : new Ring(look);
    }
    mark(marker.node, { kind: "waypoint", name: waypoint });
    marker.hover(false);
    return marker;
  }
}

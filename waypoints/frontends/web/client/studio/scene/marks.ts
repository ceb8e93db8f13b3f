// Draws what a player never sees, over the scene: links, wires, and a label for each waypoint and unseen object.
import { type Camera, Group, Vector3 } from "three";
import { LineMaterial } from "three/addons/lines/LineMaterial.js";
import { LineSegments2 } from "three/addons/lines/LineSegments2.js";
import { LineSegmentsGeometry } from "three/addons/lines/LineSegmentsGeometry.js";

import { entry } from "../../src/manifest";
import { sceneOf } from "../../src/messages";
import { child, vector } from "../../src/scene/geometry";
import { bareName } from "../things";
import type { ScenePlan } from "../types";

/** Only the nearest get a label, so that a scene of a thousand waypoints stays readable and quick. */
const MOST_LABELS = 80;
const COLORS = { link: 0x5cc8ff, linkInPlay: 0x5cc8ff, wire: 0xffa53d };

/** A "marker" is where a link is seen in a panorama. It has the name of the waypoint that it leads to. */
export interface Mark {
  kind: "waypoint" | "object" | "marker";
  name: string;
  at: Vector3;
}

export class Marks {
  readonly lines = new Group();
  all: Mark[] = [];
  private labels = new Map<Mark, HTMLButtonElement>();

  constructor(
    private layer: HTMLElement,
    private onPress: (mark: Mark) => void,
  ) {}

  /** In the panorama of a `waypoint`, only its own hotspots and markers are shown. */
  show(plan: ScenePlan, scene: string, waypoint: string): void {
    const objects = Object.entries(plan.objects).filter(
      ([name, it]) => sceneOf(name) === scene && it.isUnseen && (it.waypoint ?? "") === waypoint,
    );
    const places: Mark[] = waypoint
      ? plan.links
          .filter((it) => it.from === waypoint)
          .map((it) => ({ kind: "marker", name: it.to, at: vector(it.marker) }))
      : Object.entries(plan.waypoints).map(([name, { at }]) => ({ kind: "waypoint", name, at: vector(at) }));
    this.all = [
      ...places,
      ...objects.map(([name, { centre }]): Mark => ({ kind: "object", name, at: vector(centre) })),
    ];
    this.labels.clear();
    this.layer.replaceChildren();
    for (const line of this.lines.children.filter((it) => it instanceof LineSegments2))
      for (const it of [line.geometry, line.material]) it.dispose();
    this.lines.clear();
    if (waypoint) return;
    const floorOf = (name: string) => vector(entry(plan.waypoints, name)?.at);
    const links = (inPlay: boolean) =>
      plan.links
        .filter((it) => it.isMadeInPlay === inPlay)
        .flatMap((it) => arrow(floorOf(it.from), floorOf(it.to)));
    const centreOf = (name: string) => vector(entry(plan.objects, name)?.centre);
    this.draw(links(false), COLORS.link);
    this.draw(links(true), COLORS.linkInPlay, true);
    this.draw(
      plan.wires.flatMap(([from, to]) => arrow(centreOf(from), centreOf(to))),
      COLORS.wire,
    );
  }

  place(head: Camera, target: Vector3, scene: string, classesOf: (mark: Mark) => string): void {
    const seen = this.all
      .map((mark) => ({ mark, spot: mark.at.clone().project(head), far: mark.at.distanceTo(target) }))
      .filter(({ spot }) => Math.max(Math.abs(spot.x), Math.abs(spot.y), Math.abs(spot.z)) < 1)
      .sort((one, other) => one.far - other.far)
      .slice(0, MOST_LABELS);
    const [kept, stacks] = [new Set(seen.map((it) => it.mark)), new Map<string, number>()];
    for (const [mark, label] of this.labels) if (!kept.has(mark) && this.labels.delete(mark)) label.remove();
    for (const { mark, spot } of seen) {
      const [label, key] = [this.labels.get(mark) ?? this.newLabel(mark, scene), mark.at.toArray().join()];
      const above = stacks.get(key) ?? 0;
      stacks.set(key, above + 1);
      label.className = `mark ${mark.kind} ${sceneOf(mark.name) === scene ? "" : "elsewhere"} ${classesOf(mark)}`;
      Object.assign(label.style, {
        left: `${50 + 50 * spot.x}%`,
        top: `calc(${50 - 50 * spot.y}% + ${22 * above}px)`,
      });
    }
  }

  under({ clientX, clientY }: { clientX: number; clientY: number }): Mark | undefined {
    return [...this.labels].findLast(([, label]) => {
      const { left, right, top, bottom } = label.getBoundingClientRect();
      return left <= clientX && clientX <= right && top <= clientY && clientY <= bottom;
    })?.[0];
  }

  private newLabel(mark: Mark, scene: string): HTMLButtonElement {
    const label = this.layer.appendChild(document.createElement("button"));
    label.textContent = sceneOf(mark.name) === scene ? bareName(mark.name) : mark.name;
    label.ariaLabel = `${mark.kind} ${label.textContent}`;
    label.onclick = () => this.onPress(mark);
    this.labels.set(mark, label);
    return label;
  }

  private draw(points: Vector3[], color: number, dashed = false): void {
    if (!points.length) return;
    const geometry = new LineSegmentsGeometry().setPositions(points.flatMap((point) => point.toArray()));
    const material = new LineMaterial({
      color,
      linewidth: 2,
      dashed,
      dashSize: 0.15,
      gapSize: 0.12,
      depthTest: false,
    });
    child(this.lines, new LineSegments2(geometry, material)).computeLineDistances();
  }
}

/** The segments of a line, with its head two thirds along, where the arrow the other way leaves it clear. */
function arrow(from: Vector3, to: Vector3): Vector3[] {
  const [tip, back] = [from.clone().lerp(to, 0.7), from.clone().sub(to).setLength(0.16)];
  const side = new Vector3(-back.y, back.x, 0).setLength(0.07);
  return [from, to, tip, tip.clone().add(back).add(side), tip, tip.clone().add(back).sub(side)];
}

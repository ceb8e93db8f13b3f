// Lays a machine out with ELK, in a worker. It places the states, and routes each arrow past them with its label.
import ELK, { type ElkNode, type ElkPoint } from "elkjs/lib/elk-api";

import type { Arrow, Diagram, State } from "../types";

/** Stands for the whole machine, as the source of its own transitions. No state can have this name. */
export const ANY_STATE = "any state";
const [LETTER, LINE, LONGEST_LINE] = [6.7, 16, 38];

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Layout {
  bounds: Box;
  /** Each comes after the one that it is inside, and is placed relative to that. */
  states: { state: State; lines: string[]; box: Box; hasChildren: boolean }[];
  arrows: { arrow: Arrow; lines: string[]; points: ElkPoint[]; label: Box }[];
}

const elk = new ELK({ workerUrl: "layout.js" });

export function causeOf({ cause: { section, key } }: Arrow): string {
  return section === "on" ? key : section === "choices" ? `“${key}”` : `${section} ${key}`.trim();
}

function linesOf(arrow: Arrow): string[] {
  return short([
    causeOf(arrow),
    arrow.guard && `if ${arrow.guard}`,
    arrow.does.join(", ").replace(/^./, "→ $&"),
  ]);
}

function short(lines: string[]): string[] {
  return lines
    .filter(Boolean)
    .map((line) => (line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE - 1)}…` : line));
}

function sizeOf(lines: string[]) {
  return {
    width: Math.max(...lines.map((line) => line.length)) * LETTER + 14,
    height: lines.length * LINE + 6,
  };
}

export async function layOut({ states: written, arrows: all }: Diagram, isWide: boolean): Promise<Layout> {
  const any = {
    name: ANY_STATE,
    parent: "",
    isStart: false,
    isRegion: false,
    isFinal: false,
    does: [],
    enables: [],
    place: null,
  };
  const states: State[] = all.some((it) => !it.source) ? [...written, any] : written;
  const arrows = all.map((it) => ({ ...it, source: it.source || ANY_STATE })).filter((it) => it.target);
  const lines = new Map(
    states.map(({ name, enables, does }) => {
      // A transition that goes nowhere is a line in its state, as is usual in statecharts.
      const staying = all
        .filter((it) => !it.target && (it.source || ANY_STATE) === name)
        .map((it) => linesOf(it).join(" "));
      return [
        name,
        short([
          enables.join(", ").replace(/^./, "enables $&"),
          does.join(", ").replace(/^./, "do $&"),
          ...staying,
        ]),
      ];
    }),
  );
  const spacing = {
    "elk.spacing.nodeNode": "28",
    "elk.layered.spacing.nodeNodeBetweenLayers": "22",
    "elk.spacing.edgeLabel": "3",
    "elk.spacing.nodeSelfLoop": "18",
    "elk.spacing.edgeNode": "16",
  };
  const nodeOf = ({ name }: State): ElkNode => {
    const { width, height } = sizeOf([`${name}------`, ...(lines.get(name) ?? [])]);
    const layoutOptions = {
      ...spacing,
      "elk.padding": `[top=${height + 22},left=18,bottom=18,right=18]`,
      "elk.nodeSize.constraints": "MINIMUM_SIZE",
      "elk.nodeSize.minimum": `(${width + 16},${height + 16})`,
    };
    return {
      id: name,
      layoutOptions,
      width: width + 16,
      height: height + 16,
      children: states.filter((it) => it.parent === name).map(nodeOf),
    };
  };
  const graph = await elk.layout<ElkNode>({
    id: "the machine",
    layoutOptions: {
      ...spacing,
      "elk.algorithm": "layered",
      "elk.direction": isWide ? "RIGHT" : "DOWN",
      "elk.hierarchyHandling": "INCLUDE_CHILDREN",
      "elk.layered.cycleBreaking.strategy": "DEPTH_FIRST",
      "elk.json.edgeCoords": "ROOT",
    },
    children: states.filter((it) => !it.parent).map(nodeOf),
    edges: arrows.map((it) => ({
      id: it.id,
      sources: [it.source],
      targets: [it.target ?? ""],
      labels: [{ text: it.id, ...sizeOf(linesOf(it)) }],
    })),
  });
  const boxes = new Map<string, ElkNode>();
  const gather = (node: ElkNode): void => {
    boxes.set(node.id, node);
    node.children?.forEach(gather);
  };
  gather(graph);
  return {
    bounds: { x: 0, y: 0, width: graph.width ?? 1, height: graph.height ?? 1 },
    states: states.map((state) => ({
      state,
      lines: lines.get(state.name) ?? [],
      box: boxes.get(state.name) as Box,
      hasChildren: Boolean(boxes.get(state.name)?.children?.length),
    })),
    arrows: arrows.map((arrow, at) => {
      const { sections: [section] = [], labels: [label] = [] } = graph.edges?.[at] ?? {};
      const points = section ? [section.startPoint, ...(section.bendPoints ?? []), section.endPoint] : [];
      return { arrow, lines: linesOf(arrow), points, label: label as Box };
    }),
  };
}

// Draws a state and an arrow. The active states are lit, and an arrow flashes as it is taken.
import {
  BaseEdge,
  type Edge,
  EdgeLabelRenderer,
  type EdgeProps,
  Handle,
  type Node,
  type NodeProps,
  Position,
  useConnection,
} from "@xyflow/react";
import { useRef } from "react";

import { useStore } from "../store";
import type { Layout } from "./layout";

export type StateNode = Node<Layout["states"][number] & { isEditable: boolean }>;
export type ArrowEdge = Edge<Layout["arrows"][number] & { choose: () => void }>;

export function StateBox({ data: { state, lines, hasChildren, isEditable } }: NodeProps<StateNode>) {
  const isActive = useStore((it) => it.live?.active.includes(state.name));
  const isBreakpoint = useStore((it) => it.live?.breakpoints.includes(`${it.machine}.${state.name}`));
  const isConnecting = useConnection((it) => it.inProgress);
  const looks = {
    active: isActive,
    outer: hasChildren,
    region: state.isRegion,
    final: state.isFinal,
    breakpoint: isBreakpoint,
  };
  return (
    <div className={["state", ...Object.entries(looks).flatMap(([name, is]) => (is ? name : []))].join(" ")}>
      <b>
        {state.isStart && <span title="It starts here">▶ </span>}
        {state.name}
      </b>
      {lines.map((line, at) => (
        <div key={at}>{line}</div>
      ))}
      {/* While an arrow is dragged, the whole state takes it. */}
      <Handle
        type="target"
        position={Position.Left}
        className={isConnecting ? "whole" : "unseen"}
        isConnectableStart={false}
      />
      <Handle
        type="source"
        position={Position.Bottom}
        className={isEditable ? "grip" : "unseen"}
        title="Drag to another state"
        isConnectableEnd={false}
      />
    </div>
  );
}

export function ArrowLine({ id, data, selected, markerEnd }: EdgeProps<ArrowEdge>) {
  const taken = useStore(
    (it) => it.trace.findLast(({ took }) => took?.[0] === it.machine && took[1] === id)?.number,
  );
  const before = useRef(taken);
  if (!data) return null;
  const { points, label, lines, choose } = data;
  const path = points.map(({ x, y }, at) => `${at ? "L" : "M"}${x} ${y}`).join(" ");
  return (
    <>
      <BaseEdge {...{ path, markerEnd }} />
      {taken !== before.current && <path key={taken} d={path} className="flash" />}
      <EdgeLabelRenderer>
        <button
          type="button"
          className={`arrow nopan ${selected ? "selected" : ""}`}
          style={{ left: label.x, top: label.y, width: label.width }}
          onClick={choose}
        >
          {lines.map((line, at) => (
            <div key={at}>{line}</div>
          ))}
        </button>
      </EdgeLabelRenderer>
    </>
  );
}

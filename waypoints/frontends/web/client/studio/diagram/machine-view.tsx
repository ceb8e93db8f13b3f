// Shows a machine as a statechart. Dragging from a state's dot adds a transition, and dropping a state on another nests it.
import {
  Background,
  Controls,
  MarkerType,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
  ViewportPortal,
} from "@xyflow/react";
import { Trash2 } from "lucide-react";
import { type PointerEvent, useEffect, useRef, useState } from "react";

import { ask } from "../api";
import { Dialog, IconButton, isTyping, PlaceLink } from "../controls";
import { Input, Surroundings } from "../forms/input";
import { AddButton } from "../panels/adding";
import { remove } from "../panels/inspector";
import { act, catchUp, get, select, useAnswer, useStore } from "../store";
import { addressOf, childOf, keyOf } from "../things";
import type { Address, Arrow, Cause, Diagram, Form, Thing } from "../types";
import { ANY_STATE, causeOf, type Layout, layOut } from "./layout";
import { type ArrowEdge, ArrowLine, StateBox, type StateNode } from "./parts";

const MOST_STATES = 400;
const [NODE_TYPES, EDGE_TYPES] = [{ state: StateBox }, { arrow: ArrowLine }];
const CAUSES: Record<Cause["section"], [label: string, field?: string, names?: string]> = {
  on: ["an event happens", "Event", "event"],
  when: ["a condition holds", "Condition", "expression"],
  after: ["some time has passed", "Time, such as 2s"],
  choices: ["the player makes a choice", "The choice's text"],
  then: ["the state's actions are over"],
  done: ["the states inside it have finished"],
};

export function MachineView() {
  const machine = useStore((it) => it.index.named(`machine/${it.machine}`));
  if (!machine)
    return (
      <p className="empty">
        Select a machine in the outline. To add one, select a waypoint, and press “Machine”.
      </p>
    );
  return (
    <ReactFlowProvider key={keyOf(machine)}>
      <Chart machine={machine} />
    </ReactFlowProvider>
  );
}

function Chart({ machine }: { machine: Thing }) {
  const [index, selected, flow] = [
    useStore((it) => it.index),
    useStore((it) => it.selected),
    useReactFlow<StateNode, ArrowEdge>(),
  ];
  const [diagram, form] = [
    useAnswer<Diagram | null>("diagram", { machine: machine.name }),
    useAnswer<Form>("form", { thing: addressOf(machine) }),
  ];
  const [[layout, setLayout], [nodes, setNodes], holder] = [
    useState<Layout>(),
    useState<StateNode[]>([]),
    useRef<HTMLDivElement>(null),
  ];
  const [[chosen, setChosen], [connecting, setConnecting]] = [
    useState<string>(),
    useState<[string, string]>(),
  ];
  const written = new Map(index.statesOf(machine).map((state) => [state.name, state]));
  const [isEditable, isTooLarge] = [written.size > 0, (diagram?.states.length ?? 0) > MOST_STATES];
  const thingOf = (state: string): Address => addressOf(written.get(state) ?? machine);
  const arrow = layout?.arrows.find((it) => it.arrow.id === chosen);

  useEffect(() => {
    if (diagram && !isTooLarge) void bestLayout(diagram, holder.current).then(setLayout);
  }, [JSON.stringify(diagram)]);
  const place = () =>
    setNodes(
      layout?.states.map((data) => ({
        id: data.state.name,
        type: "state",
        parentId: data.state.parent || undefined,
        position: { x: data.box.x, y: data.box.y },
        width: data.box.width,
        height: data.box.height,
        measured: data.box,
        data: { ...data, isEditable },
        ariaLabel: `state ${data.state.name}`,
        draggable: written.has(data.state.name),
        selected:
          !arrow && written.has(data.state.name) && written.get(data.state.name) === index.at(selected),
      })) ?? [],
    );
  useEffect(place, [layout, selected, chosen, index]);
  useEffect(() => {
    if (layout) void flow.fitBounds(layout.bounds, { padding: 0.12 });
  }, [layout]);

  const choose = (found: Arrow) => {
    setChosen(found.id);
    select(thingOf(found.source));
  };
  const about = ({ source, cause, branch }: Arrow) => ({ source: thingOf(source), cause, branch });
  const removeChosen = () => {
    const thing = index.at(selected);
    if (arrow && isEditable) void act("remove_transition", about(arrow.arrow));
    else if (thing?.kind === "state") void remove(thing);
    setChosen(undefined);
  };
  const nest = async (state: string, event: { clientX: number; clientY: number }) => {
    const into = thingOf(stateUnder(event, state));
    const moved = childOf(into, "states", state);
    if (await act("nest", { state: thingOf(state), into })) select(get().index.at(moved) ?? machine);
    place();
  };
  const dragEnd = (found: Arrow, end: "source" | "target") => (event: PointerEvent) => {
    const state = stateUnder(event);
    const [source, target] = end === "source" ? [state, found.target] : [found.source, state];
    if (state) void act("reconnect", { ...about(found), new_source: thingOf(source), target });
    setChosen(undefined);
  };
  const edges: ArrowEdge[] =
    layout?.arrows.map((data) => ({
      id: data.arrow.id,
      type: "arrow",
      source: data.arrow.source,
      target: data.arrow.target ?? "",
      selected: data === arrow,
      markerEnd: { type: MarkerType.ArrowClosed, width: 16, height: 16, color: "#aab3c5" },
      focusable: false,
      zIndex: 50,
      data: { ...data, choose: () => choose(data.arrow) },
    })) ?? [];
  return (
    <>
      <div className="bar">
        <b>{machine.name}</b>
        {isEditable && <AddButton parent={machine} kind="state" />}
        {arrow && isEditable && (
          <IconButton icon={Trash2} label={`Delete “${causeOf(arrow.arrow)}”`} onClick={removeChosen}>
            Delete transition
          </IconButton>
        )}
        <span className="faint grow">
          {isEditable
            ? arrow
              ? "Drag either end of the arrow to another state."
              : "Drag from a state's dot to add a transition. Drop a state on another to nest it."
            : machine.kind !== "machine"
              ? "It is made from its script."
              : form?.origins.map(({ text, place }) => (
                  <span key={text}>
                    {text} Its states can only be watched. <PlaceLink place={place} />
                  </span>
                ))}
        </span>
      </div>
      <div
        ref={holder}
        className="fill"
        onKeyDown={(event) =>
          ["Delete", "Backspace"].includes(event.key) && !isTyping(event.target) && removeChosen()
        }
      >
        {isTooLarge || diagram === null ? (
          <p className="empty">
            {diagram
              ? `A diagram has up to ${MOST_STATES} states. Use the outline.`
              : "Mend the game's mistakes to see this."}
          </p>
        ) : (
          <ReactFlow
            {...{ nodes, edges }}
            nodeTypes={NODE_TYPES}
            edgeTypes={EDGE_TYPES}
            forceColorMode="dark"
            minZoom={0.1}
            maxZoom={1.25}
            deleteKeyCode={null}
            elementsSelectable={false}
            elevateNodesOnSelect={false}
            nodeDragThreshold={6}
            connectionRadius={0}
            connectOnClick={false}
            onNodesChange={(changes) => setNodes((old) => changes.applyTo(old))}
            onNodeClick={(_, { id }) => {
              setChosen(undefined);
              select(thingOf(id));
            }}
            onPaneClick={() => {
              setChosen(undefined);
              select(machine);
            }}
            onEdgeClick={(_, { data }) => data?.choose()}
            onNodeDragStop={(event, { id }) => ("clientX" in event ? void nest(id, event) : place())}
            onConnect={({ source, target }) => target !== ANY_STATE && setConnecting([source, target])}
          >
            <Background />
            <Controls showInteractive={false} />
            {arrow && isEditable && (
              <ViewportPortal>
                <ArrowEnd at={arrow.points[0]} label="Its start" drop={dragEnd(arrow.arrow, "source")} />
                <ArrowEnd at={arrow.points.at(-1)} label="Its end" drop={dragEnd(arrow.arrow, "target")} />
              </ViewportPortal>
            )}
          </ReactFlow>
        )}
      </div>
      {connecting && (
        <CauseDialog
          source={thingOf(connecting[0])}
          target={connecting[1]}
          close={() => setConnecting(undefined)}
        />
      )}
    </>
  );
}

/** Across or downwards, whichever can be drawn larger. */
async function bestLayout(diagram: Diagram, view: HTMLElement | null): Promise<Layout> {
  const [across, down] = await Promise.all([layOut(diagram, true), layOut(diagram, false)]);
  const zoom = ({ bounds }: Layout) =>
    Math.min((view?.clientWidth ?? 1) / bounds.width, (view?.clientHeight ?? 1) / bounds.height, 1.25);
  return zoom(down) > zoom(across) ? down : across;
}

/** The innermost state under the pointer, or "". */
function stateUnder({ clientX, clientY }: { clientX: number; clientY: number }, except = ""): string {
  const boxes = document.elementsFromPoint(clientX, clientY).filter((it) => it.matches(".react-flow__node"));
  return boxes.map((it) => it.getAttribute("data-id") ?? "").find((name) => name !== except) ?? "";
}

function ArrowEnd({
  at,
  label,
  drop,
}: {
  at?: { x: number; y: number };
  label: string;
  drop: (event: PointerEvent) => void;
}) {
  const [flow, [dragged, setDragged]] = [useReactFlow(), useState<typeof at>()];
  const { x = 0, y = 0 } = dragged ?? at ?? {};
  return (
    <div
      className="arrow-end nopan"
      title={label}
      style={{ left: x, top: y }}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={(event) =>
        event.buttons && setDragged(flow.screenToFlowPosition({ x: event.clientX, y: event.clientY }))
      }
      onPointerUp={(event) => dragged && drop(event)}
    />
  );
}

function CauseDialog({ source, target, close }: { source: Address; target: string; close: () => void }) {
  const [[section, setSection], [key, setKey], latest] = [
    useState<Cause["section"]>("on"),
    useState(""),
    useRef(""),
  ];
  const [, field, names] = CAUSES[section];
  const submit = async () => {
    await ask("add_transition", { source, cause: { section, key: field ? latest.current : "" }, target });
    await catchUp();
    select(source);
  };
  return (
    <Dialog title={`Go to ${target} when…`} verb="Add" {...{ submit, close }}>
      <select
        aria-label="When"
        value={section}
        onChange={(event) => setSection(event.target.value as Cause["section"])}
      >
        {Object.entries(CAUSES).map(([value, [label]]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      {field && (
        <Surroundings value={{ thing: source }}>
          <Input
            key={section}
            label={field}
            placeholder={field}
            names={names}
            value={key}
            commit={(text) => setKey((latest.current = text))}
          />
        </Surroundings>
      )}
    </Dialog>
  );
}

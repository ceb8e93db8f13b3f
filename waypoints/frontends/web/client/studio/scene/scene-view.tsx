// Edits a scene: it selects, adds, moves, turns, scales and links what is in it.
import { Focus, Link2, Move, Rotate3d, Scale3d } from "lucide-react";
import { type DragEvent, type KeyboardEvent, useEffect, useRef, useState } from "react";

import { entry } from "../../src/manifest";
import { sceneOf } from "../../src/messages";
import { post } from "../api";
import { IconButton } from "../controls";
import { add, AddButton } from "../panels/adding";
import { remove } from "../panels/inspector";
import { act, catchUp, complain, get, select, set, useAnswer, useStore } from "../store";
import { addressOf, bareName, childOf } from "../things";
import type { ScenePlan } from "../types";
import { type Handles, type Listener, type Subject, Viewport } from "./viewport";

const HANDLES = [
  ["translate", "Move", Move, "move", "at"],
  ["rotate", "Turn", Rotate3d, "turn", "rotate"],
  ["scale", "Scale", Scale3d, "scale", "by"],
] as const;

export function SceneView() {
  const [index, name, selected] = [
    useStore((it) => it.index),
    useStore((it) => it.scene),
    useStore((it) => it.selected),
  ];
  const [project, placing, here] = [
    useStore((it) => it.project),
    useStore((it) => it.placing),
    useStore((it) => it.live?.here),
  ];
  const [plan, isShown] = [
    useAnswer<ScenePlan | null>("scene", { name }),
    useStore((it) => it.view === "Scene"),
  ];
  const [canvas, labels, [viewport, setViewport]] = [
    useRef<HTMLCanvasElement>(null),
    useRef<HTMLDivElement>(null),
    useState<Viewport | null>(),
  ];
  const [[handles, setHandles], [isLinking, setIsLinking], [marker, setMarker]] = [
    useState<Handles>("translate"),
    useState(false),
    useState<Subject>(),
  ];
  const [refusals, setRefusals] = useState(0);
  const [scene, lineage] = [index.named(`scene/${name}`), index.lineage(selected)];
  const thing = lineage.find((it) => it.kind === "object" || it.kind === "waypoint");
  // A scene of nothing but panoramas has no other view.
  const first = Object.entries(plan?.waypoints ?? {}).filter(([it]) => sceneOf(it) === name);
  const fallback = first.length && first.every(([, it]) => it.hasPanorama) ? first[0]?.[0] : undefined;
  const owner = lineage.find((it) => it.kind === "waypoint")?.name ?? fallback ?? "";
  const panorama = plan && entry(plan.waypoints, owner)?.hasPanorama ? owner : "";

  const listener: Listener = {
    press(subject, point) {
      const pressed = subject && index.named(`${subject.kind}/${subject.name}`);
      setMarker(subject?.kind === "marker" ? subject : undefined);
      if (placing && point) {
        set({ placing: undefined });
        add(placing.thing, placing.what, point).catch(complain);
      } else if (isLinking && thing && pressed?.kind === "waypoint") {
        const isLinked = plan?.links.some(
          (it) => it.from === thing.name && it.to === pressed.name && !it.isMadeInPlay,
        );
        void (isLinked
          ? act("unlink", { one: thing.name, other: pressed.name })
          : act("link", { source: thing.name, destination: pressed.name }));
      } else if (subject?.kind !== "marker") {
        select(pressed ?? index.named(`waypoint/${panorama}`) ?? scene);
      }
      setIsLinking(false);
    },
    drag(subject, used, value) {
      const [, , , request = "", argument = ""] = HANDLES.find(([it]) => it === used) ?? [];
      const dragged = index.named(`${subject.kind}/${subject.name}`);
      const edit = dragged
        ? act(request, { thing: addressOf(dragged), [argument]: value })
        : act("move_marker", { source: panorama, destination: subject.name, at: value });
      // If it is refused, the scene is drawn again as it is written.
      void edit.then((wasMade) => wasMade || setRefusals((count) => count + 1));
    },
  };
  const latest = useRef(listener);
  latest.current = listener;
  useEffect(() => {
    if (!canvas.current || !labels.current || !project) return;
    const forward: Listener = {
      press: (...given) => latest.current.press(...given),
      drag: (...given) => latest.current.drag(...given),
    };
    try {
      setViewport(new Viewport(canvas.current, labels.current, project.manifest, forward));
    } catch {
      setViewport(null);
    }
  }, []);
  useEffect(() => {
    if (plan && project && isShown) viewport?.show(project, name, panorama, plan).catch(complain);
  }, [viewport, plan, panorama, isShown, refusals]);
  const subject =
    marker ??
    (thing && thing.name !== panorama && !placing
      ? ({ kind: thing.kind, name: thing.name } as Subject)
      : undefined);
  useEffect(() => viewport?.choose(subject, handles), [viewport, subject?.kind, subject?.name, handles]);
  useEffect(() => {
    setMarker(undefined);
    viewport?.focus(true);
  }, [thing?.name]);
  useEffect(() => viewport?.markHere(here ?? ""), [viewport, here]);

  const press = (event: KeyboardEvent) => {
    const chosen = HANDLES[Number(/^Digit([123])$/.exec(event.code)?.[1]) - 1];
    if (chosen) setHandles(chosen[0]);
    else if (event.code === "KeyF") viewport?.focus();
    else if (["Delete", "Backspace"].includes(event.key) && thing && subject && !marker) void remove(thing);
  };
  useEffect(() => {
    const cancel = ({ key }: globalThis.KeyboardEvent) => {
      if (key !== "Escape") return;
      set({ placing: undefined });
      setIsLinking(false);
    };
    addEventListener("keydown", cancel);
    return () => removeEventListener("keydown", cancel);
  }, []);
  const drop = async (event: DragEvent) => {
    event.preventDefault();
    const [files, body] = [[...event.dataTransfer.files], new FormData()];
    if (!scene || !viewport) return;
    const stem = files
      .find((it) => /\.gl(b|tf)$/i.test(it.name))
      ?.name.replace(/\.\w+$/, "")
      .replace(/[^\p{L}\d]+/gu, "_");
    const added = childOf(
      scene,
      "objects",
      get().index.unusedName("object", name, stem?.toLowerCase() ?? "model"),
    );
    body.set("where", JSON.stringify([added, viewport.under(event)[1]]));
    for (const [at, file] of files.entries()) body.set(`file ${at}`, file);
    await post("model", body);
    await catchUp();
    select(added);
  };
  const inPanorama = index.named(`waypoint/${panorama}`);
  const hint = placing
    ? `Click where ${placing.thing.path.at(-1) ?? ""} goes. Esc cancels.`
    : isLinking
      ? `Click the waypoint to link ${bareName(thing?.name ?? "")} with, or to unlink it from.`
      : panorama
        ? `The panorama of ${bareName(panorama)}. Drag to look round.`
        : "Drag to orbit, right-drag to pan, scroll to zoom. W A S D Q E fly. North is up at first.";
  return (
    <>
      <div className="bar">
        {scene && !inPanorama && <AddButton parent={scene} kind="object" />}
        {inPanorama && <AddButton parent={inPanorama} kind="hotspot" />}
        {scene && <AddButton parent={scene} kind="waypoint" />}
        <IconButton
          icon={Link2}
          label="Link the selected waypoint with another"
          disabled={thing?.kind !== "waypoint" || Boolean(panorama)}
          aria-pressed={isLinking}
          onClick={() => setIsLinking(!isLinking)}
        >
          Link
        </IconButton>
        <span className="grow" />
        {HANDLES.map(([it, label, icon], at) => (
          <IconButton
            key={it}
            icon={icon}
            label={`${label} (${at + 1})`}
            aria-pressed={it === handles}
            onClick={() => setHandles(it)}
          />
        ))}
        <label>
          <input
            type="checkbox"
            defaultChecked
            onChange={(event) => viewport && (viewport.snaps = event.target.checked)}
          />{" "}
          Snap
        </label>
        <IconButton icon={Focus} label="Look at what is selected (F)" onClick={() => viewport?.focus()} />
      </div>
      <div
        className="viewport"
        onKeyDown={press}
        onDragOver={(event) => event.preventDefault()}
        onDrop={(event) => void drop(event).catch(complain)}
      >
        <canvas
          ref={canvas}
          className={placing && "placing"}
          tabIndex={0}
          role="application"
          aria-label={`The scene ${name}`}
        />
        <div ref={labels} className="marks" />
        <p className={placing || isLinking ? "hint waiting" : "hint"}>
          {viewport === null
            ? "This browser cannot draw in 3D. Every position is also in the inspector."
            : plan === null
              ? "Mend the game's mistakes to see this scene."
              : hint}
        </p>
      </div>
    </>
  );
}

// Holds what the server last said, and what the author has chosen. All else is worked out from these.
import { useEffect, useState } from "react";
import { create } from "zustand";

import { sceneOf } from "../src/messages";
import { ask, Refusal } from "./api";
import { addressOf, Index, MACHINES } from "./things";
import type { Address, Fields, Live, Place, Problem, Project, Schema, TraceLine } from "./types";

const MILLISECONDS_BETWEEN_LOOKS = 150;
const LINES_KEPT = 2000;

export type View = "Scene" | "Machine" | "Script" | "Text";
export type Tab = "Problems" | "Wiring" | "Blackboard" | "Trace" | "Proof";

export interface Toast {
  text: string;
  isError: boolean;
  problems: Problem[];
}

interface Store {
  project?: Project;
  index: Index;
  catalogues: Record<string, Record<string, Schema>>;
  problems: Problem[];
  live?: Live;
  trace: TraceLine[];
  isConnected: boolean;

  selected?: Address;
  /** If what is selected is not written yet: its form so far. */
  unwritten?: Fields;
  scene: string;
  /** The full name of the machine in the diagram. */
  machine: string;
  /** What the text editor shows. A new object makes it go to that line again. */
  place?: Place;
  view: View;
  tab: Tab;
  boardFilter: string;
  /** Something that waits for a click in the scene, to say where it goes. */
  placing?: { thing: Address; what: string };
  toast?: Toast;
}

export const useStore = create<Store>(() => ({
  index: new Index([]),
  catalogues: {},
  problems: [],
  trace: [],
  isConnected: true,
  scene: "",
  machine: "",
  view: "Scene",
  tab: "Problems",
  boardFilter: "",
}));
export const { setState: set, getState: get } = useStore;

export function tell(text: string): void {
  set({ toast: { text, isError: false, problems: [] } });
}

export function complain(error: unknown): void {
  const problems = error instanceof Refusal ? error.problems : [];
  const text = problems.length ? "Nothing was changed, because of this:" : undefined;
  set({
    toast: {
      text: text ?? (error instanceof Error ? error.message : String(error)),
      isError: true,
      problems,
    },
  });
}

/** Makes a request that may change something, and then catches up. Returns whether it was accepted. */
export async function act(name: string, given: object = {}): Promise<boolean> {
  try {
    await ask(name, given);
    if (get().toast?.isError) set({ toast: undefined });
    return true;
  } catch (error) {
    complain(error);
    return false;
  } finally {
    await catchUp();
  }
}

/** Runs a line of the console. Only an answer that says something is shown. */
export async function command(line: string, expected = /^(Done|Paused|Running|Breakpoints|Stepped|Went)/) {
  const answer = await ask<string>("command", { line }).catch(String);
  if (!expected.test(answer)) tell(answer);
  await catchUp();
}

/** The view follows: a machine is shown as a diagram, and what is in a scene is shown there. */
export function select(address: Address | undefined, unwritten?: Fields): void {
  const { index, view, machine, scene } = get();
  const lineage = index.lineage(address);
  const [thing, owner] = [index.at(address), lineage.find((it) => MACHINES.includes(it.kind))];
  const isInAScene = ["scene", "object", "waypoint"].includes(thing?.kind ?? "");
  const isAScript = owner !== undefined && owner.kind !== "machine";
  const wanted: View = isAScript
    ? "Script"
    : owner
      ? "Machine"
      : isInAScene || view === "Script"
        ? "Scene"
        : view;
  set({
    selected: address && addressOf(address),
    unwritten,
    scene: lineage.find((it) => it.kind === "scene")?.name ?? scene,
    machine: owner?.name ?? machine,
    view: view === "Text" ? view : wanted,
    place: thing ? { file: thing.file, line: thing.lines?.[0] ?? 1, column: 1 } : get().place,
  });
}

export function showLine(place: Place): void {
  const thing = get().index.around(place);
  if (thing) select(thing);
  set({ view: "Text", place: { ...place } });
}

let latest = Promise.resolve();

/** One look follows another, so that an older answer never replaces a newer. */
export function catchUp(): Promise<void> {
  return (latest = latest.then(look).then(
    () => set({ isConnected: true }),
    () => set({ isConnected: false }),
  ));
}

async function look(): Promise<void> {
  const { index, selected, machine, tab, boardFilter, trace, live: before } = get();
  const { kind = "", name = "" } = index.at(selected) ?? {};
  const board = tab === "Blackboard" ? boardFilter : null;
  const live = await ask<Live>("live", { since: trace.at(-1)?.number ?? 0, machine, kind, name, board });
  if (live.revision !== before?.revision) {
    const [project, catalogues] = await Promise.all([
      ask<Project>("project"),
      ask<Store["catalogues"]>("catalogues"),
    ]);
    const fresh = new Index(project.things);
    const scene = fresh.named(`scene/${get().scene}`) ?? fresh.named(`scene/${sceneOf(project.start)}`);
    const isGone = !get().unwritten && !fresh.at(get().selected);
    document.title = `${project.title} · Studio`;
    set({
      project,
      catalogues,
      index: fresh,
      scene: scene?.name ?? "",
      ...(isGone && { selected: undefined }),
    });
  }
  if (live.revision !== before?.revision || live.isChecked !== before.isChecked)
    set({ problems: await ask<Problem[]>("problems") });
  if (before && live.notice[0] !== before.notice[0]) tell(live.notice[1]);
  if (live.trace.length) set({ trace: [...trace, ...live.trace].slice(-LINES_KEPT) });
  set({ live: keepingWhatIsEqual(before, live) });
}

/** So that only the parts of the page whose data has changed are drawn again. */
function keepingWhatIsEqual<T extends object>(before: T | undefined, now: T): T {
  const entries = Object.entries(now).map(([key, value]: [string, unknown]) => {
    const old = before?.[key as keyof T];
    return [key, JSON.stringify(old) === JSON.stringify(value) ? old : value];
  });
  return Object.fromEntries(entries) as T;
}

export async function followTheServer(): Promise<never> {
  for (;;) {
    await catchUp();
    await new Promise((resume) => setTimeout(resume, MILLISECONDS_BETWEEN_LOOKS));
  }
}

/** The answer to a request, which is made again after each edit. The old answer stays until then. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- The caller knows its type.
export function useAnswer<T>(name: string, given: object = {}): T | undefined {
  const [request, revision] = [JSON.stringify(given), useStore((it) => it.project?.revision)];
  const [answer, setAnswer] = useState<[string, T]>();
  useEffect(() => {
    let isWanted = true;
    ask<T>(name, given).then((found) => isWanted && setAnswer([request, found]), console.warn);
    return () => {
      isWanted = false;
    };
  }, [name, request, revision]);
  return answer?.[0] === request ? answer[1] : undefined;
}

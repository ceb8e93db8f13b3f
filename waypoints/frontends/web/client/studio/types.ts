// What `waypoints/tools/studio/api.py` answers.
import type { Manifest } from "../src/manifest";
import type { Point } from "../src/messages";

/** Where something is written: its file, and then a section's key and a name, as often as it takes. */
export interface Address {
  file: string;
  path: string[];
}

export interface Thing extends Address {
  kind: string;
  name: string;
  /** Its first and last, if it is written. */
  lines: [number, number] | null;
}

export interface Place {
  file: string;
  line: number;
  column: number;
}

export interface Problem {
  message: string;
  isWarning: boolean;
  place: Place | null;
}

export interface Project {
  revision: number;
  title: string;
  start: string;
  things: Thing[];
  files: string[];
  undo: string | null;
  redo: string | null;
  manifest: Manifest;
  palette: Record<"shape" | "prefab" | "kind" | "model" | "template", string[]>;
}

/** A JSON Schema, with what `forms/shapes.py` adds. */
export interface Schema {
  type: "string" | "array" | "object";
  widget?: "text" | "color" | "entry" | "action";
  names?: string;
  words?: string[];
  catalogue?: string;
  description?: string;
  placeholder?: string;
  isShown?: boolean;
  main?: string;
  properties?: Record<string, Schema>;
  items?: Schema;
}

export type Fields = Record<string, unknown>;

export interface Form {
  schema: Schema;
  data: Fields;
  origins: { text: string; place: Place | null }[];
}

export interface Cause {
  section: "on" | "when" | "after" | "choices" | "then" | "done";
  key: string;
}

export interface State {
  name: string;
  parent: string;
  isStart: boolean;
  isRegion: boolean;
  isFinal: boolean;
  does: string[];
  enables: string[];
  place: Place | null;
}

export interface Arrow {
  id: string;
  /** It is "" for the whole machine. */
  source: string;
  /** It is null if the state stays. */
  target: string | null;
  cause: Cause;
  branch: number;
  guard: string;
  does: string[];
  place: Place | null;
}

export interface Diagram {
  states: State[];
  arrows: Arrow[];
}

export interface ScenePlan {
  beside: string[];
  waypoints: Record<string, { at: Point; facing: number | null; hasPanorama: boolean }>;
  links: { from: string; to: string; isMadeInPlay: boolean; marker: Point }[];
  wires: [string, string][];
  objects: Record<string, { centre: Point; isUnseen: boolean; waypoint: string | null; text: string }>;
}

export interface Participant {
  who: string;
  place: Place | null;
}

export interface GameEvent {
  name: string;
  fields: Record<string, string>;
  canBeSent: boolean;
  senders: Participant[];
  listeners: Participant[];
}

export interface TraceLine {
  number: number;
  text: string;
  depth: number;
  place: Place | null;
  took: [machine: string, arrow: string] | null;
}

export interface Board {
  variables: [name: string, value: string][];
  plugins: [key: string, value: string][];
  items: [name: string, isHeld: boolean][];
  timers: [label: string, name: string, milliseconds: number, isPaused: boolean][];
  registry: [key: string, isLoaded: boolean][];
  sent: Record<string, string>;
}

export interface Verdict {
  verdict: "proved" | "refuted" | "undecided";
  headline: string;
  findings: Problem[];
  /** The ending is "" for the way to a soft-lock. */
  plays: { ending: string; steps: string[] }[];
  isOutdated: boolean;
}

export interface Live {
  revision: number;
  isChecked: boolean;
  notice: [number, string];
  here: string;
  seconds: number;
  paused: string;
  isReplaying: boolean;
  breakpoints: string[];
  trace: TraceLine[];
  active: string[];
  status: string[];
  board: Board | null;
  proof: Verdict | { doing: string; seconds: number } | null;
}

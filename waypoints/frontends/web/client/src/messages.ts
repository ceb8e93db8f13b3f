// What passes between the page and the presenter. `waypoints/presenter/messages.py` says what each means.

export type Point = readonly [number, number, number];
export type Labelled = readonly (readonly [name: string, label: string])[];

export type Message =
  | ["tick", number, boolean]
  | ["look", number]
  | ["press", string, string]
  | ["gaze" | "type" | "shortcut" | "import", string]
  | ["turn" | "turn over", number, number]
  | ["gazing" | "headset", boolean]
  | ["played out" | "aimed" | "escape" | "faded" | "unattended"];

export interface Target {
  kind: string;
  name: string;
}

export interface Puzzle {
  kind: "keypad" | "password" | "combination" | "dial";
  entry: string;
  keys: Labelled[];
  marks: string[];
  wheels: number[];
}

export interface Spot {
  name: string;
  label: string;
  at: number[] | null;
  side: string;
}

export interface Menu {
  title: string;
  text: string;
  buttons: Labelled;
  is_note: boolean;
  look?: "title" | "paper";
  is_over_the_title?: boolean;
  content?: Labelled;
  puzzle?: Puzzle;
  plan?: string;
  item?: string;
  spots?: Spot[];
}

export interface Panels {
  subtitles: string[];
  speakers: { name: string; color: Point | null; portrait: string }[];
  choices: Labelled;
  asker: string;
  items: Labelled;
  in_hand: string;
  examine: string;
  use_on: string;
  shortcuts: Labelled;
  live_lines: string[];
  notice: string;
  notice_is_error: boolean;
  menu: Menu | null;
}

export interface Travel {
  towards: number;
  ends_at: number | null;
  milliseconds: number;
  slide: Point | null;
  swing: Point | null;
  is_button: boolean;
}

export interface Stance {
  heading: number;
  stride: Point;
  ends_at: number | null;
  milliseconds: number;
}

export type Channels = Record<string, readonly unknown[]>;

export interface ObjectState {
  exists: boolean;
  visible: boolean;
  shines: boolean | null;
  text: string;
  shift: Point;
  centre: Point;
  channels: Channels;
  travel: Travel | null;
  stance: Stance | null;
}

export interface Glide {
  time: number;
  subject: string;
  channel: string;
  before: number[] | null;
  value: number[];
  milliseconds: number;
  stands_at?: number | null;
}

export interface MarkerState {
  waypoint: string;
  visual: string;
  look: string;
  at: Point;
  heading: number;
}

export interface Surroundings {
  waypoint: string;
  facing: number | null;
  scenes: string[];
  visitors: string[];
  next_waypoints: string[];
  next_scenes: string[];
}

export interface Move {
  fade: "out" | "in";
  marker: MarkerState;
  scenes: string[];
}

export type Group = "music" | "speech" | "effects";

export interface Cue {
  file: string;
  at: string;
  volume: number;
}

export interface Playing extends Cue {
  group: Group;
}

export interface Track extends Cue {
  id: string;
  offset: number;
  is_speech: boolean;
}

export interface Settings extends Record<`${Group}_volume`, number> {
  fade: number;
  snap_turn: number;
  stick_turn: number;
  seated: boolean;
  gaze_dwell: number;
  subtitle_size: number;
  volume: number;
  quality: "auto" | "low" | "medium" | "high";
  full_screen: boolean;
}

/** The latest value of all that the presenter keeps up to date. */
export interface State {
  time: number;
  settings: Settings;
  is_paused: boolean;
  panels: Panels;
  targets: [kind: string, name: string, label: string][];
  accepts_input: boolean;
  move: Move | null;
  tracks: Track[];
  surroundings?: Surroundings;
  markers?: MarkerState[];
  screen?: Channels;
  turned?: [number, number];
  media_time?: number;
  gaze?: { at: string; in_sight: string[]; looks: Labelled };
  report?: { ending: string | null; win: boolean | null; variables: Record<string, unknown> };
  language?: string;
  loops?: Playing[];
  title_music?: string;
}

export type Turn = [heading: number | null, pitch: number];

export interface Changes extends Partial<State> {
  objects?: Record<string, ObjectState>;
  is_new_play?: boolean;
  has_arrived?: boolean;
  turn?: Turn;
  glides?: Glide[];
  pressed?: string[];
  log?: Labelled;
  links?: string[];
  requests?: string[];
  export?: [name: string, text: string];
  sounds?: Playing[];
  stopped_sounds?: string[];
  fades?: [file: string, milliseconds: number][];
}

/** The scene of an object or a waypoint, from its full name. */
export function sceneOf(name: string): string {
  return name.split("/", 1)[0] ?? "";
}

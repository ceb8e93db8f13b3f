// What passes between the page and its worker.
import type { Download } from "../manifest";
import type { Message } from "../messages";

export interface StartOptions {
  /** It goes before the player's setting, which goes before the browser's `languages`. */
  language: string;
  languages: readonly string[];
  isTouched: boolean;
  canFillTheScreen: boolean;
  seed: number | null;
  fade: number | null;
  trace: boolean;
}

export type ToWorker =
  | { type: "start"; id: string; options: StartOptions; files: Record<Download, ArrayBuffer> }
  | { type: "hints"; file: Blob }
  | { type: "messages"; messages: Message[] };

export type FromWorker =
  /** It holds the `changes`. One that `isFinal` answers the last "start" or "messages". */
  | { type: "reply"; json: string; isFinal: boolean }
  | { type: "storage"; isFailing: boolean }
  | { type: "crash"; cause: string };

export type Files = Record<string, string | null>;

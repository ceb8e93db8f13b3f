// Starts Python, and passes messages to the presenter there. `waypoints/frontends/web/host.py` is the other side.
import { loadPyodide, type Lockfile, type PyodideAPI } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";
import createPyodideModule from "pyodide/pyodide.asm.mjs";

import type { Files, FromWorker, ToWorker } from "./protocol";
import { PlayerStorage } from "./storage";

interface Host {
  exchange(messages: string): string;
  take_files(files: string): void;
  adopt_answers(): void;
  run_jobs(): void;
}

const BOOT = `
import gc, sys, zipfile
gc.disable()
zipfile.ZipFile("/game.zip").extractall("/")
with zipfile.ZipFile("/engine.zip") as engine:  # A compiled module cannot be imported from a zip file.
    engine.extractall("/native", [name for name in engine.namelist() if name.startswith("pydantic_core/")])
sys.path += ["/native", "/engine.zip"]
from waypoints.frontends.web.host import Host
Host
`;

let game: { python: PyodideAPI; host: Host; storage: PlayerStorage } | undefined;
let giveHints: (file: Blob) => void;
let hints: Promise<Blob> | undefined = new Promise((resolve) => (giveHints = resolve));

function post(message: FromWorker): void {
  postMessage(message);
}

async function start({ id, options, files }: Extract<ToWorker, { type: "start" }>): Promise<void> {
  const storage = new PlayerStorage(id, (isFailing) => post({ type: "storage", isFailing }));
  // Pyodide fetches its own two files, which the page has downloaded already.
  self.fetch = (url) => {
    const file = (url instanceof Request ? url.url : url.toString()).endsWith(".wasm")
      ? files.wasm
      : files.stdlib;
    return Promise.resolve(new Response(file, { headers: { "Content-Type": "application/wasm" } }));
  };
  const lockFileContents = { info, packages: {} } as Lockfile;
  const python = await loadPyodide({ indexURL: "file:///", lockFileContents, createPyodideModule });
  python.FS.writeFile("/engine.zip", new Uint8Array(files.engine));
  python.FS.writeFile("/game.zip", new Uint8Array(files.game));
  const newHost = python.runPython(BOOT) as (options: string) => Host;
  const host = newHost(JSON.stringify({ ...options, files: await storage.read() }));
  storage.onOtherTabs((changed) => host.take_files(JSON.stringify(changed)));
  game = { python, host, storage };
  await exchange("[]");
}

async function exchange(messages: string): Promise<void> {
  if (!game) return;
  const json = game.host.exchange(messages);
  const { files, hasJobs } = JSON.parse(json) as { files: Files; hasJobs: boolean };
  game.storage.write(files);
  post({ type: "reply", json, isFinal: !hasJobs });
  if (!hasJobs) return;
  if (hints) {
    const unpacked = (await hints).stream().pipeThrough(new DecompressionStream("deflate"));
    game.python.FS.writeFile("/answers", new Uint8Array(await new Response(unpacked).arrayBuffer()));
    game.host.adopt_answers();
    hints = undefined;
  }
  game.host.run_jobs();
  await exchange("[]");
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === "hints") {
    giveHints(data.file);
    return;
  }
  const done = data.type === "start" ? start(data) : exchange(JSON.stringify(data.messages));
  done.catch((error: unknown) => post({ type: "crash", cause: String(error) }));
};

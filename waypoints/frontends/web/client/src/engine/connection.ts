// The page's end of the line to the presenter. Nothing here ever waits for an answer.
import type { Downloads } from "../downloads";
import type { Download, Manifest } from "../manifest";
import type { Changes, Message } from "../messages";
import type { FromWorker, StartOptions, ToWorker } from "./protocol";

export interface EngineListener {
  changes(changes: Changes): void;
  /** From 0 to 1. */
  progress(share: number): void;
  storage(isFailing: boolean): void;
  crash(cause: string): void;
}

/** Where the presenter runs: in a worker, or behind the studio's server. */
export interface Engine {
  /** Whether the presenter has answered all that was sent. */
  readonly isIdle: boolean;
  start(manifest: Manifest, downloads: Downloads, options: StartOptions): Promise<void>;
  send(...messages: Message[]): void;
}

// The rest of the progress bar stands for starting Python.
const DOWNLOADED = 0.85;

export class Connection implements Engine {
  isIdle = false;
  private worker?: Worker;
  private queue: Message[] = [];

  constructor(private listener: EngineListener) {}

  async start(manifest: Manifest, downloads: Downloads, options: StartOptions): Promise<void> {
    const wanted = Object.entries(manifest.downloads);
    const total = wanted.reduce((sum, [, file]) => sum + file.bytes, 0);
    const received = new Map<string, number>();
    const fetching = wanted.map(async ([name, { url }]) => {
      const file = await downloads.bytes(url, (bytes) => {
        const sum = [...received.set(name, bytes).values()].reduce((one, other) => one + other);
        this.listener.progress((DOWNLOADED * sum) / total);
      });
      return [name, file] as const;
    });
    // From a blob, the script runs whatever type the host gives it, and is held to the page's own policy.
    const script = new Blob([await downloads.blob(manifest.worker)], { type: "text/javascript" });
    this.worker = new Worker(URL.createObjectURL(script), { type: "module" });
    this.worker.onerror = (event) => this.listener.crash(event.message);
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.receive(data);
    const files = Object.fromEntries(await Promise.all(fetching)) as Record<Download, ArrayBuffer>;
    this.post({ type: "start", id: manifest.id, options, files }, Object.values(files));
    this.post({ type: "hints", file: await downloads.blob(manifest.hints) });
  }

  send(...messages: Message[]): void {
    this.queue.push(...messages);
    if (this.isIdle && this.queue.length) {
      this.isIdle = false;
      this.post({ type: "messages", messages: this.queue.splice(0) });
    }
  }

  private post(message: ToWorker, transfer: Transferable[] = []): void {
    this.worker?.postMessage(message, transfer);
  }

  private receive(message: FromWorker): void {
    if (message.type === "reply") {
      this.listener.changes((JSON.parse(message.json) as { changes: Changes }).changes);
      this.isIdle = message.isFinal;
      this.send();
    } else if (message.type === "storage") {
      this.listener.storage(message.isFailing);
    } else {
      this.listener.crash(message.cause);
    }
  }
}

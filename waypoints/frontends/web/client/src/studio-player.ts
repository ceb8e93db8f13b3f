// The game's page inside the studio. The presenter runs natively, at the other end of a socket.
import "./interface/style.css";

import type { Engine, EngineListener } from "./engine/connection";
import type { Manifest } from "./manifest";
import type { Changes, Message } from "./messages";
import { Page } from "./page";

/** It has a manifest at first, and after each edit. */
interface Reply {
  changes: Changes;
  manifest?: Manifest;
}

/** These are read only as the page opens. */
const LASTING = ["props", "markers", "theme"] as const;

class Socket implements Engine {
  isIdle = false;
  private queue: Message[] = [];

  constructor(
    private socket: WebSocket,
    private listener: EngineListener,
    private first: Changes,
  ) {}

  start(manifest: Manifest): Promise<void> {
    this.socket.onmessage = ({ data }: MessageEvent<string>) =>
      this.receive(JSON.parse(data) as Reply, manifest);
    this.socket.onclose = () => this.listener.crash("The studio has closed, or has moved to another tab.");
    this.receive({ changes: this.first }, manifest);
    return Promise.resolve();
  }

  send(...messages: Message[]): void {
    this.queue.push(...messages);
    if (this.isIdle && this.queue.length) {
      this.isIdle = false;
      this.socket.send(JSON.stringify(this.queue.splice(0)));
    }
  }

  private receive({ changes, manifest: next }: Reply, manifest: Manifest): void {
    if (next && LASTING.some((key) => JSON.stringify(next[key]) !== JSON.stringify(manifest[key]))) {
      location.reload();
      return;
    }
    Object.assign(manifest, next);
    this.listener.changes(changes);
    this.isIdle = true;
    this.send();
  }
}

const socket = new WebSocket(new URL("play", location.href.replace(/^http/, "ws")));
socket.onopen = () => socket.send("[]");
socket.onmessage = ({ data }: MessageEvent<string>) => {
  const { changes, manifest } = JSON.parse(data) as Required<Reply>;
  const opening = URL.createObjectURL(new Blob([JSON.stringify(changes)]));
  for (const language of Object.values(manifest.languages)) language.opening = opening;
  const options = { language: "", languages: [], isTouched: false, canFillTheScreen: false };

  // The opening has already been drawn, but not yet heard.
  void new Page(manifest, { ...options, seed: null, fade: null, trace: false }).start(
    (listener) => new Socket(socket, listener, { ...changes, is_new_play: false }),
  );
};

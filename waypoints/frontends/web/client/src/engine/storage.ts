// Keeps a player's files in IndexedDB, in a database for each game, and shares them with its other tabs.
import { createStore, delMany, entries, setMany, type UseStore } from "idb-keyval";

import type { Files } from "./protocol";

export class PlayerStorage {
  private store: UseStore;
  private tabs: BroadcastChannel;
  private unwritten = new Map<string, string | null>();
  private writing = Promise.resolve();

  constructor(
    id: string,
    private tell: (isFailing: boolean) => void,
  ) {
    this.store = createStore(`waypoints ${id}`, "files");
    this.tabs = new BroadcastChannel(`waypoints ${id}`);
  }

  async read(): Promise<Files> {
    try {
      return Object.fromEntries(await entries<string, string>(this.store));
    } catch {
      this.tell(true);
      return {};
    }
  }

  onOtherTabs(take: (files: Files) => void): void {
    this.tabs.onmessage = (event: MessageEvent<Files>) => take(event.data);
  }

  /** What cannot be written is tried again with the next files. */
  write(files: Files): void {
    if (!Object.keys(files).length) return;
    this.tabs.postMessage(files);
    for (const [name, text] of Object.entries(files)) this.unwritten.set(name, text);
    this.writing = this.writing.then(() => this.flush());
  }

  private async flush(): Promise<void> {
    const files = [...this.unwritten];
    try {
      // An old save is deleted only once the one that replaces it is safe.
      await setMany(
        files.filter(([, text]) => text !== null),
        this.store,
      );
      await delMany(
        files.filter(([, text]) => text === null).map(([name]) => name),
        this.store,
      );
      for (const [name, text] of files) if (this.unwritten.get(name) === text) this.unwritten.delete(name);
      this.tell(false);
    } catch {
      this.tell(true);
    }
  }
}

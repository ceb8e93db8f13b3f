// Keeps the list of what has gone wrong, for the page to show.
import type { Downloads } from "./downloads";
import type { Trouble } from "./interface/app";

/** These last until their cause is gone. The player can close the others. */
const LASTING = ["NO_WEBGL", "NO_SERVER", "LOST_GRAPHICS", "CRASHED"];

export class Troubles {
  /** By the name of its words: any detail. */
  private shown = new Map<string, string | undefined>();
  private isStorageFailing = false;

  constructor(
    private downloads: Downloads,
    private onChange: () => void,
  ) {
    addEventListener("error", (event) => this.crash(event.message));
    addEventListener("unhandledrejection", (event) => this.crash(String(event.reason)));
    // The browser then asks whether the player really wants to leave.
    addEventListener("beforeunload", (event) => {
      if (this.isStorageFailing) event.preventDefault();
    });
  }

  get hasCrashed(): boolean {
    return this.shown.has("CRASHED");
  }

  add(word: string, detail?: string): void {
    this.shown.set(word, detail);
    this.onChange();
  }

  remove(word: string): void {
    if (this.shown.delete(word)) this.onChange();
  }

  /** Of Python's traceback, the player sees only the last line. */
  crash(cause: string): void {
    if (this.hasCrashed) return;
    console.error(cause);
    this.add("CRASHED", cause.trim().split("\n").at(-1));
  }

  noteStorage(isFailing: boolean): void {
    if (this.isStorageFailing === (this.isStorageFailing = isFailing)) return;
    if (isFailing) this.add("NO_STORAGE");
    else this.remove("NO_STORAGE");
  }

  list(say: (word: string) => string): Trouble[] {
    const troubles = [...this.shown].map(([word, detail]): Trouble => {
      const isLasting = LASTING.includes(word);
      const act = isLasting ? () => location.reload() : () => this.remove(word);
      return { text: say(word), detail, button: [say(isLasting ? "TRY_AGAIN" : "CLOSE"), act] };
    });
    if (!this.downloads.hasFailed) return troubles;
    return [
      ...troubles,
      { text: say("NO_DOWNLOAD"), button: [say("TRY_AGAIN"), () => this.downloads.retry()] },
    ];
  }
}

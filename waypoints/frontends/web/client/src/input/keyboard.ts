// The keys that look, zoom, type and take shortcuts. Tab and Enter work the buttons, as on any page.
//
// A key goes by its place, so W, A, S and D stay together on a French keyboard, and its digits need no Shift.
import type { Game } from "../game";

// prettier-ignore
const TURNS: Record<string, [number, number]> = {
  ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1],
  KeyA: [1, 0], KeyD: [-1, 0], KeyW: [0, 1], KeyS: [0, -1],
};
const SHORTCUTS: Record<string, string> = {
  KeyH: "hint",
  KeyJ: "journal",
  KeyK: "skip",
  KeyL: "log",
  KeyP: "places",
  KeyV: "visual",
};
const ZOOMS: Record<string, number> = { Equal: 1.2, NumpadAdd: 1.2, Minus: 1 / 1.2, NumpadSubtract: 1 / 1.2 };
const DEGREES_PER_SECOND = 100;

export class Keyboard {
  private turning = new Set<string>();

  constructor(private game: Game) {
    addEventListener("keydown", (event) => {
      const isAShortcutOfTheBrowser =
        (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");
      if (game.isPlayable && !isAShortcutOfTheBrowser && this.take(event)) event.preventDefault();
    });
    addEventListener("keyup", (event) => this.turning.delete(event.code));
    addEventListener("blur", () => this.turning.clear());
  }

  update(elapsed: number): void {
    const { stage, state } = this.game;
    const step = (DEGREES_PER_SECOND * elapsed) / stage.rig.head.zoom;
    for (const [sideways = 0, up = 0] of [...this.turning].map((code) => TURNS[code] ?? [0, 0])) {
      if (!state.panels.menu) stage.rig.turn(state.settings.snap_turn ? 0 : sideways * step, up * step);
    }
  }

  /** Returns whether the key is the game's. */
  private take({ key, code, repeat, target }: KeyboardEvent): boolean {
    const { game } = this;
    const [{ menu, choices }, { rig }] = [game.state.panels, game.stage];
    const [isOnAButton, isPress] = [target instanceof HTMLButtonElement, key === "Enter" || key === " "];
    const [turn, shortcut, zoom] = [TURNS[code], SHORTCUTS[code], ZOOMS[code]];
    if (isPress && (repeat || isOnAButton)) return repeat;
    if (menu?.puzzle && (key === "Enter" || key === "Backspace")) {
      game.press({ kind: "button", name: key === "Enter" ? "enter" : "erase" }, key);
    } else if (menu?.puzzle && /^.$/u.test(key)) {
      document.querySelector<HTMLElement>("[role=dialog]")?.focus();
      game.send(["type", key]);
    } else if (key === "PageDown" || key === "PageUp") {
      turnThePage(key === "PageDown" ? 1 : -1);
    } else if (turn && menu) {
      return isOnAButton && stepFocus(target as HTMLButtonElement, -(turn[0] + turn[1]));
    } else if (turn) {
      game.aim.focus = undefined;
      if (!repeat) rig.turn(turn[0] * game.state.settings.snap_turn);
      this.turning.add(code);
    } else if (repeat) {
      return false;
    } else if (key === "Escape") {
      game.send(["escape"]);
    } else if (shortcut) {
      game.send(["shortcut", shortcut]);
    } else if (menu) {
      return false;
    } else if (isPress) {
      game.pressAlong(rig.ray);
    } else if (zoom) {
      rig.zoomTo(rig.head.zoom * zoom);
    } else {
      const choice = choices[Number(/^(?:Digit|Numpad)(\d)$/.exec(code)?.[1]) - 1];
      if (choice) game.press({ kind: "option", name: choice[0] }, code);
      return choice !== undefined;
    }
    return true;
  }
}

/** Scrolls the first of these that is too long, wherever the focus is. */
function turnThePage(by: number): void {
  const parts = [".content", ".buttons", ".choices", ".items"].map((it) => document.querySelector(it));
  const long = parts.find((part) => part && part.scrollHeight > part.clientHeight + 1);
  long?.scrollBy({ top: by * long.clientHeight * 0.85 });
}

function stepFocus(from: HTMLButtonElement, by: number): boolean {
  const buttons = [...(from.closest("[role=dialog]")?.querySelectorAll("button") ?? [])];
  buttons.at((buttons.indexOf(from) + by) % buttons.length)?.focus();
  return true;
}

// Plays on a flat screen, with a mouse, keys or fingers.
import { Vector2 } from "three";

import type { Controls, Game } from "../game";
import { Gyroscope } from "./gyroscope";
import { Keyboard } from "./keyboard";
import { Pointer } from "./pointer";

export class FlatScreen implements Controls {
  readonly gyroscope = new Gyroscope();
  private pointer: Pointer;
  private keyboard: Keyboard;

  constructor(
    private canvas: HTMLCanvasElement,
    private game: Game,
  ) {
    this.pointer = new Pointer(canvas, game);
    this.keyboard = new Keyboard(game);
  }

  /** Where the player points, in the page's pixels. With no mouse, a gaze points straight ahead. */
  get spot(): Vector2 | undefined {
    const middle = new Vector2(this.canvas.clientWidth, this.canvas.clientHeight).divideScalar(2);
    return (
      (this.game.aim.focus ? undefined : this.pointer.at) ??
      ((this.game.aim.focus ?? this.dwellSeconds) ? middle : undefined)
    );
  }

  get dwellSeconds(): number {
    return this.game.state.settings.gaze_dwell;
  }

  look(elapsed: number): void {
    this.keyboard.update(elapsed);
    if (!this.game.state.panels.menu) this.gyroscope.update(this.game.stage.rig);
  }

  point(hasSceneChanged: boolean) {
    const { game, pointer, spot } = this;
    game.aim.point(
      pointer.at || !this.dwellSeconds ? pointer.ray : game.stage.rig.ray,
      game.state,
      hasSceneChanged,
    );
    this.canvas.style.cursor = game.aim.target ? "pointer" : "";
    const button = pointer.at && pointer.button;
    return {
      direction: spot && pointer.rayAt(spot).direction,
      button: button && { key: button, press: () => button.click() },
    };
  }
}

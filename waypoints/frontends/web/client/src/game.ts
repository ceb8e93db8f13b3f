// Connects the presenter to the page: it draws and sounds the changes, and says what is pressed.
import { Matrix4, type Ray, type Vector3, type WebGLRenderer } from "three";

import { Mixer } from "./audio/mixer";
import type { Engine } from "./engine/connection";
import { Aim } from "./input/aim";
import { Dwell } from "./input/dwell";
import { HeadGaze } from "./input/head-gaze";
import type { Changes, Message, State, Target } from "./messages";
import type { Assets } from "./scene/assets";
import { anglesOf, degrees } from "./scene/geometry";
import type { AutomaticQuality } from "./scene/quality";
import { Stage } from "./scene/stage";

/** After a hitch, the game carries on from where it was. */
const LONGEST_FRAME = 0.25;
const DOUBLE_CLICK_DEGREES = 5;
const SECONDS_BEFORE_SAYING_LOADING = 0.7;

/** The means of a press that the browser has counted as the second click of two. */
export const AGAIN = "again";

/** A way to play: on a flat screen, or in a headset. */
export interface Controls {
  /** How long a gaze must rest on a thing to press it, or 0. */
  dwellSeconds: number;
  /** Moves the head. */
  look(elapsed: number, frame?: XRFrame): void;
  /** Sets the game's `aim`. Returns which way the player points, and the button of the interface there. */
  point(hasSceneChanged: boolean): { direction?: Vector3; button?: { key: unknown; press(): void } };
}

export class Game {
  /** Until it is, the page shows the opening that was packed with it. */
  isPlayable = false;
  /** Whether play has been held up for a while by a scene that has not come. */
  isLoading = false;
  readonly stage: Stage;
  readonly aim: Aim;
  readonly dwell = new Dwell();
  private mixer: Mixer;
  private headGaze = new HeadGaze();
  private lastPress?: string | Vector3;
  private unsentSeconds = 0;
  private secondsHeldUp = 0;
  private wasDark = false;
  private wasDrawn = false;
  private hasNews = false;
  private drawnView = new Matrix4();

  constructor(
    public state: State,
    private renderer: WebGLRenderer,
    readonly assets: Assets,
    readonly quality: AutomaticQuality,
    private connection: Engine,
  ) {
    this.stage = new Stage(renderer, assets);
    this.aim = new Aim(this.stage);
    this.mixer = new Mixer(assets.manifest, assets.downloads);
    this.stage.apply(state, state);
  }

  apply(changes: Changes): void {
    this.state = { ...(changes.is_new_play ? (changes as State) : this.state), ...changes };
    this.stage.apply(changes, this.state);
    this.mixer.apply(changes);
    this.hasNews ||= "panels" in changes || "targets" in changes || "accepts_input" in changes;
    if (!this.isPlayable) this.mixer.fetchAhead();
    this.isPlayable = true;
  }

  send(...messages: Message[]): void {
    if (this.isPlayable) this.connection.send(...messages);
  }

  /** `means` is a key or a direction. Only a press that is made as the last one was can be a double click. */
  press(target: Target | undefined, means: string | Vector3): void {
    const last = this.lastPress;
    const isAlike =
      typeof means === "object" && typeof last === "object"
        ? degrees(means.angleTo(last)) < DOUBLE_CLICK_DEGREES
        : means === last;
    this.lastPress = means;
    if (!isAlike && means !== AGAIN) this.send(["aimed"]);
    this.send(["press", target?.kind ?? "", target?.name ?? ""]);
  }

  pressAlong(ray: Ray): void {
    this.aim.point(ray, this.state, true);
    this.press(this.aim.target, ray.direction);
  }

  turnTo(target: Target): void {
    const [centre, { rig }] = [this.stage.centreOf(target), this.stage];
    if (centre && !rig.isTracked) rig.lookAlong(...anglesOf(centre.sub(rig.eye)));
  }

  /** For a player who cannot see: looks at an object, or with "" away from one. */
  lookAt(name: string): void {
    if (name) this.turnTo({ kind: "object", name });
    else this.stage.rig.turn(180);
    this.headGaze.reset();
    this.send(["gaze", name]);
  }

  frame(seconds: number, controls: Controls, frame?: XRFrame): void {
    const [elapsed, { stage, state }] = [Math.min(seconds, LONGEST_FRAME), this];
    if (this.wasDrawn) this.quality.note(seconds, stage.rig.isTracked ? 1 / 55 : 1 / 25);
    controls.look(elapsed, frame);
    const fade = stage.fade.opacity;
    const messages = this.playTheMove(elapsed);
    const hasMoved = stage.update(elapsed, state, this.quality.of(state.settings.quality));
    const isHeldUp = state.move?.fade === "out" ? this.wasDark : stage.isBehind;
    this.secondsHeldUp = isHeldUp && !state.is_paused ? this.secondsHeldUp + elapsed : 0;
    this.isLoading = this.secondsHeldUp > SECONDS_BEFORE_SAYING_LOADING;
    this.unsentSeconds =
      isHeldUp && !state.is_paused ? 0 : Math.min(this.unsentSeconds + elapsed, LONGEST_FRAME);
    messages.push(...this.gaze(elapsed));
    if (this.connection.isIdle) {
      this.send(["look", stage.rig.heading], ["tick", this.unsentSeconds, true], ...messages);
      this.unsentSeconds = 0;
    }
    this.pressByDwelling(elapsed, controls, controls.point(hasMoved || this.hasNews));
    this.hasNews = false;
    this.mixer.update(elapsed, state, stage.rig.head, (name) => stage.scenes.whereIs(name));
    // A picture that has not changed is not drawn again, which spares a battery.
    const view = stage.rig.head.projectionMatrix.clone().multiply(stage.rig.head.matrixWorld);
    this.wasDrawn =
      this.renderer.xr.isPresenting ||
      stage.isStale ||
      fade !== stage.fade.opacity ||
      !view.equals(this.drawnView);
    if (this.wasDrawn) stage.draw();
    [this.drawnView, this.wasDark] = [view, stage.fade.opacity === 1];
  }

  /** Returns "faded" for as long as the presenter should be told so. */
  private playTheMove(elapsed: number): Message[] {
    const { stage, state } = this;
    const [{ move }, step] = [state, state.settings.fade ? elapsed / state.settings.fade : 1];
    if (move && state.is_paused) return [];
    if (move?.fade === "out") {
      stage.fade.opacity += step;
      return stage.has(move.scenes, move.marker.waypoint) && this.wasDark ? [["faded"]] : [];
    }
    if (!(stage.isBehind && this.wasDark)) stage.fade.opacity -= step;
    return move && !stage.fade.opacity ? [["faded"]] : [];
  }

  private gaze(elapsed: number): Message[] {
    const [{ gaze, is_paused: isPaused, accepts_input: acceptsInput }, { scenes, rig }] = [
      this.state,
      this.stage,
    ];
    if (!gaze || isPaused || !acceptsInput || this.stage.isBehind) {
      this.headGaze.reset();
      return [];
    }
    const things = gaze.in_sight.flatMap((name) => scenes.objects.get(name) ?? []);
    const name = this.headGaze.update(
      elapsed,
      rig,
      new Map(things.map((it) => [it.thing.object, it.box()])),
      gaze.at,
    );
    return name === gaze.at ? [] : [["gaze", name]];
  }

  private pressByDwelling(
    elapsed: number,
    controls: Controls,
    { direction, button }: ReturnType<Controls["point"]>,
  ): void {
    const [{ target }, { panels, surroundings }] = [this.aim, this.state];
    const offer =
      controls.dwellSeconds &&
      JSON.stringify([panels.menu, panels.choices, surroundings?.waypoint, !this.state.move]);
    const key = button?.key ?? (target && `${target.kind} ${target.name}`);
    this.dwell.update(elapsed, controls.dwellSeconds, this.aim.focus ? undefined : direction, key, offer);
    if (this.dwell.progress < 1) return;
    if (button) button.press();
    else if (direction) this.press(target, direction);
  }
}

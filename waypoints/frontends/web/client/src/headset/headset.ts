// Plays in a headset, through WebXR. It keeps the comfort rules of docs/headset.md.
import type { Ray, Vector2, WebGLRenderer } from "three";

import type { Controls, Game } from "../game";
import { type Action, Controllers } from "./controllers";
import type { Hit } from "./painting";
import { Panel } from "./panel";
import { Pointers } from "./pointers";

const [HOVER_TICK, PRESS_TICK] = [0.25, 0.7];
const DWELL_SECONDS = 0.8;
/** A controller that is out of sight for a moment must not hand the game over to wherever the player is gazing. */
const SECONDS_BEFORE_GAZING = 2;

export class Headset implements Controls {
  needsRecentring = false;
  private panel: Panel;
  private pointers = new Pointers();
  private controllers?: Controllers;
  /** The hand whose ray counts: the last to pull its trigger, of those that are there. */
  private pointing?: XRInputSource;
  private ray?: Ray;
  private spot?: Vector2;
  private hit?: Hit;
  private isDragging = false;
  private secondsWithoutHands = 0;
  private seated?: boolean;
  private roomHasMoved = false;
  private felt: unknown;
  private shown = "";
  private hands: { source: XRInputSource; frame: XRFrame }[] = [];
  private elapsed = 0;

  constructor(
    private renderer: WebGLRenderer,
    private game: Game,
    root: HTMLElement,
  ) {
    this.panel = new Panel(root, game.stage.rig);
  }

  static async isSupported(): Promise<boolean> {
    return (await navigator.xr?.isSessionSupported("immersive-vr").catch(() => false)) ?? false;
  }

  get dwellSeconds(): number {
    return this.isGazing ? this.game.state.settings.gaze_dwell || DWELL_SECONDS : 0;
  }

  private get isGazing(): boolean {
    return this.secondsWithoutHands > SECONDS_BEFORE_GAZING;
  }

  /** Call it from a press. `onEnd` is called once the player is back on the page. */
  async enter(onEnd: () => void): Promise<void> {
    const [{ xr }, { stage }] = [this.renderer, this.game];
    const session = await navigator.xr?.requestSession("immersive-vr", {
      requiredFeatures: ["local-floor"],
      optionalFeatures: ["hand-tracking", "layers"],
    });
    stage.rig.zoomTo(1);
    await xr.setSession(session ?? null);
    const space = xr.getReferenceSpace();
    if (!session || !space) return;
    this.controllers = new Controllers(space, stage.rig.room.matrixWorld);
    [this.seated, this.secondsWithoutHands] = [undefined, 0];
    stage.scene.add(this.panel.anchor, this.pointers.root);
    space.addEventListener("reset", () => (this.roomHasMoved = true));
    session.addEventListener("selectstart", (event) => this.select(event));
    session.addEventListener("selectend", () => this.drag("pointerup"));
    session.addEventListener("visibilitychange", () => {
      if (session.visibilityState !== "visible") this.game.send(["unattended"]);
    });
    session.addEventListener("end", () => {
      stage.scene.remove(this.panel.anchor, this.pointers.root);
      this.panel.point(undefined);
      stage.rig.letGo();
      this.game.send(["headset", false], ["unattended"]);
      onEnd();
    });
    this.game.send(["headset", true]);
  }

  look(elapsed: number, frame?: XRFrame): void {
    const [{ stage, state }, space, { controllers }] = [
      this.game,
      this.renderer.xr.getReferenceSpace(),
      this,
    ];
    const pose = space && frame?.getViewerPose(space);
    if (!frame || !pose || !controllers) return;
    const [{ rig }, { heading }] = [stage, stage.rig];
    rig.isTracked = true;
    rig.head.matrix
      .fromArray(pose.transform.matrix)
      .decompose(rig.head.position, rig.head.quaternion, rig.head.scale);
    const sources = [...frame.session.inputSources].filter(
      (source) => source.targetRayMode === "tracked-pointer",
    );
    for (const action of sources.flatMap((source) => controllers.pressed(source))) this.act(action);
    const { seated } = state.settings;
    if (this.seated !== seated || this.needsRecentring || this.roomHasMoved) {
      // Only a player who asks for it is turned to the waypoint's own heading.
      const facing = this.seated === undefined || this.roomHasMoved ? heading : state.surroundings?.facing;
      rig.recentre(facing ?? rig.heading, seated);
      stage.blink();
      [this.seated, this.needsRecentring, this.roomHasMoved] = [seated, false, false];
    }
    rig.room.updateMatrixWorld();
    this.hands = sources.map((source) => ({ source, frame }));
    this.secondsWithoutHands = sources.some((it) => controllers.rayOf(it, frame))
      ? 0
      : this.secondsWithoutHands + elapsed;
    this.elapsed = elapsed;
  }

  point(hasSceneChanged: boolean) {
    const { game, controllers, panel } = this;
    const [{ stage, state }, hasAMenu] = [game, game.state.panels.menu !== null];
    if (this.shown !== (this.shown = `${stage.jumps} ${String(hasAMenu)}`)) panel.faceThePlayer();
    panel.update(this.elapsed, hasAMenu);
    const rays = new Map(this.hands.map(({ source, frame }) => [source, controllers?.rayOf(source, frame)]));
    if (!this.pointing || !rays.get(this.pointing)) this.pointing = [...rays].find(([, ray]) => ray)?.[0];
    const hand = this.pointing && rays.get(this.pointing);
    const end = this.aim(hand ?? (this.isGazing ? stage.rig.ray : undefined), hasSceneChanged);
    this.drag("pointermove");
    const { hit, ray } = this;
    const on = hit?.element ?? game.aim.target?.name;
    if (this.felt !== (this.felt = on) && on) controllers?.tick(this.pointing, HOVER_TICK);
    const isDark = !hasAMenu && (stage.fade.opacity > 0 || state.move !== null);
    this.pointers.show(
      stage.rig.eye,
      hand,
      isDark ? undefined : end,
      on !== undefined,
      game.aim.label,
      game.dwell.progress,
    );
    this.pointers.showHands(
      isDark ? [] : this.hands.flatMap(({ source, frame }) => controllers?.partsOf(source, frame) ?? []),
    );
    this.hands = []; // A frame's poses can be read only during it.
    return { direction: ray?.direction, button: hit && { key: hit.element, press: () => panel.press(hit) } };
  }

  /** Returns where the ray ends. */
  private aim(ray: Ray | undefined, hasSceneChanged: boolean) {
    const [{ aim, state }, met] = [this.game, ray && this.panel.meet(ray)];
    [this.ray, this.spot, this.hit] = [ray, met?.spot, this.panel.point(met?.spot)];
    aim.focus = undefined;
    aim.point(this.hit ? undefined : ray, state, hasSceneChanged);
    if (this.hit ?? (state.panels.menu && met?.isInside)) return met?.point;
    return state.panels.menu || !state.accepts_input ? ray?.at(2, ray.origin.clone()) : ray && aim.end;
  }

  private select({ inputSource, frame }: XRInputSourceEvent): void {
    const ray = this.controllers?.rayOf(inputSource, frame);
    if (!ray) return;
    this.pointing = inputSource;
    this.aim(ray, true);
    if (this.hit ?? this.game.aim.target) this.controllers?.tick(inputSource, PRESS_TICK);
    if (!this.hit) {
      this.game.press(this.game.aim.target, ray.direction);
      return;
    }
    this.panel.press(this.hit);
    this.isDragging = true;
    this.drag("pointerdown", this.hit.element);
  }

  /** While the trigger is held, a dial, a wheel or an item hears of the ray as it would of a mouse. */
  private drag(type: string, element: EventTarget = window): void {
    const init = { clientX: this.spot?.x, clientY: this.spot?.y, bubbles: true };
    if (this.isDragging && (this.spot ?? type === "pointerup"))
      element.dispatchEvent(new PointerEvent(type, init));
    this.isDragging &&= type !== "pointerup";
  }

  private act(action: Action): void {
    const { stage, state } = this.game;
    if (action === "menu") this.game.send(["escape"]);
    else if (action === "recentre") this.needsRecentring = true;
    else if (state.settings.stick_turn) {
      stage.rig.turn(state.settings.stick_turn * (action === "turn left" ? 1 : -1));
      this.panel.faceThePlayer();
    }
  }
}

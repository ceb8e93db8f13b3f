// Owns the page: it starts the engine and the renderer, runs the frames, and says when something has gone wrong.
import { render } from "preact";
import { ColorManagement, LinearSRGBColorSpace, WebGLRenderer } from "three";

import { Downloads } from "./downloads";
import type { Engine, EngineListener } from "./engine/connection";
import type { StartOptions } from "./engine/protocol";
import { Game } from "./game";
import { Headset } from "./headset/headset";
import { FlatScreen } from "./input/flat-screen";
import { App, type Trouble } from "./interface/app";
import type { Surround } from "./interface/context";
import { PlainButton } from "./interface/controls";
import { applyColors, applyLanguage, guessLanguage, loadFonts } from "./interface/theme";
import { entry, type Language, type Manifest, required } from "./manifest";
import type { Changes, State } from "./messages";
import { followFullScreen, obey } from "./requests";
import { Assets } from "./scene/assets";
import { ItemPictures } from "./scene/item-pictures";
import { AutomaticQuality, isSoftware } from "./scene/quality";
import { Troubles } from "./troubles";

interface Running {
  game: Game;
  renderer: WebGLRenderer;
  items: ItemPictures;
  flat: FlatScreen;
  headset: Headset;
}

export class Page {
  private canvas = Object.assign(document.createElement("canvas"), { className: "view", tabIndex: -1 });
  private root = Object.assign(document.createElement("div"), { className: "interface" });
  private downloads = new Downloads(() => this.show());
  private troubles = new Troubles(this.downloads, () => this.show());
  private language: string;
  private progress?: number = 0;
  private place = "";
  private hasAHeadset = false;
  private afterFrames = new Set<() => void>();
  private running?: Running;
  private fitted = "";

  constructor(
    private manifest: Manifest,
    private options: StartOptions,
  ) {
    this.language = guessLanguage(manifest, [options.language, ...options.languages]);
    this.canvas.role = "img";
    document.querySelector("main")?.append(this.canvas, this.root);
    applyColors(manifest.theme);
    this.show();
  }

  async start(connect: (listener: EngineListener) => Engine): Promise<void> {
    const isSlow = isSoftware();
    const renderer = location.protocol === "file:" ? undefined : newRenderer(this.canvas, isSlow);
    if (!renderer) {
      this.progress = undefined;
      this.troubles.add(location.protocol === "file:" ? "NO_SERVER" : "NO_WEBGL");
      return;
    }
    const opening = Promise.all([
      this.downloads.json<State>(this.texts.opening),
      loadFonts(this.manifest.theme, this.downloads),
    ]);
    const connection = connect({
      // The first changes may come before the opening has.
      changes: (changes) =>
        this.running ? this.apply(changes, this.running) : void begun.then((it) => this.apply(changes, it)),
      progress: (share) => {
        if (Math.round(share * 100) !== Math.round((this.progress ?? 0) * 100))
          this.show({ progress: share });
      },
      storage: (isFailing) => this.troubles.noteStorage(isFailing),
      crash: (cause) => this.troubles.crash(cause),
    });
    const begun = opening.then(([state]) => {
      const assets = new Assets(this.manifest, this.downloads, isSlow ? 1 : 8);
      const quality = new AutomaticQuality(isSlow, this.options.isTouched);
      return this.run(new Game(state, renderer, assets, quality, connection), renderer);
    });
    await Promise.all([begun, connection.start(this.manifest, this.downloads, this.options)]);
  }

  private get texts(): Language {
    return required(entry(this.manifest.languages, this.language), this.language);
  }

  private say = (word: string): string => this.texts.words[word] ?? word;

  private run(game: Game, renderer: WebGLRenderer): Running {
    const [flat, headset] = [new FlatScreen(this.canvas, game), new Headset(renderer, game, this.root)];
    this.running = {
      game,
      renderer,
      flat,
      headset,
      items: new ItemPictures(renderer, game.assets, game.stage.props),
    };
    const pause = () => game.send(["unattended"]);
    document.addEventListener("visibilitychange", () => {
      if (document.hidden && !renderer.xr.isPresenting) pause();
    });
    document.addEventListener("fullscreenchange", () => followFullScreen(game));
    this.canvas.addEventListener("webglcontextlost", () => {
      pause();
      this.troubles.add("LOST_GRAPHICS");
    });
    this.canvas.addEventListener("webglcontextrestored", () => {
      game.stage.forgetTheLight();
      this.troubles.remove("LOST_GRAPHICS");
    });
    void Headset.isSupported().then((hasAHeadset) => this.show({ hasAHeadset }));
    let last: number | undefined;
    renderer.setAnimationLoop((time, frame) => {
      const [elapsed, wasLoading] = [Math.max(time - (last ?? time), 0) / 1000, game.isLoading];
      last = time;
      if (this.troubles.hasCrashed || renderer.getContext().isContextLost()) return;
      if (!renderer.xr.isPresenting) this.fit(game, renderer);
      game.frame(elapsed, renderer.xr.isPresenting ? headset : flat, frame);
      if (wasLoading !== game.isLoading) this.show();
      for (const update of this.afterFrames) update();
    });
    this.show();
    return this.running;
  }

  private apply(changes: Changes, { game, headset }: Running): void {
    game.apply(changes);
    obey(changes, game);
    headset.needsRecentring ||= changes.requests?.includes("recentre") ?? false;
    this.language = changes.language ?? this.language;
    this.place = changes.log?.findLast(([kind]) => kind === "place")?.[1] ?? this.place;
    if (Object.keys(changes).some((key) => !["time", "media_time", "turned"].includes(key))) this.show();
  }

  private fit(game: Game, renderer: WebGLRenderer): void {
    const [width, height] = [Math.max(this.canvas.clientWidth, 1), Math.max(this.canvas.clientHeight, 1)];
    const ratio = Math.min(devicePixelRatio, game.quality.of(game.state.settings.quality).pixelRatio);
    if (this.fitted === (this.fitted = [width, height, ratio].join())) return;
    renderer.setDrawingBufferSize(width, height, ratio);
    game.stage.rig.fit(width / height);
    game.stage.isStale = true;
  }

  private show(news: { progress?: number; hasAHeadset?: boolean } = {}): void {
    Object.assign(this, news);
    const { running, say, afterFrames, place, progress } = this;
    const isInAHeadset = running?.renderer.xr.isPresenting ?? false;
    const surround: Surround | undefined = running && { ...running, say, afterFrames, isInAHeadset };
    const troubles: Trouble[] = this.troubles.list(say);
    const hadTheFocus = this.root.contains(document.activeElement);
    applyLanguage(this.language);
    document.title = this.texts.title;
    this.canvas.ariaLabel = say("THE_VIEW");
    this.root.classList.toggle("in-headset", isInAHeadset);
    const extras = running && !isInAHeadset && this.ownButtons(running);
    render(
      <App
        title={this.texts.title}
        spot={() => running?.flat.spot}
        {...{ say, surround, progress, place, troubles, extras }}
      />,
      this.root,
    );
    // When the button that had the focus is gone, Tab and a screen reader start again from the view.
    if (hadTheFocus && !this.root.contains(document.activeElement)) {
      this.canvas.focus({ preventScroll: true });
      if (running) running.game.aim.focus = undefined;
    }
  }

  private ownButtons({ headset, flat }: Running) {
    const enter = () => {
      const leave = () => {
        this.fitted = "";
        this.show();
      };
      headset.enter(leave).then(
        () => this.show(),
        (error: unknown) => this.troubles.add("NO_VR", String(error)),
      );
    };
    const tilt = () => {
      void flat.gyroscope.toggle().then((works) => (works ? this.show() : this.troubles.add("NO_GYROSCOPE")));
      this.show();
    };
    const canTilt = this.options.isTouched && "DeviceOrientationEvent" in window && !this.hasAHeadset;
    return (
      <>
        {this.hasAHeadset && <PlainButton onClick={enter}>{this.say("ENTER_VR")}</PlainButton>}
        {canTilt && (
          <PlainButton class="only-in-menus" aria-pressed={flat.gyroscope.isOn} onClick={tilt}>
            {this.say("GYROSCOPE")}
          </PlainButton>
        )}
      </>
    );
  }
}

function newRenderer(canvas: HTMLCanvasElement, isSlow: boolean): WebGLRenderer | undefined {
  // The scenery's shader writes sRGB itself, and all else is drawn in the very colours that it is given.
  ColorManagement.enabled = false;
  try {
    const renderer = new WebGLRenderer({ canvas, antialias: !isSlow, powerPreference: "high-performance" });
    renderer.outputColorSpace = LinearSRGBColorSpace;
    renderer.xr.enabled = true;
    return renderer;
  } catch {
    return undefined;
  }
}

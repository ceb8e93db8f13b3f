// Puts the interface together. An author's text only ever becomes text nodes.
import type { ComponentChildren } from "preact";
import type { Vector2 } from "three";

import { Context, type Surround } from "./context";
import { PlainButton } from "./controls";
import { MenuDialog } from "./menu";
import { Choices, Corner, Inventory, Subtitles } from "./play";
import { PointerLabel, SceneButtons } from "./scene-buttons";

/** Something that has gone wrong, with what to do about it. */
export interface Trouble {
  text: string;
  detail?: string;
  button?: [label: string, act: () => void];
}

export interface AppProps {
  title: string;
  say: Surround["say"];
  /** It is missing until the opening has come, and if there is no WebGL. */
  surround?: Surround;
  /** How much has been loaded, from 0 to 1. It is missing if nothing more will be. */
  progress?: number;
  /** The name of the place that the player has last come to. */
  place: string;
  troubles: Trouble[];
  /** The page's own buttons. */
  extras: ComponentChildren;
  spot: () => Vector2 | undefined;
}

export function App({ title, say, surround, progress, place, troubles, extras, spot }: AppProps) {
  const loading = progress !== undefined && <progress value={progress} aria-label={say("LOADING")} />;
  return (
    <Context.Provider value={surround}>
      <h1 class="unseen">{title}</h1>
      <p class="unseen" role="status">
        {place}
      </p>
      {surround ? (
        <Play {...{ surround, loading, extras, spot }} />
      ) : (
        <div class="veil deep">
          <div class="dialog title">
            <h2 aria-hidden="true">{title}</h2>
            {loading}
          </div>
        </div>
      )}
      <div class="troubles" role="alert">
        {troubles.map(({ text, detail, button }) => (
          <div key={text} class="trouble">
            <p dir="auto">{text}</p>
            {detail && <p class="detail">{detail}</p>}
            {button && <PlainButton onClick={button[1]}>{button[0]}</PlainButton>}
          </div>
        ))}
      </div>
    </Context.Provider>
  );
}

function Play({
  surround,
  loading,
  extras,
  spot,
}: { surround: Surround; loading: ComponentChildren } & Pick<AppProps, "extras" | "spot">) {
  const { game, say, isInAHeadset } = surround;
  const { panels, settings, move } = game.state;
  const notice = game.isLoading ? say("LOADING") : panels.notice;
  return (
    <>
      {panels.menu && <MenuDialog menu={panels.menu} loading={loading} extras={extras} />}
      <div class={panels.menu ? "play covered" : "play"}>
        <div class="dialogue">
          <Subtitles panels={panels} size={settings.subtitle_size} />
          {!panels.menu && <Choices panels={panels} />}
        </div>
        {!panels.menu && !move && !isInAHeadset && <SceneButtons />}
        {!panels.menu && <Inventory panels={panels} />}
        <div class="notice" role="status">
          {notice && (
            <p key={notice} class={panels.notice_is_error ? "label error" : "label"} dir="auto">
              {notice}
            </p>
          )}
        </div>
        {!panels.menu && <Corner panels={panels} extras={extras} />}
      </div>
      {!isInAHeadset && <PointerLabel spot={spot} />}
    </>
  );
}

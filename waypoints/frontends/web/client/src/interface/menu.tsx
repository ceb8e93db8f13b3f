// Shows whatever covers the game: a menu, a card, a puzzle, an item, a floor plan or the title screen.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Menu } from "../messages";
import { FloorPlan, HeldItem, Video } from "./close-ups";
import { useSurround } from "./context";
import { Button, Picture, Scroller } from "./controls";
import { PuzzlePanel } from "./puzzle";

/** `loading` stands in for the buttons until the game can be played. `extras` are the page's own buttons. */
export function MenuDialog({
  menu,
  loading,
  extras,
}: {
  menu: Menu;
  loading: ComponentChildren;
  extras: ComponentChildren;
}) {
  const { game, say } = useSurround();
  const [{ theme }, dialog] = [game.assets.manifest, useRef<HTMLDivElement>(null)];
  const subject = JSON.stringify([
    menu.title,
    menu.puzzle ? "" : menu.text,
    menu.buttons.map(([name]) => name),
    game.isPlayable,
  ]);
  useLayoutEffect(() => {
    // What is typed goes to a puzzle, and Enter tries it. Elsewhere, Enter presses the first button.
    const first = menu.puzzle ? null : dialog.current?.querySelector<HTMLElement>(".buttons button");
    // A game that is embedded must not take the focus from its page unasked.
    if (document.hasFocus()) (first ?? dialog.current)?.focus({ preventScroll: true });
  }, [subject]);
  const isTitle = menu.look === "title";
  const kind =
    menu.look ?? (menu.puzzle ? "with-puzzle" : menu.item ? "with-item" : menu.plan ? "with-plan" : "list");
  return (
    <div class={`veil ${isTitle && !theme.title_picture ? "deep" : ""}`}>
      {menu.is_over_the_title && <Picture file={theme.title_picture} class="backdrop" />}
      <div
        ref={dialog}
        key={subject}
        class={`dialog ${kind}`}
        role="dialog"
        aria-label={menu.title || menu.text.slice(0, 100) || say("MENU")}
        aria-describedby="menu-text"
        tabIndex={-1}
      >
        {menu.title && (
          <h2 dir="auto">
            {isTitle && theme.logo ? <Picture file={theme.logo} alt={menu.title} /> : menu.title}
          </h2>
        )}
        <Scroller
          id="menu-text"
          class="content"
          tabIndex={menu.text || menu.content ? 0 : undefined}
          aria-live={menu.puzzle && "polite"}
        >
          {menu.text && <p dir="auto">{menu.text}</p>}
          {menu.content?.map(([kind, text]) => (
            <Content kind={kind} text={text} />
          ))}
        </Scroller>
        {menu.puzzle && <PuzzlePanel puzzle={menu.puzzle} />}
        {menu.item && <HeldItem name={menu.item} spots={menu.spots ?? []} />}
        {menu.plan && <FloorPlan file={menu.plan} spots={menu.spots ?? []} />}
        {game.isPlayable ? (
          <Scroller class="buttons">
            {menu.buttons.map(([name, label]) => (
              <Button key={name} name={name}>
                {label}
              </Button>
            ))}
            {(isTitle || menu.buttons[0]?.[0] === "resume") && extras}
          </Scroller>
        ) : (
          loading
        )}
      </div>
    </div>
  );
}

function Content({ kind, text }: { kind: string; text: string }) {
  if (kind === "picture") return <Picture file={text} />;
  if (kind === "video") return <Video file={text} />;
  if (kind === "heading") return <h3 dir="auto">{text}</h3>;
  return (
    <p class={kind} dir="auto">
      {text}
    </p>
  );
}

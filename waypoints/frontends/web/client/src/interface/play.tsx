// Shows what is seen during play: items and buttons above, and lines and choices below.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

import type { Panels } from "../messages";
import { anglesOf, cssColor, turnBetween } from "../scene/geometry";
import { ItemIcon } from "./close-ups";
import { useFrame, useSurround } from "./context";
import { Button, Picture, Scroller } from "./controls";

export function Inventory({ panels }: { panels: Panels }) {
  const { say } = useSurround();
  // The buttons that come with an item in the hand make the list shorter.
  useLayoutEffect(() => {
    document.querySelector(".items [aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }, [panels.in_hand]);
  return (
    <div class="inventory" role="group" aria-label={say("ITEMS")}>
      <Scroller class="items">
        {panels.items.map(([name, label]) => (
          <Button key={name} kind="item" name={name} aria-pressed={name === panels.in_hand}>
            <ItemIcon name={name} />
            <span>{label}</span>
          </Button>
        ))}
      </Scroller>
      {panels.examine && (
        <Button kind="examine" name={panels.in_hand}>
          {panels.examine}
        </Button>
      )}
      {panels.use_on && <Button name="reach">{panels.use_on}</Button>}
    </div>
  );
}

export function Corner({ panels, extras }: { panels: Panels; extras: ComponentChildren }) {
  return (
    <div class="corner">
      <div class="shortcuts">
        {panels.shortcuts.map(([name, label]) => (
          <Button key={name} name={name}>
            {label}
          </Button>
        ))}
        {extras}
      </div>
      <div class="live-lines" aria-live="polite">
        {panels.live_lines.map((line) => (
          <p key={line} class="label" dir="auto">
            {line}
          </p>
        ))}
      </div>
    </div>
  );
}

/** A screen reader announces each line as it appears. */
export function Subtitles({ panels, size }: { panels: Panels; size: number }) {
  return (
    <div class="subtitles" style={{ fontSize: `${1.1 * size}em` }} aria-live="polite">
      {panels.subtitles.map((text, number) => {
        const speaker = panels.speakers[number];
        const lead = speaker?.name && text.startsWith(speaker.name) ? speaker.name.length + 1 : 0;
        return (
          <div key={text} class="subtitle">
            <Picture file={speaker?.portrait} />
            <p class="label" dir="auto">
              <bdi style={{ color: speaker?.color && cssColor(speaker.color) }}>{text.slice(0, lead)}</bdi>
              {text.slice(lead)}
            </p>
          </div>
        );
      })}
    </div>
  );
}

/** Where there is room, they stand beside whoever asks, so as not to cover them. */
export function Choices({ panels: { choices, asker } }: { panels: Panels }) {
  const { game, say } = useSurround();
  const [placed, setPlaced] = useState({ offer: "", side: "" });
  const offer = JSON.stringify(choices);
  // They are placed once, as they appear, so that they stay put.
  useFrame(() => {
    if (placed.offer === offer || game.stage.isBehind) return;
    const [centre, { rig }] = [game.stage.scenes.objects.get(asker)?.centre(), game.stage];
    const aside = centre ? turnBetween(rig.heading, anglesOf(centre.sub(rig.eye))[0]) : 180;
    const isInView = Math.abs(aside) < rig.fieldOfView[0] / 2;
    setPlaced({ offer, side: !isInView ? "" : aside < -10 ? "on-the-left" : "on-the-right" });
  });
  return (
    <Scroller
      class={`choices ${choices.length ? placed.side : ""}`}
      role="group"
      aria-label={say("CHOICES")}
      aria-live="polite"
    >
      {choices.map(([name, label], number) => (
        <Button
          key={name}
          kind="option"
          name={name}
          aria-keyshortcuts={number < 9 ? String(number + 1) : undefined}
        >
          <span class="number" aria-hidden="true">
            {number < 9 && number + 1}
          </span>
          <span>{label}</span>
        </Button>
      ))}
    </Scroller>
  );
}

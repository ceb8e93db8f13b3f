// Makes all that can be pressed, looked at or read in the scene a part of the page too, for keys and screen readers.
import { useRef } from "preact/hooks";
import type { Vector2 } from "three";

import { sceneOf, type Target } from "../messages";
import { clamp } from "../scene/geometry";
import { useFrame, useSurround } from "./context";
import { Button, percent, PlainButton } from "./controls";

export function SceneButtons() {
  const { game, say } = useSurround();
  const { targets, gaze, surroundings } = game.state;
  const signs = game.stage.scenes.signsIn(sceneOf(surroundings?.waypoint ?? ""));
  return (
    <div role="group" aria-label={say("IN_REACH")}>
      {targets.map(([kind, name, label]) => (
        <TargetButton
          key={`${kind} ${name}`}
          target={{ kind, name }}
          label={kind === "waypoint" ? say("GO").replace("{place}", () => label) : label}
        />
      ))}
      {gaze?.looks.map(([name, label]) => (
        <PlainButton key={name} class="look" onClick={() => game.lookAt(name)}>
          {label}
        </PlainButton>
      ))}
      {signs.length > 0 && (
        <ul class="unseen" aria-label={say("SIGNS")}>
          {signs.map((text) => (
            <li>{text}</li>
          ))}
        </ul>
      )}
    </div>
  );
}

/** It is clear, and lies where its target is drawn, so that a finger exploring the screen finds it there. */
function TargetButton({ target, label }: { target: Target; label: string }) {
  const { game } = useSurround();
  const holder = useRef<HTMLDivElement>(null);
  const place = () => {
    const { head } = game.stage.rig;
    const seen = game.stage.centreOf(target)?.project(head);
    const [x, y] = seen && Math.abs(seen.z) < 1 ? [(1 + seen.x) / 2, (1 - seen.y) / 2] : [0, 0.5];
    if (holder.current) Object.assign(holder.current.style, percent(clamp(x, 0, 1), clamp(y, 0, 1)));
  };
  useFrame(place);
  const focus = () => {
    game.turnTo((game.aim.focus = target));
    place();
  };
  return (
    <div ref={holder} class="target">
      <Button {...target} onFocus={focus} onBlur={() => (game.aim.focus = undefined)}>
        <span class="unseen">{label}</span>
      </Button>
    </div>
  );
}

/** The label of what is pointed at, and the ring that closes as a gaze turns into a press. */
export function PointerLabel({ spot }: { spot: () => Vector2 | undefined }) {
  const { game } = useSurround();
  const [label, ring] = [useRef<HTMLParagraphElement>(null), useRef<HTMLDivElement>(null)];
  useFrame(() => {
    const [at, text, { progress }] = [spot(), game.aim.label, game.dwell];
    if (!label.current || !ring.current) return;
    [label.current.hidden, ring.current.hidden] = [!at || !text, !at || !progress];
    if (label.current.textContent !== text) label.current.textContent = text;
    if (!at || !(text || progress)) return;
    const [half, height] = [label.current.offsetWidth / 2, label.current.offsetHeight];
    const [left, top] = [clamp(at.x, half, innerWidth - half) - half, Math.max(at.y - 28 - height, 0)];
    label.current.style.translate = `${left}px ${top}px`;
    Object.assign(ring.current.style, { translate: `${at.x}px ${at.y}px`, scale: String(1.1 - progress) });
  });
  return (
    <div aria-hidden="true">
      <p ref={label} class="label pointer-label" dir="auto" hidden />
      <div ref={ring} class="dwell" hidden />
    </div>
  );
}

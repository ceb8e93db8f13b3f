// Shows an item, small in the inventory or large in the hand, a floor plan with its places, and a card's video.
import { useEffect, useRef, useState } from "preact/hooks";

import { entry } from "../manifest";
import type { Spot } from "../messages";
import { turnBetween } from "../scene/geometry";
import { useFrame, useSurround } from "./context";
import { Button, dragging, percent, Picture, useDownload } from "./controls";

const DEGREES_ACROSS = 250;
const SECONDS_TO_TURN = 0.08;
const LONGEST_DRIFT_SECONDS = 0.75;

export function ItemIcon({ name }: { name: string }) {
  const { game, items } = useSurround();
  const [item, canvas] = [entry(game.assets.manifest.items, name), useRef<HTMLCanvasElement>(null)];
  useEffect(() => void (canvas.current && items.draw(name, canvas.current, [-20, 15], [])), [name, items]);
  return item?.has_a_prop ? (
    <canvas ref={canvas} class="icon" width={96} height={96} />
  ) : (
    <Picture file={item?.picture} class="icon" />
  );
}

export function HeldItem({ name, spots }: { name: string; spots: Spot[] }) {
  const { game, items } = useSurround();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [places, setPlaces] = useState<[number, number][]>([]);
  const shown = useRef({
    heading: 0,
    pitch: 0,
    time: performance.now(),
    drawn: "",
    isDrawing: false,
  }).current;
  useFrame(() => {
    const [heading = 0, pitch = 0] = game.state.turned ?? [];
    const share = 1 - Math.exp((shown.time - (shown.time = performance.now())) / 1000 / SECONDS_TO_TURN);
    shown.heading += turnBetween(shown.heading, heading) * share;
    shown.pitch += (pitch - shown.pitch) * share;
    const picture = JSON.stringify([Math.round(shown.heading * 2), Math.round(shown.pitch * 2), spots]);
    if (!canvas.current || shown.isDrawing || shown.drawn === (shown.drawn = picture)) return;
    shown.isDrawing = true;
    void items.draw(name, canvas.current, [shown.heading, shown.pitch], spots).then((found) => {
      shown.isDrawing = false;
      setPlaces(found);
    });
  });
  const turning = dragging((box, lastX, lastY) => (x, y) => {
    if (x !== lastX || y !== lastY)
      game.send([
        "turn over",
        ((x - lastX) / box.width) * DEGREES_ACROSS,
        ((y - lastY) / box.width) * DEGREES_ACROSS,
      ]);
    [lastX, lastY] = [x, y];
  });
  return (
    <div class="held-item" aria-live="polite">
      <canvas ref={canvas} width={512} height={512} {...turning} />
      {spots.map((spot, number) => (
        <Button
          key={spot.name}
          name={spot.name}
          class="spot"
          style={percent(...(places[number] ?? [0.5, 0.5]))}
        >
          {spot.label}
        </Button>
      ))}
    </div>
  );
}

/** The list beside it names each place, so a screen reader is spared these. */
export function FloorPlan({ file, spots }: { file: string; spots: Spot[] }) {
  const [width = 1, height = 1] = entry(useSurround().game.assets.manifest.pictures, file)?.size ?? [];
  return (
    <div class="plan" style={{ "--shape": width / height }} aria-hidden="true">
      <Picture file={file} />
      {spots.map(({ name, label, at }) => {
        const style = percent((at?.[0] ?? 0) / width, (at?.[1] ?? 0) / height);
        return name ? (
          <Button key={name} name={name} class="spot" style={style} tabIndex={-1}>
            {label}
          </Button>
        ) : (
          <span class="spot here" style={style}>
            {label}
          </span>
        );
      })}
    </div>
  );
}

/** It plays for as long as the presenter lists its track. */
export function Video({ file }: { file: string }) {
  const { game } = useSurround();
  const [element, address] = [
    useRef<HTMLVideoElement>(null),
    useDownload(entry(game.assets.manifest.videos, file)),
  ];
  const playing = useRef<string>(undefined);
  useFrame(() => {
    const [video, { tracks, settings, is_paused: isPaused }] = [element.current, game.state];
    if (!video?.readyState) return;
    const track = isPaused ? undefined : tracks.find((it) => it.id.startsWith("card"));
    // A card's narration takes the place of its video's own sound.
    video.volume = track?.file === file ? settings.volume * settings.speech_volume : 0;
    if (playing.current === (playing.current = track?.id)) return;
    if (!track) {
      video.pause();
      return;
    }
    if (Math.abs(video.currentTime - track.offset / 1000) > LONGEST_DRIFT_SECONDS || !track.offset)
      video.currentTime = track.offset / 1000;
    video.play().catch(console.warn);
  });
  const end = () => game.send(["played out"]);
  return <video ref={element} src={address} playsInline preload="auto" onEnded={end} onError={end} />;
}

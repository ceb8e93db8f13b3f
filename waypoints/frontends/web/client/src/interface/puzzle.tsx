// Shows a puzzle's panel: a display with its keys, a row of wheels, or a dial.
import type { Puzzle } from "../messages";
import { useSurround } from "./context";
import { Button, dragging, percent } from "./controls";

const MOST_NAMED_MARKS = 12;

export function PuzzlePanel({ puzzle }: { puzzle: Puzzle }) {
  const display = (
    <output class={puzzle.kind === "combination" ? "unseen" : "display"} dir="auto">
      {puzzle.entry || "_"}
    </output>
  );
  if (puzzle.kind === "dial") {
    return (
      <div class="puzzle dial-panel" dir="ltr">
        <Dial puzzle={puzzle} />
        <div class="row">
          <Step way="down" wheel={0} sign="−" />
          {display}
          <Step way="up" wheel={0} sign="+" />
        </div>
      </div>
    );
  }
  return (
    <div class={`puzzle ${puzzle.kind}`} dir="ltr">
      {display}
      {puzzle.keys.map((keys) => (
        <div class="row">
          {keys.map(([name, label]) => (
            <Button key={name} name={name} class={/^.$/u.test(label) ? "key" : "key wide"}>
              {label}
            </Button>
          ))}
        </div>
      ))}
      {puzzle.kind === "combination" && <Wheels puzzle={puzzle} />}
    </div>
  );
}

function Step({ way, wheel, sign }: { way: "up" | "down"; wheel: number; sign: string }) {
  const label = useSurround()
    .say(`WHEEL_${way.toUpperCase()}`)
    .replace("{number}", String(wheel + 1));
  return (
    <Button name={`${way} ${wheel}`} aria-label={label}>
      {sign}
    </Button>
  );
}

function Wheels({ puzzle: { wheels, marks } }: { puzzle: Puzzle }) {
  const { game } = useSurround();
  const turning = (wheel: number, mark: number) =>
    dragging(
      (box, _, startY) => (_, y) =>
        game.send(["turn", wheel, mark + Math.round((3 * (y - startY)) / box.height)]),
    );
  return (
    <div class="row">
      {wheels.map((mark, wheel) => (
        <div class="wheel">
          <Step way="up" wheel={wheel} sign="▲" />
          <div class="drum" aria-hidden="true" {...turning(wheel, mark)}>
            {[1, 0, -1].map((by) => (
              <span>{marks.at((mark + by) % marks.length)}</span>
            ))}
          </div>
          <Step way="down" wheel={wheel} sign="▼" />
        </div>
      ))}
    </div>
  );
}

function Dial({
  puzzle: {
    marks,
    wheels: [now = 0],
  },
}: {
  puzzle: Puzzle;
}) {
  const { game } = useSurround();
  const step = (2 * Math.PI) / marks.length;
  const every = [1, 2, 5].find((count) => marks.length <= count * MOST_NAMED_MARKS) ?? 10;
  const at = (mark: number, radius: number) =>
    percent(0.5 + radius * Math.sin(mark * step), 0.5 - radius * Math.cos(mark * step));
  const turning = dragging((box) => (x, y) => {
    const [across, up] = [x - box.x - box.width / 2, box.y + box.height / 2 - y];
    if (Math.hypot(across, up) > box.width / 20)
      game.send(["turn", 0, Math.round(Math.atan2(across, up) / step)]);
  });
  return (
    <div class="dial" {...turning}>
      {marks.map((_, mark) => (
        <span class="tick" style={at(mark, 0.475)} />
      ))}
      <span class="knob" style={percent(0.5, 0.5)} />
      <span class="needle" style={at(now, 0.16)} />
      {marks.map(
        (text, mark) =>
          mark % every === 0 && (
            <Button name={`mark ${mark}`} style={at(mark, 0.365)} aria-pressed={mark === now}>
              {text}
            </Button>
          ),
      )}
    </div>
  );
}

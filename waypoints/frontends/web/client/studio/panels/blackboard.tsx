// Shows the game's state as it plays, and lets the author change it: variables, items, timers and events.
import { CircleDot, Send, X } from "lucide-react";
import { useState } from "react";

import { IconButton, PlaceLink, Tabs } from "../controls";
import { Input } from "../forms/input";
import { act, command, set, useAnswer, useStore } from "../store";
import type { Board, GameEvent, Participant } from "../types";

const PARTS = ["State", "Events", "Registry"] as const;
const MOST_EVENTS = 100;

export function Blackboard() {
  const [board, wanted] = [useStore((it) => it.live?.board), useStore((it) => it.boardFilter)];
  const [part, setPart] = useState<(typeof PARTS)[number]>("State");
  return (
    <>
      <div className="bar">
        <Tabs label="Parts of the blackboard" tabs={PARTS} chosen={part} choose={setPart} />
        <input
          type="search"
          placeholder="Filter"
          aria-label="Filter the blackboard"
          value={wanted}
          onChange={(event) => set({ boardFilter: event.target.value })}
        />
        <input
          className="grow code"
          aria-label="Console"
          placeholder="Console: give: key, has('key'), why door, help"
          onKeyDown={({ key, currentTarget }) => {
            if (key === "Enter") void command(currentTarget.value, /^$/).then(() => currentTarget.select());
          }}
        />
      </div>
      <div className="scroll" tabIndex={0}>
        {board && part === "State" && <State board={board} />}
        {board && part === "Events" && <Events sent={board.sent} wanted={wanted.toLowerCase()} />}
        {board && part === "Registry" && (
          <ul className="registry">
            {board.registry.map(([key, isLoaded]) => (
              <li key={key} className={isLoaded ? "" : "faint"}>
                {key}
                {!isLoaded && " (not loaded)"}
              </li>
            ))}
          </ul>
        )}
      </div>
    </>
  );
}

/** The words of an action are sent in quotes, so that nothing typed is taken for YAML. */
function perform(verb: string, text: string): void {
  void command(`${verb}: ${JSON.stringify(text)}`);
}

function State({ board }: { board: Board }) {
  return (
    <div className="columns">
      <section>
        <h2>Variables</h2>
        {board.variables.map(([name, value]) => (
          <div key={name} className="pair">
            <span>{name}</span>
            {/^(true|false)$/.test(value) ? (
              <input
                type="checkbox"
                aria-label={name}
                checked={value === "true"}
                onChange={(event) => perform("set", `${name} = ${String(event.target.checked)}`)}
              />
            ) : (
              <Input label={name} value={value} commit={(typed) => perform("set", `${name} = ${typed}`)} />
            )}
          </div>
        ))}
        {board.plugins.map(([key, value]) => (
          <p key={key}>
            {key} = {value}
          </p>
        ))}
      </section>
      <section>
        <h2>Items</h2>
        {board.items.map(([name, isHeld]) => (
          <label key={name} className="pair">
            <span>{name}</span>
            <input
              type="checkbox"
              checked={isHeld}
              onChange={() => perform(isHeld ? "take" : "give", name)}
            />
          </label>
        ))}
      </section>
      <section className="grow">
        <h2>Timers, in seconds</h2>
        {board.timers.map(([label, name, milliseconds, isPaused]) => (
          <div key={name} className="pair">
            <span title={label}>
              {label}
              {isPaused && " (paused)"}
            </span>
            <Input
              label={`Seconds until ${label}`}
              value={(milliseconds / 1000).toFixed(1)}
              commit={(typed) =>
                void (
                  Number(typed) >= 0 &&
                  act("set_timer", { name, milliseconds: Math.round(Number(typed) * 1000) })
                )
              }
            />
            <IconButton
              icon={X}
              label="Cancel this timer"
              onClick={() => void act("set_timer", { name, milliseconds: null })}
            />
          </div>
        ))}
      </section>
    </div>
  );
}

function Events({ sent, wanted }: { sent: Board["sent"]; wanted: string }) {
  const events = useAnswer<GameEvent[]>("events")?.filter((it) => it.name.includes(wanted)) ?? [];
  return (
    <table>
      <thead>
        <tr>
          <th>Event</th>
          <th>Its data, when last sent</th>
          <th>Sent by</th>
          <th>Heard by</th>
          <th>Send, or break</th>
        </tr>
      </thead>
      <tbody>
        {events.slice(0, MOST_EVENTS).map((event) => (
          <EventRow key={event.name} event={event} last={sent[event.name]} />
        ))}
        {events.length > MOST_EVENTS && (
          <tr>
            <td className="faint">Filter to see the others.</td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

function EventRow({
  event: { name, fields, canBeSent, senders, listeners },
  last,
}: {
  event: GameEvent;
  last?: string;
}) {
  const [[data, setData], isBreakpoint] = [
    useState<Record<string, string>>({}),
    useStore((it) => it.live?.breakpoints.includes(name)),
  ];
  const given = Object.keys(fields).map((field) => `${field}=${data[field] ?? ""}`);
  const types = Object.entries(fields).map(([field, type]) => `${field}: ${type}`);
  return (
    <tr>
      <th>{name}</th>
      <td className={last ? "" : "faint"}>
        {last
          ? last.slice(last.indexOf("(") + 1, -1).repeat(+last.includes("(")) || "sent"
          : types.join(", ")}
      </td>
      <td>
        <Participants list={senders} />
      </td>
      <td>
        <Participants list={listeners} />
      </td>
      <td>
        <div className="buttons">
          {canBeSent &&
            Object.entries(fields).map(([field, type]) => (
              <input
                key={field}
                size={8}
                aria-label={field}
                title={type}
                placeholder={field}
                onChange={(event) =>
                  setData({
                    ...data,
                    [field]: type === "text" ? JSON.stringify(event.target.value) : event.target.value,
                  })
                }
              />
            ))}
          {canBeSent && (
            <IconButton
              icon={Send}
              label={`Send ${name}`}
              onClick={() => perform("send", given.length ? `${name}(${given.join(", ")})` : name)}
            />
          )}
          <IconButton
            icon={CircleDot}
            label={`Break on ${name}`}
            aria-pressed={isBreakpoint}
            onClick={() => void command(`break ${name}`)}
          />
        </div>
      </td>
    </tr>
  );
}

function Participants({ list }: { list: Participant[] }) {
  const distinct = [...new Map(list.map((it) => [it.who, it])).values()];
  return distinct.slice(0, 8).map(({ who, place }) => (
    <div key={who}>
      <PlaceLink place={place}>{who.replace("/", " ")}</PlaceLink>
    </div>
  ));
}

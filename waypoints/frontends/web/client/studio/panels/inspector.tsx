// Shows the form of what is selected, with where it comes from, how it is doing in play, and what is wrong with it.
import { CircleDot, FileCode, Pencil, Play, Trash2, Zap } from "lucide-react";
import { useState } from "react";

import { ask } from "../api";
import { IconButton, NameDialog, PlaceLink, ProblemList } from "../controls";
import { useDraft } from "../forms/draft";
import { Form } from "../forms/form";
import { Unsaved } from "../forms/unsaved";
import { act, catchUp, command, complain, get, select, showLine, tell, useStore } from "../store";
import { addressOf, keyOf, parentOf, titleOf } from "../things";
import type { Address, Schema, Thing } from "../types";
import { AddButtons } from "./adding";

const SCRIPTS = ["script", "timeline"];

export function Inspector() {
  const [selected, index] = [useStore((it) => it.selected), useStore((it) => it.index)];
  const [thing, isUnwritten] = [index.at(selected), useStore((it) => it.unwritten !== undefined)];
  return (
    <section className="pane inspector" aria-label="Inspector">
      {selected && (thing ?? isUnwritten) ? (
        <>
          {thing ? <Heading thing={thing} /> : <h2 className="bar">New: {selected.path.at(-1)}</h2>}
          <div className="scroll">
            {thing && <Standing thing={thing} />}
            <ThingForm
              key={keyOf(selected)}
              thing={selected}
              shows={(key) => !thing || !SCRIPTS.includes(key)}
            />
          </div>
        </>
      ) : (
        <p className="empty">Select something in the outline, the scene or a diagram.</p>
      )}
    </section>
  );
}

/** A conversation's script, or a cutscene's timeline, which need more room than the inspector has. */
export function ScriptView() {
  const thing = useStore((it) => it.index.named(`machine/${it.machine}`));
  return (
    <div className="scroll script">
      {thing && (
        <ThingForm key={keyOf(thing)} thing={addressOf(thing)} shows={(key) => SCRIPTS.includes(key)} />
      )}
    </div>
  );
}

function ThingForm({ thing, shows }: { thing: Address; shows: (key: string) => boolean }) {
  const draft = useDraft(thing, get().index.at(thing) ? undefined : get().unwritten);
  if (!draft.form) return draft.refusal && <p className="empty">{draft.refusal.message}</p>;
  const { schema, origins } = draft.form;
  const properties =
    schema.properties && Object.fromEntries(Object.entries(schema.properties).filter(([key]) => shows(key)));
  const shown: Schema = properties ? { ...schema, properties } : schema;
  return (
    <>
      {origins.map(({ text, place }) => (
        <p key={text} className="note">
          {text} {place && <PlaceLink place={place} />}
        </p>
      ))}
      <Form thing={thing} schema={shown} data={draft.data} change={draft.change} />
      <Unsaved draft={draft} />
    </>
  );
}

export async function remove(thing: Thing): Promise<void> {
  if (await act("remove", { thing: addressOf(thing) }))
    select(thing.kind === "state" ? parentOf(thing) : undefined);
}

function Heading({ thing }: { thing: Thing }) {
  const [isRenaming, setIsRenaming] = useState(false);
  const rename = async (name: string) => {
    const renamed = await ask<Address>("rename", { thing: addressOf(thing), name });
    await catchUp();
    select(renamed);
  };
  return (
    <div className="bar">
      <h2>
        <span className="faint">{thing.kind === "game" ? "" : thing.kind}</span> {titleOf(thing)}
      </h2>
      <IconButton
        icon={FileCode}
        label="Show its text"
        onClick={() => showLine({ file: thing.file, line: thing.lines?.[0] ?? 1, column: 1 })}
      />
      {thing.name && (
        <IconButton icon={Pencil} label="Rename it everywhere" onClick={() => setIsRenaming(true)}>
          Rename
        </IconButton>
      )}
      {thing.name && <IconButton icon={Trash2} label="Delete" onClick={() => void remove(thing)} />}
      {isRenaming && (
        <NameDialog
          title={`Rename the ${thing.kind}`}
          verb="Rename"
          first={titleOf(thing)}
          submit={rename}
          close={() => setIsRenaming(false)}
        />
      )}
    </div>
  );
}

function Standing({ thing }: { thing: Thing }) {
  const [index, problems, status] = [
    useStore((it) => it.index),
    useStore((it) => it.problems),
    useStore((it) => it.live?.status),
  ];
  const machine = index.lineage(thing).find((it) => it.kind === "machine");
  const breakpoint =
    thing.kind === "state" && machine
      ? `${machine.name}.${thing.name}`
      : thing.kind === "event"
        ? thing.name
        : "";
  const isSet = useStore((it) => it.live?.breakpoints.includes(breakpoint));
  const playFromHere = () => {
    tell("Finding a way there…");
    ask<string>("play_from", { waypoint: thing.name }).then(tell, complain);
  };
  return (
    <>
      <div className="buttons">
        {thing.kind === "waypoint" && (
          <>
            <IconButton icon={Play} label="Start here, as real play would leave you" onClick={playFromHere}>
              Play from here
            </IconButton>
            <IconButton
              icon={Zap}
              label="Go here now, with the game as it is"
              onClick={() => void command(`warp ${thing.name}`)}
            >
              Jump here
            </IconButton>
          </>
        )}
        {breakpoint && (
          <IconButton
            icon={CircleDot}
            label="Pause the game when this happens"
            aria-pressed={isSet}
            onClick={() => void command(`break ${breakpoint}`)}
          >
            Breakpoint
          </IconButton>
        )}
        <AddButtons parent={thing} />
      </div>
      {status?.map((line) => (
        <p key={line} className="note">
          {line}
        </p>
      ))}
      <ProblemList problems={problems.filter(({ place }) => place && index.around(place) === thing)} />
    </>
  );
}

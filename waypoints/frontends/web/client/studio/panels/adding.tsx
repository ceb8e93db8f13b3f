// The buttons and dialogs that add things.
import { Plus } from "lucide-react";
import { useState } from "react";

import type { Point } from "../../src/messages";
import { ask, Refusal } from "../api";
import { Dialog, IconButton, NameInput } from "../controls";
import { catchUp, get, select, set, useStore } from "../store";
import { addressOf, bareName, childOf } from "../things";
import type { Address, Thing } from "../types";

const SCRIPTED = ["machine", "conversation", "cutscene"];
const HELD_BY: Record<string, string[]> = {
  game: ["item", "variable", "event", "ending", "clue", "objective", "chapter", "trigger", ...SCRIPTED],
  scene: ["trigger", ...SCRIPTED],
  waypoint: SCRIPTED,
  state: ["state", "region"],
};
const PLACED = ["object", "waypoint", "hotspot"];
const SIDES = ["north", "east", "south", "west"];

/** If the new thing needs more than its name, it opens in the inspector, and is written once it has that. */
export async function add(thing: Address, what = "", at?: Point): Promise<void> {
  try {
    await ask("add", { thing, what, at });
    await catchUp();
    select(thing);
  } catch (error) {
    if (!(error instanceof Refusal && error.form)) throw error;
    select(thing, error.form);
  }
}

export function AddButtons({ parent }: { parent: Thing }) {
  return HELD_BY[parent.kind]?.map((kind) => <AddButton key={kind} {...{ parent, kind }} />);
}

export function AddButton({ parent, kind }: { parent: Thing; kind: string }) {
  const [isOpen, setIsOpen] = useState(false);
  const Shown = kind === "scene" ? SceneDialog : ThingDialog;
  const noun =
    kind === "state" && parent.kind === "state" ? "state inside" : kind === "scene" ? "room" : kind;
  return (
    <>
      <IconButton
        icon={Plus}
        label={`Add ${noun}`}
        aria-label={`Add ${noun}`}
        onClick={() => setIsOpen(true)}
      >
        {noun.charAt(0).toUpperCase() + noun.slice(1)}
      </IconButton>
      {isOpen && <Shown {...{ parent, kind }} close={() => setIsOpen(false)} />}
    </>
  );
}

interface Props {
  parent: Thing;
  kind: string;
  close: () => void;
}

function ThingDialog({ parent, kind, close }: Props) {
  const [{ index, scene, selected }, palette] = [get(), useStore((it) => it.project?.palette)];
  const waypoints = index.all.filter((it) => it.kind === "waypoint" && it.file === parent.file);
  const linked = waypoints.find((it) => it === index.at(selected)) ?? waypoints.at(-1);
  const [what, setWhat] = useState(
    kind === "object" ? "shape box" : kind === "waypoint" ? (linked?.name ?? "") : "",
  );
  const [typed, setName] = useState<string>();
  const [state, setState] = useState("start");
  const stem = /([^ /]+?)(\.\w+)?$/.exec(what)?.[1]?.replace(/\W/g, "_") ?? kind;
  const name = typed ?? (kind === "object" ? index.unusedName(kind, scene, stem) : "");
  const submit = async () => {
    const thing = childOf(addressOf(parent), `${kind}s`, name);
    if (!PLACED.includes(kind)) return add(thing, what || (kind === "machine" ? state : ""));
    await ask("require_unused", { thing });
    set({ placing: { thing, what }, view: "Scene" });
  };
  const options = (sort: keyof NonNullable<typeof palette>, label: string) => (
    <optgroup label={label}>
      {palette?.[sort].map((it) => (
        <option key={it} value={`${sort} ${it}`}>
          {it}
        </option>
      ))}
    </optgroup>
  );
  return (
    <Dialog
      title={`Add ${/^[aeiou]/.test(kind) ? "an" : "a"} ${kind}`}
      verb={PLACED.includes(kind) ? "Place it" : "Add"}
      {...{ submit, close }}
    >
      {kind === "object" && (
        <label>
          What
          <select value={what} onChange={(event) => setWhat(event.target.value)}>
            {options("shape", "Shapes")}
            {options("prefab", "Prefabs")}
            {options("model", "Models")}
            {options("kind", "Devices, with no looks of their own")}
          </select>
        </label>
      )}
      <NameInput {...{ name, setName }} />
      {kind === "waypoint" && (
        <label>
          Linked to
          <select value={what} onChange={(event) => setWhat(event.target.value)}>
            <option value="">nothing yet</option>
            {waypoints.map((it) => (
              <option key={it.name} value={it.name}>
                {bareName(it.name)}
              </option>
            ))}
          </select>
        </label>
      )}
      {kind === "machine" && (
        <label>
          Made of
          <select value={what} onChange={(event) => setWhat(event.target.value)}>
            <option value="">states of my own</option>
            {options("template", "A template")}
          </select>
        </label>
      )}
      {kind === "machine" && !what && (
        <label>
          First state
          <input
            required
            value={state}
            onChange={(event) => setState(event.target.value.replaceAll(" ", "_"))}
          />
        </label>
      )}
    </Dialog>
  );
}

function SceneDialog({ close }: Props) {
  const { index, scene } = get();
  const [[name, setName], [beside, setBeside], [side, setSide]] = [
    useState(""),
    useState(scene),
    useState("east"),
  ];
  const submit = async () => {
    await ask("add_room", { name, beside, side });
    await catchUp();
    select(get().index.named(`scene/${name.toLowerCase()}`));
  };
  return (
    <Dialog title="Add a room" verb="Add" {...{ submit, close }}>
      <NameInput {...{ name, setName }} />
      <label>
        Next to
        <select value={beside} onChange={(event) => setBeside(event.target.value)}>
          {index.all
            .filter((it) => it.kind === "scene")
            .map((it) => (
              <option key={it.name}>{it.name}</option>
            ))}
        </select>
      </label>
      <label>
        On its side
        <select value={side} onChange={(event) => setSide(event.target.value)}>
          {SIDES.map((it) => (
            <option key={it}>{it}</option>
          ))}
        </select>
      </label>
      <p className="note">
        It is a new scene, with walls, a lamp and a waypoint. The two rooms share a doorway, which the player
        can walk through.
      </p>
    </Dialog>
  );
}

// Shows the selected object's connections as a table, and all that targets it.
import { Plus, X } from "lucide-react";

import { IconButton, PlaceLink } from "../controls";
import { useDraft } from "../forms/draft";
import { Input, Surroundings } from "../forms/input";
import { Unsaved } from "../forms/unsaved";
import { useAnswer, useStore } from "../store";
import { addressOf, keyOf, titleOf } from "../things";
import type { Fields, Participant, Thing } from "../types";

const COLUMNS = {
  on: "When",
  target: "Target",
  input: "Input",
  value: "Value",
  after: "After",
  if: "If",
  times: "Times",
};

export function Wiring() {
  const thing = useStore((it) => it.index.at(it.selected));
  if (thing?.kind !== "object")
    return <p className="empty">Select an object, to connect what happens to it with what others do.</p>;
  return <Connections key={keyOf(thing)} thing={thing} />;
}

function Connections({ thing }: { thing: Thing }) {
  const [draft, users] = [
    useDraft(addressOf(thing)),
    useAnswer<(Participant & { does: string })[]>("users", { name: thing.name }),
  ];
  const [written, schemas] = [
    draft.data.outputs ?? [],
    draft.form?.schema.properties?.outputs?.items?.properties,
  ];
  const rows = Array.isArray(written) ? (written as Fields[]) : [];
  const change = (outputs: Fields[]) => draft.change({ ...draft.data, outputs });
  const cell = (row: Fields, at: number, key: string, label: string) => (
    <Input
      label={label}
      value={[(row[key] ?? []) as string | string[]].flat().join(", ")}
      names={schemas?.[key]?.names ?? schemas?.[key]?.items?.names}
      commit={(text) =>
        change(rows.with(at, { ...row, [key]: key === "target" ? text.split(/\s*,\s*/) : text }))
      }
    />
  );
  return (
    <div className="scroll">
      <table className="wiring">
        <thead>
          <tr>
            {Object.entries(COLUMNS).map(([key, label]) => (
              <th key={key} className={key} title={schemas?.[key]?.description}>
                {label}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {rows.map((row, at) => (
            <Surroundings key={at} value={{ thing: addressOf(thing), siblings: row }}>
              <tr>
                {Object.entries(COLUMNS).map(([key, label]) => (
                  <td key={key}>{cell(row, at, key, label)}</td>
                ))}
                <td>
                  <IconButton
                    icon={X}
                    label="Remove this connection"
                    onClick={() => change(rows.toSpliced(at, 1))}
                  />
                </td>
              </tr>
            </Surroundings>
          ))}
        </tbody>
      </table>
      <div className="buttons">
        <IconButton
          icon={Plus}
          label="Add connection"

          disabled={!draft.form || rows !== written}
          onClick={() => change([...rows, {}])}
        >
          Add connection
        </IconButton>
      </div>
      <Unsaved draft={draft} />
      <h2>What uses {titleOf(thing)}</h2>
      <ul className="users">
        {users?.map(({ who, does, place }, at) => (
          <li key={at}>
            {who.replace("/", " ")} {does} <PlaceLink place={place} />
          </li>
        ))}
        {users?.length === 0 && <li className="faint">Nothing does.</li>}
      </ul>
    </div>
  );
}

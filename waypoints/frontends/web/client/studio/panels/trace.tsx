// Lists what has happened in play. A click on a line leads to the rule that it comes from.
import { useLayoutEffect, useRef, useState } from "react";

import { PlaceLink } from "../controls";
import { useStore } from "../store";

const MOST_SHOWN = 300;

export function Trace() {
  const [trace, [wanted, setWanted], [since, setSince]] = [
    useStore((it) => it.trace),
    useState(""),
    useState(0),
  ];
  const [list, isAtTheEnd] = [useRef<HTMLOListElement>(null), useRef(true)];
  const lines = trace.filter(
    (it) => it.number > since && it.text.toLowerCase().includes(wanted.toLowerCase()),
  );
  useLayoutEffect(() => {
    if (isAtTheEnd.current) list.current?.scrollTo({ top: list.current.scrollHeight });
  });
  return (
    <>
      <div className="bar">
        <input
          type="search"
          placeholder="Filter"
          aria-label="Filter the trace"
          value={wanted}
          onChange={(event) => setWanted(event.target.value)}
        />
        <button type="button" onClick={() => setSince(trace.at(-1)?.number ?? 0)}>
          Clear
        </button>
      </div>
      <ol
        ref={list}
        className="scroll trace"
        tabIndex={0}
        onScroll={({ currentTarget: it }) =>
          (isAtTheEnd.current = it.scrollTop + it.clientHeight > it.scrollHeight - 20)
        }
      >
        {lines.slice(-MOST_SHOWN).map(({ number, text, depth, place }) => (
          <li key={number} className={`depth-${depth}`}>
            <PlaceLink place={place}>{text}</PlaceLink>
          </li>
        ))}
      </ol>
    </>
  );
}

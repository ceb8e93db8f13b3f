// Lists all that the game has, as a tree that can be searched.
import {
  Box,
  Braces,
  ChevronDown,
  ChevronRight,
  Circle,
  Clapperboard,
  Flag,
  Gamepad2,
  House,
  KeyRound,
  type LucideIcon,
  MapPin,
  MessagesSquare,
  Radio,
  Tag,
  Workflow,
  Zap,
} from "lucide-react";
import { memo, useEffect, useRef, useState } from "react";

import { select, useStore } from "../store";
import { keyOf, titleOf } from "../things";
import type { Thing } from "../types";
import { AddButton } from "./adding";

const ICONS: Record<string, LucideIcon> = {
  game: Gamepad2,
  scene: House,
  waypoint: MapPin,
  object: Box,
  machine: Workflow,
  state: Circle,
  conversation: MessagesSquare,
  cutscene: Clapperboard,
  trigger: Zap,
  rule: Zap,
  item: KeyRound,
  variable: Braces,
  event: Radio,
  ending: Flag,
};
/** A longer list is cut short, so that a huge game stays quick. */
const MOST_LISTED = 150;

export function Outline() {
  const [index, selected] = [useStore((it) => it.index), useStore((it) => it.selected)];
  const [scene, problems] = [useStore((it) => it.scene), useStore((it) => it.problems)];
  const [[wanted, setWanted], [toggled, setToggled]] = [useState(""), useState(new Map<string, boolean>())];
  const lineage = new Set(index.lineage(selected).map(keyOf));
  const faulty = new Set(
    problems.slice(0, 50).flatMap(({ place }) => index.lineage(place ? index.around(place) : undefined)),
  );
  useEffect(
    () => setToggled((old) => new Map([...old].filter(([key, isOpen]) => isOpen || !lineage.has(key)))),
    [selected],
  );

  const rows = (things: Thing[], depth: number): React.ReactNode[] => {
    const shown = things.filter((it, at) => at < MOST_LISTED || lineage.has(keyOf(it)));
    const listed = shown.flatMap((thing) => {
      const [key, children] = [keyOf(thing), wanted ? [] : index.childrenOf(thing)];
      const isOpen =
        toggled.get(key) ?? (lineage.has(key) || (thing.kind === "scene" && thing.name === scene));
      const row = (
        <Row
          key={key}
          {...{ thing, depth, setToggled }}
          label={wanted && thing.kind !== "state" ? thing.name : titleOf(thing)}
          isOpen={children.length ? isOpen : undefined}
          isSelected={selected !== undefined && keyOf(selected) === key}
          isFaulty={faulty.has(thing)}
        />
      );
      return [row, ...(isOpen ? rows(children, depth + 1) : [])];
    });
    const left = things.length - shown.length;
    return left
      ? [
          ...listed,
          <li key={`more ${depth}`} className="note">
            {left} more: search for them.
          </li>,
        ]
      : listed;
  };
  const game = index.named("game/");
  return (
    <nav className="pane outline" aria-label="Outline">
      <div className="bar">
        <input
          type="search"
          placeholder="Find"
          aria-label="Find"
          value={wanted}
          onChange={(event) => setWanted(event.target.value)}
        />
        {game && <AddButton parent={game} kind="scene" />}
      </div>
      <ul className="scroll">
        {rows(
          wanted
            ? index.all.filter((it) => it.name.includes(wanted.toLowerCase()))
            : index.childrenOf(undefined),
          0,
        )}
      </ul>
    </nav>
  );
}

interface RowProps {
  thing: Thing;
  label: string;
  depth: number;
  /** It is missing if there is nothing inside. */
  isOpen?: boolean;
  isSelected: boolean;
  isFaulty: boolean;
  setToggled: (change: (old: Map<string, boolean>) => Map<string, boolean>) => void;
}

const Row = memo(function Row({ thing, label, depth, isOpen, isSelected, isFaulty, setToggled }: RowProps) {
  const [Icon, Chevron, row] = [
    ICONS[thing.kind] ?? Tag,
    isOpen ? ChevronDown : ChevronRight,
    useRef<HTMLLIElement>(null),
  ];
  const isHere = useStore((it) => thing.kind === "waypoint" && it.live?.here === thing.name);
  useEffect(() => {
    if (isSelected) row.current?.scrollIntoView({ block: "nearest" });
  }, [isSelected]);
  return (
    <li
      ref={row}
      className={isSelected ? "selected" : ""}
      style={{ paddingLeft: 12 * depth + (isOpen === undefined ? 24 : 0) }}
    >
      {isOpen !== undefined && (
        <button
          type="button"
          className="icon"
          aria-label={`What is in ${label}`}
          aria-expanded={isOpen}
          onClick={() => setToggled((old) => new Map(old).set(keyOf(thing), !isOpen))}
        >
          <Chevron size={14} aria-hidden />
        </button>
      )}
      <button
        type="button"
        className={`name ${thing.kind} ${isFaulty ? "faulty" : ""}`}
        aria-label={`${thing.kind} ${label}`}
        aria-current={isSelected}
        onClick={() => select(thing)}
      >
        <Icon size={14} aria-hidden />
        <span>{label}</span>
      </button>
      {isHere && <span className="count">here</span>}
    </li>
  );
});

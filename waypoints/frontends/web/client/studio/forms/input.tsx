// A field that offers names as it is typed in. What is typed counts once the author presses Enter, or leaves it.
import { useCombobox } from "downshift";
import { createContext, useContext, useEffect, useRef, useState } from "react";

import { ask } from "../api";
import { act, get } from "../store";
import { childOf } from "../things";
import type { Address } from "../types";

const MOST_OFFERED = 60;
/** A name of these kinds can be declared from the list. */
const DECLARED: Record<string, string> = {
  item: "items",
  ending: "endings",
  clue: "clues",
  objective: "objectives",
  variable: "variables",
  "event to send": "events",
};

/** The thing that a field belongs to, and the other fields beside it. */
export const Surroundings = createContext<{ thing: Address; siblings?: unknown } | undefined>(undefined);

interface Offer {
  text: string;
  about?: string;
  isNew?: boolean;
}

export interface InputProps {
  label: string;
  value: string;
  commit: (value: string) => void;
  /** The kind of name that the server offers for it. */
  names?: string;
  /** Or else all that it can be, each with what it means. */
  choices?: Record<string, string>;
  placeholder?: string;
  className?: string;
  autoFocus?: boolean;
}

export function Input(props: InputProps) {
  return props.names || props.choices ? <Completing {...props} /> : <Plain {...props} />;
}

/** It follows the value, except while it has been typed in. */
function useTyped({ value, commit }: InputProps) {
  const [typed, setTyped] = useState<string>();
  const finish = (text = typed) => {
    if (text !== undefined && text !== value) commit(text);
    setTyped(undefined);
  };
  return { text: typed ?? value, isTyped: typed !== undefined, setTyped, finish };
}

function Plain(props: InputProps) {
  const { text, isTyped, setTyped, finish } = useTyped(props);
  return (
    <textarea
      aria-label={props.label}
      className={props.className}
      placeholder={props.placeholder}
      autoFocus={props.autoFocus}
      data-is-saved={!isTyped}
      rows={1}
      value={text}
      onChange={(event) => setTyped(event.target.value)}
      onBlur={() => finish()}
      onKeyDown={(event) => {
        if (event.key === "Escape") setTyped(undefined);
        if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
        event.preventDefault();
        finish();
      }}
    />
  );
}

function Completing(props: InputProps) {
  const { label, names = "", choices } = props;
  const [{ text, isTyped, setTyped, finish }, around] = [useTyped(props), useContext(Surroundings)];
  const [known, setKnown] = useState<string[]>([]);
  const box = useRef<HTMLDivElement>(null);
  // In an expression, only its last word is completed.
  const stem = names === "expression" ? text.replace(/[\w.'(/]*$/u, "") : "";
  const wanted = isTyped || stem ? text.slice(stem.length).toLowerCase() : "";
  const offers: Offer[] = (choices ? Object.keys(choices) : known)
    .filter((name) => name.toLowerCase().includes(wanted))
    .sort((one, other) => +other.startsWith(wanted) - +one.startsWith(wanted))
    .slice(0, MOST_OFFERED)
    .map((name) => ({ text: name, about: choices?.[name] }));
  if (DECLARED[names] && /^[\p{L}_][\p{L}\d_]*$/u.test(wanted) && !known.includes(wanted))
    offers.push({ text: wanted, about: `Add this new ${names.split(" ")[0] ?? ""}`, isNew: true });

  const take = async (offer: Offer) => {
    const game = get().index.named("game/");
    setTyped(stem + offer.text);
    if (offer.isNew && game) await act("add", { thing: childOf(game, DECLARED[names] ?? "", offer.text) });
    finish(stem + offer.text);
  };
  const { isOpen, openMenu, highlightedIndex, getInputProps, getMenuProps, getItemProps } = useCombobox({
    items: offers,
    inputValue: text,
    selectedItem: null,
    itemToString: (offer) => offer?.text ?? "",
    onSelectedItemChange: ({ selectedItem, type }) => {
      if (selectedItem && type !== useCombobox.stateChangeTypes.InputBlur) void take(selectedItem);
    },
  });
  useEffect(() => {
    if (props.autoFocus) openMenu();
  }, []);
  useEffect(() => {
    if (isOpen && names && around)
      ask<string[]>("complete", { thing: around.thing, names, siblings: around.siblings ?? {} }).then(
        setKnown,
        console.warn,
      );
  }, [isOpen]);
  return (
    <div ref={box} className={`combobox ${props.className ?? ""}`}>
      <input
        data-is-saved={!isTyped}
        {...getInputProps({
          "aria-label": label,
          "aria-labelledby": undefined,
          placeholder: props.placeholder,
          autoFocus: props.autoFocus,
          spellCheck: false,
          onChange: (event) => setTyped(event.currentTarget.value),
          onBlur: () => finish(),
          onKeyDown: (event) => {
            if (event.key === "Escape") setTyped(undefined);
            if (event.key === "Enter" && (!isOpen || highlightedIndex < 0)) finish();
          },
        })}
      />
      <ul
        {...getMenuProps({ "aria-label": label, "aria-labelledby": undefined })}
        hidden={!isOpen || !offers.length}
        style={isOpen ? beside(box.current) : undefined}
      >
        {isOpen &&
          offers.map((offer, index) => (
            <li
              key={offer.text}
              className={index === highlightedIndex ? "pointed" : ""}
              {...getItemProps({ item: offer, index })}
            >
              <b>{offer.text}</b> {offer.about?.replaceAll("`", "")}
            </li>
          ))}
      </ul>
    </div>
  );
}

/** The list floats over the page, so that no scrolling panel cuts it off. */
function beside(field: HTMLElement | null) {
  const { left = 0, top = 0, bottom = 0, width = 0 } = field?.getBoundingClientRect() ?? {};
  const side = bottom < innerHeight - 330 ? { top: bottom } : { bottom: innerHeight - top };
  return { ...side, left: Math.min(left, innerWidth - 330), minWidth: Math.min(width, 320) };
}

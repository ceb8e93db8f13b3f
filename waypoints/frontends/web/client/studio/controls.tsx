// The buttons, tabs, links and dialogs that the rest of the studio is made of.
import type { LucideIcon } from "lucide-react";
import { type ButtonHTMLAttributes, type ReactNode, useEffect, useRef, useState } from "react";

import { showLine } from "./store";
import type { Place, Problem } from "./types";

type ButtonProps = ButtonHTMLAttributes<HTMLButtonElement> & { icon: LucideIcon; label: string };

/** With no `children`, its label is seen only as a tip. */
export function IconButton({ icon: Icon, label, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={children ? "" : "icon"}
      title={label}
      aria-label={children ? undefined : label}
      {...rest}
    >
      <Icon size={15} aria-hidden />
      {children}
    </button>
  );
}

interface TabsProps<T> {
  label: string;
  tabs: readonly T[];
  chosen: T;
  choose: (tab: T) => void;
  counts?: Record<string, number>;
}

export function Tabs<T extends string>({ label, tabs, chosen, choose, counts }: TabsProps<T>) {
  return (
    <div className="tabs" role="tablist" aria-label={label}>
      {tabs.map((tab) => (
        <button key={tab} type="button" role="tab" aria-selected={tab === chosen} onClick={() => choose(tab)}>
          {tab}
          {Boolean(counts?.[tab]) && <span className="count">{counts?.[tab]}</span>}
        </button>
      ))}
    </div>
  );
}

export function PlaceLink({ place, children }: { place: Place | null; children?: ReactNode }) {
  if (!place) return children;
  return (
    <button
      type="button"
      className="link"
      title={`${place.file}, line ${place.line}`}
      onClick={() => showLine(place)}
    >
      {children ?? `${place.file.split("/").at(-1) ?? ""}:${place.line}`}
    </button>
  );
}

export function ProblemList({ problems }: { problems: Problem[] }) {
  return (
    <ul className="problems">
      {problems.slice(0, 200).map(({ message, isWarning, place }, at) => (
        <li key={at} className={isWarning ? "warning" : "error"}>
          <span>{message}</span> <PlaceLink place={place} />
        </li>
      ))}
    </ul>
  );
}

interface DialogProps {
  title: string;
  verb: string;
  /** The dialog stays open, and says why, if this fails. */
  submit: () => Promise<unknown>;
  close: () => void;
  children: ReactNode;
}

export function Dialog({ title, verb, submit, close, children }: DialogProps) {
  const [dialog, [refusal, setRefusal]] = [useRef<HTMLDialogElement>(null), useState("")];
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={close}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit().then(close, (error: unknown) => setRefusal(error instanceof Error ? error.message : ""));
        }}
      >
        <h2>{title}</h2>
        {children}
        {refusal && (
          <p className="refusal" role="alert">
            {refusal}
          </p>
        )}
        <div className="buttons">
          <button type="button" onClick={close}>
            Cancel
          </button>
          <button className="primary">{verb}</button>
        </div>
      </form>
    </dialog>
  );
}

export function NameInput({ name, setName }: { name: string; setName: (name: string) => void }) {
  return (
    <label>
      Name
      <input
        required
        value={name}
        spellCheck={false}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setName(event.target.value.replaceAll(" ", "_"))}
      />
    </label>
  );
}

/** Asks for a name. */
export function NameDialog({
  first = "",
  submit,
  ...rest
}: Omit<DialogProps, "submit" | "children"> & {
  first?: string;
  submit: (name: string) => Promise<unknown>;
}) {
  const [name, setName] = useState(first);
  return (
    <Dialog {...rest} submit={() => submit(name)}>
      <NameInput {...{ name, setName }} />
    </Dialog>
  );
}

/** A field that holds what the file does has nothing of its own to undo. */
export function isSavedField(target: EventTarget | null): boolean {
  return target instanceof HTMLElement && target.matches("select, [data-is-saved=true]");
}

export function isTyping(target: EventTarget | null): boolean {
  return (
    target instanceof HTMLElement && Boolean(target.closest("input, textarea, select, dialog, .cm-editor"))
  );
}

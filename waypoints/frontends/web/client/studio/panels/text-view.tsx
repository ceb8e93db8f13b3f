// Edits a file as text, with the problems in it underlined. It is saved when the author pauses, or leaves it.
import { yaml } from "@codemirror/lang-yaml";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { basicSetup, EditorView } from "codemirror";
import { useEffect, useRef, useState } from "react";

import { ask } from "../api";
import { catchUp, set, useStore } from "../store";
import type { Place } from "../types";

const MILLISECONDS_BEFORE_SAVING = 1200;

export function TextView() {
  const [files, wanted] = [useStore((it) => it.project?.files) ?? [], useStore((it) => it.place)];
  const place = wanted && files.includes(wanted.file) ? wanted : undefined;
  const file = place?.file ?? files[0];
  const [hasBeenShown, setHasBeenShown] = useState(false);
  if (useStore((it) => it.view === "Text") && !hasBeenShown) setHasBeenShown(true);
  return (
    <>
      <div className="bar">
        <select
          aria-label="File"
          value={file}
          onChange={(event) => set({ place: { file: event.target.value, line: 1, column: 1 } })}
        >
          {files.map((it) => (
            <option key={it}>{it}</option>
          ))}
        </select>
      </div>
      {hasBeenShown && file && <FileEditor key={file} {...{ file, place }} />}
    </>
  );
}

/** Keeps one file and its editor in step. */
class OpenFile {
  readonly view: EditorView;
  /** What the file was last seen to hold. */
  private saved?: string;
  private timer?: ReturnType<typeof setTimeout>;
  private queue = Promise.resolve();

  constructor(
    private file: string,
    parent: Element,
    private onRefusal: (cause: string) => void,
  ) {
    this.view = new EditorView({ parent });
  }

  get isDirty(): boolean {
    return this.saved !== undefined && this.view.state.sliceDoc() !== this.saved;
  }

  /** What has been typed and not saved is kept, unless it is to be given up. */
  read(givesUp = false): Promise<void> {
    return this.enqueue(async () => {
      const text = await ask<string | null>("text", { file: this.file });
      if (text === null || (this.isDirty && !givesUp)) return;
      if (this.saved === undefined || text.includes("\r\n") !== this.saved.includes("\r\n"))
        this.view.setState(this.stateOf(text));
      else
        this.view.dispatch({
          changes: difference(
            this.view.state.doc.toString(),
            this.view.state.toText(text).toString(),
            this.view.state.lineBreak,
          ),
        });
      this.saved = text;
      this.onRefusal("");
    });
  }

  save(overwrites = false): Promise<void> {
    return this.enqueue(async () => {
      if (!this.isDirty) return;
      const after = this.view.state.sliceDoc();
      const before = overwrites ? await ask<string>("text", { file: this.file }) : this.saved;
      await ask("save_text", { file: this.file, before, after });
      this.saved = after;
      this.onRefusal("");
      await catchUp();
    });
  }

  /** Lines and columns count from 1. */
  offsetOf({ line, column }: Place): number {
    const { from, to } = this.view.state.doc.line(Math.min(line, this.view.state.doc.lines));
    return Math.min(from + column - 1, to);
  }

  private enqueue(work: () => Promise<void>): Promise<void> {
    return (this.queue = this.queue
      .then(work)
      .catch((error: unknown) => this.onRefusal((error as Error).message)));
  }

  private stateOf(doc: string): EditorState {
    const saving = EditorView.updateListener.of(({ docChanged, focusChanged }) => {
      if (!docChanged && !focusChanged) return;
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.save(), docChanged ? MILLISECONDS_BEFORE_SAVING : 0);
    });
    const endings = EditorState.lineSeparator.of(doc.includes("\r\n") ? "\r\n" : "\n");
    const label = EditorView.contentAttributes.of({ "aria-label": this.file });
    return EditorState.create({
      doc,
      extensions: [basicSetup, yaml(), oneDark, lintGutter(), endings, label, saving],
    });
  }
}

/** The one change that turns a text into another, so that the cursor stays where it is. */
function difference(old: string, now: string, lineBreak: string) {
  let [from, fromTheEnd] = [0, 0];
  const shortest = Math.min(old.length, now.length);
  while (from < shortest && old[from] === now[from]) from++;
  while (from + fromTheEnd < shortest && old.at(-1 - fromTheEnd) === now.at(-1 - fromTheEnd)) fromTheEnd++;
  return {
    from,
    to: old.length - fromTheEnd,
    insert: now.slice(from, now.length - fromTheEnd).replaceAll("\n", lineBreak),
  };
}

function FileEditor({ file, place }: { file: string; place?: Place }) {
  const [holder, [opened, setOpened], [refusal, setRefusal]] = [
    useRef<HTMLDivElement>(null),
    useState<OpenFile>(),
    useState(""),
  ];
  const [revision, problems, isShown] = [
    useStore((it) => it.project?.revision),
    useStore((it) => it.problems),
    useStore((it) => it.view === "Text"),
  ];
  useEffect(() => {
    if (!holder.current) return undefined;
    const [it, closed] = [new OpenFile(file, holder.current, setRefusal), new AbortController()];
    setOpened(it);
    addEventListener("beforeunload", (event) => it.isDirty && event.preventDefault(), closed);
    return () => {
      closed.abort();
      void it.save().then(() => it.view.destroy());
    };
  }, []);
  useEffect(() => {
    if (!isShown) return;
    void opened?.read().then(() => {
      const { state } = opened.view;
      const marks = problems.flatMap(({ place, message, isWarning }) => {
        if (place?.file !== file) return [];
        const from = opened.offsetOf(place);
        return {
          from,
          to: state.wordAt(from)?.to ?? from,
          message,
          severity: isWarning ? ("warning" as const) : ("error" as const),
        };
      });
      opened.view.dispatch(setDiagnostics(state, marks));
    });
  }, [opened, revision, problems, isShown]);
  useEffect(() => {
    if (!isShown || !place) return;
    void opened?.read().then(() => {
      const anchor = opened.offsetOf(place);
      opened.view.dispatch({
        selection: { anchor },
        effects: EditorView.scrollIntoView(anchor, { y: "center" }),
      });
    });
  }, [opened, place, isShown]);
  return (
    <>
      <div ref={holder} className="text" />
      <div className="unsaved" role="status" hidden={!refusal}>
        <p>
          <b>Not saved.</b> {refusal}
        </p>
        <button type="button" onClick={() => void opened?.read(true)}>
          Show the file as it is
        </button>
        <button type="button" onClick={() => void opened?.save(true)}>
          Replace it with this
        </button>
      </div>
    </>
  );
}

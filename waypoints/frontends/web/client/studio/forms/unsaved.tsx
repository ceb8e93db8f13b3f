import { Refusal } from "../api";
import type { Draft } from "./draft";

/** Says why a form has not been saved. */
export function Unsaved({ draft: { refusal, discard } }: { draft: Draft }) {
  const messages = refusal instanceof Refusal ? refusal.problems.map((it) => it.message) : [];
  return (
    <div role="status" className="unsaved" hidden={!refusal}>
      <p>
        <b>Not saved yet.</b>{" "}
        {messages.length ? [...new Set(messages)].slice(0, 3).join(" ") : refusal?.message}
      </p>
      <button type="button" onClick={discard}>
        Discard
      </button>
    </div>
  );
}

// Keeps the form of one thing. Each change is saved at once. One that would break the game stays here, unsaved.
import { useEffect, useRef, useState } from "react";

import { ask, Refusal } from "../api";
import { catchUp, get, select, useStore } from "../store";
import { keyOf } from "../things";
import type { Address, Fields, Form } from "../types";

export interface Draft {
  form?: Form;
  data: Fields;
  change: (data: Fields) => void;
  /** Why it is not saved. */
  refusal?: Error;
  discard: () => void;
}

/** Use it in a component whose `key` is the thing's. `unwritten` is the form of one that is being added. */
export function useDraft(thing: Address, unwritten?: Fields): Draft {
  const revision = useStore((it) => it.project?.revision);
  const [[form, setForm], [refusal, setRefusal]] = [useState<Form>(), useState<Error>()];
  const [data, setData] = useState<Fields>(unwritten ?? {});
  // `saved` is what the file was last seen to hold, or null if the thing is not in it yet.
  const state = useRef({
    saved: unwritten ? null : (undefined as Fields | null | undefined),
    data,
    queue: Promise.resolve(),
  }).current;
  const show = (next: Fields) => setData((state.data = next));
  const enqueue = (work: () => Promise<void>) =>
    void (state.queue = state.queue.then(work).catch((error: unknown) => setRefusal(error as Error)));

  const read = async () => {
    const found = await ask<Form>("form", { thing, draft: state.saved === undefined ? null : state.data });
    const isNews = state.saved !== null && JSON.stringify(found.data) !== JSON.stringify(state.saved);
    if (isNews) {
      const hadADraft = state.saved !== undefined;
      show((state.saved = found.data));
      setRefusal(undefined);
      if (hadADraft) return read(); // Its schema was for the draft that has now been replaced.
    }
    setForm((old) => (JSON.stringify(old) === JSON.stringify(found) ? old : found));
  };
  const save = async () => {
    try {
      const wasUnwritten = state.saved === null;
      state.saved = await ask<Fields>("save", { thing, before: state.saved, after: state.data });
      setRefusal(undefined);
      await catchUp();
      if (wasUnwritten && keyOf(get().selected ?? thing) === keyOf(thing)) select(thing);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setRefusal(error);
      await read();
    }
  };
  // Another edit may have supplied what a draft was waiting for.
  useEffect(() => enqueue(refusal || state.saved === null ? save : read), [revision]);
  return {
    form,
    data,
    refusal,
    change: (next) => {
      if (JSON.stringify(next) === JSON.stringify(state.data)) return;
      show(next);
      enqueue(save);
    },
    discard: () => {
      if (state.saved === null) {
        select(undefined);
        return;
      }
      state.saved = undefined;
      enqueue(read);
    },
  };
}

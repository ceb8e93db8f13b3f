// Asks the server for something. Every address is relative, so each request has the page's secret token in it.
import type { Fields, Problem } from "./types";

/** The server would not make an edit, and no file has changed. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly problems: Problem[] = [],
    /** For a new thing: its form, to be filled in further. */
    readonly form: Fields | null = null,
  ) {
    super(message);
  }
}

interface Reply<T> {
  result: T;
  refusal?: string;
  problems?: Problem[];
  form?: Fields | null;
}

export async function post<T>(address: string, body: BodyInit): Promise<T> {
  const response = await fetch(address, { method: "POST", body });
  if (!response.ok) throw new Error(await response.text());
  const { result, refusal, problems, form } = (await response.json()) as Reply<T>;
  if (refusal !== undefined) throw new Refusal(refusal, problems, form);
  return result;
}

export function ask<T>(name: string, given: object = {}): Promise<T> {
  return post(`api/${name}`, JSON.stringify(given));
}

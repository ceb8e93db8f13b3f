// The page's script starts here. `docs/architecture.md` says how the rest fits together.
import "./interface/style.css";

import { Connection } from "./engine/connection";
import type { Manifest } from "./manifest";
import { Page } from "./page";

const query = new URLSearchParams(location.search);

function numberIn(name: string): number | null {
  const number = Number.parseFloat(query.get(name) ?? "");
  return Number.isFinite(number) && number >= 0 ? number : null;
}

const seed = Number.parseInt(query.get("seed") ?? "");
void new Page(JSON.parse(document.getElementById("manifest")?.textContent ?? "") as Manifest, {
  language: query.get("language") ?? "",
  languages: navigator.languages,
  isTouched: matchMedia("(pointer: coarse)").matches,
  canFillTheScreen: Boolean(document.fullscreenEnabled as unknown), // An iPhone leaves it undefined.
  seed: Number.isSafeInteger(seed) ? seed : null,
  fade: numberIn("fade"),
  trace: query.has("trace"),
}).start((listener) => new Connection(listener));

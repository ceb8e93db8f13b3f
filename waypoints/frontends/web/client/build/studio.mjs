// Bundles the studio, and the game's page inside it, into the folder that is given.
import { copyFile } from "node:fs/promises";
import path from "node:path";

import { build } from "esbuild";

import { copyDraco, modules, options, out } from "./common.mjs";

await build({
  ...options,
  entryPoints: { studio: "studio/main.tsx", player: "src/studio-player.ts" },
  // The library of forms imports this for its own tests only. It would need `eval`, which the page forbids.
  external: ["@rjsf/validator-ajv8"],
});
for (const page of ["index.html", "player.html"]) await copyFile(`studio/${page}`, path.join(out, page));
await copyFile(path.join(modules, "elkjs/lib/elk-worker.min.js"), path.join(out, "layout.js"));
await copyDraco();

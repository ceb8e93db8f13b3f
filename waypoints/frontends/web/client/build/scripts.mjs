// Bundles the page and its worker into the folder that is given, with the licences of all that is in them.
import { copyFile, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";

import { build } from "esbuild";

import { copyDraco, draco, modules, options, out } from "./common.mjs";

await build({ ...options, entryPoints: { page: "src/main.ts" } });
await build({
  ...options,
  entryPoints: { worker: "src/engine/worker.ts" },
  format: "esm",
  external: ["node:*", "ws"],
});
await copyFile("src/index.html", path.join(out, "index.html"));
await copyDraco();

const licences = path.join(out, "licences");
await mkdir(licences, { recursive: true });
for (const name of ["idb-keyval", "preact", "three", "three-mesh-bvh"]) {
  const [file = ""] = (await readdir(path.join(modules, name))).filter((it) => /^LICEN[CS]E/.test(it));
  await copyFile(path.join(modules, name, file), path.join(licences, `${name}-LICENSE.txt`));
}
await copyFile(path.join(draco, "README.md"), path.join(licences, "draco-README.txt"));
const decoder = await readFile(
  path.join(modules, "three/examples/jsm/libs/meshopt_decoder.module.js"),
  "utf8",
);
await writeFile(path.join(licences, "meshoptimizer-NOTICE.txt"), /^(\/\/.*\n)+/.exec(decoder)?.[0] ?? "");
await writeFile(
  path.join(licences, "pyodide-NOTICE.txt"),
  "Pyodide is used unchanged, under the Mozilla Public License 2.0: https://mozilla.org/MPL/2.0/\n" +
    "Its source is at https://github.com/pyodide/pyodide\n",
);

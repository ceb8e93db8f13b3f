// Bundles the page and its worker into the folder that is given, with the licences of all that is in them.
import { copyFile, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const out = process.argv[2] ?? "dist";
const modules = path.dirname(path.dirname(fileURLToPath(import.meta.resolve("pyodide/package.json"))));

/** @type {import("esbuild").BuildOptions} */
const common = {
  bundle: true,
  minify: true,
  target: "es2022",
  logLevel: "error",
  // Libraries use it to find their own files, which they are handed instead.
  define: { "import.meta.url": '"file:///"' },
};
await build({
  ...common,
  entryPoints: { page: "src/main.ts" },
  outdir: out,
  loader: { ".frag": "text", ".vert": "text", ".glsl": "text" },
});
await build({
  ...common,
  entryPoints: { worker: "src/engine/worker.ts" },
  outdir: out,
  format: "esm",
  external: ["node:*", "ws"],
});
await copyFile("src/index.html", path.join(out, "index.html"));
const draco = path.join(modules, "three/examples/jsm/libs/draco");
await copyFile(path.join(draco, "gltf/draco_wasm_wrapper.js"), path.join(out, "draco.js"));
await copyFile(path.join(draco, "gltf/draco_decoder.wasm"), path.join(out, "draco.wasm"));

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

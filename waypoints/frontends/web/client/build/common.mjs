// What the game's build and the studio's share.
import { copyFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const out = process.argv[2] ?? "dist";
export const modules = path.dirname(path.dirname(fileURLToPath(import.meta.resolve("pyodide/package.json"))));
export const draco = path.join(modules, "three/examples/jsm/libs/draco");

/** @type {import("esbuild").BuildOptions} */
export const options = {
  bundle: true,
  minify: true,
  target: "es2022",
  logLevel: "error",
  outdir: out,
  loader: { ".frag": "text", ".vert": "text", ".glsl": "text" },
  // Libraries use it to find their own files, which they are handed instead.
  define: { "import.meta.url": '"file:///"' },
};

export async function copyDraco() {
  await copyFile(path.join(draco, "gltf/draco_wasm_wrapper.js"), path.join(out, "draco.js"));
  await copyFile(path.join(draco, "gltf/draco_decoder.wasm"), path.join(out, "draco.wasm"));
}

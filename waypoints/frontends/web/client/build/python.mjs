// Runs `compile.py` in Pyodide, since bytecode suits only the Python that made it.
// The arguments are the folder of the packages, and the folder to write to.
import { copyFile, readFile } from "node:fs/promises";
import path from "node:path";

import { loadPyodide } from "pyodide";

const [lib = "lib", out = "dist"] = process.argv.slice(2);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/packages", lib);
pyodide.mountNodeFS("/out", out);
pyodide.runPython(await readFile(new URL("compile.py", import.meta.url), "utf8"));
await copyFile(new URL(import.meta.resolve("pyodide/pyodide.asm.wasm")), path.join(out, "python.wasm"));

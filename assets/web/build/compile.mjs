// node compile.mjs PYODIDE_FOLDER WORK_FOLDER
// Bytecode must come from the Python that will run it, so precompile.py runs under Pyodide.

import { readFileSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";

const ARCHIVES = ["app.zip", "library.zip", "sheets.zip"];
const [pyodide, work] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodide, "pyodide.mjs")));
// A fixed seed makes the same sources give the same bytes, so phones see no false update.
// A traceback needs only lines, and the columns would be a fifth of the download.
const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const python = await loadPyodide({ indexURL: pyodide + sep, env });

python.FS.mkdir("/in");
python.FS.mkdir("/out");
for (const name of ARCHIVES) python.FS.writeFile(`/in/${name}`, readFileSync(join(work, name)));
python.runPython(readFileSync(new URL("precompile.py", import.meta.url), "utf8"));
for (const name of ARCHIVES) writeFileSync(join(work, name), python.FS.readFile(`/out/${name}`));

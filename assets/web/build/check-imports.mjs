// node check-imports.mjs PYODIDE_FOLDER WORK_FOLDER
// Runs check_imports.py on the archives that a phone gets, and prints what is missing.

import { readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";

const [pyodide, work] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(pyodide, "pyodide.mjs")));
const python = await loadPyodide({ indexURL: pyodide + sep, stdLibURL: join(work, "library.zip") });

python.FS.mkdir("/app");
for (const name of ["app.zip", "sheets.zip"]) {
  python.FS.writeFile(`/app/${name}`, readFileSync(join(work, name)));
}
python.runPython(readFileSync(new URL("check_imports.py", import.meta.url), "utf8"));
const faults = python.globals.get("faults")().toJs();
console.log(faults.join("\n"));
process.exitCode = faults.length ? 1 : 0;

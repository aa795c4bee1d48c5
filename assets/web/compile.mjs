// node compile.mjs PYODIDE_FOLDER ARCHIVE...
// Replaces the sources in each archive with bytecode, made by the Python that will run it.

import { readFileSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";

const COMPILE = `
import importlib.util, marshal, zipfile

with zipfile.ZipFile("/in.zip") as sources, zipfile.ZipFile("/out.zip", "w") as compiled:
    for name in sources.namelist():
        data = sources.read(name)
        if name.endswith(".py"):
            # Libraries lose their docstrings, which are much of their size.
            code = compile(data, name, "exec", optimize=0 if name.startswith("dos_") else 2)
            unchecked = (1).to_bytes(4, "little") + importlib.util.source_hash(data)
            name, data = name + "c", importlib.util.MAGIC_NUMBER + unchecked + marshal.dumps(code)
        compiled.writestr(name, data)
`;

const [folder, ...archives] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
// A fixed seed makes the same sources give the same bytes, so phones see no false update.
const python = await loadPyodide({ indexURL: folder + sep, env: { PYTHONHASHSEED: "0" } });
for (const archive of archives) {
  python.FS.writeFile("/in.zip", readFileSync(archive));
  python.runPython(COMPILE);
  writeFileSync(archive, python.FS.readFile("/out.zip"));
}

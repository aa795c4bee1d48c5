// Runs the app's Python, and keeps its files in IndexedDB: one record a file.

import { loadPyodide } from "./pyodide/pyodide.mjs";

const STORE = "files";
const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

let database = null;

async function transaction(mode) {
  const begin = () => database.transaction(STORE, mode, { durability: "strict" });
  try {
    return begin();
  } catch {
    // Not open yet, or closed by the browser while the app was in the background.
    const opening = indexedDB.open("dos-companion", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    database = await done(opening);
    return begin();
  }
}

// Python reads without waiting, so all is loaded while it starts, and stays outside its heap.
async function loadFiles() {
  const store = (await transaction("readonly")).objectStore(STORE);
  const [names, contents] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
  return new Map(names.map((name, index) => [name, contents[index]]));
}

// What `dos_app.hosting.device_folder.Device` describes.
function device(files) {
  return {
    names: () => [...files.keys()],
    get: (name) => files.get(name),
    set: (name, data) => void files.set(name, data.toJs()),
    async commit(list) {
      const changed = list.toJs().map((name) => [name, files.get(name)]);
      let writing;
      try {
        writing = await transaction("readwrite");
        await new Promise((resolve, reject) => {
          writing.oncomplete = resolve;
          writing.onabort = () => reject(writing.error);
          for (const [name, data] of changed) writing.objectStore(STORE).put(data, name);
          writing.commit?.();
        });
      } catch (error) {
        try {
          writing?.abort();
        } catch {
          // It has ended already.
        }
        postMessage({ state: "unsaved" });
        return error?.name ?? "AbortError";
      }
      postMessage({ state: "saved" });
      return "";
    },
  };
}

async function loadArchive() {
  const response = await fetch("app.zip");
  if (!response.ok) throw new Error(`app.zip: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

// Modules are imported straight from the archive. Only the assets must be real files.
const BOOT = `
import dataclasses, gc, marshal, os, sys, zipimport
gc.disable()  # imports make many objects and little garbage
sys.path.insert(0, "/app/app.zip")
archive = zipimport.zipimporter("/app/app.zip")
for name in archive.get_data("assets.txt").decode().splitlines():
    os.makedirs(os.path.dirname("/app/" + name), exist_ok=True)
    with open("/app/" + name, "wb") as file:
        file.write(archive.get_data(name))
try:  # what precompile.py recorded; anything else is compiled as usual
    methods = marshal.loads(archive.get_data("dataclasses.marshal"))
except OSError:
    methods = {}
dataclasses.exec = lambda source, *namespaces: exec(
    marshal.loads(methods[source]) if source in methods else source, *namespaces
)
import main
gc.freeze()
gc.enable()
`;

async function start() {
  const stored = loadFiles().catch(() => null);
  const [python, archive, files] = await Promise.all([loadPyodide(), loadArchive(), stored]);
  if (!files) return postMessage({ state: "noStorage" });
  const flet = { documentUrl: new URL(".", location.href).href };
  python.registerJsModule("flet_js", flet);
  python.registerJsModule("dos_device", device(files));
  python.FS.mkdir("/app");
  python.FS.writeFile("/app/app.zip", archive, { canOwn: true });
  await python.runPythonAsync(BOOT);
  await flet.start_connection((message) => {
    const bytes = message.toJs();
    postMessage(bytes, [bytes.buffer]);
  });
  onmessage = (event) => flet.send(event.data);
  postMessage({ state: "started" });
}

start().catch((error) => postMessage({ state: "failed", error: String(error) }));

// Runs the app's Python. The build puts wasm.js, counting.js, database.js and device.js above this.

const fail = (error) => postMessage({ failed: String(error) });
addEventListener("unhandledrejection", (event) => app || fail(event.reason));

// Pyodide only logs a file that is missing or cut short, and then waits for ever.
function reporting(work) {
  work.catch(fail);
  return work;
}
let plainFetch = fetch;
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...details) => reporting(instantiate(...details));
self.fetch = (...details) => reporting(fetchWhole(...details));

// The archives of Python are gzipped as a whole: see bundle.py.
async function fetchWhole(resource, options) {
  const response = await plainFetch(resource, options);
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  if (!String(resource).endsWith(".bin")) return response;
  const unpacked = new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
  const bytes = await unpacked.arrayBuffer();
  return Object.assign(new Response(), { arrayBuffer: async () => bytes }); // with no second copy
}

// Pyodide avoids a crash on an iPad, which it tells from a Mac by `navigator.maxTouchPoints`. A
// worker lacks that, so it is given the page's before Pyodide's modules run.
async function loadPython(touchPoints) {
  navigator.maxTouchPoints ??= touchPoints;
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import("./pyodide/pyodide.js"),
    import("./pyodide/pyodide.asm.js"),
  ]);
  const [indexURL, stdLibURL] = ["pyodide/", "library.bin"].map((name) => new URL(name, location.href).href);
  return loadPyodide({ createPyodideModule, indexURL, stdLibURL });
}

async function loadArchive() {
  const response = await fetch("app.bin");
  return new Uint8Array(await response.arrayBuffer());
}

// For a file that the app can do without. Gives its bytes, or undefined.
async function fetchFile(name) {
  try {
    const response = await plainFetch(name);
    if (response.ok) return new Uint8Array(await response.arrayBuffer());
  } catch {}
}

// Sends Flet's packets and the app's texts in order, and those of one turn of Python's loop
// together. A tap can redraw two parts, and the client would otherwise draw a frame for each.
const outbox = [];
function sendToPage(message) {
  if (outbox.push(message) > 1) return;
  queueMicrotask(() => {
    const buffers = outbox.flatMap((message) => message.buffer ?? []);
    postMessage({ messages: outbox.splice(0) }, buffers);
  });
}

const BOOT = `
import sys
sys.path.insert(0, "/app/app.zip")
import boot
`;

const flet = { documentUrl: new URL(".", location.href).href };
let early = []; // what the page says while Python starts

async function start({ waiting, touchPoints, showsProgress, language }) {
  if (showsProgress) plainFetch = counting(plainFetch, (arrived) => early && postMessage({ arrived }));
  const stored = loadFiles(waiting).catch(() => {
    postMessage({ noStorage: true });
    return new Promise(() => {});
  });
  const [python, archive, catalog] = await Promise.all([
    loadPython(touchPoints),
    loadArchive(),
    fetchFile(`locales/${language}.mo`),
    stored,
  ]);
  python._api.on_fatal = fail; // such as running out of memory; Pyodide only logs it
  python.registerJsModule("flet_js", flet);
  Object.assign(device, { fetchFile, language, catalog, send: sendToPage });
  python.registerJsModule("dos_device", device);
  python.FS.mkdir("/app");
  python.FS.writeFile("/app/app.zip", archive, { canOwn: true });
  await python.runPythonAsync(BOOT);
  await flet.start_connection((message) => sendToPage(message.toJs()));
  for (const text of early) app?.receive(text);
  early = null;
  postMessage({ started: true });
  checkStorage();
}

onmessage = ({ data }) => {
  if (data instanceof Uint8Array) flet.send(data);
  else if (typeof data === "string") early ? early.push(data) : app?.receive(data);
  else if (data.start) start(data).catch(fail);
  else if (data.checkStorage) checkStorage();
};

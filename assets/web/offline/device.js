// The worker's side of storage. Python reads and writes `files` without waiting. Each change
// goes first to the page, which holds it in localStorage, and then to the database.

const WRITE_SECONDS = 15;

let database = null;
let files = new Map();
let unsaved = new Map(); // the number of the latest change to each file that is not yet stored
const inDoubt = new Set(); // stored once, but the database may have lost them since
let failedTries = 0;
let nextTry;
let change = 0;
let isChanging = false;
let saving = Promise.resolve("");
let beforeTrial = null; // what to go back to, during a change that must be stored whole or undone
let app = null;
const stamps = new WeakMap(); // a number for each file's bytes, which are replaced and never changed
let lastStamp = 0;

async function transaction(mode) {
  const begin = () => database.transaction(STORE, mode, { durability: "strict" });
  try {
    return begin();
  } catch {
    // Not open yet, or closed by the browser while the app was in the background.
    const opened = (database = await openDatabase());
    opened.onclose = opened.onversionchange = () => {
      opened.close();
      if (database === opened) database = null;
      for (const name of files.keys()) inDoubt.add(name);
      checkStorage();
    };
    return begin();
  }
}

async function loadFiles(waiting) {
  const store = (await transaction("readonly")).objectStore(STORE);
  const [names, contents] = await Promise.all([done(store.getAllKeys()), done(store.getAll())]);
  files = new Map(names.map((name, index) => [name, contents[index]]));
  for (const [name, data] of stillWaiting(waiting, files.get(SUMMARY))) {
    files.set(name, data);
    unsaved.set(name, waiting.change);
  }
  change = readSummary(files.get(SUMMARY)).change;
}

function put(name, data) {
  files.set(name, data);
  unsaved.set(name, change + 1);
}

// A deleted file has no bytes until the database has removed it too.
const exists = (name) => files.get(name)?.length > 0;

function summarize() {
  const summary = { change: change + 1 };
  try {
    summary.game = JSON.parse(app.early_scores());
    const sources = earlyScoreSources(files.get("table.json"));
    summary.fingerprint = fingerprint(sources.map((name) => files.get(name)));
  } catch (error) {
    console.error(error); // the scores are saved all the same
  }
  put(SUMMARY, new TextEncoder().encode(JSON.stringify(summary)));
  change++;
}

function textsOf(names) {
  const held = [...names].filter((name) => files.has(name));
  return Object.fromEntries(held.map((name) => [name, asText(files.get(name))]));
}

// A microtask runs when the tap's writes are all made, and before its picture is sent.
function changed() {
  if (isChanging) return;
  isChanging = true;
  queueMicrotask(() => {
    isChanging = false;
    if (beforeTrial) return;
    summarize();
    postMessage({ waiting: { change, files: textsOf(unsaved.keys()) }, spare: textsOf(inDoubt) });
    save();
  });
}

// The browser may have cleared its storage, or be willing again to take what it refused.
function checkStorage() {
  if (app && files.size) changed();
}

function save() {
  saving = saving.then(async () => {
    if (beforeTrial || !unsaved.size) return "";
    const refusal = await store();
    clearTimeout(nextTry);
    failedTries = refusal ? failedTries + 1 : 0;
    // A browser refuses for a moment while it clears its storage, and no tap may come to try again.
    const isClearing = refusal && inDoubt.size;
    if (isClearing) nextTry = setTimeout(checkStorage, Math.min(10_000, 100 * 2 ** failedTries));
    // In a task of its own, so that a fault in Python cannot stop later saves.
    if (!isClearing || failedTries > 3) setTimeout(() => app.report(refusal));
    return refusal;
  });
  return saving;
}

// Stores every unsaved file, and every file that the database has lost, or else none.
// Gives the name of the error, or "".
async function store() {
  const [upTo, held, wanted] = [change, new Map(files), new Set(unsaved.keys())];
  let writing, late;
  try {
    writing = await transaction("readwrite");
    const records = writing.objectStore(STORE);
    await new Promise((resolve, reject) => {
      writing.oncomplete = resolve;
      writing.onabort = () => reject(writing.error);
      late = setTimeout(reject, WRITE_SECONDS * 1000);
      const summary = records.get(SUMMARY);
      records.getAllKeys().onsuccess = ({ target }) => {
        // Another tab took over while this one slept.
        if (readSummary(summary.result).change > upTo) return reject();
        const present = new Set(target.result);
        try {
          for (const [name, data] of held) {
            if (!data.length) {
              if (present.has(name)) records.delete(name);
              continue;
            }
            if (!wanted.has(name) && !present.has(name)) inDoubt.add(name);
            if (wanted.has(name) || !present.has(name)) records.put(data, name);
          }
        } catch (error) {
          reject(error);
        }
      };
    });
  } catch (error) {
    try {
      writing?.abort();
    } catch {
      // It has ended already.
    }
    return error?.name ?? "AbortError";
  } finally {
    clearTimeout(late);
  }
  for (const [name, number] of unsaved) {
    if (number > upTo) continue;
    unsaved.delete(name);
    if (!exists(name)) files.delete(name);
  }
  if (writing.db === database) inDoubt.clear();
  postMessage({ saved: upTo });
  return "";
}

// The object that `dos_app.hosting.offline.device.BrowserStorage` describes.
const device = {
  names: () => [...files.keys()].filter((name) => name !== SUMMARY && exists(name)),
  get: (name) => (exists(name) ? files.get(name) : undefined),
  stamp(name) {
    const data = files.get(name);
    if (data && !stamps.has(data)) stamps.set(data, ++lastStamp);
    return stamps.get(data) ?? 0;
  },
  set(name, data) {
    put(name, data.toJs());
    changed();
  },
  delete(name) {
    if (!exists(name)) return;
    put(name, new Uint8Array());
    changed();
  },
  checkStorage,
  async retry() {
    checkStorage();
    await null; // lets the earlier changes reach the page first
    const refusal = await save();
    if (refusal && refusal !== "QuotaExceededError") postMessage({ reopen: true });
  },
  async begin() {
    await saving;
    beforeTrial = [new Map(files), new Map(unsaved)];
  },
  commit() {
    summarize();
    return store();
  },
  end(keep) {
    if (!keep) [files, unsaved] = beforeTrial;
    beforeTrial = null;
  },
  attach: (listener) => void (app = listener.copy()),
};

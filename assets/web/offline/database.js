// The offline app's files as IndexedDB holds them, one record a file. The page and the worker
// both read them.

const DATABASE = "dos-companion";
const STORE = "files";
// One more record: {change, game, fingerprint}. It counts the changes made so far, and holds the
// early scores. It is stored in the same transaction as the files, so it is never behind them.
const SUMMARY = "summary";
const OPEN_SECONDS = 8;

const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const asText = (bytes) => Array.from(bytes ?? [], (byte) => String.fromCharCode(byte)).join("");
const asBytes = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

// On iOS, opening can go unanswered until the page is reloaded.
function openDatabase() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open(DATABASE, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    const late = setTimeout(() => {
      opening.onsuccess = () => opening.result.close();
      reject(new DOMException("The database did not open.", "TimeoutError"));
    }, OPEN_SECONDS * 1000);
    done(opening).then(resolve, reject).finally(() => clearTimeout(late));
  });
}

function readSummary(bytes) {
  try {
    return { change: 0, ...JSON.parse(new TextDecoder().decode(bytes)) };
  } catch {
    return { change: 0 };
  }
}

// The files that were waiting in localStorage, unless the database has caught up with them since.
function stillWaiting(waiting, storedSummary) {
  if (!(waiting?.change > readSummary(storedSummary).change)) return new Map();
  return new Map(Object.entries(waiting.files).map(([name, text]) => [name, asBytes(text)]));
}

// Early scores are valid only for the files that they were made from, since an earlier version of
// the app changes those files and leaves the early scores as they were.
const earlyScoreSources = (tableFile) => [
  "table.json",
  "players.json",
  ...(asText(tableFile).match(/games-[\w-]+\.json/g) ?? []),
];

function fingerprint(contents) {
  let hash = 0;
  for (const bytes of contents) for (const byte of bytes ?? []) hash = (hash * 31 + byte) | 0;
  return hash;
}

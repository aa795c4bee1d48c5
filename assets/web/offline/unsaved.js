// Holds each change in localStorage until the database has it. That write needs no waiting, so a
// tap that has been shown survives a reload, or a database that has stopped answering.

const WAITING = "dos-companion-unsaved";
let latestChange = 0;
let isSafe = true;
const becameSafe = [];

const waitingFiles = () => orElse(null, () => JSON.parse(localStorage.getItem(WAITING)));

// While this tab has the only copy of something, it holds a lock that other tabs can see.
function setSafe(safe) {
  const wasSafe = isSafe;
  isSafe = safe;
  if (safe) for (const resolve of becameSafe.splice(0)) resolve();
  else if (wasSafe) navigator.locks.request(WAITING, whenSafe);
}

const whenSafe = async () => isSafe || new Promise((resolve) => becameSafe.push(resolve));
const otherTabIsUnsafe = async () =>
  (await navigator.locks.query()).held.some((lock) => lock.name === WAITING);

// `spare` files are those that the database may have lost. They can be too many to hold.
function holdChange({ change, files }, spare) {
  const hold = (files) =>
    orElse(false, () => (localStorage.setItem(WAITING, JSON.stringify({ change, files })), true));
  latestChange = change;
  setSafe(hold({ ...spare, ...files }));
  if (!isSafe) hold(files);
}

function releaseChanges(upTo) {
  if (upTo < latestChange) return;
  orElse(null, () => localStorage.removeItem(WAITING));
  setSafe(true);
}

addEventListener("beforeunload", (event) => isSafe || event.preventDefault());

async function storedEarlyScores() {
  const database = await openDatabase();
  try {
    const records = database.transaction(STORE).objectStore(STORE);
    const stored = await done(records.get(SUMMARY));
    const waiting = stillWaiting(waitingFiles(), stored);
    const read = async (name) => waiting.get(name) ?? done(records.get(name));
    const summary = readSummary(waiting.get(SUMMARY) ?? stored);
    if (!summary.game) return null;
    const sources = await Promise.all(earlyScoreSources(await read("table.json")).map(read));
    return fingerprint(sources) === summary.fingerprint ? summary.game : null;
  } finally {
    database.close();
  }
}

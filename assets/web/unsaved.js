// Holds each change in localStorage until the database has it. That write needs no waiting, so a
// tap that has been shown survives a reload, or a database that has stopped answering.

const WAITING = "dos-companion-unsaved";
let latestChange = 0;
let isSafe = true;
const becameSafe = [];

const waitingFiles = () => orElse(null, () => JSON.parse(localStorage.getItem(WAITING)));

function setSafe(safe) {
  isSafe = safe;
  if (safe) for (const resolve of becameSafe.splice(0)) resolve();
}

function holdChange(waiting) {
  latestChange = waiting.change;
  setSafe(orElse(false, () => (localStorage.setItem(WAITING, JSON.stringify(waiting)), true)));
}

function releaseChanges(upTo) {
  if (upTo < latestChange) return;
  orElse(null, () => localStorage.removeItem(WAITING));
  setSafe(true);
}

const whenSafe = async () => isSafe || new Promise((resolve) => becameSafe.push(resolve));
addEventListener("beforeunload", (event) => isSafe || event.preventDefault());

async function storedPreview() {
  const database = await openDatabase();
  try {
    const records = database.transaction(STORE).objectStore(STORE);
    const stored = await done(records.get(SUMMARY));
    const waiting = stillWaiting(waitingFiles(), stored);
    const read = async (name) => waiting.get(name) ?? done(records.get(name));
    const summary = readSummary(waiting.get(SUMMARY) ?? stored);
    if (!summary.game) return null;
    const sources = await Promise.all(previewSources(await read("table.json")).map(read));
    return fingerprint(sources) === summary.fingerprint ? summary.game : null;
  } finally {
    database.close();
  }
}

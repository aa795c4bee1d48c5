// The page of the static site: runs Python in a worker, in one tab at a time.

flet.pyodide = true;
facts.address = home.href;
const REGISTER = 1; // the kind of the client's first message, which is its third byte
let worker = null;

const checkStorage = () => worker?.postMessage({ checkStorage: true });

// A browser can drop records without notice, so the database is checked once more before a reload.
async function recheckStorage() {
  checkStorage();
  await pause(0.5);
}

host.beforeReload = async () => {
  await recheckStorage();
  const way = { stopped: true, button: texts.retry, action: checkStorage };
  if (!isSafe) showLoading(texts.unsaved, way);
  return whenSafe();
};

function startPython() {
  worker = new Worker(new URL("python-worker.js", files), { type: "module" });
  worker.onerror = showFailure;
  let deliver;
  const receive = (message) => (typeof message === "string" ? receiveFromApp : deliver)(message);
  let hasStarted = false;
  const started = new Promise((resolve) => {
    worker.onmessage = ({ data }) => {
      if (data.messages) data.messages.forEach(receive);
      else if (data.waiting) holdChange(data.waiting, data.spare);
      else if (data.saved) releaseChanges(data.saved);
      else if (data.arrived) noteArrival(data.arrived);
      else if (data.started) resolve();
      else if (data.reopen) isSafe && location.reload();
      else if (data.noStorage) showRetry(texts.noStorage);
      else showFailure(data.failed);
    };
  });
  started.then(() => (hasStarted = true));
  worker.postMessage({
    start: true,
    waiting: waitingFiles(),
    touchPoints: navigator.maxTouchPoints,
    showsProgress: !isReturnVisit,
    language: document.documentElement.lang,
  });
  host.send = (text) => worker.postMessage(text);
  document.addEventListener("visibilitychange", () => document.hidden || checkStorage());

  // After the warm-up picture the client takes itself for registered, and holds nothing back.
  let early = [];
  const send = (message) => worker.postMessage(message, [message.buffer]);

  // The three functions through which Flet's client talks to Python.
  window.jsConnect = (_app, _arguments, onMessage) => {
    sendFacts();
    deliver = (message) => {
      early?.forEach(send);
      early = null;
      onMessage(message);
      countFletMessage();
    };
    if (!hasStarted) onMessage(fromBase64(settings.warmUp));
    return started;
  };
  window.jsSend = async (_app, message) =>
    early && message[2] !== REGISTER ? void early.push(message) : send(message);
  window.jsDisconnect = async () => {};
  return started;
}

async function start() {
  takeLinks();
  showLoading(texts.loading);
  if (!isReturnVisit) showProgress();
  const scoresShown = showEarlyScoresWhenKnown(storedEarlyScores());
  // Python starts first. Flet itself would start Python only once the engine has drawn a frame.
  const started = startPython();
  await scoresShown; // the engine would hold it up
  await whenEngineIsAtHand();
  startClient();
  await Promise.all([started, firstUsable]);
  navigator.storage?.persist?.();
  await keepOffline();
}

const TURN = "dos-companion";
const IN_USE = "dos-companion-in-use";
const LETTING_GO_MS = 600; // after a reload, the old page holds the lock a moment longer

// The browser's lock is held until the tab closes, or until another tab takes it. `takesOver` says
// that the user has already chosen this tab over the other.
function takeTurn(takesOver) {
  const queue = new AbortController();
  const ask = (options) => {
    let held = false;
    const hold = () => {
      held = true;
      clearTimeout(waiting);
      orElse(null, () => sessionStorage.setItem(IN_USE, "yes"));
      start();
      return new Promise(() => {});
    };
    navigator.locks.request(TURN, options, hold).catch((error) => {
      if (held) return giveWay();
      if (error.name === "AbortError") return;
      clearTimeout(waiting);
      showRetry(texts.noStorage);
    });
  };
  const takeOver = () => {
    if (worker || queue.signal.aborted) return;
    queue.abort();
    showLoading(texts.loading);
    ask({ steal: true });
  };
  const useHere = async () => {
    if (!(await otherTabIsUnsafe())) return takeOver();
    const way = { stopped: true, button: texts.useAnyway, action: takeOver };
    showLoading(texts.unsavedElsewhere, way);
  };
  const offer = () => showLoading(texts.elsewhere, { stopped: true, button: texts.useHere, action: useHere });
  const waiting = setTimeout(takesOver ? useHere : offer, LETTING_GO_MS);
  // A reload must not hand the app to a forgotten tab that is next in the queue.
  const isReload = performance.getEntriesByType("navigation")[0]?.type === "reload";
  const wasInUse = isReload && orElse(null, () => sessionStorage.getItem(IN_USE));
  ask(wasInUse ? { steal: true } : { signal: queue.signal });
}

function giveWay() {
  worker?.terminate();
  orElse(null, () => sessionStorage.removeItem(IN_USE));
  setSafe(true); // nothing here can save any more, so there is nothing to wait for
  location.reload();
}

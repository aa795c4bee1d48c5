// The screen that stands in for the app until it takes taps, and again whenever it cannot.

const loading = document.getElementById("loading");
const loadingText = document.getElementById("loading-text");
const firstFrame = new Promise((resolve) => addEventListener("flutter-first-frame", resolve));
const nextFrame = () => new Promise(requestAnimationFrame);
const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));
let noteUsable;
const firstUsable = new Promise((resolve) => (noteUsable = resolve));
let isHeld = false; // the app cannot be used, even though it has drawn
let hasDrawn = false;
let slowStart;

// `stopped`: nothing more happens without the user. `over`: the app stays in view beneath.
function showLoading(text, { stopped = false, over = false, button = "", action = null } = {}) {
  if (stopped || over) clearTimeout(slowStart);
  loadingText.textContent = text;
  const way = { textContent: button, hidden: !button, onclick: action };
  Object.assign(loading.querySelector("#status button"), way);
  loading.classList.remove("undecided");
  loading.classList.toggle("stopped", stopped);
  if (loading.isConnected) return;
  loading.classList.toggle("over", over);
  document.body.append(loading);
}

function showRetry(text, { stopped = true } = {}) {
  showLoading(text, { stopped, button: texts.retry, action: () => host.retry() });
}

function showFailure(error) {
  console.error(error);
  isHeld ||= hasDrawn; // before that it may be a false alarm, and the app may yet start
  showRetry(hasDrawn ? texts.stopped : texts.failed);
}

function watchStart() {
  if (loading.classList.contains("stopped")) return; // Python has failed already
  clearTimeout(slowStart);
  slowStart = setTimeout(() => showRetry(texts.slow, { stopped: false }), 30_000);
}

async function whenDrawn() {
  await firstFrame;
  // One frame for Flutter to build what it was sent, and one to put it on the screen.
  await nextFrame();
  await nextFrame();
  return true;
}

async function hideLoading() {
  hasDrawn = true;
  await whenDrawn();
  await Promise.race([whenDrawable(loading.querySelector("#early-scores").textContent), pause(3)]);
  if (isHeld) return;
  clearTimeout(slowStart);
  loading.remove();
  loading.classList.remove("scores");
  loading.querySelector("#progress").removeAttribute("aria-valuenow");
  loading.querySelector("#early-scores").replaceChildren();
  if (facts.starting) sendFacts({ starting: false });
  noteUsable();
}

// Flutter listens for keys on the window, behind whatever covers it.
const holdKey = (event) => loading.isConnected && event.stopImmediatePropagation();
addEventListener("keydown", holdKey, { capture: true });

// Reloads, unless reloading has just failed to help several times in a row.
const RESTARTS = "dos-companion-restarts";
const countRestarts = (count) => orElse(null, () => sessionStorage.setItem(RESTARTS, count));

function restart() {
  const count = Number(orElse(0, () => sessionStorage.getItem(RESTARTS)));
  countRestarts(count < 5 ? count + 1 : 0);
  if (count < 5) location.reload();
  else showRetry(texts.stopped);
}

const noteWorking = () => loading.isConnected || countRestarts(0);
addEventListener("pointerdown", noteWorking, { capture: true });
setInterval(noteWorking, 10_000);

// Keeps the screen awake during a game, and recovers when the browser takes its graphics away.

let stayAwake = false;
let wakeLock = null; // granted, or being asked for

// A lock ends whenever the page is hidden, and Safari grants one only just after a tap.
async function followWakeLock() {
  if (!stayAwake) return void wakeLock?.then((lock) => lock.release(), () => {});
  if (wakeLock || document.hidden || !navigator.wakeLock) return;
  const asked = (wakeLock = navigator.wakeLock.request("screen"));
  const lock = await asked.catch(() => null);
  const ended = () => wakeLock === asked && (wakeLock = null);
  if (lock) lock.addEventListener("release", ended);
  else ended();
}

fromApp.awake = (wanted) => {
  stayAwake = wanted;
  followWakeLock();
};
document.addEventListener("visibilitychange", followWakeLock);
for (const tap of ["pointerup", "click"]) addEventListener(tap, followWakeLock, { capture: true });

async function whenVisible() {
  const changed = (then) => document.addEventListener("visibilitychange", then, { once: true });
  while (document.hidden) await new Promise(changed);
}

// Flutter does not draw again after losing its WebGL context, though it still takes taps.
let graphicsLost = false;

async function drawAgain() {
  if (graphicsLost) return;
  graphicsLost = isHeld = true;
  showLoading(texts.loading);
  await whenVisible();
  await host.beforeReload();
  restart();
}

// Flutter's canvas is off screen, so the event reaches nothing in the document.
for (const { prototype } of [HTMLCanvasElement, window.OffscreenCanvas].filter(Boolean)) {
  const { getContext } = prototype;
  prototype.getContext = function (kind, ...options) {
    if (kind.startsWith("webgl")) this.addEventListener("webglcontextlost", drawAgain);
    return getContext.call(this, kind, ...options);
  };
}

// WebKit draws no more frames in a page that it restores from the back/forward cache.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// Makes sure that the offline app has an engine to draw with.
//
// Flutter has two engines for Chromium: a fast one that needs WebGL, and a spare one that does not.
// Chromium turns WebGL off for a while after it has lost its graphics, so offline both are needed.
// Other browsers always use the same engine.

const isChromium = navigator.vendor === "Google Inc.";
const isReturnVisit = Boolean(navigator.serviceWorker?.controller);

// This repeats the choice that flutter_bootstrap.js makes.
const [skwasm, canvaskit] =
  window.ImageDecoder && Intl.v8BreakIterator
    ? ["skwasm", "chromium/canvaskit"]
    : ["skwasm_heavy", "canvaskit"];
const engineFiles = (client, renderer) =>
  [client, `canvaskit/${renderer}.js`, `canvaskit/${renderer}.wasm`].map(
    (name) => new URL(name, files).href,
  );
const fastEngine = engineFiles("main.dart.wasm", skwasm);
const spareEngine = engineFiles("main.dart.js", canvaskit);

// The files to keep besides those in use. The spare engine waits for the second start, so that the
// first visit stays small.
function enginesToKeep() {
  if (!isChromium) return [];
  return isReturnVisit ? [...fastEngine, ...spareEngine] : fastEngine;
}

const hasWebGL = () => Boolean(document.createElement("canvas").getContext("webgl"));

// Waits, and says why, while WebGL is off and the spare engine is neither kept nor in reach.
async function whenEngineIsAtHand() {
  if (!isChromium || !isReturnVisit) return;
  const isKept = await caches.match(spareEngine[0], { ignoreSearch: true }).catch(() => null);
  const canGet = (url) => fetch(url).then((response) => response.ok, () => false);
  const canGetSpare = async () => (await Promise.all(spareEngine.map(canGet))).every(Boolean);
  if (isKept || hasWebGL() || (await canGetSpare())) return;
  showRetry(texts.noGraphics);
  do await pause(2);
  while (!hasWebGL() && !(await canGetSpare()));
  showLoading(texts.loading);
}

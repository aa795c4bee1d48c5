// What every host's page does: configures Flet's client and shows the loading screen.

const language =
  navigator.languages.map((tag) => tag.split("-")[0]).find((code) => code in settings.texts) ?? "en";
const texts = settings.texts[language];
document.documentElement.lang = language;

// Worked out here, so that one page runs under any path.
const home = new URL(".", location.href);
const files = new URL(settings.files, home);

window.flet = {
  pyodide: false,
  multiView: false,
  noCdn: true,
  webRenderer: "auto",
  routeUrlStrategy: "hash",
  webSocketEndpoint: `${home.pathname}ws`,
  entrypointBaseUrl: files.pathname,
  assetBase: files.pathname,
  canvasKitBaseUrl: `${files.pathname}canvaskit/`,
  fontFallbackBaseUrl: `${files.pathname}fallback/`,
};
flet.flutterAppLoaded = new Promise((resolve) => (flet.flutterAppResolve = resolve));

// The client asks a CDN for an animation player that this app never uses.
const scriptSource = Object.getOwnPropertyDescriptor(HTMLScriptElement.prototype, "src");
Object.defineProperty(HTMLScriptElement.prototype, "src", {
  ...scriptSource,
  set(url) {
    if (!String(url).includes("@rive-app")) scriptSource.set.call(this, url);
  },
});

// Flutter names a key by its place, so on most keyboards "#" would arrive as "3". It is sent again
// from a place that has no such name.
addEventListener(
  "keydown",
  (event) => {
    if (event.key !== "#" || !event.code.startsWith("Digit") || event.target.matches("input")) return;
    event.stopImmediatePropagation();
    const again = { key: "#", code: "Backslash", shiftKey: event.shiftKey, bubbles: true };
    for (const type of ["keydown", "keyup"]) event.target.dispatchEvent(new KeyboardEvent(type, again));
  },
  { capture: true },
);

// WebKit draws no more frames in a page that it restores from the back/forward cache.
addEventListener("pageshow", (event) => event.persisted && location.reload());

const loading = document.getElementById("loading");
const firstFrame = new Promise((resolve) => addEventListener("flutter-first-frame", resolve));

function showLoading(text, { stopped = false } = {}) {
  loading.querySelector("p").textContent = text;
  loading.classList.toggle("stopped", stopped);
  if (!loading.isConnected) document.body.append(loading);
}

function showFailure(error) {
  console.error(error);
  showLoading(texts.failed, { stopped: true });
}

function hideLoading() {
  firstFrame.then(() => loading.remove());
}

function showNotice(text, seconds) {
  const notice = document.getElementById("notice");
  notice.textContent = text;
  if (seconds) setTimeout(() => notice.classList.add("faded"), seconds * 1000);
}

function startClient() {
  // Until the first frame, an unhandled failure means that the engine did not load.
  const failed = (event) => showFailure(event.reason);
  addEventListener("unhandledrejection", failed);
  firstFrame.then(() => removeEventListener("unhandledrejection", failed));
  const script = document.createElement("script");
  script.src = new URL("flutter_bootstrap.js", files);
  script.onerror = showFailure;
  document.body.append(script);
}

showLoading(texts.loading);

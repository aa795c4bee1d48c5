// Configures and starts Flet's client.

// The addresses are worked out here, so that one page runs under any path.
const home = new URL(".", location.href);
const files = new URL(settings.files, home);
const fromBase64 = (text) => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));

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
    if (String(url).includes("@rive-app")) return;
    const load = (address) => scriptSource.set.call(this, address);
    if (!String(url).includes("main.dart")) return load(url);
    // The client itself would wait for ever on a script that did not arrive.
    this.addEventListener("error", showFailure);
    if (host.fetchScript) host.fetchScript(String(url)).then(load, showFailure);
    else load(url);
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

function startClient() {
  // Until the first frame, an unhandled failure means that one of the engine's files is bad.
  const failed = (event) => {
    // Some browsers add scripts of their own, whose errors are not ours.
    const isOurs = [files, `blob:${files.origin}`].some((start) => event.filename?.startsWith(start));
    if (event.reason || isOurs) showFailure(event.reason ?? event.error);
  };
  for (const kind of ["unhandledrejection", "error"]) {
    addEventListener(kind, failed);
    firstFrame.then(() => removeEventListener(kind, failed));
  }
  const script = document.createElement("script");
  script.src = new URL("flutter_bootstrap.js", files);
  script.onerror = showFailure;
  script.onload = () => window._flutter?.buildConfig || showFailure("flutter_bootstrap.js is cut");
  document.body.append(script);
  watchStart();
}

// Has the service worker keep the app for offline use, and offers a new version when one is in.

const register = () => navigator.serviceWorker.register(new URL("service-worker.js", home));
facts.offline = "saving";

async function keepOffline() {
  await keepFiles();
  // An installed app can stay open for weeks, so look whenever it comes to the front. The browser
  // may have cleared the files meanwhile, too.
  document.addEventListener("visibilitychange", () => document.hidden || keepFiles());
  addEventListener("online", keepFiles);
}

async function keepFiles() {
  let kept = false;
  try {
    const registration = await register();
    watchForUpdates(registration);
    const loaded = performance.getEntriesByType("resource").map((entry) => entry.name);
    await activated(registration.active ?? registration.waiting ?? registration.installing);
    const channel = new MessageChannel();
    registration.active.postMessage({ keep: [...loaded, ...fontsInUse] }, [channel.port2]);
    ({ data: kept } = await new Promise((resolve) => (channel.port1.onmessage = resolve)));
  } catch (error) {
    console.warn(error);
  }
  const offline = kept ? "ready" : "failed";
  if (offline === facts.offline) return;
  document.getElementById("notice").textContent = kept ? texts.ready : texts.notReady;
  tellFacts({ offline });
}

// A plain reload could get the same bad file from the browser's cache, or the same version. The
// service worker fetches the newest, and checks each file.
host.retry = async () => {
  showLoading(texts.loading);
  watchStart();
  try {
    const registration = await register();
    await registration.update();
    const newest = registration.installing ?? registration.waiting;
    newest?.postMessage({ takeOver: true });
    if (newest) await activated(newest);
  } catch (error) {
    console.warn(error);
  }
  location.reload();
};

function activated(version) {
  return new Promise((resolve, reject) => {
    const check = () => {
      if (version.state === "activated") resolve();
      if (version.state === "redundant") reject(new Error("The app's files could not be cached."));
    };
    version.addEventListener("statechange", check);
    check();
  });
}

function watchForUpdates(registration) {
  const offer = () => registration.waiting && registration.active && offerUpdate(registration);
  const follow = () => registration.installing?.addEventListener("statechange", offer);
  registration.onupdatefound = follow;
  follow();
  offer();
  registration.update().catch(() => {});
}

let offered = null; // "Later" holds for this version until the next start

function offerUpdate(registration) {
  if (document.getElementById("offer") || offered === registration.waiting) return;
  offered = registration.waiting;
  const bar = Object.assign(document.createElement("div"), { id: "offer", role: "status" });
  const add = (tag, textContent, onclick) =>
    bar.append(Object.assign(document.createElement(tag), { textContent, onclick }));
  add("span", texts.newVersion);
  add("button", texts.update, async () => {
    await recheckStorage();
    if (!isSafe) bar.firstChild.textContent = texts.updateWaits;
    await whenSafe();
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    if (registration.waiting) registration.waiting.postMessage({ takeOver: true });
    else location.reload();
  });
  add("button", texts.later, () => {
    bar.remove();
    restore();
  });
  document.body.append(bar);
  const restore = makeRoom(bar.offsetHeight);
}

// Flutter fills the viewport, so it is told of a shorter one: the bar then covers nothing.
function makeRoom(height) {
  const measures = [
    [visualViewport, VisualViewport, "height"],
    [document.documentElement, Element, "clientHeight"], // what Flutter reads on iOS
  ];
  const moveTo = (top) => {
    document.querySelector("flutter-view").style.top = `${top}px`;
    visualViewport.dispatchEvent(new Event("resize"));
  };
  for (const [target, kind, name] of measures) {
    const get = () => Reflect.get(kind.prototype, name, target) - height;
    Object.defineProperty(target, name, { get, configurable: true });
  }
  moveTo(height);
  return () => {
    for (const [target, , name] of measures) delete target[name];
    moveTo(0);
  };
}

// A tab that is waiting its turn must not start an old page on a new version's files.
navigator.serviceWorker?.addEventListener("controllerchange", () => {
  if (loading.isConnected && loading.classList.contains("stopped")) location.reload();
});

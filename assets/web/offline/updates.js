// Has the service worker keep the app for offline use, and offers a new version when one is in.

const register = () => navigator.serviceWorker.register(new URL("service-worker.js", home));
facts.offline = "saving";
const catalog = () => new URL(`locales/${document.documentElement.lang}.mo`, files).href;
const catalogsInUse = new Set(); // since this start; the service worker drops any others

async function keepOffline() {
  const isNew = () => !catalogsInUse.has(catalog());
  const followLanguage = new MutationObserver(() => isNew() && keepFiles());
  followLanguage.observe(document.documentElement, { attributeFilter: ["lang"] });
  await keepFiles();
  // An installed app can stay open for weeks, so look whenever it comes to the front. The browser
  // may have cleared the files meanwhile, too.
  document.addEventListener("visibilitychange", () => document.hidden || keepFiles());
  addEventListener("online", keepFiles);
}

async function keepFiles() {
  let kept = false;
  catalogsInUse.add(catalog());
  try {
    const registration = await register();
    watchForUpdates(registration);
    const loaded = performance.getEntriesByType("resource").map((entry) => entry.name);
    await activated(registration.active ?? registration.waiting ?? registration.installing);
    kept = await askToKeep(registration.active, [...loaded, ...fontsInUse, ...catalogsInUse]);
    if (registration.waiting) askToKeep(registration.waiting, [...catalogsInUse]);
    askToKeep(registration.active, enginesToKeep()); // the app is ready without them
  } catch (error) {
    console.warn(error);
  }
  const offline = kept ? "ready" : "failed";
  if (offline === facts.offline) return;
  showNotice(kept ? "ready" : "notReady");
  sendFacts({ offline });
}

function askToKeep(version, addresses) {
  const channel = new MessageChannel();
  version.postMessage({ keep: addresses }, [channel.port2]);
  return new Promise((resolve) => (channel.port1.onmessage = ({ data }) => resolve(data)));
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
  add("button", texts.later, () => bar.remove());
  document.body.append(bar);
  // The app keeps clear of the bar as it does of a notch. Once removed, the bar has no height.
  const makeRoom = () => document.documentElement.style.setProperty("--offer", `${bar.offsetHeight}px`);
  new ResizeObserver(makeRoom).observe(bar, { box: "border-box" });
}

// A tab that is waiting its turn must not start an old page on a new version's files.
navigator.serviceWorker?.addEventListener("controllerchange", () => {
  if (loading.isConnected && loading.classList.contains("stopped")) location.reload();
});

// Has the service worker keep the app for offline use, and offers a new version when one is in.

async function keepOffline() {
  try {
    const registration = await navigator.serviceWorker.register(new URL("service-worker.js", home));
    watchForUpdates(registration);
    const loaded = performance.getEntriesByType("resource").map((entry) => entry.name);
    await activated(registration);
    const channel = new MessageChannel();
    registration.active.postMessage({ keep: [...loaded, ...fontsInUse] }, [channel.port2]);
    const { data: kept } = await new Promise((resolve) => (channel.port1.onmessage = resolve));
    showNotice(kept ? texts.ready : texts.notReady, 6);
  } catch (error) {
    console.warn(error);
    showNotice(texts.notReady, 6);
  }
}

function activated(registration) {
  const first = registration.active ?? registration.waiting ?? registration.installing;
  return new Promise((resolve, reject) => {
    const check = () => {
      if (first.state === "activated") resolve();
      if (first.state === "redundant") reject(new Error("The app's files could not be cached."));
    };
    first.addEventListener("statechange", check);
    check();
  });
}

function watchForUpdates(registration) {
  const offer = () => registration.waiting && registration.active && offerUpdate(registration);
  const follow = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", follow);
  follow();
  offer();
  // An installed app can stay open for weeks, so look whenever it comes to the front.
  const look = () => document.hidden || registration.update().catch(() => {});
  document.addEventListener("visibilitychange", look);
  look();
}

function offerUpdate(registration) {
  if (document.getElementById("offer")) return;
  const bar = Object.assign(document.createElement("div"), { id: "offer", role: "status" });
  const add = (tag, textContent, onclick) =>
    bar.append(Object.assign(document.createElement(tag), { textContent, onclick }));
  add("span", texts.newVersion);
  add("button", texts.update, () => {
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    registration.waiting?.postMessage({ takeOver: true });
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

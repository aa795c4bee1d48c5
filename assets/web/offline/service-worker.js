// Keeps the site for offline use. The build puts `hashes` (of every file), `core` and `page` above.
// A file is cached under its hash, so a new version fetches only what changed, and the running
// version keeps its own files until the new one takes over.

const home = registration.scope;
const open = () => caches.open(`dos-companion ${home}`);
const keyOf = (name) => `${home}${name}?${encodeURIComponent(hashes[name])}`;
const catalogs = Object.keys(hashes).filter((name) => name.startsWith("locales/"));
const isCatalog = (name) => catalogs.includes(name);

function nameOf(url) {
  const name = url.startsWith(home) ? url.slice(home.length).split(/[?#]/)[0] || "index.html" : "";
  return Object.hasOwn(hashes, name) ? name : null;
}

async function download(name) {
  // Hosts add to index.html, or answer with a page of their own, so it comes with this script.
  const headers = { "Content-Type": "text/html" };
  if (name === "index.html") return new Response(page, { headers });
  // The hash refuses a stale copy and a half-uploaded site.
  const integrity = hashes[name];
  return fetch(home + name, { integrity, cache: "force-cache" }).catch(() =>
    fetch(home + name, { integrity, cache: "reload" }),
  );
}

async function keep(names) {
  const cache = await open();
  const kept = new Set((await cache.keys()).map((request) => request.url));
  const missing = [...new Set(names)].filter((name) => name && !kept.has(keyOf(name)));
  const results = await Promise.allSettled(
    missing.map(async (name) => {
      const response = await download(name);
      if (!response.ok) throw new Error(`${name}: ${response.status}`);
      await cache.put(keyOf(name), response);
    }),
  );
  const failures = results.filter(({ status }) => status === "rejected").map(({ reason }) => reason);
  // Part of a set of files is of no use, and must not take the last room from the scores.
  if (failures.some((error) => error.name === "QuotaExceededError")) {
    for (const name of missing) await cache.delete(keyOf(name));
  }
  if (failures.length) throw failures[0];
}

async function answer(name) {
  if (name === "index.html") return download(name);
  const cache = await open();
  const cached = await cache.match(keyOf(name));
  if (cached) return cached;
  const response = await download(name);
  if (response.ok) await cache.put(keyOf(name), response.clone()).catch(() => {});
  return response;
}

// The hash vouches for a file's bytes, but not for the type that the host gave it when it was kept.
function withScriptType(name, response) {
  const isRight = !name.endsWith(".js") || /javascript/.test(response.headers.get("Content-Type"));
  if (isRight || !response.ok) return response;
  return new Response(response.body, { headers: { "Content-Type": "text/javascript" } });
}

async function install() {
  // The engine, fonts and language that this browser used in the last version, it will use in this.
  const used = (await (await open()).keys()).map((request) => nameOf(request.url));
  // If the last version kept no catalog, its language is not known until the next start.
  const unknown = used.length && !used.some(isCatalog) ? catalogs : [];
  await keep([...core, ...used, ...unknown]);
}

let wantedCatalogs; // the language may be changed while an earlier request is still downloading

async function keepForPage(names) {
  if (names.some(isCatalog)) wantedCatalogs = names;
  await keep([...core, ...names]);
  if (names !== wantedCatalogs) return;
  const cache = await open();
  for (const name of catalogs) if (!names.includes(name)) await cache.delete(keyOf(name));
}

async function activate() {
  const cache = await open();
  for (const request of await cache.keys()) {
    if (request.url !== keyOf(nameOf(request.url))) await cache.delete(request);
  }
  await clients.claim();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));

addEventListener("fetch", (event) => {
  const name = event.request.method === "GET" && nameOf(event.request.url);
  if (name) event.respondWith(answer(name).then((response) => withScriptType(name, response)));
});

addEventListener("message", (event) => {
  if (event.data.takeOver) return void skipWaiting();
  const reply = (kept) => () => event.ports[0].postMessage(kept);
  event.waitUntil(keepForPage(event.data.keep.map(nameOf)).then(reply(true), reply(false)));
});

// Fills the loading screen's bar on a first visit, by the bytes that have arrived.

const progressBar = document.getElementById("progress");
const arrived = new Map(); // by address
let hostCompresses = false;

// The build gives the size of each large file, plain and gzipped. A browser counts plain bytes, but
// a file's share of the wait depends on its size as it is sent.
function shareArrived() {
  const usesSpare = arrived.has(spareEngine[0]) || !(isChromium || arrived.has(fastEngine[0]));
  const engine = usesSpare ? spareEngine : fastEngine;
  let [done, whole] = [0, 0];
  for (const [name, { plain, gzipped, isEngine }] of Object.entries(settings.downloads)) {
    const url = new URL(name, files).href;
    if (isEngine && !engine.includes(url)) continue;
    const sent = hostCompresses ? gzipped : plain;
    whole += sent;
    done += sent * Math.min(1, (arrived.get(url) ?? 0) / plain);
  }
  return done / whole;
}

function noteArrival({ url, bytes, isCompressed }) {
  if (hasDrawn || loading.classList.contains("stopped")) return;
  arrived.set(url, bytes);
  hostCompresses ||= isCompressed;
  const shown = progressBar.getAttribute("aria-valuenow");
  const percent = Math.max(shown, Math.floor(shareArrived() * 100));
  progressBar.setAttribute("aria-valuenow", percent);
  progressBar.style.setProperty("--arrived", `${percent}%`);
  // A slow line is not a fault, for as long as bytes come.
  if (loadingText.textContent === texts.slow) showLoading(texts.loading);
  watchStart();
}

function showProgress() {
  window.fetch = counting(window.fetch, noteArrival);
  // A script's own download cannot be counted.
  host.fetchScript = async (url) => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url}: ${response.status}`);
    const script = new Blob([await response.arrayBuffer()], { type: "text/javascript" });
    return URL.createObjectURL(script);
  };
}

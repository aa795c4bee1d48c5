// Supplies the fonts for names in other scripts.
//
// For a character that Roboto lacks, the client asks for one of some 700 Noto files. Every such
// request is answered here: by the font of ours that has that file's characters the first time it
// is wanted, and after that by a blank one, since a loaded font serves all text.

const RETRY_SECONDS = 5;
const fontsInUse = new Set(); // their addresses
const fontDownloads = new Map(); // by the first choice's name: whether it arrived, once known
const failedFonts = new Set();
let fontsArriving = null;
const plainFetch = window.fetch.bind(window);

// The fonts that can stand for one of Noto's files, best first. tools/make_fonts.py makes them.
function fontsFor(path) {
  const family = path.split("/")[0].replace(/^notosans/, "");
  const slice = Number(path.match(/\.(\d+)\.woff2$/)?.[1]);
  const isHanja = slice >= 66 && slice <= 93;
  if (family === "kr" && !isHanja) return ["korean"];
  if (/^(sc|tc|hk|jp|kr)$/.test(family)) {
    // The two have the same characters, in the forms that their readers expect.
    const reader = [document.documentElement.lang, ...deviceLanguages()]
      .map((tag) => tag.split("-")[0])
      .find((code) => code === "ja" || code === "zh");
    return reader === "ja" ? ["japanese", "chinese"] : ["chinese", "japanese"];
  }
  // Plain Noto Sans has Devanagari too.
  const isMore = /^(|devanagari|bengali|tamil|thai|georgian|armenian)$/.test(family);
  return [isMore ? "more-scripts" : "scripts"];
}

async function downloadFont(choices) {
  if (failedFonts.has(choices[0])) await pause(RETRY_SECONDS);
  for (const name of choices) {
    const url = new URL(`assets/fonts/${name}.woff2`, files).href;
    const bytes = await plainFetch(url)
      .then((response) => response.ok && response.arrayBuffer())
      .catch(() => null);
    if (!bytes) continue;
    fontsInUse.add(url);
    sendFacts({ fonts: fontsInUse.size });
    return bytes;
  }
  failedFonts.add(choices[0]);
  fontDownloads.delete(choices[0]);
  return null;
}

// The client asks again at once for a file that it did not get. `downloadFont` slows that down, and
// so a name that was typed offline is drawn soon after the network is back.
async function fallbackFont(choices) {
  const isFirst = !fontDownloads.has(choices[0]);
  const download = isFirst ? downloadFont(choices) : fontDownloads.get(choices[0]);
  if (isFirst) fontDownloads.set(choices[0], download.then(Boolean));
  const got = await download;
  if (!got) return new Response(null, { status: 503 });
  return new Response(isFirst ? got : fromBase64(settings.blankFont));
}

window.fetch = (resource, options) => {
  const base = flet.fontFallbackBaseUrl;
  if (typeof resource !== "string" || !resource.startsWith(base)) {
    return plainFetch(resource, options);
  }
  const choices = fontsFor(resource.slice(base.length));
  const isRetry = failedFonts.has(choices[0]);
  const font = fallbackFont(choices);
  if (!isRetry) fontsArriving = Promise.all([fontsArriving, font]).then(() => {});
  return font;
};

// Until its font is in, Flutter draws a name in another script as boxes.
async function whenDrawable(words) {
  if (!/[^\0-\u052f\u1e00-\u22ff]/.test(words)) return; // Roboto has them all
  while (!fontsArriving && loading.isConnected) await pause(0.05);
  for (let awaited = null; awaited !== fontsArriving; ) {
    await (awaited = fontsArriving);
    await pause(0.1);
    await nextFrame();
    await nextFrame();
  }
}

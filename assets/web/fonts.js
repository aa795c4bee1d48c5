// For a character that Roboto lacks, the client asks for one of some 700 Noto files, and asks
// again for ever if that fails. Every such request is answered here: by one of our two fonts the
// first time it is wanted, and otherwise by a blank one, since a loaded font serves all text.

const fontsInUse = new Set();
let fontsArriving = null;
const plainFetch = window.fetch.bind(window);

async function fallbackFont(family) {
  const name = /^notosans(sc|tc|hk|jp|kr)$/.test(family) ? "chinese" : "scripts";
  const url = new URL(`assets/fonts/${name}.woff2`, files).href;
  if (!fontsInUse.has(url)) {
    fontsInUse.add(url);
    try {
      const response = await plainFetch(url);
      if (response.ok) return new Response(await response.arrayBuffer());
    } catch {
      // Offline, and never needed before.
    }
    fontsInUse.delete(url);
  }
  return new Response(fromBase64(settings.blankFont));
}

window.fetch = (resource, options) => {
  const base = flet.fontFallbackBaseUrl;
  if (typeof resource !== "string" || !resource.startsWith(base)) {
    return plainFetch(resource, options);
  }
  const font = fallbackFont(resource.slice(base.length).split("/")[0]);
  fontsArriving = Promise.all([fontsArriving, font]).then(() => {});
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

// Keeps this phone's own preferences, and applies their language and text size to the page.

// A browser that blocks site data throws on any use of its storage.
function orElse(fallback, use) {
  try {
    return use();
  } catch {
    return fallback;
  }
}

const PREFERENCES = "dos-companion-preferences";
const preferences = orElse(null, () => JSON.parse(localStorage.getItem(PREFERENCES))) ?? {};
const deviceLanguages = () => [...navigator.languages];
const deviceScale = () => parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
const textScale = () => Math.min(2, Math.max((preferences.textSize || 100) / 100, deviceScale()));
let texts;

let noticeName = "";

function prefer(changes) {
  Object.assign(preferences, changes);
  if (changes) orElse(null, () => localStorage.setItem(PREFERENCES, JSON.stringify(preferences)));
  const wanted = [preferences.language, ...deviceLanguages(), "en"];
  const language = wanted.map(nearestLanguage).find(Boolean);
  texts = settings.texts[language];
  document.documentElement.lang = language;
  document.documentElement.style.setProperty("--scale", textScale());
  if (noticeName) showNotice(noticeName); // the stored language can arrive after the notice
}

// `name` is that of one of the `texts`.
function showNotice(name) {
  const notice = document.getElementById("notice");
  noticeName = name;
  if (notice.textContent !== texts[name]) notice.textContent = texts[name];
}

prefer();

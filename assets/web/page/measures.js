// Measures the phone's text size, and the edges that its notch and home indicator cover. Only CSS
// knows them, so page.css sizes a hidden gauge by each. Any change is sent to the app.

const gauges = document.getElementById("gauges");
const gauge = (name) => parseFloat(getComputedStyle(gauges.querySelector(`.${name}`)).width);
const insets = () => ["left", "top", "right", "bottom"].map((side) => Math.ceil(gauge(side)));

// Flutter and `deviceScale` read the root's font size, which iOS leaves alone.
function followAppleTextSize() {
  const usual = getComputedStyle(gauges.querySelector(".text")).getPropertyValue("--usual");
  if (!usual) return;
  const scale = Math.min(2, Math.max(1, gauge("text") / usual));
  document.documentElement.style.fontSize = `${16 * scale}px`;
}

function measure() {
  const before = JSON.stringify([facts.insets, facts.scale]);
  followAppleTextSize();
  prefer();
  Object.assign(facts, { insets: insets(), scale: deviceScale() });
  return JSON.stringify([facts.insets, facts.scale]) !== before;
}

measure();
const gaugeWatcher = new ResizeObserver(() => measure() && sendFacts());
for (const each of gauges.children) gaugeWatcher.observe(each);

// Flutter replaces the page's viewport tag with one of its own. Without `viewport-fit`, iOS would
// report no insets, and still draw an installed app under the home indicator.
new MutationObserver(() => {
  const viewport = document.querySelector("meta[name=viewport]:not([content*=viewport-fit])");
  if (viewport) viewport.content += ", viewport-fit=cover";
}).observe(document.head, { childList: true });

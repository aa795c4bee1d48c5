// Shows the scores of the game in progress while the app starts. Their words come from
// dos_app.shell.early_scores.

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter((child) => child !== null)); // a string goes in as text
  return made;
}

// A span whose caption is drawn by CSS, so that it is not part of the page's text.
function drawn(className, caption) {
  const made = element("span", className);
  made.dataset.caption = caption;
  return made;
}

function inColorOf(player, made) {
  made.style.setProperty("--own", `var(--${player.color})`);
  made.style.setProperty("--tint", `var(--${player.color}-tint)`);
  made.style.setProperty("--reach", `${100 * player.progress}%`);
  return made;
}

const span = (className, words) => (words ? element("span", className, words) : null);
const roleOf = (player) => span(player.deals ? "role deals" : "role", player.role);
const totalOf = (player) => span("total", String(player.total).replace("-", "\u2212"));
const whoIs = (player, name) => element("div", "who", span("name", name), drawn("trophy", player.trophy));

function playerRow(player) {
  const facts = element("div", "facts", span("distance", player.distance), roleOf(player));
  const parts = [drawn("face", player.face), whoIs(player, player.name), totalOf(player), facts];
  return inColorOf(player, element("section", player.total < 1000 ? "player" : "player long", ...parts));
}

function partnerTile(player) {
  const words = element("div", "", span("name", player.name), roleOf(player));
  const kind = player.sitsOut ? "partner away" : "partner";
  return inColorOf(player, element("div", kind, drawn("face", player.face), words));
}

function teamCard(partners) {
  const [first] = partners;
  const words = element("div", "", whoIs(first, first.side), span("distance", first.distance));
  const parts = [element("div", "score", words, totalOf(first)), element("div", "bar")];
  return inColorOf(first, element("section", "team", ...parts, ...partners.map(partnerTile)));
}

function sides({ teams = [], players }) {
  if (!teams.length) return players.map(playerRow);
  return teams.map((seats) => teamCard(seats.map((seat) => players[seat])));
}

function reminder(game, words) {
  const buttons = element("div", "facts", drawn("room", texts.continue), drawn("room", texts.discard));
  return element("section", "reminder", element("p", "", words), game.canScore ? buttons : null);
}

// Chooses the layout that the app will have. It repeats the rules of
// `dos_app.ui.widgets.look.Look` and `dos_app.screens.shared.entry.race`.
function earlyScoresLayout(game) {
  const [left, top, right, bottom] = insets();
  const [width, height, scale] = [innerWidth - left - right, innerHeight - top - bottom, textScale()];
  const wide = width >= 840 || (width >= 540 && width > height);
  const twoPanes = wide && width >= 100 + 600 * Math.min(scale, 1.5);
  const [short, large] = [height < 480, scale > 1.3];
  const abreast = short && !large;
  const traits = {
    wide,
    short,
    large,
    abreast,
    narrow: width < 350,
    crowded: game.canScore && width < 350 * Math.min(scale, 1.1),
    "two-panes": twoPanes && !abreast,
    low: short || game.players.length > 6,
    middling: game.players.length > 4,
    watching: !game.canScore,
    begun: game.begun,
  };
  const inner = width - (wide ? 80 : 0);
  const pane = twoPanes ? Math.min(inner, 1100) / 2 : Math.min(inner, 640);
  const row = large ? 100 : (traits.low ? 58 : traits.middling ? 64 : 72) * Math.min(scale, 1.15);
  const fitting = (height - 200) / game.players.length / (row + 8);
  const zoom = pane < 440 ? 1 : Math.min(fitting, pane / 330, game.canScore ? 1.35 : 2);
  const names = Object.keys(traits).filter((name) => traits[name]);
  return { className: names.join(" "), style: `--zoom: ${Math.max(1, zoom)}` };
}

function loadFont(family, file, weight, display = "swap") {
  const source = `url(${new URL(`assets/fonts/${file}.woff2`, files)})`;
  const font = new FontFace(family, source, { weight, display });
  document.fonts.add(font);
  return font.load();
}

async function showEarlyScores(byLanguage) {
  const game = byLanguage[document.documentElement.lang];
  if (!game) return; // it was stored in another language, or by an earlier version
  const weights = Object.entries({ regular: "400", medium: "500", bold: "700" });
  const fonts = weights.map(([name, weight]) => loadFont("Early", `roboto-${name}`, weight));
  fonts.push(loadFont("EarlyFaces", "faces", "400", "block")); // or the device's emoji would flash
  await Promise.race([Promise.allSettled(fonts), pause(0.15)]);
  if (hasDrawn) return;
  const header = element("header", "", element("h1", "", game.title), element("p", "", game.goal));
  const panels = element(
    "div",
    "panels",
    game.rules ? element("p", "rules", game.rules) : null,
    ...game.halfEntered.map((words) => reminder(game, words)),
    game.canScore ? element("p", "prompt", texts.prompt) : null,
    ...sides(game),
  );
  const scores = loading.querySelector("#early-scores");
  scores.replaceChildren(element("main", "", header, panels));
  const layOut = () => Object.assign(scores, earlyScoresLayout(game));
  addEventListener("resize", layOut);
  const watcher = new ResizeObserver(layOut); // iOS reports the insets a moment late
  for (const each of gauges.children) watcher.observe(each);
  layOut();
  loading.classList.add("scores");
}

// Keeps the page blank for a moment, so that the app's icon does not flash before the scores.
async function showEarlyScoresWhenKnown(game) {
  loading.classList.add("undecided");
  const shown = Promise.resolve(game).then((known) => known && showEarlyScores(known));
  await Promise.race([shown.catch(console.warn), pause(0.4)]);
  loading.classList.remove("undecided");
}

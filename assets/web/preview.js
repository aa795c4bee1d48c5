// The game in progress, shown while the app starts. `game` is what dos_app.shell.preview gives.

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children.filter((child) => child !== null)); // a string goes in as text
  return made;
}

const fill = (words, facts) => words.replace(/\{(\w+)\}/g, (_, name) => facts[name]);

function roomFor(caption) {
  const room = element("div", "room");
  room.dataset.caption = caption;
  return room;
}

function playerPanel(game, player, seat) {
  const filled = element("div", "");
  filled.style.width = `${Math.min(100, (100 * player.total) / game.target)}%`;
  filled.style.background = `var(--seat-${seat})`;
  const toGo = fill(texts.toGo, { points: Math.max(0, game.target - player.total) });
  const role = player.role && element("span", `role ${player.role}`, texts[player.role]);
  const facts = element("div", "facts", element("span", "to-go", toGo), role);
  const caption = player.role === "sittingOut" ? texts.comeBack : texts.wentOut;
  return element(
    "section",
    "player",
    element(
      "div",
      "line",
      element("span", "name", player.name),
      element("span", "total", String(player.total)),
    ),
    element(
      "div",
      "line",
      element("div", "race", facts, element("div", "bar", filled)),
      game.canScore ? roomFor(caption) : null,
    ),
  );
}

function unsavedPanel(game, round) {
  const words = fill(round.number ? texts.unsavedCorrection : texts.unsavedRound, round);
  const buttons = element("div", "facts", roomFor(texts.continue), roomFor(texts.discard));
  return element("section", "unsaved", element("p", "", words), game.canScore ? buttons : null);
}

// As `dos_app.ui.look.Look` decides.
function previewLayout(game) {
  const [width, height, scale] = [innerWidth, innerHeight, textScale()];
  const wide = width >= 840 || (width >= 540 && width > height);
  const twoPanes = wide && width >= 100 + 600 * Math.min(scale, 1.5);
  const room = width - (wide ? 80 : 0);
  const pane = twoPanes ? Math.min(room, 1100) / 2 : Math.min(room, 640);
  const [short, large] = [height < 480, scale > 1.3];
  const abreast = short && !large;
  const traits = {
    wide,
    short,
    large,
    abreast,
    "two-panes": twoPanes && !abreast,
    stacked: large && pane < 560,
    watching: !game.canScore,
    begun: game.round > 1,
  };
  return Object.keys(traits).filter((name) => traits[name]).join(" ");
}

function loadFont([name, weight]) {
  const source = `url(${new URL(`assets/fonts/roboto-${name}.woff2`, files)})`;
  const font = new FontFace("Preview", source, { weight, display: "swap" });
  document.fonts.add(font);
  return font.load();
}

async function showPreview(game) {
  const fonts = Object.entries({ regular: "400", medium: "500", bold: "700" }).map(loadFont);
  await Promise.race([Promise.allSettled(fonts), pause(0.15)]);
  if (hasDrawn) return;
  const header = element(
    "header",
    "",
    element("h1", "", fill(texts.round, { number: game.round })),
    element("p", "", fill(texts.firstTo, game)),
  );
  const panels = element(
    "div",
    "panels",
    ...game.unsaved.map((round) => unsavedPanel(game, round)),
    ...game.players.map((player, seat) => playerPanel(game, player, seat)),
  );
  const preview = loading.querySelector("#preview");
  preview.replaceChildren(element("main", "", header, panels));
  const layOut = () => (preview.className = previewLayout(game));
  addEventListener("resize", layOut);
  layOut();
  loading.classList.add("scores");
}

// Blank for a moment, so that the icon does not flash before the scores.
async function previewWhenKnown(game) {
  loading.classList.add("undecided");
  const shown = Promise.resolve(game).then((known) => known && showPreview(known));
  await Promise.race([shown.catch(console.warn), pause(0.4)]);
  loading.classList.remove("undecided");
}

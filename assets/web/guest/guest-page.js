// A guest's page: the games in a link, with no Flutter, no Python, and nothing stored.

const guestStyle = element("style", "", built.style);

function picture(className, glyph) {
  const made = drawn(className, glyph);
  made.setAttribute("aria-hidden", "true");
  return made;
}

// The total that fills a bar. With fixed rounds, the fullest bar shows how far play has got.
function fullScale({ target, lastRound, played, sides }) {
  if (!lastRound) return target;
  return Math.max(1, ...sides.map((side) => side.total)) * Math.max(1, lastRound / Math.max(1, played));
}

function sideRow(game, side, place) {
  const { players, total } = side;
  const hasWon = game.result !== "playing" && place < game.leading && game.leading < game.sides.length;
  const faces = players.map((player) => inColorOf(player, picture("face", built.faces[player.face])));
  const name = element("p", "name", ...listed(namesOf(side)), hasWon ? picture("trophy", built.trophy) : null);
  const who = element("div", "who", name, element("p", "distance", ...distance(game, side)));
  const row = element("li", hasWon ? "won" : "", element("div", "faces", ...faces), who);
  if (game.sides.some((other) => other.total !== null)) row.append(totalOf({ total: total ?? "–" }));
  if (total !== null && !game.isResultOnly) row.append(element("div", "bar"));
  return inColorOf({ ...players[0], progress: Math.max(0, Math.min(1, total / fullScale(game))) }, row);
}

function titled(tag, title, facts) {
  const line = joined(facts.map((fact) => element("span", "", ...[fact].flat())), " · ");
  return element("header", "", element(tag, "", ...title), element("p", "", ...line));
}

// Whether some side's names would take more than three lines between its faces and its total, or
// break in the middle of a word. The sizes are about those of guest.css, in pixels.
function isCramped({ sides }, isAlone) {
  return sides.some(({ players }) => {
    const [face, total, letter] = isAlone ? [44, 70, 11] : [34, 42, 9.5];
    const room = Math.min(innerWidth, 640) - 72 - (players.length > 1 ? 70 : face) - total * Math.min(textScale(), 1.4);
    const letters = room / (letter * Math.min(textScale(), 1.7));
    const names = players.map(({ name }) => name).join(" and ");
    return names.length > 3 * letters || names.split(/[ -]/).some((word) => word.length > letters);
  });
}

function gameParts(game, when, { isAlone }) {
  const rows = game.sides.map((side, place) => sideRow(game, side, place));
  const title = titled(isAlone ? "h1" : "h2", heading(game), aboutGame(game, when));
  return [title, element("ol", isCramped(game, isAlone) ? "stacked" : "", ...rows)];
}

function gamesShown({ games, group, when }) {
  const note = element("p", "note", games.some(isGoingOn) ? words.scanAgain : words.noUpdates);
  if (games.length === 1) return [...gameParts(games[0], when, { isAlone: true }), note];
  const sections = games.map((game) => element("section", "game", ...gameParts(game, when, { isAlone: false })));
  return [titled("h1", counted(words.games, games.length), aboutGames(games, group)), ...sections, note];
}

function problemShown(cause) {
  const icon = Object.assign(element("img", ""), { src: "icons/icon-192.png", alt: "" });
  const why = element("p", "", cause === "tooOld" ? texts.tooOld : words[cause]);
  why.setAttribute("role", "alert");
  return [element("div", "problem", icon, element("h1", "", words.cannotOpen), why)];
}

const button = (caption, onclick) => Object.assign(element("button", "", caption), { onclick });

function statusLine(said) {
  const line = element("p", "status", said);
  line.setAttribute("role", "status");
  return line;
}

function copyOffer(link) {
  const outcome = statusLine("");
  const copy = async () => {
    outcome.textContent = await (async () => gestures.copy(link))().then(() => words.copied, () => words.notCopied);
  };
  const question = element("h2", "", words.isInstalled);
  return element("section", "apart", question, element("p", "", words.howToPaste), button(words.copy, copy), outcome);
}

// `obstacle` says why this browser cannot run the app. `keep` starts the app with the link, and
// `leave` starts it without.
export async function showGuestPage(link, { isElsewhere, offersCopy, obstacle, keep, leave }) {
  const faces = loadFont("GuestFaces", "faces", "400", "block").catch(console.warn);
  const sent = await readLink(link).catch((error) => error);
  const cause = sent instanceof BadLink ? sent.message : "";
  const main = element("main", "", ...(cause ? problemShown(cause) : gamesShown(sent)));
  // The installed app may be of a later version than this page.
  if (offersCopy && ["", "newer"].includes(cause)) main.append(copyOffer(link));

  const status = statusLine(isElsewhere && !cause ? words.elsewhere : "");
  const page = Object.assign(element("div", "", main), { id: "guest" });
  const go = () => {
    if (obstacle) return void (status.textContent = obstacle);
    page.remove();
    guestStyle.remove();
    showLoading(texts.loading);
    (cause ? leave : keep)();
  };
  if (cause !== "tooOld") page.append(element("footer", "", status, button(cause ? words.open : words.keep, go)));
  await Promise.race([faces, pause(0.15)]);
  document.head.append(guestStyle);
  document.body.prepend(page);
}

// Says how a link's games stand, in the page's language. A sentence is a list of strings and
// elements, so that a name is always text, and sets the direction of nothing but itself.

const language = document.documentElement.lang;
const words = built.words[language];
const NAME_IN_HEADING = 20; // characters

const fill = (sentence, values) =>
  sentence.split(/\{(\w+)\}/).flatMap((part, place) => (place % 2 ? values[part] : part));
const joined = (parts, between) => parts.flatMap((part, place) => (place ? [between, part] : [part])).flat();

// The build gives each sentence for a few sample counts, one of which takes the same form as this.
function counted(samples, count) {
  const rules = new Intl.PluralRules(language);
  const alike = Object.keys(samples).find((sample) => rules.select(sample) === rules.select(count));
  return fill(samples[alike] ?? Object.values(samples).at(-1), { count });
}

function listed(items) {
  if (items.length < 2) return items.flat();
  return fill(words.list, { others: joined(items.slice(0, -1), words.comma), last: items.at(-1) });
}

function namesOf(side, most = Infinity) {
  return side.players.map(({ name }) => {
    const letters = name.match(/\P{M}\p{M}*|\p{M}+/gu);
    const firstWords = letters.slice(0, most).join("").replace(/ \S*$/, "");
    return element("bdi", "", letters.length > most ? `${firstWords}…` : name);
  });
}

function heading(game) {
  const [first] = game.sides;
  if (game.result === "won") {
    const names = listed(namesOf(first, NAME_IN_HEADING));
    return fill(first.players.length > 1 ? words.teamWon : words.won, { name: names, names });
  }
  if (game.result === "tied") {
    if (game.leading < 2 || game.leading === game.sides.length) return [words.tie];
    const level = game.sides.slice(0, game.leading);
    const names = listed(level.map((side) => joined(namesOf(side, NAME_IN_HEADING), built.and)));
    return fill(words.tied, { names });
  }
  if (game.isResultOnly) return [words.unfinished];
  return game.played ? fill(words.afterRound, { number: game.played }) : [words.notBegun];
}

function goal({ scoring, target, lastRound }) {
  return fill(words.goals[scoring][lastRound ? "rounds" : "target"], { target, rounds: lastRound });
}

function dayOf(time) {
  const locale = navigator.languages.find((tag) => nearestLanguage(tag) === language);
  const year = time.getUTCFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const parts = { weekday: "short", day: "numeric", month: "short", year, timeZone: "UTC" };
  return orElse(null, () => time.toLocaleDateString(locale ?? language, parts)) ?? time.toLocaleDateString(language, parts);
}

function asItStood(when) {
  const today = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  const values = { day: dayOf(when), time: when.toISOString().slice(11, 16) };
  return fill(values.day === dayOf(today) ? words.stoodAt : words.stoodOn, values);
}

const isGoingOn = (game) => game.result === "playing" && !game.isResultOnly;

function aboutGame(game, when) {
  if (isGoingOn(game)) return [goal(game), asItStood(when)];
  if (!game.isResultOnly) return [goal(game), dayOf(game.started), counted(words.rounds, game.played)];
  const hasScores = game.sides.some((side) => side.total !== null);
  return hasScores ? [goal(game), dayOf(game.started)] : [dayOf(game.started), words.noScores];
}

function aboutGames(games, group) {
  const times = games.map((game) => game.started).sort((a, b) => a - b);
  const days = new Set(times.length ? [times[0], times.at(-1)].map(dayOf) : []);
  return [group && element("bdi", "", group), [...days].join(" – ")].filter(Boolean);
}

// How far a side is from the target, or from the lead.
function distance(game, { total }) {
  if (!isGoingOn(game) || total === null) return [];
  const amount = (count) => ({ points: game.scoring === "wins" ? counted(words.wins, count) : count });
  if (game.isRace) return total < game.target ? fill(words.toGo, amount(game.target - total)) : [words.reached];
  if (!game.played) return [];
  const behind = Math.abs(game.sides[0].total - total);
  return behind ? fill(words.behind, amount(behind)) : [game.leading < game.sides.length ? words.leads : words.level];
}

// Checks the part of a link's JSON that a guest's page shows. It is a stranger's, so nothing that
// leaves here is of an unexpected kind. docs/formats.md describes the fields.

const STEERING = new RegExp(built.steering, "gu");

function need(isRight) {
  if (!isRight) throw new BadLink("altered");
}

async function readLink(link) {
  try {
    const sent = await unwrap(link);
    need(sent.format === built.format && Number.isInteger(sent.version));
    if (sent.version > built.version) throw new BadLink("newer");
    need(sent.games.length === sent.scores.length);
    const people = peopleOf(sent.players);
    return {
      games: sent.games.map((game, place) => readGame(game, sent.scores[place], people)),
      group: sent.groups?.length ? cleanName(sent.groups[0].name) : "",
      when: readTime(sent.sent),
    };
  } catch (error) {
    // Whatever has the wrong shape ends here, as a TypeError or a SyntaxError.
    throw error instanceof BadLink ? error : new BadLink("altered");
  }
}

const cleanName = (name) => name.slice(0, 2 * built.maxName).replace(STEERING, "").trim() || "?";

// Each player by id. As in the app, one who was merged is the other, and namesakes are numbered.
function peopleOf(players) {
  const [people, counts] = [new Map(), new Map()];
  const own = players.filter((player) => !player.merged_into).sort((a, b) => (a.id < b.id ? -1 : 1));
  for (const { id, name, color, face } of own) {
    const plain = cleanName(name).toLowerCase();
    const number = counts.set(plain, (counts.get(plain) ?? 0) + 1).get(plain);
    people.set(id, { name: cleanName(name) + (number > 1 ? ` (${number})` : ""), color, face });
  }
  for (const { id, merged_into: other } of players) if (other) people.set(id, people.get(other));
  return people;
}

// Where two at a table have the same color or face, the later gets a free one.
function toldApart(seats, people) {
  const seated = new Map([...seats].sort().map((seat) => [seat, { ...people.get(seat) }]));
  const players = [...seated.values()];
  for (const [part, choices] of Object.entries({ color: built.colors, face: Object.keys(built.faces) })) {
    const isFree = (choice, among) => among.every((other) => other[part] !== choice);
    players.forEach((player, place) => {
      if (choices.includes(player[part]) && isFree(player[part], players.slice(0, place))) return;
      player[part] = choices.find((choice) => isFree(choice, players)) ?? choices[0];
    });
  }
  return seats.map((seat) => seated.get(seat));
}

function readGame(game, scores, people) {
  const { result, leading, target, rounds: lastRound } = scores;
  need(game.players.length <= built.maxPlayers && game.players.every((seat) => people.get(seat)));
  need(["playing", "won", "tied"].includes(result) && Array.isArray(game.rounds));
  need(Number.isSafeInteger(lastRound ?? target) && (lastRound ?? target) > 0);
  const waiting = new Map(toldApart(game.players, people).entries());
  const sides = scores.sides.map(([places, total]) => {
    need(places.length && (total === null || Number.isSafeInteger(total)));
    const players = places.map((place) => waiting.get(place));
    need(places.every((place) => waiting.delete(place)));
    return { players, total };
  });
  need(sides.length && Number.isInteger(leading) && leading >= 0 && leading <= sides.length);
  return {
    result,
    sides,
    leading,
    target,
    lastRound,
    played: game.rounds.length,
    isResultOnly: Boolean(game.final_scores || game.winners),
    isRace: Boolean(scores.race && !lastRound),
    scoring: scores.wins ? "wins" : scores.lowest ? "lowest" : "winner",
    started: readTime(game.started),
  };
}

// A time is shown by the clock where it was noted, so it is read as if that clock were UTC.
function readTime(text) {
  const time = new Date(`${/^\d{4}-\d\d-\d\dT\d\d:\d\d/.exec(text)}Z`);
  need(!Number.isNaN(time.getTime()) && typeof text === "string");
  return time;
}

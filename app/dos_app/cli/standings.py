"""The `standings` command, which ranks the players over a range of dates."""

import json
from argparse import Namespace
from datetime import date

from dos_app.cli.games import done, open_session
from dos_app.errors import UserError
from dos_app.words.dates import percent
from dos_app.words.games import wins_of_games
from dos_app.words.terminal import say
from dos_rules.scoring import PlayerId
from dos_rules.statistics.counting import Statistics
from dos_rules.statistics.ranking import Measure, Ranked, ranking
from dos_storage.model.players import Roster
from dos_storage.work import finish


def run(args: Namespace) -> int:
    first, last, by = args.first or date.min, args.last or date.max, Measure(args.by)
    if first > last:
        raise UserError(f"--from {first} is after --to {last}")
    session = open_session()
    roster = session.stored.roster
    statistics = Statistics(roster.person, _members(roster, args.group))
    for game in finish(session.stored.summaries(first, last)):
        if first <= game.day <= last:
            statistics.add(game)
    places = ranking(statistics.players, roster.labels, by)
    if args.json:
        say(json.dumps([_entry(placed, roster) for placed in places]))
    else:
        say(*[_line(placed, roster, by) for placed in places] or ["No finished games."])
    finish(session.store_summaries())
    return done(session)


def _members(roster: Roster, name: str | None) -> frozenset[PlayerId] | None:
    if name is None:
        return None
    if (group := roster.group_named(name)) is None:
        known = ", ".join(group.name for group in roster.groups_by_name)
        hint = f"The groups are: {known}" if known else "Make one in the app, under History"
        raise UserError(f"There is no group called {name}. {hint}")
    return frozenset(roster.members(group))


def _entry(placed: Ranked, roster: Roster) -> dict[str, object]:
    place, player, figures = placed
    return {
        "id": player,
        "name": roster.name(player),
        "games": figures.finished,
        "wins": figures.wins,
        "place": place,
        "win_rate": figures.win_rate,
        "skill": float(figures.skill),
        "chance_wins": float(figures.chance_wins),
    }


def _line(placed: Ranked, roster: Roster, by: Measure) -> str:
    place, player, figures = placed
    who, wins = f"{place:>2}. {roster.label(player)}", wins_of_games(figures)
    if by is Measure.WINS:
        return f"{who}: {wins}, {percent(figures.win_rate)}"
    chance = f"chance gives {float(figures.chance_wins):.1f}"
    return f"{who}: skill {round(figures.skill)}, {wins}; {chance}"

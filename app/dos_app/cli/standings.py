"""The `standings` command, which ranks the players over a range of dates."""

import json
from argparse import Namespace
from datetime import date

from dos_app.cli.games import done, open_session
from dos_app.errors import UserError
from dos_app.words.games import percent, wins_of_games
from dos_app.words.terminal import say
from dos_rules.periods import Ranked, ranking
from dos_rules.records import Records
from dos_storage.model.players import Roster


def run(args: Namespace) -> int:
    first, last = args.first or date.min, args.last or date.max
    if first > last:
        raise UserError(f"--from {first} is after --to {last}")
    session = open_session()
    records = Records(session.stored.roster.person)
    for listed in session.stored.listing(until=last):
        if first <= listed.started.date() <= last and listed.game and listed.game.is_over:
            records.add(listed.game)
    roster = session.stored.roster  # after the games, which may hold names that it lacks
    places = ranking(records.of, roster.labels)
    if args.json:
        say(json.dumps([_entry(placed, roster) for placed in places]))
    else:
        say(*[_line(placed, roster) for placed in places] or ["No finished games."])
    return done(session)


def _entry(placed: Ranked, roster: Roster) -> dict[str, object]:
    place, player, record = placed
    return {
        "id": player,
        "name": roster.name(player),
        "games": record.finished,
        "wins": record.wins,
        "place": place,
        "win_rate": record.win_rate,
    }


def _line(placed: Ranked, roster: Roster) -> str:
    place, player, record = placed
    name = roster.label(player)
    return f"{place:>2}. {name}: {wins_of_games(record)}, {percent(record.win_rate)}"

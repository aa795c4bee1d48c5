"""Random games, written out in each layout and read back."""

import random
from dataclasses import replace
from datetime import date, timedelta

import pytest

from dos_app.session import backups
from dos_rules import HouseRules
from dos_rules.changes import past_game
from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.backup import Backup
from dos_storage.exchange.incoming import DateOrder, Rows
from dos_storage.model.players import Player, Roster
from tests.imports.sheets import as_csv, as_read, as_stored, as_xlsx
from tests.support import CASES, EVENING, SIMULATED, MemoryFolder, load_backup, open_session, read

NAMES = ["Ana", "Ben", "Chloé", "Jörg", "Iñaki", "Uncle Jo", "O'Neil", "Max", "=Eve", "Zoë"]
SPELLINGS = {"%Y-%m-%d": None, "%d.%m.%Y": None, "%d %B %Y": None, "%b %d, %Y": None}
SPELLINGS |= {"%d/%m/%Y": DateOrder.DMY, "%m/%d/%y": DateOrder.MDY}


def random_games(rng, names, last_is_whole):
    """Each is its day and its rounds."""
    day, games = date(2025, 1, 1), []
    for _ in range(rng.randint(1, 8)):
        day += timedelta(days=rng.choice([0, 0, 1, 9, 40]))
        rounds, totals = [], dict.fromkeys(names, 0)
        while max(totals.values()) < 200:
            rounds.append((rng.choice(names), rng.randint(1, 110)))
            totals[rounds[-1][0]] += rounds[-1][1]
        games.append((day, rounds))
    if not last_is_whole:
        games[-1] = (day, rounds[: rng.randint(1, len(rounds))])
    return games


def totals_of(rounds, names):
    return {name: sum(points for winner, points in rounds if winner == name) for name in names}


def rows_of(layout, rounds, names, nothing):
    if layout is Rows.GAMES:
        return [list(totals_of(rounds, names).values())]
    if layout is Rows.ROUNDS:
        return [[points if name == who else nothing for name in names] for who, points in rounds]
    return [list(totals_of(rounds[: n + 1], names).values()) for n in range(len(rounds))]


@pytest.mark.parametrize("layout", [Rows.GAMES, Rows.ROUNDS, Rows.TOTALS])
def test_random_games_come_back_from_each_layout(layout):
    for seed in range(150):
        check_round_trip(layout, seed)


def check_round_trip(layout, seed):
    rng = random.Random(seed)
    is_xlsx = rng.random() < 0.15
    names = rng.sample([n for n in NAMES if not (is_xlsx and n[0] == "=")], rng.randint(2, 6))
    games = random_games(rng, names, layout is Rows.GAMES or rng.random() < 0.5)
    spelling, nothing = rng.choice(list(SPELLINGS)), rng.choice(["", 0])
    body = [
        [day if is_xlsx else day.strftime(spelling), *cells]
        for day, rounds in games
        for cells in rows_of(layout, rounds, names, nothing)
    ]
    sums = [sum(row[column] or 0 for row in body) for column in range(1, len(names) + 1)]
    body.insert(rng.randint(0, len(body)), [])
    rows = [*[["Family DOS"], []][: rng.randint(0, 2)], [rng.choice(["Date", "FECHA", ""]), *names]]
    rows += body + [["Total", *sums]] * rng.randint(0, 1)
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    data = as_xlsx(Games=rows) if is_xlsx else as_csv(rows, rng.choice(",;\t"), encoding)

    told = {"dates": SPELLINGS[spelling]}
    try:
        incoming = read(data, **told)
    except DataError as doubt:  # it may ask, but only about a few rows
        assert (doubt.problem, len(body) < 8) == (DataProblem.WHICH_ROWS, True)  # noqa: PT017
        incoming = read(data, rows=layout, **told)
    expected = []
    for day, rounds in games:
        totals = totals_of(rounds, names)
        winner = next((name for name in names if totals[name] >= 200), None)
        expected.append({"date": day.isoformat(), "totals": totals, "winner": winner})
    assert as_read(incoming) == expected


@pytest.mark.parametrize(
    "backup", [SIMULATED, *(CASES / "format-2").glob("*.json")], ids=lambda path: path.name
)
@pytest.mark.parametrize("make", [backups.sheet_file, backups.workbook_file], ids=["csv", "xlsx"])
def test_the_app_s_own_spreadsheet_comes_back(backup, make):
    here, there = open_session(MemoryFolder()), open_session(MemoryFolder())
    here.restore(load_backup(backup.read_bytes()))
    spreadsheet = read(here.read(make))
    count = len(there.take(spreadsheet).added)

    def labelled(session):
        label = session.roster.label
        return {
            game.id: (
                [
                    {label(seat): total for seat, total in after.items()}
                    for after in game.running_totals
                ],
                game.winner and label(game.winner),
                [label(dealer) for dealer in game.dealers[:-1]],
            )
            for game in session.games()
        }

    assert labelled(there) == labelled(here)
    steps = here.steps
    assert (here.take(spreadsheet).skipped, here.steps) == (count, steps)

    # The backup knows more, and takes each game's place with no question.
    assert not there.take(read(here.backup())).conflicts
    assert [game["totals"] for game in as_stored(there)] == [g["totals"] for g in as_stored(here)]
    assert {game.id: game for game in there.games()} == {game.id: game for game in here.games()}


@pytest.mark.parametrize("make", [backups.sheet_file, backups.workbook_file], ids=["csv", "xlsx"])
def test_games_with_few_or_no_scores_and_their_notes_come_back(make):
    roster = Roster().with_players([Player("a", "=Eve"), Player("b", "007"), Player("c", "Cy")])
    results = [
        ({"a": None, "b": None, "c": None}, ["b"]),
        ({"a": None, "b": None, "c": None}, ["a", "c"]),
        ({"a": 180, "b": 180, "c": -10}, ["b"]),
        ({"a": 180, "b": 180, "c": -10}, []),
        ({"a": 214, "b": None}, ["a"]),
    ]
    games = [
        replace(
            past_game(f"g{n}", EVENING + timedelta(n), HouseRules(), *result),
            note="=1+1, _x0041_\n2,3,4",
        )
        for n, result in enumerate(results)
    ]
    here, there = open_session(MemoryFolder()), open_session(MemoryFolder())
    here.restore(Backup(roster, tuple(games)))
    there.take(spreadsheet := read(here.read(make)))
    assert as_stored(there) == as_stored(here)
    assert [(len(g.leaders), g.note) for g in there.games()] == [
        (len(g.leaders), g.note) for g in here.games()
    ]
    assert here.take(spreadsheet).skipped == len(games)

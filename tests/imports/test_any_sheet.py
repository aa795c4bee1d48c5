"""Random games in every layout, under names that are also headings, among stray columns and notes.

Each sheet is read rightly, or asked about and then read rightly. None is ever misread.
"""

import os
import random
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta

import pytest

from dos_rules import Scoring
from dos_rules.names import plain_name
from dos_storage.errors import DataProblem
from dos_storage.exchange.incoming import DateOrder, Layout, Role, Rows, SheetError
from dos_storage.exchange.spreadsheet.headings import WORDS
from dos_storage.exchange.spreadsheet.which_layout import LAYOUTS
from tests.imports.sheets import as_csv, as_xlsx
from tests.support import read

SEEDS = range(int(os.environ.get("DOS_EXAMPLES", 150)))
NAMES = ["Ana", "Ben", "Chloé", "Jörg", "Iñaki", "Uncle Jo", "O'Neil", "Max", "Mean Jean", "Zoë"]
HEADING_WORDS = sorted({word.title() for words in WORDS.values() for word in words})
NOTES = ["", "", "", "Max won!", "Total", "Best game ever", "average", "Games won", "rain"]
SPELLINGS = {"%Y-%m-%d": None, "%d.%m.%Y": None, "%d %B %Y": None, "%b %d, %Y": None, "%d %b": None}
SPELLINGS |= {"%d/%m/%Y": DateOrder.DMY, "%m/%d/%y": DateOrder.MDY}
FIRST_DAY = date(2025, 1, 1)
STRAYS = {
    "Session": lambda rng, row, cells: row // 3 + 1,
    "No.": lambda rng, row, cells: row + 1,
    "Total": lambda rng, row, cells: sum(cell or 0 for cell in cells),
    "Minutes": lambda rng, row, cells: rng.randint(15, 70),
    "Ends": lambda rng, row, cells: f"{rng.randint(18, 23)}:{rng.randint(10, 59)}:00",
    "Weather": lambda rng, row, cells: rng.choice(["rain", "sun", "snow"]),
}


@dataclass
class Played:
    day: date
    winner: str
    running: list = field(default_factory=list)  # the totals after each round


def play(rng, names, scoring, day):
    totals, running = dict.fromkeys(names, 0), []
    while max(totals.values()) < 200:
        out = rng.choice(names)
        if scoring is Scoring.WINNER:
            totals = totals | {out: totals[out] + rng.randint(1, 110)}
        else:
            totals = {name: n + (name != out) * rng.randint(1, 70) for name, n in totals.items()}
        running.append(totals)
    best = (max if scoring is Scoring.WINNER else min)(totals.values())
    leaders = [name for name in names if totals[name] == best]
    return Played(day, leaders[0], running) if len(leaders) == 1 else play(rng, names, scoring, day)


def rows_of(rng, games, names, layout):
    """Each row's day, its cells, and the winner if the row is a whole game."""
    nothing = rng.choice(["", 0])
    if layout.rows is Rows.WINS:
        for day in sorted({game.day for game in games}):
            wins = Counter(game.winner for game in games if game.day == day)
            yield day, [wins[name] for name in names], ""
        return
    for game in games:
        final = game.running[-1]
        if layout.rows is Rows.GAMES:
            yield game.day, list(final.values()), game.winner
        elif layout.rows is Rows.PLACES:
            yield game.day, [1 + sum(n > final[name] for n in final.values()) for name in names], ""
        else:
            before = dict.fromkeys(names, 0)
            for totals in game.running:
                gains = [totals[name] - before[name] or nothing for name in names]
                yield game.day, gains if layout.rows is Rows.ROUNDS else list(totals.values()), ""
                before = totals


def write_sheet(rng, layout):
    """The file, its players, its games, and the answer to each question that it could raise."""
    is_lowest = layout.scoring is Scoring.LOWEST
    pool = NAMES + rng.sample(HEADING_WORDS, 10) * (rng.random() < 0.7)
    # With two players, a sheet on which the lowest wins looks just like one on which it does not.
    names = rng.sample(pool, rng.randint(3 if is_lowest else 2, 6))
    day, games = FIRST_DAY, []
    for _ in range(rng.randint(1, 8)):
        day += timedelta(days=rng.choice([0, 0, 1, 9, 40]))
        games.append(play(rng, names, layout.scoring, day))
    rows = list(rows_of(rng, games, names, layout))
    is_xlsx, spelling = rng.random() < 0.1, rng.choice([*SPELLINGS, None])
    if spelling is None:
        games = [Played(FIRST_DAY, game.winner, game.running) for game in games]
    columns = {name: [cells[n] for _day, cells, _winner in rows] for n, name in enumerate(names)}
    strays = [name for name in rng.sample(sorted(STRAYS), rng.randint(0, 2)) if name not in names]
    extra = {s: [STRAYS[s](rng, n, row[1]) for n, row in enumerate(rows)] for s in strays}
    if rng.random() < 0.5 and "Notes" not in names:
        extra["Notes"] = [rng.choice(NOTES) for _row in rows]
    if rng.random() < 0.1:
        extra[f"{names[0]} bonus"] = [rng.randint(0, 60) for _row in rows]
    if is_lowest and layout.rows is Rows.GAMES:  # final scores alone do not show who wins
        extra["Who won"] = [winner for _day, _cells, winner in rows]
    before = {name: extra.pop(name) for name in ("No.", "Session") if name in extra}
    dates = {}
    if spelling:
        is_repeated = rng.random() < 0.5
        cells = [
            (day if is_xlsx else day.strftime(spelling))
            if is_repeated or n == 0 or day != rows[n - 1][0]
            else ""
            for n, (day, _cells, _winner) in enumerate(rows)
        ]
        dates = {rng.choice(["Date played", "Fecha de juego"]): cells}
    table = dates | before | columns | extra
    body = [list(row) for row in zip(*table.values(), strict=True)]
    if dates and rng.random() < 0.4:
        sums = {name: sum(cell or 0 for cell in cells) for name, cells in columns.items()}
        body.append(["Total", *(sums.get(name, "") for name in list(table)[1:])])
    lines = [*[["Family DOS"], []][: rng.randint(0, 2)], list(table), *body]
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    if encoding == "cp1252" and max("".join(names)) > "ÿ":
        encoding = "utf-8"
    data = as_xlsx(Games=lines) if is_xlsx else as_csv(lines, rng.choice(",;\t"), encoding)
    answers = {
        DataProblem.WHICH_DATES: {"dates": SPELLINGS.get(spelling)},
        DataProblem.NO_DATE: {"day": FIRST_DAY},
        DataProblem.NO_YEAR: {"year": FIRST_DAY.year},
        DataProblem.WHICH_ROWS: layout._asdict(),
        DataProblem.WHO_WINS: layout._asdict(),
        DataProblem.RUNNING_WINS: layout._asdict(),
    }
    return data, names, games, answers


def read_with_answers(data, names, answers):
    """Answer as the sheet's owner would. Gives the file as it is read, and the questions."""
    options, asked = {"roles": {}}, []
    for _question in range(12):
        try:
            return read(data, **options), asked
        except SheetError as error:
            asked.append(error.problem)
            if error.problem is DataProblem.WHICH_COLUMN:
                name = error.facts["name"]
                options["roles"][plain_name(name)] = Role.PLAYER if name in names else Role.LEFT_OUT
            elif error.problem in answers:
                options |= answers[error.problem]
            else:
                raise
    raise AssertionError(f"the questions do not end: {asked}")


def outcome(day, winner, totals, layout):
    scored = {} if layout.rows in (Rows.WINS, Rows.PLACES) else totals
    return day, winner, sorted((name, total) for name, total in scored.items() if total)


def check_sheet(layout, seed):
    data, names, games, answers = write_sheet(random.Random(seed), layout)
    incoming, asked = read_with_answers(data, names, answers)
    name = incoming.backup.roster.name
    found = [
        outcome(g.started.date(), name(g.winner), {name(s): n for s, n in g.totals.items()}, layout)
        for g in incoming.backup.games
    ]
    expected = [outcome(game.day, game.winner, game.running[-1], layout) for game in games]
    assert sorted(found) == sorted(expected), f"seed {seed}"
    assert {player.name for player in incoming.backup.roster.people} <= set(names), f"seed {seed}"
    return asked


@pytest.mark.parametrize("layout", LAYOUTS, ids="-".join)
def test_a_sheet_is_read_rightly_or_asked_about(layout):
    asked = [check_sheet(layout, seed) for seed in SEEDS]
    about_rows = sum(DataProblem.WHICH_ROWS in questions for questions in asked)
    if layout.rows in (Rows.WINS, Rows.PLACES):
        assert about_rows > 0.95 * len(asked)
    else:  # a reader that asked about everything would pass too
        assert about_rows < 0.15 * len(asked)


def test_names_in_the_rows_read_like_a_column_for_each():
    for seed in SEEDS:
        rng = random.Random(seed)
        names, layout = (
            rng.sample(NAMES + HEADING_WORDS[::9], rng.randint(2, 5)),
            Layout(Rows.GAMES),
        )
        games = [play(rng, names, layout.scoring, FIRST_DAY + timedelta(n // 2)) for n in range(5)]
        down = [[g.day, name, n] for g in games for name, n in g.running[-1].items()]
        across = [[name, *(game.running[-1][name] for game in games)] for name in names]
        expected = [outcome(game.day, game.winner, game.running[-1], layout) for game in games]
        seats = rng.choice(
            [["P1", "P2", "P3", "P4", "P5"], ["North", "East", "South", "West", "Top"]]
        )
        seats, order = seats[: len(names)], rng.sample(range(len(names)), len(names))
        tables = [(game, rng.sample(names, len(names))) for game in games]
        paired = [[g.day, *at, *(g.running[-1][at[n]] for n in order)] for g, at in tables]
        for rows in (
            [["Date", *seats, *(f"{seats[n]} score" for n in order)], *paired],
            [["Date", "Player", "Score"], *down],
            [["Name", *(g.day for g in games)], *across],
        ):
            backup = read_with_answers(as_csv(rows), names, {})[0].backup
            name = backup.roster.name
            assert expected == [
                outcome(
                    g.started.date(),
                    name(g.winner),
                    {name(s): n for s, n in g.totals.items()},
                    layout,
                )
                for g in backup.games
            ], f"seed {seed}"

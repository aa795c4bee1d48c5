"""A family's own score sheet: a column for each player."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta

from dos_rules import Game, HouseRules, Round, Scoring
from dos_rules.corrections import MAX_NOTE
from dos_rules.game import MAX_PLAYERS, MIN_PLAYERS
from dos_rules.scoring import PlayerId
from dos_storage.draft import default_round_id
from dos_storage.importers.columns import Columns, Role, find_columns, named_player
from dos_storage.importers.dates import Dates
from dos_storage.importers.grid import Grid
from dos_storage.importers.incoming import (
    Aside,
    Incoming,
    Options,
    Remark,
    Rows,
    Source,
    as_backup,
    digest,
    revisions,
)
from dos_storage.importers.layouts import Played, read_layout
from dos_storage.importers.lines import read_lines, score_rows
from dos_storage.model import SHEET_GAME
from dos_storage.problems import BadData, Fault
from dos_storage.work import Work, collect


def read_score_sheet(
    grid: Grid, options: Options, now: datetime, seen: Counter[str]
) -> Work[Incoming]:
    """`seen` counts the games that look alike, across a workbook's tabs."""
    columns = find_columns(grid.rows)
    yield 0
    rows = score_rows(grid.rows, columns)
    dates = Dates(rows, columns.others.get(Role.DATE), options.dates)
    lines = yield from collect(read_lines(rows, columns, dates), len(rows))
    if not lines:
        raise BadData(Fault.NO_PLAYERS)
    layout, played = read_layout(lines, options)
    target = options.target or HouseRules.target
    games = yield from collect(_games(played, columns, layout, target, now, seen), len(played))
    undated = {g.id for g, p in zip(games, played, strict=True) if p.lines[0].when is None}
    remarks = [*columns.remarks, *([Remark(Aside.UNDATED)] if undated else [])]
    if ahead := [game.started for game in games if game.started.date() > now.date()]:
        remarks.append(Remark(Aside.FUTURE, f"{max(ahead):%F}"))
    return Incoming(
        as_backup(games, columns.players.values()),
        Source.SHEET,
        tuple(remarks),
        Options(layout, dates.order, target),
        frozenset(undated),
    )


def _games(
    played: list[Played],
    columns: Columns,
    layout: Rows,
    target: int,
    now: datetime,
    seen: Counter[str],
) -> Iterator[Game]:
    at_one_time = Counter[datetime | None]()
    for game in played:
        when = game.lines[0].when
        # A tick apart, so that History keeps the sheet's order.
        ticks = at_one_time[when]
        at_one_time[when] += 1
        started = (when or now.replace(microsecond=0)) + timedelta(milliseconds=ticks)
        # A game in rounds is known by its first, as the sheet may gain more of them.
        contents: list[object] = [*game.rounds] or [sorted(game.totals.items())]
        key = digest(when and f"{when:%F}", contents[0])
        seen[key] += 1
        seats = _seats(game, columns, layout)
        yield Game(
            f"{SHEET_GAME}{key}-{seen[key]}",
            started,
            seats,
            seats[0],
            HouseRules(target, scoring=_scoring(game, columns)),
            tuple(
                Round(winner, total=points, id=default_round_id(index))
                for index, (winner, points) in enumerate(game.rounds)
            ),
            final_scores={} if game.rounds else game.totals,
            note=_note(game),
            revisions=revisions(key, contents),
        )


def _seats(game: Played, columns: Columns, layout: Rows) -> tuple[PlayerId, ...]:
    everyone = [player.id for player in columns.players.values()]
    written = [seat for seat in everyone if any(seat in line.scores for line in game.lines)]
    # Where every total is written in every row, an empty column is someone who did not play.
    is_complete = len(written) >= MIN_PLAYERS and all(
        len(line.scores) == len(written) for line in game.lines
    )
    by_cells = layout is Rows.GAMES or (layout is Rows.TOTALS and is_complete)
    seats = written if by_cells or len(everyone) > MAX_PLAYERS else everyone
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise game.lines[0].row.fault(None, Fault.PLAYER_COUNT, count=len(seats))
    return tuple(seats)


def _scoring(game: Played, columns: Columns) -> Scoring:
    """A winner with the lowest final score means that the table plays that way."""
    row, column = game.lines[0].row, columns.others.get(Role.WINNER)
    score = None if game.rounds else game.totals.get(named_player(row.cell(column)).id)
    if score in (None, max(game.totals.values())):
        return Scoring.WINNER
    if score != min(game.totals.values()):
        raise row.fault(column, Fault.OTHER_WINNER)
    return Scoring.LOWEST


def _note(game: Played) -> str:
    notes = dict.fromkeys(line.note for line in game.lines if line.note)
    return "\n".join(notes).replace("\r\n", "\n")[:MAX_NOTE]

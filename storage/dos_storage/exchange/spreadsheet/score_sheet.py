"""Reads a family's own score sheet, which has a column for each player."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import pairwise

from dos_rules import Game, HouseRules, Round, Scoring
from dos_rules.game import MAX_PLAYERS, MIN_PLAYERS
from dos_rules.names import plain_name
from dos_rules.scoring import PlayerId
from dos_rules.variants import leaders_by_scoring
from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.incoming import (
    ImportNote,
    ImportTopic,
    Incoming,
    Options,
    Rows,
    Source,
    as_backup,
    digest,
    revisions,
)
from dos_storage.exchange.spreadsheet.columns import Columns, Role
from dos_storage.exchange.spreadsheet.dates import Dates
from dos_storage.exchange.spreadsheet.grid import Row
from dos_storage.exchange.spreadsheet.layouts import Played, read_layout
from dos_storage.exchange.spreadsheet.lines import read_lines, score_rows
from dos_storage.model.draft import default_round_id
from dos_storage.model.ids import SHEET_GAME
from dos_storage.work import Work, collect


def read_score_sheet(
    tab: str,
    rows: list[Row],
    columns: Columns,
    options: Options,
    now: datetime,
    seen: Counter[tuple[str, str]],
) -> Work[Incoming]:
    """`seen` counts the games that look alike, so that each gets an id of its own."""
    rows = score_rows(rows, columns)
    dates = Dates(rows, columns.others.get(Role.DATE), options.dates)
    lines = yield from collect(read_lines(rows, columns, dates), len(rows))
    if not lines:
        raise DataError(DataProblem.NO_PLAYERS)
    layout, played = read_layout(lines, options)
    target = options.target or HouseRules.target
    _check_round_winners(played, columns)
    made = _games(played, columns, layout, target, now, seen, tab)
    games = yield from collect(made, len(played))
    undated = {g.id for g, p in zip(games, played, strict=True) if p.lines[0].when is None}
    import_notes = [
        *columns.import_notes,
        *_doubts(played, options),
        *([ImportNote(ImportTopic.UNDATED)] if undated else []),
    ]
    if ahead := [game.started for game in games if game.started.date() > now.date()]:
        import_notes.append(ImportNote(ImportTopic.FUTURE, f"{max(ahead):%F}"))
    return Incoming(
        as_backup(games, columns.players.values()),
        Source.SHEET,
        tuple(import_notes),
        Options(layout, dates.order, target),
        frozenset(undated),
    )


def _games(
    played: list[Played],
    columns: Columns,
    layout: Rows,
    target: int,
    now: datetime,
    seen: Counter[tuple[str, str]],
    tab: str,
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
        alike = (key, tab if when else "")  # a dated game on two tabs is one game
        seen[alike] += 1
        seats = _seats(game, columns, layout)
        yield Game(
            f"{SHEET_GAME}{key}-{seen[alike]}",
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
            revisions=revisions(contents),
        )


def _seats(game: Played, columns: Columns, layout: Rows) -> tuple[PlayerId, ...]:
    everyone = [player.id for player in columns.players.values()]
    written = [seat for seat in everyone if any(seat in line.scores for line in game.lines)]
    # Where the others have a figure in every row, an empty column is someone who did not play.
    is_complete = len(written) >= MIN_PLAYERS and all(
        len(line.scores) == len(written) for line in game.lines
    )
    by_cells = layout is Rows.GAMES or is_complete
    seats = written if by_cells or len(everyone) > MAX_PLAYERS else everyone
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS:
        raise game.lines[0].row.problem(None, DataProblem.PLAYER_COUNT, count=len(seats))
    return tuple(seats)


def _scoring(game: Played, columns: Columns) -> Scoring:
    """The way to score under which the sheet's winner has the best final score."""
    row, column = game.lines[0].row, columns.others.get(Role.WINNER)
    if game.rounds or (winner := _winner_in(row, columns)) not in game.totals:
        return HouseRules.scoring
    for scoring, leaders in leaders_by_scoring(game.totals).items():
        if winner in leaders:
            return scoring
    raise row.problem(column, DataProblem.OTHER_WINNER)


def _winner_in(row: Row, columns: Columns) -> PlayerId | None:
    """The player whom the winner's cell names, in full or by a start that fits no other."""
    if not (named := plain_name(row.cell(columns.others.get(Role.WINNER)).strip("!.* "))):
        return None
    names = {plain_name(player.name): player.id for player in columns.players.values()}
    fitting = [player for name, player in names.items() if name.startswith(named)]
    return names.get(named) or (fitting[0] if len(fitting) == 1 else None)


def _check_round_winners(played: list[Played], columns: Columns) -> None:
    """Refuse a sheet that notes the losers' points, which would reverse every result."""
    lines = [line for game in played if game.rounds for line in game.lines]
    named = [(line, winner) for line in lines if (winner := _winner_in(line.row, columns))]
    if named[1:] and not any(line.scores.get(winner) for line, winner in named):
        raise named[0][0].row.problem(columns.others[Role.WINNER], DataProblem.OTHER_WINNER)


def _doubts(played: list[Played], options: Options) -> Iterator[ImportNote]:
    for game in played:
        first, last = game.lines[0], game.lines[-1]
        if first.when and last.when and (last.when.date() - first.when.date()).days > 1:
            yield ImportNote(ImportTopic.SEVERAL_DAYS, str(first.row.number))
    for before, game in pairwise(played if options.target is None else ()):
        last, first = before.lines[-1], game.lines[0]
        if game.rounds and last.round and first.round == last.round + 1 and first.game == last.game:
            yield ImportNote(ImportTopic.ROUNDS_RUN_ON, str(first.row.number))


def _note(game: Played) -> str:
    notes = dict.fromkeys(line.note for line in game.lines if line.note)
    return "\n".join(notes)

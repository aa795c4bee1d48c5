"""The summaries of the stored games, shelf by shelf, kept in step with the shelves themselves."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple

from dos_rules.statistics.summary import GameSummary, summarize
from dos_storage.disk.files import Files, FilesAsTheyWere
from dos_storage.disk.shelves import Shelves
from dos_storage.errors import CannotRead
from dos_storage.formats.fields import Json
from dos_storage.formats.shelf_names import summary_name
from dos_storage.formats.summary_files import SHELVES_WORTH_STORING, dump_summaries, load_summaries
from dos_storage.work import Work

NEWEST_SHELVES = 2
_TIME = attrgetter("time")


class _Sorted(NamedTuple):
    """Some shelves, with their games in order and the ids of those games."""

    shelves: list[list[GameSummary]]
    games: list[GameSummary]
    ids: set[str]


class Summaries:
    """Gives a shelf's summaries from memory, or else from their file, or else from its games."""

    def __init__(self, files: Files, places: dict[str, str]) -> None:
        """It notes each game's shelf in `places`, so that any of them opens with no search."""
        self._files, self._places = files, places
        self._known: dict[str, tuple[object, list[GameSummary]]] = {}  # with the shelf's stamp
        self._unstored: dict[str, bytes] = {}
        self._older = _Sorted([], [], set())
        # The shelf that was summarized last, by game. A round changes only one game on it.
        self._latest: dict[str, tuple[Json, GameSummary]] = {}

    def on(self, shelves: list[str]) -> Work[list[GameSummary]]:
        """The games on these shelves, oldest first. What cannot be read is left out."""
        found = []
        for number, shelf in enumerate(shelves):
            with suppress(CannotRead):
                stamp, known = self._files.stamp(shelf), self._known.get(shelf)
                if known is None or known[0] != stamp:
                    games = yield from self._read(shelf, number / len(shelves))
                    known = self._known[shelf] = stamp, games
                    self._places.update((g.id, shelf) for g in games if g.id not in self._places)
                found.append(known[1])
        return self._in_order(found)

    def _in_order(self, shelves: list[list[GameSummary]]) -> list[GameSummary]:
        """Sort the shelves' games. A round changes the last shelves, so the rest stay sorted."""
        older, newest = shelves[:-NEWEST_SHELVES], _sorted(shelves[-NEWEST_SHELVES:])
        if not (older and newest):
            return _sorted(shelves)
        if older != self._older.shelves:
            games = _sorted(older)
            self._older = _Sorted(older, games, {game.id for game in games})
        if not self._older.ids.isdisjoint(game.id for game in newest):
            return _sorted(shelves)
        games = self._older.games
        cut = bisect_right(games, newest[0].time, key=_TIME)
        return games[:cut] + _sorted([games[cut:], newest])

    def take_unstored(self) -> Iterator[tuple[str, bytes]]:
        """The files to write for what had to be summarized, once that is enough to be worth it."""
        is_worth_it = len(self._unstored) >= SHELVES_WORTH_STORING
        while is_worth_it and self._unstored:
            yield self._unstored.popitem()

    def _read(self, shelf: str, progress: float) -> Work[list[GameSummary]]:
        data, name = self._files.read(shelf) or b"", summary_name(shelf)
        stored = load_summaries(self._files.read_if_possible(name) or b"", data)
        yield progress
        if stored is not None:
            return stored
        made = {}
        for listed in Shelves(FilesAsTheyWere(self._files, {shelf: data})).on(shelf):
            as_stored, summary = self._latest.get(listed.id, (None, None))
            if as_stored != listed.record:
                summary = summarize(listed.game) if listed.game else None
                yield progress
            if summary:
                made[listed.id] = listed.record, summary
        self._latest, games = made, [summary for _as_stored, summary in made.values()]
        if shelf not in self._files.warnings:  # or the next start would not find the damage
            self._unstored[name] = dump_summaries(games, data)
        return games


def _sorted(shelves: list[list[GameSummary]]) -> list[GameSummary]:
    # A sync tool can leave a game on two shelves. The later shelf has it, as in a list of games.
    return sorted({game.id: game for shelf in shelves for game in shelf}.values(), key=_TIME)

"""Finds which stored game, if any, each game of a file is.

A game is known by its id, or by a result that it has or once had, among the same people on the
same day. A sheet's game that is neither may be a mended copy of one that the sheet had before.
Each stored game is matched at most once, so two games that came out alike stay two.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import islice

from dos_rules import Game
from dos_rules.game import Result
from dos_rules.scoring import PlayerId
from dos_rules.variants import scoring_of
from dos_storage.formats.ancestry import IMPORT_MARK, is_unedited_import, was_imported
from dos_storage.model.ids import PLAY, SHEET_GAME
from dos_storage.model.table import Deleted, Gone
from dos_storage.work import Work

Person = Callable[[PlayerId], PlayerId]  # follows merges
_TRIED = 50  # of the games that share a clue, so that a file of look-alikes stays quick


@dataclass(frozen=True, eq=False)
class Known:
    """A game in a file or on this device. One that was deleted long ago has only its results."""

    id: str
    game: Game | None
    deleted: Deleted | Gone | None = None

    @classmethod
    def of(cls, found: Game | Deleted | Gone) -> "Known":
        if isinstance(found, Game):
            return cls(found.id, found)
        return cls(found.id, found.game if isinstance(found, Deleted) else None, found)

    @cached_property
    def results(self) -> tuple[Result, ...]:
        if isinstance(self.deleted, Gone):
            return self.deleted.results
        return self.game.results if self.game else ()

    @property
    def was_imported(self) -> bool:
        return was_imported(self.game) if self.game else self.id.startswith(SHEET_GAME)

    def numbers(self, person: Person) -> Counter[tuple[PlayerId, int]]:
        """Each player's total and the points of the rounds they won. A mended copy keeps most."""
        game, totals = self.game, (pair for result in self.results[:1] for pair in result.totals)
        won = [(played.winner, played.points(game.rules)) for played in game.rounds] if game else []
        return Counter((person(seat), n) for seat, n in (*totals, *won) if n is not None)


def scores_key(result: Result, person: Person) -> Hashable:
    """What two copies of a game share. It has no 0s: a sheet may not say who else sat there."""
    scored = frozenset((person(seat), total) for seat, total in result.totals if total)
    return (result.day, scored) if scored else winners_key(result, person)


def winners_key(result: Result, person: Person) -> Hashable:
    people = frozenset(person(seat) for seat, _total in result.totals)
    return result.day, people, frozenset(map(person, result.winners))


def has_scores(result: Result) -> bool:
    return any(total for _seat, total in result.totals)


class Matcher:
    """Pairs a file's games with those on this device, the surest pairs first."""

    def __init__(self, ours: Sequence[Known], person: Person) -> None:
        """Of two of `ours` that would both do, the earlier is taken."""
        self.pairs: dict[Known, Known] = {}  # the stored game, by the file's
        self._ours, self._person = ours, person
        self._taken: set[Known] = set()

    def match(
        self, theirs: Sequence[Known], is_sheet: bool = False, undated: frozenset[str] = frozenset()
    ) -> Work[None]:
        """`undated` are those of a sheet's games whose day the user gave."""

        def by_scores(results: slice) -> Callable[[Known], list[Hashable]]:
            return lambda known: [scores_key(r, self._person) for r in known.results[results]]

        def by_winner(known: Known) -> list[Hashable]:
            return [winners_key(result, self._person) for result in known.results[:1]]

        def has_its_id(one: Known, other: Known) -> bool:
            if not is_sheet or not (one.results and other.results):
                return True
            if one.id.startswith(SHEET_GAME):
                return _begin_alike(one, other)
            # In the app's own spreadsheet, people may number the games themselves.
            return one.results[0].day == other.results[0].day or self._share_players(one, other)

        yield from self._pair(theirs, lambda known: [known.id], has_its_id)
        yield from self._pair(theirs, by_scores(slice(1)), self._could_be_one)
        yield from self._pair(theirs, by_scores(slice(None)), self._could_be_one)
        yield from self._pair(theirs, by_winner, _one_only_notes_the_winner)
        yield from self._pair_mended(theirs, is_sheet, undated)

    def _pair_mended(
        self, theirs: Sequence[Known], is_sheet: bool, undated: frozenset[str]
    ) -> Work[None]:
        # A sheet that shares a game with an earlier import is likely to be the same sheet.
        is_same_sheet = is_sheet and any(ours.was_imported for ours in self.pairs.values())
        by_id = {ours.id: ours for ours in self._ours} if undated else {}
        given = (
            self.pairs.get(known) or by_id.get(known.id) for known in theirs if known.id in undated
        )
        given_days = {result.day for ours in given if ours for result in ours.results[:1]}
        in_file = set(theirs)

        def days(known: Known) -> set[date]:
            own = {result.day for result in known.results[:1] if known.was_imported}
            return own | given_days if known in in_file and known.id in undated else own

        def by_a_number(known: Known) -> list[Hashable]:
            numbers: list[int | None] = [
                *sorted({n for _p, n in known.numbers(self._person)})[::-1]
            ]
            return [(day, number) for day in days(known) for number in numbers or [None]]

        def is_mended(one: Known, other: Known) -> bool:
            if _are_two_plays(one, other) or not self._share_players(one, other):
                return False
            ones, others = one.numbers(self._person), other.numbers(self._person)
            shared = ones & others
            if sorted(n for _p, n in ones.elements()) == sorted(n for _p, n in others.elements()):
                return is_same_sheet or bool(ones)  # the scores were put in the wrong columns
            is_alike = 2 * shared.total() >= min(ones.total(), others.total())
            return is_alike and (is_same_sheet or any(n != 0 for _player, n in shared))

        def on_any_day(known: Known) -> list[Hashable]:
            results = filter(has_scores, known.results[:1] if known.was_imported else ())
            return [scores_key(result._replace(day=date.min), self._person) for result in results]

        yield from self._pair(theirs, by_a_number, is_mended)
        if is_same_sheet:
            yield from self._pair(theirs, on_any_day, _is_date_mended)

    def _pair(
        self,
        theirs: Sequence[Known],
        clues: Callable[[Known], Iterable[Hashable]],
        fits: Callable[[Known, Known], bool],
    ) -> Work[None]:
        """Pair each game that is still single with the first that shares a clue and fits."""
        single = [known for known in theirs if known not in self.pairs]
        with_clue = defaultdict[Hashable, deque[Known]](deque)
        for ours in (ours for ours in self._ours if single and ours not in self._taken):
            for clue in clues(ours):
                with_clue[clue].append(ours)
            yield 0
        for number, known in enumerate(single if with_clue else ()):
            for waiting in filter(None, map(with_clue.get, clues(known))):
                while waiting and waiting[0] in self._taken:
                    waiting.popleft()
                free = (ours for ours in islice(waiting, _TRIED) if ours not in self._taken)
                if found := next((ours for ours in free if fits(known, ours)), None):
                    self.pairs[known] = found
                    self._taken.add(found)
                    break
            yield number / len(single)

    def _could_be_one(self, one: Known, other: Known) -> bool:
        """Whether two games with the same result could be one, by where they came from."""
        if one.game is None or other.game is None:
            return True
        if _are_two_plays(one, other):  # two people may each log a game
            return has_scores(one.results[0]) or one.game.started == other.game.started
        if one.was_imported or other.was_imported or not (one.game.rounds and other.game.rounds):
            return True
        return self._were_scored_twice(one.game, other.game)

    def _were_scored_twice(self, one: Game, other: Game) -> bool:
        """Whether two games with rounds are one game, which two phones each scored."""
        # Two phones never start in the same second: that game was copied by hand, as another.
        if one.started == other.started or min(len(one.rounds), len(other.rounds)) < 2:
            return False
        # Round wins often come out alike by chance, so only the clock can tell.
        if not (scoring_of(one.rules).counts_hands or _were_played_at_once(one, other)):
            return False
        ones, others = (
            Counter((self._person(r.winner), r.points(game.rules)) for r in game.rounds)
            for game in (one, other)
        )
        if one.earlier_results or other.earlier_results:  # a correction leaves most rounds alone
            return 2 * (ones & others).total() >= max(ones.total(), others.total())
        return ones == others

    def _share_players(self, one: Known, other: Known) -> bool:
        """Whether at least half of the smaller table sat at the other too."""
        ones, others = (
            {self._person(seat) for seat, _n in k.results[0].totals} for k in (one, other)
        )
        return 2 * len(ones & others) >= min(len(ones), len(others))


def _were_played_at_once(*games: Game) -> bool:
    ends = (game.rounds[-1].at or game.started for game in games)
    return max(game.started for game in games) < min(ends)


def _begin_alike(sheet: Known, stored: Known) -> bool:
    """A sheet's id is made from a game's first round, which two games can share."""
    if sheet.game is None or stored.game is None:
        return True
    had = {tag for tag in stored.game.revisions if tag.startswith(IMPORT_MARK)}
    return sheet.game.revisions[-1] in had or had <= set(sheet.game.revisions)


def _are_two_plays(one: Known, other: Known) -> bool:
    """BG Stats has ids of its own, and keeps them when a play is mended."""
    return one.id.startswith(PLAY) and other.id.startswith(PLAY)


def _one_only_notes_the_winner(one: Known, other: Known) -> bool:
    """A sheet of wins lists a day's games, among them any that were also scored in the app."""
    games = (known.game for known in (one, other) if not has_scores(known.results[0]))
    return not _are_two_plays(one, other) and any(g and is_unedited_import(g) for g in games)


def _is_date_mended(one: Known, other: Known) -> bool:
    """Whether the days differ as a slip would make them: in one number, or day for month."""
    ours, theirs = (known.results[0].day.timetuple()[:3] for known in (one, other))
    differing = sum(a != b for a, b in zip(ours, theirs, strict=True))
    return differing == 1 or ours == (theirs[0], theirs[2], theirs[1])

"""Three phones import, type, correct, delete, merge and swap in any order, and end up alike."""

import os
import random
from collections import Counter

import pytest

from dos_app.session import backups, players
from dos_rules import ChangeError
from dos_storage.merge.comparing import Status
from dos_storage.merge.verdicts import Choice
from tests.imports.sheets import as_csv
from tests.imports.test_merging import correct, type_in
from tests.support import MemoryFolder, open_session, read

NAMES = ["Ana", "Ben", "Cy", "Dee"]


class Family:
    """The games that were really played, each known by its winner's score, which never changes."""

    def __init__(self, rng):
        self.rng = rng
        self.phones = [open_session(MemoryFolder()) for _ in range(3)]
        self.backups = []
        self.deleted = set()
        self.losing_scores = iter(rng.sample(range(1, 200), 199))
        self.games = {top: self._game(top) for top in range(200, 208)}
        self.sheets = [dict(list(self.games.items())[: rng.randint(1, 8)])]
        self.never_mended = list(self.games)[::2]

    def _game(self, top):
        winner, *others = self.rng.sample(NAMES, self.rng.randint(2, 4))
        day = f"2025-03-0{self.rng.randint(1, 3)}"
        return day, {winner: top} | {name: next(self.losing_scores) for name in others}

    def grow_or_mend_the_sheet(self, _phone):
        rows = dict(self.sheets[-1])
        top = self.rng.choice(list(self.games))
        if top not in rows:
            rows[top] = self.games[top]
        elif top not in self.never_mended:
            day, scores = self.games[top]
            rows[top] = day, scores | {list(scores)[1]: next(self.losing_scores)}
        self.sheets.append(rows)

    def import_a_sheet(self, phone):
        games = self.rng.choice(self.sheets).values()
        rows = [[day, *(scores.get(name, "") for name in NAMES)] for day, scores in games]
        phone.take(read(as_csv([["Date", *NAMES], *rows])))

    def type_a_game(self, phone):
        top = self.rng.choice(self.never_mended)
        if top not in tops(phone) and top not in self.deleted:
            day, scores = self.games[top]
            type_in(phone, day, **scores)

    def correct_a_game(self, phone):
        if games := sorted(phone.games(), key=top_score):
            game = self.rng.choice(games)
            scores = self.games[top_score(game)][1]
            loser = list(scores)[1]
            new = next(self.losing_scores)
            name = phone.roster.name
            correct(
                phone, game.id, *(new if name(s) == loser else game.totals[s] for s in game.seats)
            )

    def delete_a_game(self, phone):
        if games := sorted(phone.games(), key=top_score):
            game = self.rng.choice(games)
            self.deleted.add(top_score(game))
            phone.delete_game(game.id)

    def merge_namesakes(self, phone):
        for one in phone.roster.people:
            for other in phone.roster.people:
                if one.id < other.id and one.name == other.name:
                    try:
                        phone.apply(players.merge, one.id, other.id)
                    except ChangeError:
                        continue

    def back_up(self, phone):
        self.backups.append(phone.backup())

    def take_a_backup(self, phone):
        if self.backups:
            phone.take(read(self.rng.choice(self.backups)))

    def settle(self):
        """Swap all round. The first phone keeps its own copies, and deletions are accepted."""
        first, *others = self.phones
        for source, target in [(p, first) for p in others] + [(first, p) for p in others]:
            target.take(read(source.backup()), {Status.DELETED_THERE: Choice.TAKE})
            while target is first and (pairs := backups.conflicts(first.stored)):
                first.apply(backups.choose, pairs[:1], False)


def top_score(game):
    return max(game.totals.values())


def tops(phone):
    return Counter(map(top_score, phone.games()))


def results(phone):
    name = phone.roster.name
    return sorted(
        (game.started.date(), sorted((name(seat), total) for seat, total in game.totals.items()))
        for game in phone.games()
    )


def play(seed):
    rng = random.Random(seed)
    family, ever_stored = Family(rng), set()
    moves = [family.import_a_sheet, family.back_up, family.take_a_backup, family.type_a_game] * 2
    moves += [family.grow_or_mend_the_sheet, family.correct_a_game] * 2
    moves += [family.delete_a_game, family.merge_namesakes]
    for _move in range(30):
        phone = rng.choice(family.phones)
        rng.choice(moves)(phone)
        ever_stored |= tops(phone).keys()
        assert set(tops(phone).values()) <= {1}
        assert not any(phone.roster.seated_twice(game.seats) for game in phone.games())
    family.settle()
    for phone in family.phones:
        assert tops(phone) == Counter(ever_stored - family.deleted)
        assert results(phone) == results(family.phones[0])
        assert not backups.conflicts(phone.stored)
        assert len({player.name for player in phone.roster.people}) == len(phone.roster.people)


@pytest.mark.parametrize("seed", range(int(os.environ.get("DOS_EXAMPLES", 30))))
def test_three_phones_end_with_the_same_games_each_once(seed):
    play(seed)

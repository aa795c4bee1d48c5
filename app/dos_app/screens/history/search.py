"""Whether a game has the words that were typed in Find."""

import re
from datetime import date

from dos_app.words.dates import day_of, month_name
from dos_rules.names import folded
from dos_rules.periods import evening_of
from dos_rules.scoring import PlayerId
from dos_storage.disk.shelves import Listed
from dos_storage.model.players import Roster

LEAST_LETTERS = 3  # of a month or a weekday; fewer are more likely the start of a name
_NUMERIC_DATE = re.compile(r"\d{1,4}(?:[-./]\d{1,4}){0,2}\.?,?")


class Search:
    """Each word must be in a game's names, note or penalties, or else be part of its date."""

    def __init__(self, typed: str, roster: Roster) -> None:
        self.words = folded(typed).split()
        self._roster = roster
        self._names: dict[PlayerId, list[str]] = {}  # with those of the players merged into each
        for player in roster.players.values():
            self._names.setdefault(roster.person(player.id), []).append(player.name)
        self._dated: dict[date, set[str]] = {}
        # Jan is a player and not a month, unless a number comes with it.
        names = {part for player in roster.players.values() for part in folded(player.name).split()}
        has_number = any(word[0].isdigit() for word in self.words)
        self._maybe_dates = [word for word in self.words if has_number or word not in names]

    def finds(self, listed: Listed) -> bool:
        if not self.words:
            return True
        about = [str(listed.record.get("note") or "")]
        for person in map(self._roster.person, listed.seats):
            about += [self._roster.label(person), *self._names.get(person, ())]
        if listed.record.get("adjustments") and listed.game:
            about += [given.reason for given in listed.game.adjustments]
        written = folded(" ".join(about))
        rest = {word for word in self.words if word not in written}
        # A game in the small hours is listed under the evening before.
        days = {listed.started.date(), evening_of(listed.started)}
        return not rest or any(rest <= self._words_of(day) for day in days)

    def _words_of(self, day: date) -> set[str]:
        if day not in self._dated:
            self._dated[day] = {word for word in self._maybe_dates if _is_of_day(word, day)}
        return self._dated[day]


def _is_of_day(word: str, day: date) -> bool:
    """Numbers must match whole, or "3 May" would find the 23rd too."""
    if _NUMERIC_DATE.fullmatch(word):
        numbers = tuple(map(int, re.findall(r"\d+", word)))
        year, month, number = day.year, day.month, day.day
        forms: list[tuple[int, ...]] = [(number,), (year,), (year, month), (month, year)]
        for pair in ((number, month), (month, number)):
            forms += [pair, (*pair, year), (*pair, year % 100)]
        return numbers in (*forms, (year, month, number))
    word, written = word.strip(".,"), folded(f"{day_of(day)} {month_name(day)}")
    is_telling = len(word) >= LEAST_LETTERS or word[:1].isdigit()
    start = r"(?<!\d)" if word[:1].isdigit() else r"\b"
    return is_telling and bool(re.search(start + re.escape(word), written))

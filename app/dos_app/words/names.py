"""Gives the names that players, languages, colors and faces have on screen."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from dos_app.i18n import _, language
from dos_app.languages import LANGUAGES, LATIN_NAMES
from dos_app.words.cards import listed
from dos_rules.scoring import PlayerId, Side
from dos_storage.model.players import Roster
from dos_storage.model.tokens import COLORS, FACES

Names = dict[PlayerId, str]

_VIRAMA = 9  # the combining class of the sign that joins two consonants in India's scripts


def names_of(players: Iterable[PlayerId], roster: Roster) -> Names:
    return {player: roster.label(player) for player in players}


def side_name(side: Side, names: Names) -> str:
    """A lone player's name, or a team's, as in "Mia and Leo"."""
    return listed([names[seat] for seat in side])


def short_names(players: Iterable[PlayerId], roster: Roster, length: int = 16) -> Names:
    """Shorten names to `length`, so that what follows stays in view. No two come out alike."""
    short = _shortened(tuple(roster.labels.values()), length)
    return {player: short.get(name, name) for player, name in names_of(players, roster).items()}


def wrapping_names(players: Sequence[PlayerId], roster: Roster, length: int, word: int) -> Names:
    """Shorten names for a narrow column, where a longer `word` would break in the middle."""
    names = short_names(players, roster, length)
    return names if longest_word(names) <= word else short_names(players, roster, word)


def longest_word(names: Names) -> int:
    return max(map(len, re.split(" |(?<=-)", " ".join(names.values()))))


def _part(name: str, start: int = 0, end: int | None = None) -> str:
    """Like `name[start:end]`, but it never parts a letter from its vowel sign or accent."""

    def whole(cut: int) -> int:
        while 0 < cut < len(name) and (
            unicodedata.category(name[cut]).startswith("M")
            or unicodedata.combining(name[cut - 1]) == _VIRAMA
        ):
            cut += 1
        return cut

    first, last, _step = slice(start, end).indices(len(name))
    return name[whole(first) : whole(last)]


@lru_cache(maxsize=8)
def _shortened(names: tuple[str, ...], length: int) -> dict[str, str]:
    def first_words(name: str) -> str:
        return f"{_part(name, end=length).rsplit(' ', 1)[0]}…"

    def last_word(name: str) -> str:
        first, _space, rest = name.partition(" ")
        ending = rest if len(rest) <= length - 3 else f"{_part(rest, end=length - 4)}…"
        initial = _part(first, end=1)
        return f"{initial}.\N{NO-BREAK SPACE}{ending}" if rest[:1].isalnum() else both_ends(name)

    def both_ends(name: str) -> str:
        return f"{_part(name, end=length // 2)}…{_part(name, 1 - length // 2)}"

    short: dict[str, str] = {}
    waiting = long = [name for name in names if len(name) > length]
    ways: tuple[Callable[[str], str], ...] = (first_words, last_word, both_ends)
    for shorten in ways:
        # "Grandma…" would also pass for a player called just "Grandma".
        forms = Counter(f.rstrip("…") for f in (*names, *short.values(), *map(shorten, long)))
        short |= {name: shorten(name) for name in waiting if forms[shorten(name).rstrip("…")] == 1}
        waiting = [name for name in waiting if name not in short]
    return short


def language_name(code: str) -> str:
    """Its own name, unless drawing that would fetch a large font for a reader of another one."""
    return LANGUAGES[code] if code == language.get() else LATIN_NAMES.get(code, LANGUAGES[code])


def color_names() -> dict[str, str]:
    # Translators: the ten colors that a player can have, separated by commas (",").
    names = _("Blue, Red, Green, Purple, Orange, Teal, Pink, Olive, Brown, Slate")
    return dict(zip(COLORS, map(str.strip, names.split(",")), strict=True))


def face_names() -> dict[str, str]:
    # Translators: the twenty faces that a player can have, separated by commas (",").
    names = _(
        "Whale, Fox, Frog, Owl, Lion, Penguin, Panda, Turtle, Bear, Cat, "
        "Dog, Rabbit, Monkey, Octopus, Unicorn, Pig, Koala, Bee, Elephant, Crab"
    )
    return dict(zip(FACES, map(str.strip, names.split(",")), strict=True))

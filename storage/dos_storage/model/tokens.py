"""Each player's color and face, by name. The app decides how to draw them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from dos_rules.scoring import PlayerId

COLORS = ("blue", "red", "green", "purple", "orange", "teal", "pink", "olive", "brown", "slate")
FACES = (
    *("whale", "fox", "frog", "owl", "lion", "penguin", "panda", "turtle", "bear", "cat"),
    *("dog", "rabbit", "monkey", "octopus", "unicorn", "pig", "koala", "bee", "elephant", "crab"),
)


class Token(NamedTuple):
    """What stands for a player on every screen."""

    color: str = COLORS[0]
    face: str = FACES[0]


def least_used(taken: Iterable[Token]) -> Token:
    used = Counter(part for token in taken for part in token)
    return Token(min(COLORS, key=used.__getitem__), min(FACES, key=used.__getitem__))


def told_apart(tokens: Mapping[PlayerId, Token]) -> dict[PlayerId, Token]:
    """Make one table's tokens differ. Of two that are alike, the later gets a free one."""
    apart: dict[PlayerId, Token] = {}
    for player, token in tokens.items():
        used = {part for other in apart.values() for part in other}
        if used & set(token):
            free = least_used([*tokens.values(), *apart.values()])
            token = Token(
                *(new if old in used else old for old, new in zip(token, free, strict=True))
            )
        apart[player] = token
    return apart


def with_choice(
    tokens: Mapping[PlayerId, Token], player: PlayerId, chosen: Token
) -> dict[PlayerId, Token]:
    """Give a player the chosen token. Whoever at the table had it gets their old one."""
    traded = dict(zip(chosen, tokens[player], strict=True))
    others = {seat: Token(*(traded.get(part, part) for part in t)) for seat, t in tokens.items()}
    return others | {player: chosen}

"""Finds the columns of a sheet that names its players in the rows: the names, and their scores."""

from collections.abc import Mapping
from itertools import product

from dos_rules.names import plain_name
from dos_storage.exchange.incoming import ImportTopic, Role
from dos_storage.exchange.spreadsheet.cells import Cells, Roles, having
from dos_storage.exchange.spreadsheet.figures import numbers_games
from dos_storage.exchange.spreadsheet.headings import (
    TOTALS,
    Hint,
    hint_within,
    hints_within,
    names_a_seat,
    player_under,
    terms_of,
)
from dos_storage.exchange.spreadsheet.scores import MARKS

_MAY_HEAD_NAMES = (None, Hint.WINNER, Hint.DETAIL)  # "Home", "Winner", "Loser"
_ROLES_OF_NUMBERS: dict[Hint | None, Role] = {
    Hint.GAME: Role.GAME,
    Hint.ROUND: Role.ROUND,
    Hint.WINNER: Role.WINNER,
    Hint.PLACE: Role.WINNER,
}


def find_names(open_: list[Cells], known: Roles) -> Roles:
    """A column of names is headed "Player", or heads its scores too: "Home" and "Home score".

    "Ana" heads "Ana score" in the same way, so a heading that could be a person gets no role.
    """
    players = having(known, Role.PLAYER)
    told = [column for column in players if column.has_words and not column.figures.numbers]
    numbers = [c for c in (*open_, *players, *having(known, Role.SCORES)) if c.has_numbers]
    headings = {plain_name(player_under(column.title).name) for column in numbers}

    def is_no_new_name(cell: str) -> bool:  # as under "First player"
        return plain_name(cell) in headings or cell.lower() in MARKS

    words = [column for column in open_ if column.has_words and not column.mostly(is_no_new_name)]
    hinted = [column for column in words if hint_within(column.title) is Hint.NAMES]
    points = [column for column in numbers if hint_within(column.title) is Hint.POINTS]
    plainest = [c for c in hinted if len(c.terms) == min(len(other.terms) for other in hinted)]
    if len(hinted) > len(points) and len(plainest) == max(1, len(points)):
        hinted = plainest  # "Substitute player" has no scores of its own
    headed = [c for c in words if c.hint in _MAY_HEAD_NAMES and any(_heads(c, n) for n in numbers)]
    if told:  # the user has said that the players are in these, and so in any that are like them
        alike = headed if any(_heads(c, n) for c in told for n in numbers) else []
        return dict.fromkeys(told + alike, (Role.NAMES, ImportTopic.AS_ASKED))
    names = hinted + [c for c in headed if all(_are_seats(c, other) for other in hinted)]
    said = having(known, Role.NAMES)
    if len(names + said) < 2:  # "Winner score" alone is no one's column
        names = hinted
    if len({cell for c in names + said for cell in c.filled}) < 2 or len(players) > len(names):
        return {}
    is_sure = hinted or said or sum(names_a_seat(c.title) for c in names) > 1
    return dict.fromkeys(names, (Role.NAMES if is_sure else None, None))


def find_their_scores(open_: list[Cells], known: Roles) -> Roles:
    """Find the scores that go with the names. No other column of numbers is then a player's."""
    if not (names := having(known, Role.NAMES)):
        return {}
    told = having(known, Role.PLAYER)
    roles: Roles = dict.fromkeys(told, (Role.SCORES, ImportTopic.AS_ASKED))
    wanted = len(names) - len(told) - len(having(known, Role.SCORES))
    numbers = [column for column in open_ if column.has_numbers]
    hinted = (c for c in open_ if c.hint in _ROLES_OF_NUMBERS and not _says_points(c))
    others = {column: _ROLES_OF_NUMBERS[column.hint] for column in hinted}
    for column in numbers:  # "No.", or no heading at all, says too little without the cells
        if column.hint is Hint.NUMBER and numbers_games(column.figures, 1 if names[1:] else 2):
            others[column] = Role.GAME
    rest = [column for column in numbers if column not in others]
    points = [c for c in numbers if hint_within(c.title) is Hint.POINTS]
    headed = [c for c in numbers if names[1:] and any(_heads(name, c) for name in names)]
    kinds = (
        [c for c in numbers if c in points or (c in headed and _says_points(c))],
        [column for column in rest if TOTALS & column.terms],
        headed,
        list(filter(_says_points, rest)),
        rest,
        [column for column in numbers if column.hint in (Hint.WINNER, Hint.PLACE)],
    )
    scores = next(filter(None, kinds), []) if wanted > 0 else []
    roles |= dict.fromkeys(scores, (Role.SCORES if len(scores) <= wanted else None, None))
    for column in (*others, *open_):
        role = others.get(column, Role.LEFT_OUT)
        is_spare = having(known | roles, role)
        roles.setdefault(column, (Role.LEFT_OUT if is_spare else role, ImportTopic.NOT_POINTS))
    return roles


def pair_up(names: Mapping[int, str], scores: Mapping[int, str]) -> dict[int, int]:
    """Pair the columns, given by place and heading: by the words they share, and then in order."""

    def shared(pair: tuple[int, int]) -> int:
        return len(terms_of(names[pair[0]]) & terms_of(scores[pair[1]]))

    pairs: dict[int, int] = {}
    for name, score in sorted(product(names, scores), key=shared, reverse=True):
        if name not in pairs and score not in pairs.values():
            pairs[name] = score
    return dict(sorted(pairs.items()))


def _are_seats(one: Cells, other: Cells) -> bool:
    """Whether some of the same people are in both columns, but never in the same row."""
    is_twice = any(a and a == b for a, b in zip(one.cells, other.cells, strict=True))
    return not is_twice and not set(one.filled).isdisjoint(other.filled)


def _says_points(column: Cells) -> bool:
    return Hint.POINTS in hints_within(column.title)


def _heads(names: Cells, scores: Cells) -> bool:
    """Whether the scores are headed as the names are, and most of them have a name beside them."""
    beside = [name for name, score in zip(names.cells, scores.cells, strict=True) if score]
    return set() < names.terms < scores.terms and 2 * sum(map(bool, beside)) > len(beside)

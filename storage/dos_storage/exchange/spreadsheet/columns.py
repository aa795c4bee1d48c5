"""Finds a score sheet's heading, and what each column holds."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import pairwise

from dos_rules.names import clean_name, folded, plain_name
from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.incoming import ImportNote, ImportTopic, digest, spelling_for_id
from dos_storage.exchange.spreadsheet.dates import is_date
from dos_storage.exchange.spreadsheet.grid import Row
from dos_storage.exchange.spreadsheet.scores import is_blank, read_score, resembles_score
from dos_storage.model.players import Player

TITLE_ROWS = 30  # the heading is among the first so many
SAMPLE = 200  # filled cells, by which a column is judged


class Role(Enum):
    """A heading with words of two roles has the earlier one: "Game date" is a date."""

    DATE = auto()
    NOTE = auto()
    WINNER = auto()
    OTHER = auto()
    TIME = auto()
    ROUND = auto()
    GAME = auto()
    NAMES = auto()
    PLAYER = auto()


# English, Spanish, German and Romanian, without accents.
_TOTALS = "total totals totales sum summe gesamt suma average avg mean promedio schnitt medie"
_TOTALS += (
    " overall subtotal totale summary stats statistics resumen gesamtpunkte statistik rezumat"
)
_WORDS = {
    Role.DATE: "date dates day when timestamp datetime fecha dia datum tag data zi ziua",
    Role.NOTE: "note notes comment comments remark remarks memo nota notas comentario comentarios"
    " observaciones notiz notizen kommentar bemerkung bemerkungen anmerkung comentariu comentarii"
    " observatii",
    Role.WINNER: "winner won out ganador ganadora gana gewinner sieger castigator castigatorul",
    Role.OTHER: f"{_TOTALS} dealer dealt place location where venue host duration length minutes"
    " min mins target goal year month week weekday season players rounds hands wins winning margin"
    " difference diff max lead leader loser lugar duracion ano mes jugadores rondas ort dauer ziel"
    " jahr monat geber runden differenz loc durata luna jucatori minuten spieldauer woche"
    " minutos semana minute table gap high highest lowest best left rank",
    Role.TIME: "time start started hora zeit uhrzeit ora",
    Role.ROUND: "round rnd rd hand deal turn ronda mano runde runda mana",
    Role.GAME: "game games match partida juego spiel partie joc jocul",
    Role.NAMES: "name names player nombre jugador spieler nume jucator",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
_ALSO_NAMES = {"max", "min", "ora", "mano", "luna", "host"}
_POINTS = {"score", "scores", "points", "pts", "puntos", "punkte", "puncte", "scor"}
_FILLERS = {"no", "nr", "n", "num", "number", "numero", "nummer", "numar", "id", "index", "row"}
_FILLERS |= {
    "of",
    "the",
    "played",
    "went",
    "who",
    "grand",
    "final",
    "de",
    "del",
    "s",
    "unnamed",
    "anzahl",
}
_FILLERS |= _POINTS
_BESIDE_A_NAME = "|".join([*_POINTS, "total", "running total"])
_AROUND_A_NAME = re.compile(
    rf"^(?:{_BESIDE_A_NAME})[\s_:-]+|(?:['’]s)?[\s_-]+\(?(?:{_BESIDE_A_NAME})\)?$|\s*:$", re.I
)


@dataclass
class Columns:
    """A sheet's heading, and what each column under it was taken for."""

    heading: Row
    players: dict[int, Player] = field(default_factory=dict)
    notes: list[int] = field(default_factory=list)
    others: dict[Role, int] = field(default_factory=dict)  # the first of each role
    import_notes: list[ImportNote] = field(default_factory=list)


def words_of(cell: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell)))


def means_totals(cell: str) -> bool:
    """Whether a cell labels a sum, such as "Total:", "Total 2026" or "Games won" does."""
    words = set(words_of(cell))
    summing = words & {
        *_TOTALS.split(),
        "wins",
        "won",
        "subtotal",
        "siege",
        "victorias",
        "victorii",
    }
    return bool(summing) and all(w in _ROLES or w in _FILLERS for w in words - summing)


def named_player(name: str, spelling: str) -> Player:
    """A sheet's player, whose id comes from `spelling`, the name's `spelling_for_id`."""
    # An earlier release read some UTF-8 sheets as Windows-1252, and so stored another id.
    misread = spelling_for_id(spelling.encode().decode("cp1252", "ignore"))
    return Player(player_id(spelling), name, known_as=(player_id(misread),))


def player_id(name: str) -> str:
    """Stored games' ids are made from this one, so unlike `plain_name` it must never change."""
    return "p-" + digest(unicodedata.normalize("NFKC", " ".join(name.split())).casefold())


def find_columns(rows: Sequence[Row], left_out: frozenset[str]) -> Columns:
    heading = _heading(rows)
    body = [row for row in rows if row.number > heading.number and _is_data(row, heading)]
    width = max(len(row.cells) for row in (heading, *body))
    samples = [_sample(body, column) for column in range(width)]
    roles = {n: _role(heading.cell(n), samples[n], n) for n in range(width)}
    if Role.NAMES in roles.values():  # the players are in its rows
        raise DataError(DataProblem.NO_PLAYERS)
    scored = [column for column, role in roles.items() if role is Role.PLAYER]
    found = Columns(heading)
    for column, role in roles.items():
        title = heading.cell(column)
        # A word or two among the players is likelier a bad score than a note.
        is_among = bool(scored) and (scored[0] < column < scored[-1] or not scored[1:])
        if role is None and title and is_among and len(samples[column]) < 3:
            role = Role.PLAYER
        if role is Role.PLAYER and {plain_name(title), plain_name(_name(title))} & left_out:
            role = Role.OTHER
        if role is Role.PLAYER:
            _add_player(found, column, body)
        elif role in (None, Role.NOTE):
            found.notes.append(column)
            if role is None and title:
                found.import_notes.append(ImportNote(ImportTopic.COLUMN_AS_NOTES, title))
        elif role:
            found.others.setdefault(role, column)
            if role is Role.OTHER and title and any(map(read_score, samples[column])):
                found.import_notes.append(ImportNote(ImportTopic.COLUMN, title))
    if len(found.players) < 2:
        raise DataError(DataProblem.NO_PLAYERS)
    return found


def _heading(rows: Sequence[Row]) -> Row:
    """The row with the most names, of those that have no scores and are followed by some."""

    def names(row: Row) -> int:
        named = (any(map(str.isalpha, c)) and not resembles_score(c) for c in row.cells)
        return 0 if _has_scores(row, 1) else sum(named)

    def scores_follow(place: int, within: int) -> bool:
        later = [row for row in rows[place + 1 : place + 9] if row.cells[1:] or _has_scores(row, 0)]
        return any(_has_scores(row, 0) for row in later[:within])

    for within in (1, 5):
        named = (n for n, row in enumerate(rows[:TITLE_ROWS]) if names(row) >= 2)
        if candidates := [rows[place] for place in named if scores_follow(place, within)]:
            return max(candidates, key=names)
    raise DataError(DataProblem.NO_PLAYERS)


def _has_scores(row: Row, first: int) -> bool:
    return any(read_score(cell) is not None for cell in row.cells[first:])


def repeats(row: Row, heading: Row) -> bool:
    return list(map(str.casefold, row.cells)) == list(map(str.casefold, heading.cells))


def _is_data(row: Row, heading: Row) -> bool:
    filled = [cell for cell in row.cells if cell]
    is_label = len(filled) == 1 and not resembles_score(filled[0])
    return not (is_label or means_totals(filled[0]) or repeats(row, heading))


def _sample(body: Sequence[Row], column: int) -> list[str]:
    sample = []
    for row in body:
        if not is_blank(cell := row.cell(column)):
            sample.append(cell)
            if len(sample) == SAMPLE:
                break
    return sample


def _role(title: str, cells: list[str], column: int) -> Role | None:
    """What a column holds. None stands for text under a heading that the app does not know."""
    is_initial = len(title) == 1 and title.isalpha()
    words = [word for word in words_of(title) if word not in _FILLERS or is_initial]
    roles = [_ROLES[word] for word in words if word in _ROLES]
    named = min(roles, key=lambda role: role.value) if roles else None
    scores = [score for cell in cells if (score := read_score(cell)) is not None]
    is_scored = 2 * len(scores) > len(cells) and max(scores) < 20_000  # higher ones are dates
    if named in (None, Role.TIME, Role.DATE, Role.OTHER, Role.GAME) and _are_dates(cells[:10]):
        return Role.DATE
    if named and len(roles) == len(words):
        return _unless_a_name(named, words, cells, scores) if is_scored or not cells else named
    if named is Role.OTHER and is_scored and not {"total", *_ALSO_NAMES} & set(words):
        return named  # "Ana wins"
    if is_scored and _counts(scores) and (column == 0 or not words or len(scores) > 3):
        return Role.ROUND
    if title and not words:
        return Role.ROUND if column == 0 else Role.OTHER
    if any(map(resembles_score, cells)) and (is_scored or not named):
        return Role.PLAYER if title or column else Role.OTHER
    if not cells:
        return named or (Role.PLAYER if title else Role.OTHER)
    return Role.NOTE if named is Role.NAMES else named


def _unless_a_name(named: Role, words: list[str], cells: list[str], scores: list[int]) -> Role:
    """The heading's role, unless it is a name: Max, Ora and "Player 1" are people too."""
    if named is Role.NAMES or (scores and set(words) <= _ALSO_NAMES):
        return Role.PLAYER if not _counts(scores) else named
    if named is Role.DATE and cells:  # a count of days, or somebody
        return (
            Role.OTHER if 1 <= min(scores) <= max(scores) <= 31 or _counts(scores) else Role.PLAYER
        )
    return named


def _are_dates(cells: list[str]) -> bool:
    return 2 * sum(read_score(cell) is None and is_date(cell) for cell in cells) > len(cells)


def _counts(numbers: list[int]) -> bool:
    """Whether the numbers count up from 1, perhaps starting again."""
    steps = list(pairwise(numbers))
    counting = all(after in (before + 1, 1) for before, after in steps)
    return bool(steps) and numbers[0] <= 1 < max(numbers) and counting


def _name(title: str) -> str:
    return _AROUND_A_NAME.sub("", spelling_for_id(title)) or spelling_for_id(title)


def _add_player(found: Columns, column: int, body: Sequence[Row]) -> None:
    if not (name := _name(title := found.heading.cell(column))):
        filled = next(row for row in body if not is_blank(row.cell(column)))
        raise filled.problem(column, DataProblem.NO_NAME)
    player = named_player(_name(clean_name(title)), name)
    if player.id not in (other.id for other in found.players.values()):
        if any(not is_blank(row.cell(column)) for row in body) or _is_among(found, column):
            found.players[column] = player
    elif "total" in title.lower():  # "Ana total", beside "Ana"
        found.import_notes.append(ImportNote(ImportTopic.COLUMN, title))
    else:
        raise found.heading.problem(column, DataProblem.REPEATED)


def _is_among(found: Columns, column: int) -> bool:
    """Whether an empty column lies beside the players', and so is someone yet to score."""
    return not found.players or column - 1 in found.players

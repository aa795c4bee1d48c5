"""The words that families write over a column or beside a total, in each of the app's languages.

A word is only a hint, as it can be a name too: Memo and Ronda are people. `columns.py` and
`figures.py` believe a hint only where the cells bear it out.
"""

import re
import unicodedata
from enum import Enum, auto

from dos_rules.names import clean_name, folded
from dos_storage.exchange.incoming import digest, spelling_for_id
from dos_storage.model.players import Player


class Hint(Enum):
    """What a heading suggests. One with words of two kinds has the earlier: "Game date"."""

    DATE = auto()
    MONTH = auto()
    YEAR = auto()
    NOTE = auto()
    SUMMARY = auto()  # worked out from the scores
    WINNER = auto()
    PLACE = auto()  # in a game, or where it was played
    MEASURE = auto()  # a number that is no score
    DETAIL = auto()  # words that a game does not keep
    TIME = auto()
    ROUND = auto()
    SESSION = auto()
    GAME = auto()
    POINTS = auto()
    NAMES = auto()
    NUMBER = auto()  # "No.", "#" and the like


# English, Spanish, German and Romanian, without accents.
_WINS = "wins victorias siege victorii"
WORDS = {
    Hint.DATE: "date dates day when timestamp datetime fecha dia datum tag data zi ziua",
    Hint.MONTH: "month mes monat luna",
    Hint.YEAR: "year ano jahr an",
    Hint.NOTE: "note notes comment comments remark remarks memo nota notas comentario comentarios"
    " observaciones notiz notizen kommentar bemerkung bemerkungen anmerkung comentariu comentarii"
    " observatii",
    Hint.SUMMARY: "total totals totales totale subtotal overall sum summe suma gesamt gesamtpunkte"
    " average avg mean promedio schnitt medie summary stats statistics resumen statistik rezumat"
    f" best worst high highest lowest winning margin difference diff differenz gap lead {_WINS}",
    Hint.WINNER: "winner won out ganador ganadora gana gewinner sieger castigator castigatorul",
    Hint.PLACE: "place rank position puesto lugar platz rang loc",
    Hint.MEASURE: "duration length minutes minute mins duracion minutos dauer spieldauer minuten"
    " durata target goal ziel players jugadores jucatori rounds hands rondas runden left bet",
    Hint.DETAIL: "dealer dealt geber location where venue host ort weekday leader loser",
    Hint.TIME: "time start started hora zeit uhrzeit ora",
    Hint.ROUND: "round rnd rd hand deal turn ronda mano runde runda mana",
    Hint.SESSION: "session evening night week season table sesion semana abend woche sesiune seara",
    Hint.GAME: "game games match partida juego spiel partie joc jocul",
    Hint.POINTS: "score scores points pts puntos puntuacion punkte puncte scor",
    Hint.NAMES: "name names player nombre jugador spieler nume jucator",
    Hint.NUMBER: "no nr num number numero nummer numar id index order row unnamed",
}
_HINTS = {word: hint for hint, words in WORDS.items() for word in words.split()}
_FILLERS = {"of", "the", "played", "went", "who", "grand", "final", "de", "del", "s", "n", "anzahl"}
# "My score" names nobody.
_FILLERS |= {"my", "our", "your", "their", "his", "her", "opponent", "mis", "sus", "meine", "mele"}
_SEATS = (
    "home away guest visitor rival opponent challenger first second north east south west local"
    " visitante norte este sur oeste heim gast gegner nord ost sud gazda oaspete est vest"
)
_BESIDE_A_NAME = "|".join([*WORDS[Hint.POINTS].split(), "total", "running total", *_WINS.split()])
_AROUND_A_NAME = re.compile(
    rf"^(?:{_BESIDE_A_NAME})[\s_:-]+(?=\D)|(?:['’]s)?[\s_-]+\(?(?:{_BESIDE_A_NAME})\)?$|\s*:$", re.I
)


def words_of(cell: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell)))


def terms_of(heading: str) -> set[str]:
    """A heading's words and numbers, by which "P1 score" is seen to be about "P1"."""
    return {*words_of(heading), *re.findall(r"\d+", heading)}


def hint_of(heading: str) -> Hint | None:
    """What the whole heading suggests. One with any other word in it is likely a name."""
    words = words_of(heading)
    if not words:
        return Hint.NUMBER if heading in ("", "#", "№") else None
    is_known = all(word in _HINTS or word in _FILLERS for word in words)
    return hint_within(heading) if is_known else None


def hint_within(heading: str) -> Hint | None:
    """What any word of the heading suggests, as in "Winner of the cup"."""
    return min(hints_within(heading), key=lambda hint: hint.value, default=None)


def hints_within(heading: str) -> set[Hint]:
    return {_HINTS[word] for word in words_of(heading) if word in _HINTS}


def names_a_seat(heading: str) -> bool:
    """Whether a heading such as "Home", "P2" or "Loser" is surely no person's name."""
    terms = terms_of(heading)
    return bool(hint_of(heading) or any(map(str.isdecimal, terms)) or terms & {*_SEATS.split()})


def means_totals(cell: str) -> bool:
    """Whether a cell labels a summary, such as "Total:", "Total 2026" or "Games won" does."""
    hint = hint_of(cell)
    return hint is Hint.SUMMARY or (hint is Hint.WINNER and "won" in words_of(cell))


def player_under(heading: str) -> Player:
    """The player whom a heading such as "Ana" or "Ana's score" names."""

    def name_in(words: str) -> str:
        return _AROUND_A_NAME.sub("", spelling_for_id(words)) or spelling_for_id(words)

    return named_player(name_in(clean_name(heading)), name_in(heading))


def named_player(name: str, spelling: str) -> Player:
    """A sheet's player, whose id comes from `spelling`, the name's `spelling_for_id`."""
    # An earlier release read some UTF-8 sheets as Windows-1252, and so stored another id.
    misread = spelling_for_id(spelling.encode().decode("cp1252", "ignore"))
    return Player(player_id(spelling), name, known_as=(player_id(misread),))


def player_id(name: str) -> str:
    """Stored games' ids are made from this one, so unlike `plain_name` it must never change."""
    return "p-" + digest(unicodedata.normalize("NFKC", " ".join(name.split())).casefold())

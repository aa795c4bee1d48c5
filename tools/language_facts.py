"""What a catalog says about its own language, and the two tables that are made from all of them.

These messages are never shown. A phone loads one catalog, yet it lists every language and reads a
sheet in any of them, so `tools.translations` gathers them into two modules of the app.
"""

import codecs
import json
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from babel import Locale
from babel.messages import Catalog

from dos_rules.names import alphabetical, folded

LANGUAGES_TABLE = Path("app/dos_app/languages.py")
WORDS_TABLE = Path("storage/dos_storage/exchange/spreadsheet/known_words.py")
NONE = "-"

_HEADINGS = {
    "date": ("a column of dates", "date dates day when timestamp datetime"),
    "month": ("a column of months", "month"),
    "year": ("a column of years", "year"),
    "note": ("a column of notes", "note notes comment comments remark remarks memo"),
    "total": ("a total", "total"),
    "wins": ("a count of wins", "wins"),
    "summary": (
        "any other figure that is worked out from the scores",
        "totals subtotal overall sum average avg mean summary stats statistics best worst high"
        " highest lowest winning margin difference diff gap lead",
    ),
    "winner": ("who won", "winner won out"),
    "place": ("a place in the ranking", "place rank position"),
    "measure": (
        "a number that is no score",
        "duration length minutes minute mins target goal players rounds hands left bet",
    ),
    "detail": (
        "words that a game does not keep",
        "dealer dealt location where venue host weekday leader loser",
    ),
    "time": ("the time of day", "time start started"),
    "round": ("a round's number", "round rnd rd hand deal turn"),
    "session": ("an evening's or a table's number", "session evening night week season table"),
    "game": ("a game's number", "game games match"),
    "points": ("a column of points", "score scores points pts"),
    "names": ("a column of names", "name names player"),
    "number": ("a row's number", "no nr num number id index order row unnamed"),
}
_AS_WORDS = (
    "Do not translate word for word: list what people write, as single words with spaces between,"
    f' or "{NONE}" for none. Leave out common first names.'
)
# By its msgctxt: each fact in English, and what its translator is told.
FACTS = {
    "language name": ("English", "The name of your language, in your language."),
    "language code page": ("cp1252", "The code page in which Windows saves CSV in your language."),
    "language and": ("and", f"The word before the last name of a list. {_AS_WORDS}"),
    "sheet against": ("vs versus v", f'The word between sides, as in "Ana v Ben". {_AS_WORDS}'),
    **{
        f"sheet {kind}": (words, f"A score sheet's headings for {what}. {_AS_WORDS}")
        for kind, (what, words) in _HEADINGS.items()
    },
    "sheet fillers": (
        "of the played went who grand final s n my our your their his her opponent",
        f'Words that add nothing to a heading, as in "Name of the winner". {_AS_WORDS}',
    ),
    "sheet seats": (
        "home away guest visitor rival opponent challenger first second north east south west",
        f"Headings that name a seat or a side, and not a person. {_AS_WORDS}",
    ),
    "sheet months": (
        "january jan, february feb, march mar, april apr, may, june jun, july jul, august aug,"
        " september sep sept, october oct, november nov, december dec",
        "Every spelling of each month in a date, long and short. Twelve, separated by commas.",
    ),
    "sheet weekdays": (
        "monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs"
        " fri sat sun",
        f"Every spelling of the days of the week, long and short. {_AS_WORDS}",
    ),
    "sheet date fillers": (
        "of at st nd rd th",
        f'Words to pass over in a date, as in "1st of March at 20:00". {_AS_WORDS}',
    ),
    "sheet date signs": (
        "year month day hour minute",
        "If your language writes a sign after each number of a date, as Japanese does: those five"
        f' signs, with spaces between. Otherwise "{NONE}".',
    ),
}
_NOT_PLAIN_WORDS = ("sheet months", "sheet date signs")
_LAST_IN_ROBOTO = "\u052f"  # after Latin, Greek and Cyrillic

Facts = Mapping[str, str]


def add_facts(template: Catalog) -> None:
    for context, (english, comment) in FACTS.items():
        template.add(english, auto_comments=[comment], context=context)


def is_usable(context: str | None, text: str) -> bool:
    """Whether a fact has the form that the app needs."""
    if context == "language code page":
        try:
            codecs.lookup(text)
        except LookupError:
            return False
    return context != "sheet date signs" or text == NONE or len(text.split()) == 5


def tables(translated: Mapping[str, Facts]) -> dict[Path, str]:
    """The source of both modules, from the facts that each language has so far."""
    english = {context: words for context, (words, _comment) in FACTS.items()}
    facts = {"en": english | {"sheet date signs": NONE}, **translated}
    return {LANGUAGES_TABLE: _languages(facts), WORDS_TABLE: _known_words(facts)}


def _languages(facts: Mapping[str, Facts]) -> str:
    locales = {code: Locale.parse(code, sep="-") for code in facts}
    names = {c: facts[c].get("language name") or locales[c].display_name or c for c in facts}
    order = sorted(names, key=lambda code: (code != "en", alphabetical(names[code])))
    in_other_scripts = [code for code in order if max(names[code]) > _LAST_IN_ROBOTO]
    return _module(
        "The languages that the app speaks, by their tags.",
        LANGUAGES={code: names[code] for code in order},
        LATIN_NAMES={code: locales[code].english_name for code in in_other_scripts},
        CODE_PAGES={code: _code_page(facts[code]) for code in order},
        ANDS={code: facts[code].get("language and", "") for code in order},
    )


def _known_words(facts: Mapping[str, Facts]) -> str:
    def said(context: str) -> list[str]:
        return [text for known in facts.values() if (text := known.get(context, NONE)) != NONE]

    kinds = ["language and", *(c for c in FACTS if c.startswith("sheet "))]
    by_month = zip(*(months.split(",") for months in said("sheet months")), strict=True)
    months = [set(_words(spellings).split()) for spellings in by_month]
    # A word for two months, as "listopad" is in Polish and Croatian, is not guessed at.
    meanings = [word for month in months for word in {*map(folded, month)}]
    return _module(
        "The words of score sheets, in all of the app's languages.",
        KNOWN={k.partition(" ")[2]: _words(said(k)) for k in kinds if k not in _NOT_PLAIN_WORDS},
        MONTHS=[_words(w for w in month if meanings.count(folded(w)) == 1) for month in months],
        DATE_SIGNS=sorted(set(said("sheet date signs"))),
        TELLTALES={
            _code_page(known): _words(known.get(f"sheet {kind}", "") for kind in _HEADINGS)
            for known in facts.values()
            if max(known.get("sheet date", " ")) > _LAST_IN_ROBOTO
        },
    )


def _code_page(facts: Facts) -> str:
    return codecs.lookup(facts.get("language code page", "cp1252")).name


def _words(lists: Iterable[str]) -> str:
    return " ".join(sorted({word.lower() for words in lists for word in words.split()} - {NONE}))


def _module(about: str, **values: object) -> str:
    def lines() -> Iterator[str]:
        yield f'"""{about}\n\n`python -m tools.translations` writes this from the catalogs.\n"""\n'
        yield "# fmt: off\n# ruff: noqa"
        for name, value in values.items():
            kind = {dict: "dict[str, str]", list: "list[str]"}.get(type(value), "str")
            yield f"{name}: {kind} = {json.dumps(value, ensure_ascii=False, indent=4)}"

    return "\n".join(lines()) + "\n"

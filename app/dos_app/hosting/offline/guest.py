"""Builds guest.js, which shows the games in a link to someone who does not have the app."""

import json
from collections.abc import Callable

from dos_app.hosting.page import NAME, in_each_language, joined
from dos_app.i18n import _, ngettext
from dos_app.ui.widgets.look import GLYPHS, TROPHY
from dos_app.words.cards import with_commas
from dos_app.words.files import what_is_wrong
from dos_app.words.scoring import scoring_words
from dos_rules import Scoring
from dos_rules.game import MAX_PLAYERS
from dos_rules.names import AND, STEERING
from dos_storage.errors import DataError, DataProblem
from dos_storage.exchange.backup import FORMAT
from dos_storage.exchange.link.wrapping import DICTIONARY, LINK_VERSION, MAX_LINK, MAX_UNPACKED_KB
from dos_storage.formats.database import VERSION
from dos_storage.model.players import MAX_NAME
from dos_storage.model.tokens import COLORS

_SCRIPTS = ("unwrap.js", "sent-games.js", "guest-words.js", "guest-page.js")
_SAMPLE_COUNTS = (1, 2, 3, 11, 100)  # between them, they take each plural form of a language


def guest_script() -> bytes:
    built = {
        "dictionary": DICTIONARY.decode("latin-1"),
        "linkVersion": LINK_VERSION,
        "maxLink": MAX_LINK,
        "maxKilobytes": MAX_UNPACKED_KB,
        "format": FORMAT,
        "version": VERSION,
        "maxPlayers": MAX_PLAYERS,
        "maxName": MAX_NAME,
        "steering": STEERING.pattern,
        "and": AND,
        "colors": COLORS,
        "faces": GLYPHS,
        "trophy": TROPHY,
        "words": in_each_language(lambda: _about_games() | _about_the_link()),
        "style": joined("guest.css"),
    }
    literal = json.dumps(built, ensure_ascii=False, separators=(",", ":"))
    return f"const built = {literal};\n{joined(*_SCRIPTS)}".encode()


def _about_games() -> dict[str, object]:
    ways = {scoring: scoring_words(scoring) for scoring in Scoring}
    return {
        "won": _("{name} won"),
        "teamWon": _("{names} won"),
        "tied": _("{names} tied"),
        "tie": _("Ended in a tie"),
        "unfinished": _("In progress"),
        "afterRound": _("After round {number}"),
        "notBegun": _("Before the first round"),
        "goals": {
            scoring: {"target": said.goal_to_target, "rounds": said.goal_after_rounds}
            for scoring, said in ways.items()
        },
        # Translators: follows "After round 3", and says when the scores were sent.
        "stoodAt": _("as it stood at {time}"),
        "stoodOn": _("as it stood on {day} at {time}"),
        "noScores": _("No scores"),
        # Translators: points still needed to reach the target. Short.
        "toGo": _("{points} to go"),
        "reached": _("Target reached"),
        # Translators: points behind the leader. Short.
        "behind": _("{points} behind"),
        # Translators: a verb: this player is ahead. Short.
        "leads": _("Leads"),
        # Translators: tied with the others. Short.
        "level": _("Level"),
        "list": _("{others} and {last}"),
        "comma": with_commas(["", ""]),
        "games": _samples(lambda count: ngettext("{count} game", "{count} games", count)),
        "rounds": _samples(lambda count: ngettext("{count} round", "{count} rounds", count)),
        "wins": _samples(lambda count: ngettext("{count} win", "{count} wins", count)),
    }


def _about_the_link() -> dict[str, object]:
    how_to_paste = _(
        "That app keeps its games apart from this browser. Copy the link, open the app, and tap"
        " {history}, then {backup}, then {paste}."
    )
    return {
        "noUpdates": _("This page does not update."),
        "scanAgain": _("This page does not update. Scan again for later scores."),
        "keep": _("Keep it in {app}").format(app=NAME),
        "open": _("Open {app}").format(app=NAME),
        "elsewhere": _(
            "The app is open in another tab. Keeping this moves the app here, with any round in"
            " progress."
        ),
        "isInstalled": _("Is the app on your home screen?"),
        "howToPaste": how_to_paste.format(
            history=_("History"), backup=_("Backup"), paste=_("Paste a link")
        ),
        "copy": _("Copy link"),
        "copied": _("Copied."),
        "notCopied": _("Not copied: the device did not allow it."),
        "cannotOpen": _("This link does not open"),
        "cutShort": what_is_wrong(DataError(DataProblem.LINK_CUT_SHORT)),
        "altered": what_is_wrong(DataError(DataProblem.LINK_ALTERED)),
        "tooBig": what_is_wrong(DataError(DataProblem.LINK_TOO_BIG, most=MAX_UNPACKED_KB)),
        "newer": _(
            "The link is from a later version of the app than this page. Close the page, and try"
            " again later."
        ),
    }


def _samples(form: Callable[[int], str]) -> dict[int, str]:
    return {count: form(count) for count in _SAMPLE_COUNTS}

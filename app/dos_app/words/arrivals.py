"""Says what comes from another phone: the one game in a link, and half-entered rounds."""

from dos_app.i18n import _
from dos_app.words.cards import labelled
from dos_app.words.games import leftovers
from dos_app.words.names import names_of
from dos_rules import Game
from dos_storage.merge.comparing import Status
from dos_storage.merge.half_entered import DraftStatus, DraftVerdict
from dos_storage.merge.verdicts import Restored, Verdict
from dos_storage.model.draft import Draft
from dos_storage.model.players import Roster


def question(result: Restored, verdict: Verdict) -> tuple[str, str]:
    """The preview's title for a link to one game, and the caption of its last tap."""
    if result.conflicts:
        return _("Changed on both phones"), _("Compare the copies")
    if result.for_table:
        caption = _("Switch to this game") if result.under_way else _("Take over the game")
        return _("Take over this game?"), caption
    if verdict.adds:
        return _("Keep this game?"), _("Keep the game")
    if verdict.updates or any(draft.is_taken for draft in result.drafts):
        return _("Update this game?"), _("Update the game")
    if result.drafts:
        return _("Which cards count?"), _("Done")
    if verdict.later_copy:
        return _("You have a newer copy"), _("Done")
    titles = {
        Status.HERE: _("You have this game already"),
        Status.DELETED: _("You deleted this game"),
    }
    return titles.get(verdict.status, _("Nothing to add")), _("Done")


def outcome(result: Restored, verdict: Verdict) -> str:
    """What the last tap has done with a link to one game, or "" if nothing."""
    if result.takes_table:
        stays = _("The other game stays in History, ready to resume.") if result.under_way else ""
        return (_("You keep the score now.") + f" {stays}").strip()
    if verdict.adds:
        return _("The game is in History now.")
    is_updated = verdict.updates or any(draft.is_taken for draft in result.drafts)
    return _("The game is up to date now.") if is_updated else ""


def round_number(draft: Draft, game: Game) -> int:
    return (len(game.rounds) if draft.index is None else draft.index) + 1


def draft_title(draft: Draft, game: Game) -> str:
    if draft.index is None:
        words = _("Round {number} is half entered")
    else:
        words = _("A correction to round {number} is half entered")
    return words.format(number=round_number(draft, game))


def draft_cards(draft: Draft, game: Game, roster: Roster) -> str:
    """Who went out, and all that has been entered so far."""
    names, played = names_of(game.seats, roster), draft.result
    hands = leftovers(played, names)
    hands = hands if played.total is None else [labelled(hands[0], played.total)]
    return " · ".join([_("{name} went out").format(name=names[played.winner]), *hands])


def what_gives_way(verdict: DraftVerdict, roster: Roster) -> str:
    """The warning for an `OVERTAKEN` round."""
    assert verdict.ours
    words = _(
        "The other phone has moved on, so you lose what you entered for round {number}: {cards}."
    )
    cards = draft_cards(verdict.ours, verdict.game, roster)
    return words.format(number=round_number(verdict.ours, verdict.game), cards=cards)


def draft_was_done(verdict: DraftVerdict) -> str:
    draft = verdict.theirs or verdict.ours
    assert draft
    if verdict.status is DraftStatus.OVERTAKEN:
        words = _("Dropped what was half entered here for round {number}.")
    elif verdict.is_taken:
        words = _("Took what is half entered for round {number}.")
    else:
        words = _("Round {number} is half entered with other cards there; yours were kept.")
    return words.format(number=round_number(draft, verdict.game))

"""Why a change was not made."""

from dos_app.errors import Refusal
from dos_app.i18n import _
from dos_app.words.cards import too_many_copies
from dos_rules import Card, Rank
from dos_rules.refusal import Refused, Why


def reason(refusal: Refusal | Refused) -> str:
    if isinstance(refusal, Refusal):
        return str(refusal)
    if number := refusal.facts.get("in_round"):
        return _("Round {number} does not allow it.").format(number=number) + " " + _cause(refusal)
    return _cause(refusal)


def _cause(refusal: Refused) -> str:
    if isinstance(rank := refusal.facts.get("rank"), Rank):
        return too_many_copies(Card(rank), 2 if refusal.facts.get("decks") == 2 else 1)
    sentences = {
        Why.PLAYER_COUNT: _("DOS takes two to ten players."),
        Why.TABLE_FULL: _("All ten seats are taken."),
        Why.SEATED_TWICE: _("{name} is already at this table."),
        Why.NOT_SEATED: _("That player is no longer at this table."),
        Why.NOT_PLAYING: _("That player is not playing this round."),
        Why.TOO_FEW_LEFT: _("At least two players must stay in the game."),
        Why.TARGET_OUT_OF_RANGE: _("The target must be from 1 to {most}."),
        Why.TARGET_REACHED: _("The target must be above the top score, {score}."),
        Why.ROUNDS_OUT_OF_RANGE: _("The number of rounds must be from 1 to {most}."),
        Why.ROUNDS_PLAYED: _("The last round must come after round {count}, which was played."),
        Why.SCORE_AT_TARGET: _("The score must be below the target, {target}."),
        Why.SCORE_TOO_HIGH: _("The score must be from 0 to {most}."),
        Why.NEEDS_EACH_HAND: _(
            "When the lowest score wins, one total will not do: each hand counts."
        ),
        Why.POOLED: _("Its cards are all in one hand. Correct it first: each hand must count."),
        Why.WENT_OUT: _("That player went out in this round. Pick who really did first."),
        Why.PLAYED_A_ROUND: _(
            "That player went out or held cards in round {number}. Correct that round first,"
            " or give the seat to someone else."
        ),
        Why.NOTE_TOO_LONG: _("A note can have up to {most} characters."),
        Why.FUTURE_DATE: _("That date is still to come."),
        Why.GAME_OVER: _("This game is over. Choose Play on to go on with it."),
        Why.WINNER_HOLDS_CARDS: _("The player who went out still holds cards."),
        Why.TOO_MANY_POINTS: _("All the cards together are worth only {most} points."),
        Why.NO_TOTAL: _("Type the round's points first."),
        Why.HALF_ENTERED: _("Save or discard the half-entered round first."),
        Why.GAME_GONE: _("That game is no longer here."),
        Why.CHANGED_ELSEWHERE: _("Another phone got there first."),
        Why.GAME_CHANGED: _("The game has just changed."),
        Why.ROUND_GONE: _("That round has just been saved or removed."),
        Why.ROUND_CHANGED: _("The round has just changed."),
        Why.PLAYER_GONE: _("That player is no longer here."),
        Why.SHARED_A_TABLE: _("{one} and {other} have shared a table, so they are two people."),
        Why.MERGED_SINCE: _(
            "{one} and {other} both play in this game, but have been merged. Separate them first."
        ),
        Why.OTHER_STEP: _("Something else has just changed."),
        Why.STEP_LOST: _("The record of that step is lost, so nothing was changed."),
        Why.WOULD_NOT_READ: _("That would damage the game, so nothing was changed."),
    }
    return sentences[refusal.why].format(**refusal.facts)

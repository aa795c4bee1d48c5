"""Says why a change was not made."""

from dos_app.errors import UserError
from dos_app.i18n import _
from dos_app.words.cards import too_many_copies
from dos_rules import Card, Rank
from dos_rules.errors import ChangeError, ChangeProblem


def reason(error: UserError | ChangeError) -> str:
    if isinstance(error, UserError):
        return str(error)
    if number := error.facts.get("in_round"):
        return (
            _("There is a problem with round {number}.").format(number=number) + " " + _cause(error)
        )
    return _cause(error)


def _cause(error: ChangeError) -> str:
    if isinstance(rank := error.facts.get("rank"), Rank):
        return too_many_copies(Card(rank), 2 if error.facts.get("decks") == 2 else 1)
    sentences = {
        ChangeProblem.PLAYER_COUNT: _("DOS takes two to ten players."),
        ChangeProblem.TABLE_FULL: _("All ten seats are taken."),
        ChangeProblem.SEATED_TWICE: _("{name} is already at this table."),
        ChangeProblem.NOT_SEATED: _("That player is no longer at this table."),
        ChangeProblem.NOT_PLAYING: _("That player is not playing this round."),
        ChangeProblem.TOO_FEW_LEFT: _("At least two players must stay in the game."),
        ChangeProblem.BAD_TEAMS: _("Make at least two teams, with each player in one of them."),
        ChangeProblem.ONE_TEAM_LEFT: _("At least two teams must have someone playing."),
        ChangeProblem.PARTNER_WITH_SCORE: _("Someone who joins a team shares its score."),
        ChangeProblem.YET_TO_PLAY: _(
            "A latecomer must play a round before sitting out. If they are not playing yet, take"
            " them out in Correct the game, and add them when they are."
        ),
        ChangeProblem.POINTS_OR_WINS: _(
            "Points cannot be turned into wins, or wins into points. Delete the penalties and"
            " bonuses first."
        ),
        ChangeProblem.NO_CARD_VALUES: _(
            "The Second Edition's card values are not known, so its hands are typed as points."
        ),
        ChangeProblem.BAD_ADJUSTMENT: _("A penalty or bonus must be from 1 to {most}."),
        ChangeProblem.REASON_TOO_LONG: _("A reason can have up to {most} characters."),
        ChangeProblem.ADJUSTMENT_GONE: _("That penalty or bonus has just been changed."),
        ChangeProblem.TARGET_OUT_OF_RANGE: _("The target must be from 1 to {most}."),
        ChangeProblem.TARGET_REACHED: _("The target must be above the top score, {score}."),
        ChangeProblem.ROUNDS_OUT_OF_RANGE: _("The number of rounds must be from 1 to {most}."),
        ChangeProblem.ROUNDS_PLAYED: _(
            "You have played round {count}, so the last round must come after it."
        ),
        ChangeProblem.SCORE_AT_TARGET: _("The score must be below the target, {target}."),
        ChangeProblem.SCORE_OUT_OF_RANGE: _("The score must be from {least} to {most}."),
        ChangeProblem.NO_WINNER: _("Type every score, or choose who won."),
        ChangeProblem.NO_SCORES: _("This game has no scores, so you cannot play on."),
        ChangeProblem.NEEDS_EACH_HAND: _(
            "When the lowest score wins, one total will not do: each hand counts."
        ),
        ChangeProblem.POOLED: _(
            "Its cards were counted as one pile. Correct it first, as each hand must count."
        ),
        ChangeProblem.WENT_OUT: _(
            "That player went out in this round. First pick who really went out."
        ),
        ChangeProblem.PLAYED_A_ROUND: _(
            "That player went out or held cards in round {number}. Correct that round first,"
            " or give the seat to someone else."
        ),
        ChangeProblem.NOTE_TOO_LONG: _("A note can have up to {most} characters."),
        ChangeProblem.FUTURE_TIME: _("That time is in the future."),
        ChangeProblem.FUTURE_DATE: _("That date is in the future."),
        ChangeProblem.GAME_OVER: _("This game is over. Choose Play on to continue it."),
        ChangeProblem.WINNER_HOLDS_CARDS: _("The player who went out still holds cards."),
        ChangeProblem.TOO_MANY_POINTS: _("All the cards together are worth only {most} points."),
        ChangeProblem.HUGE_ROUND: _("A round can score up to {most} points."),
        ChangeProblem.HAND_TWICE: _("The hand of {player} is given both as cards and as points."),
        ChangeProblem.TOTAL_DISAGREES: _("The total is {total}, but the cards add up to {points}."),
        ChangeProblem.NO_TOTAL: _("Type the round's points first."),
        ChangeProblem.HALF_ENTERED: _("Save or discard the half-entered round first."),
        ChangeProblem.GAME_GONE: _("That game is no longer here."),
        ChangeProblem.CHANGED_ELSEWHERE: _("Another phone got there first."),
        ChangeProblem.GAME_CHANGED: _("The game has just changed."),
        ChangeProblem.ROUND_GONE: _("That round has just been saved or removed."),
        ChangeProblem.ROUND_CHANGED: _("The round has just changed."),
        ChangeProblem.PLAYER_GONE: _("That player is no longer here."),
        ChangeProblem.SHARED_A_TABLE: _(
            "{one} and {other} have been in the same game, so they are two people."
        ),
        ChangeProblem.MERGED_SINCE: _(
            "{one} and {other} both play in this game, but have been merged. Separate them first."
        ),
        ChangeProblem.OTHER_STEP: _("Something else has just changed."),
        ChangeProblem.STEP_LOST: _(
            "The app no longer remembers that step, so nothing was changed."
        ),
        ChangeProblem.WOULD_NOT_READ: _("That would damage the game, so nothing was changed."),
    }
    return sentences[error.problem].format(**error.facts)

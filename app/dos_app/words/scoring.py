"""Every sentence that depends on the way to score."""

from typing import NamedTuple

from dos_app.i18n import _
from dos_rules import Scoring


class ScoringWords(NamedTuple):
    """The sentences for one way to score. An empty one is for a case that needs no remark."""

    name: str  # on the form for house rules
    about: str
    goal_to_target: str  # over the scores
    goal_after_rounds: str
    wins_at_target: str  # in the rules
    wins_after_rounds: str
    who_scores: str
    drawn_cards: str  # those that the others must draw as someone goes out
    went_out: str  # in the referee's best turn
    latecomer: str  # why a latecomer does not start on 0
    winning_total: str = ""  # under the winner's name, in place of a count of points
    past_game: str = ""  # beside the final scores of a game that is typed in


def scoring_words(scoring: Scoring) -> ScoringWords:
    match scoring:
        case Scoring.WINNER:
            return ScoringWords(
                name=_("Highest score"),
                about=_("Whoever goes out scores the other hands."),
                goal_to_target=_("First to {target}"),
                # Translators: {rounds} is the number of the last round.
                goal_after_rounds=_("Highest after round {rounds}"),
                wins_at_target=_("The first to reach {target} wins."),
                wins_after_rounds=_("The highest total after round {rounds} wins."),
                who_scores=_(
                    "Whoever went out scores every card left in the other hands. "
                    "Nobody else scores."
                ),
                drawn_cards=_("You score the cards that they draw, too."),
                went_out=_("You are out, and score every card in the other hands."),
                # Translators: said of the starting score that a latecomer is offered.
                latecomer=_("This is level with whoever is last."),
            )
        case Scoring.LOWEST:
            return ScoringWords(
                name=_("Lowest score"),
                about=_("Everyone adds their own leftover cards."),
                goal_to_target=_("Lowest wins, to {target}"),
                goal_after_rounds=_("Lowest after round {rounds}"),
                wins_at_target=_("When anyone reaches {target}, the lowest total wins."),
                wins_after_rounds=_("The lowest total after round {rounds} wins."),
                who_scores=_(
                    "Everyone adds the cards left in their own hand. Whoever went out adds nothing."
                ),
                drawn_cards=_("They each add the card that they draw to their own score."),
                went_out=_("You are out, and add nothing to your score."),
                winning_total=_("Lowest score: {points}"),
                latecomer=_("The lowest score wins, so this is level with whoever is last."),
                past_game=_("The lowest score wins, by the house rules below."),
            )
        case Scoring.WINS:
            return ScoringWords(
                name=_("Round wins"),
                about=_("Nobody counts cards. Going out scores one win."),
                goal_to_target=_("Round wins, to {target}"),
                goal_after_rounds=_("Most wins after round {rounds}"),
                wins_at_target=_("Each round won scores 1, and the first to reach {target} wins."),
                wins_after_rounds=_("Whoever has won most rounds after round {rounds} wins."),
                who_scores=_("Whoever went out scores one win. Nobody counts cards."),
                drawn_cards="",
                went_out=_("You are out, and win the round."),
                latecomer=_("This is level with whoever is last."),
                # Translators: both are numbers.
                winning_total=_("Rounds won: {points} of {rounds}"),
            )

"""Describes a game's house rules in a line."""

from collections.abc import Sequence

from dos_app.i18n import _
from dos_app.words.scoring import scoring_words
from dos_rules import Deal, Game, HouseRules
from dos_rules.names import AND
from dos_rules.variants import has_usual_points, scoring_of

USUAL = HouseRules()


def goal(rules: HouseRules) -> str:
    said = scoring_words(rules.scoring)
    words = said.goal_after_rounds if rules.rounds else said.goal_to_target
    return words.format(target=rules.target, rounds=rules.rounds)


def wild_points(rules: HouseRules) -> str:
    return _("Wild DOS {dos}, Wild # {number}").format(dos=rules.wild_dos, number=rules.wild_number)


def house_rules(rules: HouseRules) -> str:
    return " · ".join([goal(rules), *_beside_the_goal(rules)])


def in_brief(rules: HouseRules) -> str:
    """The goal, and whatever else is out of the ordinary."""
    usual = _beside_the_goal(USUAL)
    return " · ".join([goal(rules), *(r for r in _beside_the_goal(rules) if r not in usual)])


def more_rules(rules: HouseRules) -> str:
    """The deal and the wilds, where they are not the usual ones."""
    # Translators: the next dealer is the player on the left. Short.
    said = [] if rules.deal is USUAL.deal else [_("Deal passes left")]
    if has_usual_points(rules) and wild_points(rules) != wild_points(USUAL):
        said.append(wild_points(rules))
    return " · ".join(said) or (_("As usual") if rules.knows_cards else _("Winner deals"))


def edition_names() -> dict[int, str]:
    return {1: _("First edition"), 2: _("Second Edition")}


def which_box() -> str:
    return _("Skip and Reverse cards? That is the Second Edition.")


def team_letter(team: int) -> str:
    return chr(ord("A") + team)


def teams_in_brief(teams: Sequence[Sequence[str]]) -> str:
    """Each team's names, as in "Mia & Leo · Dad"."""
    return " · ".join(AND.join(team) for team in teams)


def over_the_scores(game: Game) -> tuple[str, str]:
    """The scoreboard's subtitle, and the line that takes its place if there is more to say."""
    said = in_brief(game.stated_rules) + (" · " + _("Partners") if game.teams else "")
    if tied := game.without_tie_break:
        said += " · " + _("Ended early") if tied.decided_in is None else ""
        said += " · " + _("Tie-break")
    return (said, "") if said == goal(game.rules) else ("", said)


def _beside_the_goal(rules: HouseRules) -> list[str]:
    deal = _("Winner deals") if rules.deal is Deal.WINNER else _("Deal passes left")
    if not rules.knows_cards:
        return [_("Second Edition"), deal]
    wilds = [wild_points(rules)] if scoring_of(rules).counts_hands else []
    return [*([_("Two decks")] if rules.decks > 1 else []), *wilds, deal]

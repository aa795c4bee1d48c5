"""Choosing house rules."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import flet as ft

from dos_app.errors import UserError
from dos_app.i18n import _
from dos_app.screens.shared.setup.form import Folds, Setting
from dos_app.screens.shared.setup.partners import PartnersChoice
from dos_app.screens.shared.setup.seating import Seating
from dos_app.session.typed import whole_number
from dos_app.ui.widgets.basics import column, note, panel, scroll_key, spoken
from dos_app.ui.widgets.buttons import chip, choices
from dos_app.ui.widgets.field import Field
from dos_app.words.games import rounds_count
from dos_app.words.house_rules import (
    USUAL,
    edition_names,
    goal,
    in_brief,
    more_rules,
    which_box,
    wild_points,
)
from dos_app.words.scoring import scoring_words
from dos_rules import Deal, HouseRules, Scoring
from dos_rules.checks import check_rules
from dos_rules.errors import ChangeError
from dos_rules.game import USUAL_PLAYERS
from dos_rules.pace import longer_target, rounds_to
from dos_rules.variants import has_usual_points, scoring_of, usual_rules, usual_targets

FIRST_ROUNDS = 5


class HouseRulesForm:
    """The rows of a form in which the house rules and the partners are chosen."""

    def __init__(
        self,
        rules: HouseRules,
        folds: Folds,
        seating: Seating,
        *,
        on_edition: Callable[[int], object] | None = None,
    ) -> None:
        """Only New game gives `on_edition`, to hear of the chosen box, and gets suggestions."""
        self._folds, self._seating = folds, seating
        self._on_edition, self._is_new = on_edition, on_edition is not None
        self._rules = rules
        self._partners = PartnersChoice(seating)
        self._fields = {"target": Field(number=True), "rounds": Field(number=True)}
        self._typed: str | None = None  # the field that ends the game
        self._targets: dict[bool, int] = {}  # the last target in points, and in round wins
        self._take(rules)

    @property
    def so_far(self) -> HouseRules:
        """The rules as they are chosen now, ignoring a typed number that cannot be read."""
        return self._readable or self._rules

    @property
    def summary(self) -> str:
        """What is out of the ordinary, in a line. It is empty for the plain game."""
        rules = self._readable
        said = [in_brief(rules)] if rules else []
        said += [_("Partners")] if self._seating.has_teams else []
        return "" if said == [in_brief(USUAL)] else " · ".join(said)

    @property
    def _readable(self) -> HouseRules | None:
        with suppress(UserError, ChangeError):
            return self._ending_at(self._fields[self._typed].value) if self._typed else self._rules
        return None

    def draw(self) -> ft.Control:
        rules = self._readable
        cards = [edition_names()[self._rules.edition]]
        cards += [_("Two decks")] if self._rules.knows_cards and self._rules.decks > 1 else []
        settings = [
            # Translators: the setting for how a game is won and when it ends.
            Setting("game", _("Game"), goal(rules) if rules else _("Not set yet"), self._game),
            self._partners.setting,
            Setting("cards", _("Cards"), " · ".join(cards), self._cards),
            Setting("more", _("More rules"), more_rules(self._rules), self._more),
        ]
        return self._folds.settings(_("House rules"), settings)

    def offers(self) -> ft.Control | None:
        """Draw what a large table may want, apart from the rows so that it is seen."""
        if not self._offers_decks:
            return None
        decks = self._decks(_("A big table may want two decks"))
        return panel(column([self._longer_race(), decks], 14), key="offers")

    def read(self) -> HouseRules:
        with self._folds.reading("game", "end"):
            return self._fields[self._typed].read(self._ending_at) if self._typed else self._rules

    def set_edition(self, edition: int) -> None:
        """A new game takes that edition's usual rules. One that was played keeps its own."""
        if self._on_edition is None:
            self._take(replace(self.so_far, edition=edition))
        elif edition != self._rules.edition:
            self._on_edition(edition)
            self._targets = {}
            self._take(replace(usual_rules(edition), deal=self._rules.deal))

    @property
    def _offers_decks(self) -> bool:
        is_large = len(self._seating.places) > USUAL_PLAYERS
        return self._is_new and is_large and self._rules.knows_cards

    def _longer_race(self) -> ft.Control | None:
        rules, sizes = self.so_far, [len(side) for side in self._seating.sides]
        longer = longer_target(rules, sizes)
        if longer is None or rules.target not in (USUAL.target, longer):
            return None
        usual, more = (rounds_count(rounds_to(n, sizes)) for n in (USUAL.target, longer))
        # Translators: {target} is a score, and {rounds} is as in "9 rounds".
        title = _("At this table, {target} lasts about {rounds}")
        # Translators: {target} is a score, and {rounds} is as in "9 rounds".
        offer = _("Play to {target}: about {rounds}").format(target=longer, rounds=more)
        is_taken = rules.target == longer
        toggle = partial(self._set_target, USUAL.target if is_taken else longer)
        return choices(
            title.format(target=USUAL.target, rounds=usual), [chip(offer, toggle, is_taken)]
        )

    def _ending_at(self, typed: str) -> HouseRules:
        if self._typed == "rounds":
            return check_rules(replace(self._rules, rounds=whole_number(typed)))
        if not typed.strip():
            raise UserError(_("Type the target that your table plays to."))
        return check_rules(replace(self._rules, target=whole_number(typed)))

    def _game(self) -> ft.Control:
        rules, typed, usual = self._rules, self._typed, usual_targets(self._rules)
        ways = [
            chip(scoring_words(way).name, partial(self._score_by, way), way is rules.scoring)
            for way in Scoring
        ]
        about = scoring_words(rules.scoring).about
        if not usual:
            about += " " + _("You type each hand's points, and set the target.")
        wide = ft.Padding.symmetric(horizontal=20, vertical=13)  # so that one digit fits a finger
        ends = [
            chip(
                str(n), partial(self._set_target, n), rules.target == n and not typed, padding=wide
            )
            for n in usual
        ]
        for field, caption in (
            # Translators: another target, which the player types.
            ("target", _("Other") if usual else _("Points")),
            ("rounds", _("Fixed rounds")),
        ):
            ends.append(chip(caption, partial(self._end_by, field), typed == field))
        label = _("Number of rounds") if typed == "rounds" else _("Target")
        parts = [
            column([choices(_("Who wins"), ways), spoken(note(about, max_scale=1.6))], 4),
            choices(_("Target"), ends),
            ft.Container(
                self._fields[typed].draw(label, self.read, key=typed), key=scroll_key("end")
            )
            if typed
            else None,
        ]
        return column(parts, 14)

    def _cards(self) -> ft.Control:
        editions = [
            chip(name, partial(self.set_edition, edition), edition == self._rules.edition)
            for edition, name in edition_names().items()
        ]
        box = column(
            # Translators: which edition of DOS the players own.
            [choices(_("Your box"), editions), spoken(note(which_box(), max_scale=1.6))],
            4,
        )
        asks_decks = self._rules.knows_cards and not self._offers_decks
        return column([box, self._decks(_("Decks")) if asks_decks else None], 14)

    def _more(self) -> ft.Control:
        swapped = replace(USUAL, wild_dos=USUAL.wild_number, wild_number=USUAL.wild_dos)
        wilds = [
            chip(
                wild_points(option),
                partial(self._set, wild_dos=option.wild_dos, wild_number=option.wild_number),
                wild_points(option) == wild_points(self._rules),
            )
            for option in (USUAL, swapped)
        ]
        # Translators: an answer to "Who deals next".
        deals = {Deal.WINNER: _("The winner"), Deal.LEFT: _("To the left")}
        parts = [
            self._one_of(_("Who deals next"), "deal", deals),
            choices(_("Points for the wilds"), wilds) if has_usual_points(self._rules) else None,
        ]
        return column(parts, 14)

    def _decks(self, title: str) -> ft.Control:
        return self._one_of(title, "decks", {1: _("One deck"), 2: _("Two decks")})

    def _one_of(self, title: str, rule: str, captions: dict[Any, str]) -> ft.Control:
        chips = [
            chip(caption, partial(self._set, **{rule: value}), getattr(self._rules, rule) == value)
            for value, caption in captions.items()
        ]
        return choices(title, chips)

    def _set(self, **changes: Any) -> None:
        self._rules = replace(self._rules, **changes)

    def _take(self, rules: HouseRules) -> None:
        """Show these rules, with a field for an end that no chip offers."""
        self._rules, is_usual = rules, rules.target in usual_targets(rules)
        self._typed = "rounds" if rules.rounds else None if is_usual else "target"
        self._fields["target"].set("" if is_usual or rules.rounds else rules.target)
        self._fields["rounds"].set(rules.rounds or FIRST_ROUNDS)

    def _set_target(self, target: int) -> None:
        self._take(replace(self._rules, target=target, rounds=None))

    def _end_by(self, field: str) -> None:
        self._typed = field
        self._set(rounds=None)

    def _score_by(self, scoring: Scoring) -> None:
        """Change the way to score. Points and round wins each keep a target of their own."""
        was_points = scoring_of(self._rules).counts_hands
        self._set(scoring=scoring)
        if (is_points := scoring_of(self._rules).counts_hands) == was_points:
            return
        if self._readable and self._typed != "rounds":
            self._targets[was_points] = self.so_far.target
        usual = usual_rules(self._rules.edition, scoring).target
        self._take(replace(self.so_far, target=self._targets.get(is_points, usual)))
        if is_points not in self._targets and not usual_targets(self._rules):
            self._fields["target"].set("")  # no target is known, so the table must name one

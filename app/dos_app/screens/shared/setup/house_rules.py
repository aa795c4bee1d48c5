"""Choosing house rules."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import flet as ft

from dos_app.errors import UserError
from dos_app.i18n import _
from dos_app.screens.shared.setup.form import Folds
from dos_app.session.typed import whole_number
from dos_app.ui.widgets.basics import column, note, panel, spoken, unbroken
from dos_app.ui.widgets.buttons import chip, choices
from dos_app.ui.widgets.field import Field
from dos_app.words.house_rules import USUAL, house_rules, wild_points
from dos_app.words.scoring import scoring_words
from dos_rules import Deal, HouseRules, Scoring
from dos_rules.changes import check_rules
from dos_rules.errors import ChangeError
from dos_rules.scoring import USUAL_TARGETS

FIRST_ROUNDS = 5


class HouseRulesForm:
    """The folding section of a form in which the house rules are chosen."""

    def __init__(self, rules: HouseRules, folds: Folds) -> None:
        self._rules = rules
        self._folds = folds
        self._fields = {
            "target": Field("" if rules.target in USUAL_TARGETS else rules.target, number=True),
            "rounds": Field(rules.rounds or FIRST_ROUNDS, number=True),
        }
        self._typed: str | None = None  # the field that ends the game
        if rules.rounds or rules.target not in USUAL_TARGETS:
            self._typed = "rounds" if rules.rounds else "target"

    @property
    def so_far(self) -> HouseRules:
        """The rules as they are chosen now, ignoring a typed number that cannot be read."""
        with suppress(UserError, ChangeError):
            if self._typed:
                return self._ending_at(self._fields[self._typed].value)
        return self._rules

    def draw(self) -> ft.Control:
        about = unbroken(house_rules(self.so_far))
        return self._folds.draw("rules", _("House rules"), about, self._choices)

    def offer_decks(self) -> ft.Control:
        """Draw the choice of decks outside the fold, so that a large table sees it."""
        return panel(self._decks(_("A big table may want two decks")), key="decks")

    def read(self) -> HouseRules:
        with self._folds.reading("rules"):
            return self._fields[self._typed].read(self._ending_at) if self._typed else self._rules

    def _ending_at(self, typed: str) -> HouseRules:
        if self._typed == "rounds":
            return check_rules(replace(self._rules, rounds=whole_number(typed)))
        return check_rules(replace(self._rules, target=whole_number(typed)))

    def _choices(self) -> ft.Control:
        rules, typed = self._rules, self._typed
        ends = [
            chip(str(n), partial(self._end_by, None, n), rules.target == n and not typed)
            for n in USUAL_TARGETS
        ]
        ends.append(chip(_("Other"), partial(self._end_by, "target"), typed == "target"))
        ends.append(chip(_("Fixed rounds"), partial(self._end_by, "rounds"), typed == "rounds"))
        label = _("Number of rounds") if typed == "rounds" else _("Target")
        swapped = replace(USUAL, wild_dos=USUAL.wild_number, wild_number=USUAL.wild_dos)
        wilds = [
            chip(
                wild_points(option),
                partial(self._set, wild_dos=option.wild_dos, wild_number=option.wild_number),
                wild_points(option) == wild_points(rules),
            )
            for option in (USUAL, swapped)
        ]
        ways = {scoring: scoring_words(scoring).name for scoring in Scoring}
        about = scoring_words(rules.scoring).about
        deals = {Deal.WINNER: _("The winner"), Deal.LEFT: _("To the left")}
        scoring = [self._one_of(_("Who wins"), "scoring", ways), spoken(note(about))]
        parts = [
            choices(_("Target"), ends),
            self._fields[typed].draw(label, key=typed) if typed else None,
            column(scoring, 4),
            choices(_("Points for the wilds"), wilds),
            self._one_of(_("Who deals next"), "deal", deals),
            self._decks(_("Cards")),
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

    def _end_by(self, field: str | None, target: int | None = None) -> None:
        self._typed = field
        self._set(target=target or self._rules.target, rounds=None)

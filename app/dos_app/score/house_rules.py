"""The folded-away part of a new game: house rules, and scores brought over from paper."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import flet as ft

from dos_app.entry.target import TARGETS
from dos_app.i18n import _
from dos_app.session.typed import whole_number
from dos_app.ui.field import Field, ShownAtField
from dos_app.ui.widgets import (
    MEDIUM,
    card_button,
    chip,
    choices,
    column,
    icon,
    note,
    panel,
    row,
    scroll_key,
    text,
)
from dos_app.words.games import house_rules, wild_points
from dos_rules import Deal, HouseRules
from dos_rules.changes import check_score, check_target
from dos_rules.scoring import PlayerId
from dos_storage.model import Player

USUAL = HouseRules()


class HouseRulesForm:
    def __init__(self, last: HouseRules | None) -> None:
        # A table keeps its wilds and its deal; a raised target was for that game alone.
        self.rules = last or USUAL
        if self.rules.target not in TARGETS:
            self.rules = replace(self.rules, target=USUAL.target)
        self.at_fault: str | None = None  # the fold with a refused value
        self._other: Field | None = None
        self._scores: dict[PlayerId, Field] = {}
        self._open: set[str] = set()

    def add_player(self, player: PlayerId) -> None:
        self._scores.setdefault(player, Field(number=True))

    def draw(self, seats: list[Player]) -> ft.Control:
        rules = self.rules
        if self._other and self._other.value.strip().isdecimal():
            rules = replace(rules, target=int(self._other.value.strip()[:9]))
        folds = [self._fold("rules", _("House rules"), house_rules(rules), self._rule_choices)]
        if seats:
            about = _("For a game begun on paper")
            folds.append(
                self._fold("scores", _("Scores so far"), about, lambda: self._fields(seats))
            )
        return column(folds, key="folds")

    def read(self, seats: list[Player]) -> tuple[HouseRules, dict[PlayerId, int]]:
        fold, self.at_fault = "rules", None
        try:
            target = self._other.read(_target) if self._other else self.rules.target
            fold = "scores"
            fields = {p.id: self._scores[p.id] for p in seats}
            scores = {p: field.read(partial(read_score, target)) for p, field in fields.items()}
        except ShownAtField:
            self._open.add(fold)
            self.at_fault = fold
            raise
        return replace(self.rules, target=target), scores

    def _fold(
        self, key: str, title: str, about: str, inside: Callable[[], ft.Control]
    ) -> ft.Control:
        is_open = key in self._open
        words = column([text(title, weight=MEDIUM), note(about)], 0, expand=True)
        arrow = icon(ft.Icons.EXPAND_LESS if is_open else ft.Icons.EXPAND_MORE)
        toggle = partial(self._open.symmetric_difference_update, {key})
        padding = ft.Padding.only(left=14, right=14, bottom=14)
        parts = [
            card_button(row([words, arrow]), toggle),
            ft.Container(inside(), padding=padding) if is_open else None,
        ]
        return panel(column(parts, 0), padding=0, key=scroll_key(key))

    def _rule_choices(self) -> ft.Control:
        rules = self.rules
        targets = [
            chip(str(n), partial(self._set_target, n), rules.target == n and not self._other)
            for n in TARGETS
        ]
        targets.append(chip(_("Other"), partial(self._set_target, None), bool(self._other)))
        swapped = replace(USUAL, wild_dos=USUAL.wild_number, wild_number=USUAL.wild_dos)
        wilds = [
            chip(
                wild_points(table),
                partial(self._set, wild_dos=table.wild_dos, wild_number=table.wild_number),
                wild_points(table) == wild_points(rules),
            )
            for table in (USUAL, swapped)
        ]
        deals = [
            chip(caption, partial(self._set, deal=deal), rules.deal is deal)
            for deal, caption in ((Deal.WINNER, _("The winner")), (Deal.LEFT, _("To the left")))
        ]
        return column(
            [
                choices(_("Target"), targets),
                self._other.draw(_("Target"), key="target") if self._other else None,
                choices(_("Points for the wilds"), wilds),
                choices(_("Who deals next"), deals),
            ],
            14,
        )

    def _fields(self, seats: list[Player]) -> ft.Control:
        fields = [
            self._scores[player.id].draw(
                _("{name}'s score").format(name=player.name), key=player.id
            )
            for player in seats
        ]
        return column(fields, 12)

    def _set(self, **changes: Any) -> None:
        self.rules = replace(self.rules, **changes)

    def _set_target(self, target: int | None) -> None:
        self._other = None if target else self._other or Field(number=True)
        self._set(target=target or self.rules.target)


def _target(typed: str) -> int:
    return check_target(whole_number(typed))


def read_score(target: int, typed: str) -> int:
    return check_score(whole_number(typed.strip() or "0"), target)

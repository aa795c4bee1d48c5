"""Choosing who plays with whom."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.setup.form import Setting
from dos_app.screens.shared.setup.seating import Place, Seating
from dos_app.ui.widgets.basics import CENTER, MEDIUM, column, flow, note, row, spoken, text
from dos_app.ui.widgets.buttons import chip
from dos_app.ui.widgets.look import TOUCH, look
from dos_app.words.house_rules import team_letter, teams_in_brief
from dos_rules.game import MIN_PLAYERS, across_the_table


class PartnersChoice:
    """The Partners row of a form: nobody, those who sit opposite, or any split."""

    def __init__(self, seating: Seating) -> None:
        self._seating = seating
        self._is_choosing = False

    @property
    def setting(self) -> Setting:
        seating = self._seating
        sides = [[seating.label(place) for place in side] for side in seating.sides]
        if not seating.has_teams:
            value = _("No partners")
        else:
            value = _("Across the table") if self._is_across else teams_in_brief(sides)
        return Setting("partners", _("Partners"), value, self._choices)

    @property
    def _across(self) -> dict[str, int]:
        pairs = across_the_table([player.id for player in self._seating.players])
        return {seat: team for team, pair in enumerate(pairs) for seat in pair}

    @property
    def _is_across(self) -> bool:
        sides = tuple(tuple(place.player.id for place in side) for side in self._seating.sides)
        return sides == across_the_table([player.id for player in self._seating.players])

    def _choices(self) -> ft.Control:
        seating = self._seating
        if len(seating.places) <= MIN_PLAYERS and not seating.has_teams:
            return spoken(note(_("Partners need at least three players."), max_scale=1.6))
        by_hand = self._is_choosing or (seating.has_teams and not self._is_across)
        nobody, across = partial(self._take, {}), partial(self._take, self._across)
        chips = [
            chip(_("No partners"), nobody, not (by_hand or seating.has_teams)),
            chip(_("Across the table"), across, seating.has_teams and not by_hand)
            if self._across
            else None,
            chip(_("Choose teams"), self._choose, by_hand),
        ]
        about = _("Partners share one score, and win together.")
        if by_hand:
            about += " " + _("Anyone with no team plays alone.")
        seats = [self._seat(place) for place in seating.places] if by_hand else []
        return column([flow(chips), spoken(note(about, max_scale=1.6)), *seats])

    def _seat(self, place: Place) -> ft.Control:
        seating, name = self._seating, self._seating.label(place)
        used = {other.team for other in seating.places if other.team is not None}
        chips = [
            chip(
                team_letter(team),
                partial(self._toggle, place, team),
                team == place.team,
                label=_("{name} in team {letter}").format(name=name, letter=team_letter(team)),
                symbol=None,  # so that the letters stay in columns; the seat's badge says it too
                width=TOUCH,
                height=TOUCH,
                padding=0,
                alignment=CENTER,
            )
            for team in sorted(used.union(range(max(2, len(seating.places) // 2))))
        ]
        who = text(name, 16, weight=MEDIUM, max_scale=1.5)
        if look().large or len(chips) > 3:
            return column([who, flow(chips, 6)], 2, key=id(place))
        return row([ft.Container(who, expand=True), *chips], 6, key=id(place))

    def _choose(self) -> None:
        self._is_choosing = True

    def _toggle(self, place: Place, team: int) -> None:
        self._is_choosing = True
        self._seating.set_team(place, None if place.team == team else team)

    def _take(self, teams: dict[str, int]) -> None:
        self._is_choosing = False
        for place in self._seating.places:
            self._seating.set_team(place, teams.get(place.player.id))

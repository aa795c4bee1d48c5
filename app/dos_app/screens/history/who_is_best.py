"""The ranking of History's period and group, with its records and a way to every player."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.history.choose_group import group_header, new_group_button
from dos_app.screens.history.period_picker import PeriodPicker
from dos_app.screens.history.player import PlayerPage
from dos_app.screens.history.records import record_list
from dos_app.screens.history.share_podium import share_period
from dos_app.ui.frame.layout import empty_state, frame, tabs
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import (
    BOLD,
    MEDIUM,
    badge,
    centered,
    column,
    flow,
    heading,
    panel,
    remark,
    row,
    spoken,
    text,
    unbroken,
)
from dos_app.ui.widgets.buttons import Tone, big_button, button, icon_button, pressable
from dos_app.ui.widgets.long_list import LongList
from dos_app.ui.widgets.look import color_of, colors, look, sized
from dos_app.ui.widgets.people import avatar
from dos_app.words.games import wins_of_games
from dos_app.words.groups import how_games_count
from dos_app.words.ranking import (
    LAST_GAMES,
    chance_gives,
    how_it_ranks,
    how_ties_are_settled,
    last_games,
    lead_figure,
    named_figure,
    no_finished_games,
    place_name,
    removed_mark,
    too_early,
    wins_and_chance,
)
from dos_rules.scoring import PlayerId
from dos_rules.statistics.ranking import Measure

FIRST_UNRANKED = 30
SWITCH_WIDTH = 152


class WhoIsBest(Screen):
    """The screen that ranks the players. Tapping one opens their page."""

    def __init__(self, ui: Ui, picker: PeriodPicker) -> None:
        super().__init__(ui)
        self._picker = picker
        self._rows = LongList(ui.display.redraw, row_height=60, above=160)
        self._unranked_shown = FIRST_UNRANKED
        self._members = picker.members

    def update(self) -> None:
        self._picker.update()
        if self._members != self._picker.members:  # another ranking, so its leader comes into view
            self._members, self._rows.offset = self._picker.members, 0

    def draw(self) -> ft.Control:
        ui, roster, picker = self.ui, self.stored.roster, self._picker
        counted = picker.tally.statistics
        shares = partial(share_period, ui, picker) if counted and counted.games else None
        share = icon_button(ft.Icons.IOS_SHARE, _("Share"), shares)
        top = group_header(ui, picker, _("Who is best"), ui.nav.back, [share])
        if not roster.labels:
            about = _("Wins, streaks and head-to-head records will appear here.")
            empty = empty_state(ft.Icons.GROUP_OUTLINED, _("No players yet"), about)
            foot = [big_button(_("New game"), ui.nav.go_to_scoreboard)] if ui.can_score else []
            return frame(ui, top, [empty], foot)
        if look().short:
            top = row([ft.Container(part, expand=True) for part in (top, picker.tabs())])
        else:
            top = column([top, picker.tabs()], 0)
        body = [self._choices()]
        side: list[ft.Control | None] = [None]  # two panes even while counting, so nothing moves
        if (statistics := picker.tally.statistics) is None:
            body.append(panel(picker.tally.progress()))
        else:
            body += self._ranking(too_early(picker.places, statistics.finished, roster))
            side += [*record_list(ui, statistics.records.best(), True), *self._unranked()]
        if ui.can_score and len(roster.labels) > 1:
            side.append(new_group_button(ui, picker.choose_group))
        scrolling = self._rows.scrolling(len(picker.places))
        return frame(ui, top, body, side=side, again=self._members, **scrolling)

    def _choices(self) -> ft.Control:
        picker, measures = self._picker, list(Measure)
        switch = tabs(
            [_("Skill"), _("Wins")],
            measures.index(picker.measure),
            lambda index: picker.choose_measure(measures[index]),
        )
        if look().pane_width < sized(355):
            return column([picker.stepper(), switch], 0, key="choices")
        both = [
            ft.Container(picker.stepper(stacked=True), expand=True, padding=ft.Padding.only(top=6)),
            ft.Container(switch, width=sized(SWITCH_WIDTH, 1.1)),
        ]
        return row(both, 0, key="choices")

    def _ranking(self, doubt: str) -> list[ft.Control]:
        picker = self._picker
        if not picker.places:
            nothing = centered(no_finished_games(picker.period, picker.group), 14, colors().muted)
            return [spoken(panel(nothing)), *([remark(how_games_count())] if picker.group else ())]
        rows = self._rows.draw(len(picker.places), self._row)
        dots = _("The dots are the last five games, newest on the right. A filled dot is a win.")
        return [
            remark(f"{doubt} {how_it_ranks(picker.measure)}".strip()),
            panel(rows, padding=0, clip_behavior=ft.ClipBehavior.ANTI_ALIAS, key="ranking"),
            remark(f"{dots} {how_ties_are_settled(picker.places, picker.measure)}".strip()),
        ]

    def _row(self, index: int) -> ft.Control:
        roster, by, palette = self.stored.roster, self._picker.measure, colors()
        place, player, figures = self._picker.places[index]
        name, token = roster.label(player), roster.token(player)
        named = text(name, 16, weight=MEDIUM, max_scale=1.5)
        dots = _dots(figures.results[-LAST_GAMES:], color_of(token))
        about = text(
            "; ".join(map(unbroken, wins_and_chance(figures))),
            12 if look().pane_width < 380 else 14,
            palette.muted,
            max_scale=1.4,
        )
        removed = removed_mark(player, roster)
        mark = badge(removed, palette.soft, palette.on_soft, max_scale=1.4) if removed else None
        top = row(
            [named, mark, dots],
            wrap=True,
            run_spacing=2,
            vertical_alignment=ft.CrossAxisAlignment.CENTER,
        )
        parts = [
            centered(
                place, 14, palette.muted, max_scale=1.1, width=sized(18, 1.1) * (1 + (place > 99))
            ),
            avatar(token),
            column([top, about], 0, expand=True),
            text(lead_figure(figures, by), 22, weight=BOLD, max_scale=1.15),
        ]
        said = [wins_of_games(figures), place_name(place)]
        said += [named_figure(figures, by)] if by is Measure.SKILL else []
        said += [chance_gives(figures), last_games(figures)]
        said += [removed] if removed else []
        return pressable(
            row(parts),
            partial(self._open, player),
            f"{name}: {'. '.join(said)}",
            padding=ft.Padding(8, 10, 14, 10),
            border=ft.Border(top=ft.BorderSide(1, palette.line)) if index else None,
        )

    def _unranked(self) -> list[ft.Control | None]:
        """Those of the group, or of everyone, who have finished no game in the period."""
        picker, roster = self._picker, self.stored.roster
        ranked, members = {placed.player for placed in picker.places}, picker.members
        rest = [p for p in roster.people if p.id not in ranked and (not members or p.id in members)]
        rest.sort(key=lambda player: player.removed)
        shown: list[ft.Control | None] = []
        for title, removed in ((_("No finished games"), False), (_("Removed from the list"), True)):
            if some := [p.id for p in rest[: self._unranked_shown] if p.removed == removed]:
                shown += [heading(title), flow([*map(self._chip, some)], 6)]
        if (hidden := len(rest) - self._unranked_shown) > 0:
            more = _("Show more ({count})").format(count=hidden)
            shown.append(button(more, self._show_more, Tone.PLAIN))
        return shown

    def _chip(self, player: PlayerId) -> ft.Control:
        name, token = self.stored.roster.label(player), self.stored.roster.token(player)
        return button(
            name,
            partial(self._open, player),
            label=f"{name}: {no_finished_games(self._picker.period, self._picker.group)}",
            picture=avatar(token, 24),
            padding=ft.Padding(10, 10, 14, 10),
        )

    def _show_more(self) -> None:
        self._unranked_shown *= 4

    def _open(self, player: PlayerId) -> None:
        self.ui.nav.open(PlayerPage(self.ui, player, self._picker))


def _dots(results: list[bool], color: str) -> ft.Control:
    """A win is a full dot and any other game a ring, so that color alone tells nothing."""
    size, ring = sized(9, 1.3), ft.Border.all(1.2, colors().edge)

    def dot(won: bool) -> ft.Control:
        drawn = ft.Container(width=size, height=size, border_radius=size)
        drawn.bgcolor, drawn.border = (color, None) if won else (None, ring)
        return drawn

    return row([*map(dot, results)], 3, tight=True)

"""Choosing a player: a remembered one, or a name typed in."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from dos_app.i18n import _, ngettext
from dos_app.session.players import most_recent, player_named
from dos_app.session.typed import names_in, same_name
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import (
    CENTER,
    column,
    flow,
    icon,
    panel,
    row,
    scroll_key,
    spoken,
    text,
)
from dos_app.ui.widgets.buttons import Tone, button
from dos_app.ui.widgets.field import Field, ShownAtField
from dos_app.ui.widgets.look import colors, look
from dos_app.ui.widgets.people import avatar
from dos_app.words.cards import listed
from dos_rules.errors import ChangeError, ChangeProblem
from dos_rules.game import MAX_PLAYERS
from dos_storage.model.players import Player, Roster

FIRST_OFFERED = 12
BESIDE_A_FULL_TABLE = 2  # one line, with Show more


def label_of(player: Player, roster: Roster) -> str:
    """The name to show for a player, who may not be stored yet."""
    return roster.label(player.id) if player.id in roster.players else player.name


class PlayerPicker:
    """A name field with chips for recent players. It passes each choice to `take`."""

    def __init__(
        self,
        ui: Ui,
        seated: Callable[[], Sequence[Player]],
        take: Callable[[Player], None],
        *,
        takes_several: bool = False,
    ) -> None:
        self.field = Field()
        self.offered: int | None = FIRST_OFFERED
        self._ui = ui
        self._seated = seated
        self._take = take
        self._takes_several = takes_several
        self._asked_about = ""  # typed text that may be one name or several
        self._recent = most_recent(ui.stored)
        self._seated_before = self._seated_ids()

    def draw(self) -> ft.Control:
        players = self._ui.stored.roster.players
        ordered = (
            players.get(seat) for seat in dict.fromkeys([*self._recent, *list(players)[::-1]])
        )
        # Someone seated here keeps their chip, so that the next chip does not move.
        seated = self._seated_ids()
        known = [p for p in ordered if p and not (p.removed or p.merged_into)]
        known = [player for player in known if player.id not in seated & self._seated_before]
        shown = known[: self.offered]
        chips = [self._chip(player, player.id in seated) for player in shown]
        if len(shown) < len(known):
            more = _("Show more ({count})").format(count=len(known) - len(shown))
            chips.append(button(more, self._show_all, Tone.PLAIN))
        typed = self.field.draw(_("Player's name"), self._add_and_go_on, expand=not look().large)
        add = button(_("Add"), self._add_and_go_on, label=_("Add player"))
        if look().large:
            entry: ft.Control = column([typed, add], key="typed")
        else:
            beside = ft.Container(add, padding=ft.Padding.only(top=2))
            entry = row(
                [typed, beside], key="typed", vertical_alignment=ft.CrossAxisAlignment.START
            )
        offer = self._offer() if self._is_asking else None
        return column([entry, offer, flow(chips, 6) if chips else None], 10, key="picker")

    def start_again(self, first: Sequence[Player]) -> None:
        """Offer these players first, and drop the chips of those who are seated by now."""
        self._recent = [*(player.id for player in first), *most_recent(self._ui.stored)]
        self._seated_before = seated = self._seated_ids()
        usual = BESIDE_A_FULL_TABLE if seated else FIRST_OFFERED
        self.offered = sum(player.id not in seated for player in first) or usual

    def add_typed(self, *, asks: bool = True) -> None:
        """A list of names is first offered as several players, and taken if it is added again."""
        typed = self.field.value
        names, people = names_in(typed), self._ui.stored.roster.people
        if not (self._takes_several and names[1:]) or any(same_name(p.name, typed) for p in people):
            self._add(names if self._takes_several and len(names) == 1 else [typed])
        elif self._is_asking or not asks:
            self._add(names)
        else:
            self.field.read(lambda _typed: self._check_room(len(names)))
            self._asked_about = typed
            raise ShownAtField

    @property
    def reveal(self) -> str | None:
        """For the scroller: the question about a list of names, while it is being asked."""
        return "several" if self._is_asking and not look().two_panes else None

    @property
    def _is_asking(self) -> bool:
        return bool(self._asked_about) and self._asked_about == self.field.value

    def _offer(self) -> ft.Control:
        names, palette = names_in(self._asked_about), colors()
        question = _("Add {names}?").format(names=listed(names))
        several = ngettext("{count} player", "{count} players", len(names)).format(count=len(names))
        answers = [
            button(several, self.add_typed, Tone.MAIN),
            button(_("No, it's one name"), lambda: self._add([self.field.value]), Tone.PLAIN),
        ]
        asked = spoken(text(question, 16, palette.on_soft, max_scale=1.4), live_region=True)
        both = column([asked, flow(answers, 6)])
        return panel(both, palette.soft, padding=12, key=scroll_key("several"))

    def _add(self, names: Sequence[str]) -> None:
        self.field.read(lambda _typed: self._take_all(names))
        self.field.set("")
        self._asked_about = ""

    def _take_all(self, names: Sequence[str]) -> None:
        """Take all of these players, or none if one is refused."""
        roster, players = self._ui.stored.roster, list[Player]()
        for name in names:
            at_table = [label_of(other, roster) for other in (*self._seated(), *players)]
            player = player_named(roster, name, at_table)
            if player.id in self._seated_ids() or player in players:
                raise ChangeError(ChangeProblem.SEATED_TWICE, name=roster.label(player.id))
            players.append(player)
        self._check_room(len(players))
        for player in players:
            self._take(player)

    def _check_room(self, count: int) -> None:
        if count > 1 and len(self._seated()) + count > MAX_PLAYERS:
            raise ChangeError(ChangeProblem.PLAYER_COUNT)

    def _seated_ids(self) -> set[str]:
        return {self._ui.stored.roster.person(player.id) for player in self._seated()}

    def _chip(self, player: Player, is_seated: bool) -> ft.Control:
        roster = self._ui.stored.roster
        name = roster.label(player.id)
        label = _("{name} is seated") if is_seated else _("Add {name}")
        tick = ft.Container(icon(ft.Icons.CHECK, size=18), width=24, height=24, alignment=CENTER)
        return button(
            name,
            None if is_seated else partial(self._pick, player),
            label=label.format(name=name),
            picture=tick if is_seated else avatar(roster.token(player.id), 24),
            padding=ft.Padding(10, 10, 14, 10),
        )

    def _show_all(self) -> None:
        self.offered = None

    def _add_and_go_on(self) -> None:
        try:
            self.add_typed()
        finally:
            self._ui.display.spawn(self.field.focus())

    def _pick(self, player: Player) -> None:
        if player.id not in self._seated_ids():  # two taps can arrive before a redraw
            self._take(player)

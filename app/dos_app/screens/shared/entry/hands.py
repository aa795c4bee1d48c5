"""The opponents' leftover cards as they are entered, and the chips that stand under them."""

from functools import partial
from typing import NamedTuple

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.entry.round_taps import RoundTaps
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import (
    BOLD,
    MEDIUM,
    Live,
    column,
    flow,
    handler,
    live_part,
    note,
    panel,
    row,
    scroll_key,
    text,
    use_reuse,
)
from dos_app.ui.widgets.buttons import chip, choices, pressable
from dos_app.ui.widgets.cards import card_to_tap
from dos_app.ui.widgets.look import color_of, colors, look, sized
from dos_app.ui.widgets.people import avatar
from dos_app.words.cards import rank_name
from dos_app.words.games import points_count
from dos_rules import Card, Rank
from dos_rules.scoring import PlayerId
from dos_storage.model.tokens import Token

Named = tuple[tuple[PlayerId, str], ...]  # seats, with their names


class Hand(NamedTuple):
    """What one opponent was left with. A key changes this."""

    cards: tuple[Rank, ...] | None  # None if its points are typed
    points: int


class Holder(NamedTuple):
    """The opponent whose hand a panel shows. No key changes this."""

    seat: PlayerId
    name: str
    short_name: str
    letters: int  # in the longest word of any name, so that the hands line up
    token: Token
    active: bool
    pooled: bool
    by_points: bool  # the pad has digits


def hand_panel(taps: RoundTaps, holder: Holder, hand: Live[Hand]) -> ft.Control:
    """A tap anywhere on the panel makes this the hand in turn."""
    palette = colors()
    return ft.GestureDetector(
        panel(
            live_part(_contents, hand, taps, holder),
            padding=ft.Padding.only(left=12, right=12 if look().large else 6, top=4, bottom=4),
            border=ft.Border.all(2.5, palette.accent if holder.active else palette.panel),
        ),
        on_tap=handler(partial(taps.pick_hand, holder.seat)),
        exclude_from_semantics=True,
        key=scroll_key(holder.seat),
    )


def _contents(hand: Hand, taps: RoundTaps, holder: Holder) -> ft.Control:
    as_figure = hand.cards is None or (holder.by_points and not hand.cards)
    shown = "\N{EN DASH}" if as_figure and hand.cards is not None else hand.points
    subtotal = text(shown, 26 if as_figure else 18, color_of(holder.token), BOLD, max_scale=1.4)
    stacked, reuse = look().large or as_figure, use_reuse()
    who = reuse(_name, holder.short_name, stacked)
    face = reuse(avatar, holder.token, 30 if as_figure else 22, 1.4)
    owner = pressable(
        row([face, who, subtotal]) if stacked else column([who, row([face, subtotal], 6)], 0),
        partial(taps.pick_hand, holder.seat),
        _("{name}'s hand, {points}").format(name=holder.name, points=points_count(hand.points)),
        selected=holder.active,
        ink=False,
        width=None if stacked else max(84, holder.letters * sized(9.2, 1.3)),
        padding=ft.Padding(0, 4, 6, 4)
        if as_figure
        else ft.Padding.symmetric(vertical=7 if stacked else 4),
    )
    if as_figure:
        return owner
    laid = [reuse(_card, taps, holder.seat, holder.name, *at) for at in enumerate(hand.cards or ())]
    tray = flow(laid or [note(_hint(holder), max_scale=1.25)], 0, expand=not stacked)
    return column([owner, tray], 0) if stacked else row([owner, tray], 4)


def _name(name: str, expand: bool) -> ft.Control:
    return text(name, 16, weight=MEDIUM, max_scale=1.4, lines=2, expand=expand)


def _hint(holder: Holder) -> str:
    if holder.active:
        return _("Tap everyone's cards") if holder.pooled else _("Tap their cards")
    # Translators: this hand's cards were counted together with the others, as one pile.
    return _("In the pile") if holder.pooled else _("No cards yet")


def _card(taps: RoundTaps, seat: PlayerId, name: str, position: int, rank: Rank) -> ft.Control:
    label = _("Remove {name}'s {card}").format(name=name, card=rank_name(rank))
    return card_to_tap(Card(rank), label, partial(taps.remove_card, seat, position, rank))


def winners(taps: RoundTaps, present: Named, winner: PlayerId) -> ft.Control:
    chips = [
        chip(
            name,
            partial(taps.set_winner, seat),
            seat == winner,
            label=_("{name} went out").format(name=name),
        )
        for seat, name in present
    ]
    return light.Container(choices(_("Who went out?"), chips), padding=4)


def taking_part(taps: RoundTaps, seated: Named, absent: frozenset[PlayerId]) -> ft.Control:
    chips = [
        chip(
            name,
            partial(taps.set_absent, seat, seat not in absent),
            seat not in absent,
            label=_("{name} played this round").format(name=name),
        )
        for seat, name in seated
    ]
    return light.Container(choices(_("Who played this round?"), chips), padding=4)

"""The opponents' leftover cards, as they are entered."""

from functools import partial
from typing import NamedTuple, Protocol

import flet as ft

from dos_app.i18n import _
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
    part,
    row,
    scroll_key,
    text,
)
from dos_app.ui.widgets.buttons import pressable
from dos_app.ui.widgets.cards import card_to_tap
from dos_app.ui.widgets.look import color_of, colors, look, sized
from dos_app.ui.widgets.people import avatar
from dos_app.words.cards import rank_name
from dos_app.words.games import points_count
from dos_app.words.names import longest_word, wrapping_names
from dos_rules import Card, Game, Rank
from dos_rules.scoring import PlayerId
from dos_storage.model.draft import Draft
from dos_storage.model.players import Roster
from dos_storage.model.tokens import Token


class HandTaps(Protocol):
    """What a tap on a hand can do."""

    def pick_hand(self, seat: PlayerId) -> None: ...

    def remove_card(self, seat: PlayerId, position: int, rank: Rank) -> None: ...


class Hand(NamedTuple):
    """All that one opponent's panel shows."""

    taps: HandTaps
    seat: PlayerId
    name: str
    short_name: str
    letters: int  # in the longest word of any name, so that the hands line up
    token: Token
    cards: tuple[Rank, ...] | None  # None if its points are typed
    points: int
    active: bool
    pooled: bool


def hands_of(taps: HandTaps, draft: Draft, game: Game, roster: Roster, pooled: bool) -> list[Hand]:
    played, opponents = draft.round, draft.opponents(game)
    tokens, points = roster.tokens_at(game.seats), played.hand_points(game.rules)
    short = wrapping_names(opponents, roster, 16, 16 if look().large else 11)
    letters = longest_word(short)
    return [
        Hand(
            taps=taps,
            seat=seat,
            name=roster.label(seat),
            short_name=short[seat],
            letters=letters,
            token=tokens[seat],
            cards=None if seat in played.typed else played.left.get(seat, ()),
            points=points.get(seat, 0),
            active=seat == draft.hand,
            pooled=pooled,
        )
        for seat in opponents
    ]


def hand_panel(taps: HandTaps, seat: PlayerId, active: bool, hand: Live[Hand]) -> ft.Control:
    """A tap anywhere on the panel makes this the hand in turn."""
    palette = colors()
    return ft.GestureDetector(
        panel(
            live_part(_contents, hand),
            padding=ft.Padding.only(left=12, right=12 if look().large else 6, top=4, bottom=4),
            border=ft.Border.all(2.5, palette.accent if active else palette.panel),
        ),
        on_tap=handler(partial(taps.pick_hand, seat)),
        exclude_from_semantics=True,
        key=scroll_key(seat),
    )


def _contents(hand: Hand) -> ft.Control:
    stacked = look().large
    who = text(hand.short_name, 16, weight=MEDIUM, max_scale=1.4, lines=2, expand=stacked)
    face = part(avatar, hand.token, 22, 1.4)
    subtotal = text(hand.points, 18, color_of(hand.token), BOLD, max_scale=1.4)
    owner = pressable(
        row([face, who, subtotal]) if stacked else column([who, row([face, subtotal], 6)], 0),
        partial(hand.taps.pick_hand, hand.seat),
        _("{name}'s hand, {points}").format(name=hand.name, points=points_count(hand.points)),
        selected=hand.active,
        ink=False,
        width=None if stacked else max(84, hand.letters * sized(9.2, 1.3)),
        padding=ft.Padding.symmetric(vertical=7 if stacked else 4),
    )
    laid = [part(_card, hand.taps, hand.seat, hand.name, *at) for at in enumerate(hand.cards or ())]
    tray = flow(laid or [note(_hint(hand), max_scale=1.25)], 0, expand=not stacked)
    return column([owner, tray], 0) if stacked else row([owner, tray], 4)


def _hint(hand: Hand) -> str:
    if hand.cards is None:
        typed = _("Typed: {points}").format(points=points_count(hand.points))
        return typed if hand.points else _("Type their points")
    if hand.active:
        return _("Tap all the leftover cards") if hand.pooled else _("Tap their cards")
    return _("Pooled") if hand.pooled else _("No cards yet")


def _card(taps: HandTaps, seat: PlayerId, name: str, position: int, rank: Rank) -> ft.Control:
    label = _("Remove {name}'s {card}").format(name=name, card=rank_name(rank))
    return card_to_tap(Card(rank), label, partial(taps.remove_card, seat, position, rank))

"""The illustrated rules, with the points and target of the game in progress."""

import flet as ft

from dos_app.i18n import _
from dos_app.screens.rules import content
from dos_app.ui.frame.layout import frame, header, numbered
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import (
    BOLD,
    Action,
    centered,
    column,
    note,
    panel,
    part,
    row,
    spoken,
    text,
    unbroken,
)
from dos_app.ui.widgets.buttons import Tone, button
from dos_app.ui.widgets.cards import card_back, face, shown_play
from dos_app.ui.widgets.look import BOARD_INK, FELT, colors
from dos_app.words.cards import rank_name
from dos_app.words.games import points_count
from dos_app.words.house_rules import house_rules
from dos_app.words.rulings import Ruling, Topic, basis_name, rulings, who_wins
from dos_app.words.verdicts import match_name, reward
from dos_rules import Card, Color, HouseRules, Rank, parse_cards
from dos_rules.game import USUAL_PLAYERS


class RulesPage(Screen):
    """The Rules tab's first screen, which also opens the lesson and practice."""

    def __init__(self, ui: Ui, new_game: Action) -> None:
        """`new_game` opens the New game form, which the lesson offers at its end."""
        super().__init__(ui)
        self._new_game = new_game

    def draw(self) -> ft.Control:
        rules, is_large = (
            self.ui.rules,
            len(self.stored.game.seats if self.stored.game else ()) > USUAL_PLAYERS,
        )
        about = (
            _("Five to ten players is a house rule")
            if is_large
            else _("Two to four players, from age 7")
        )
        body = [
            part(_aim, rules),
            part(_learning, self.ui, self._new_game),
            None if rules == HouseRules() else part(_house_rules, rules),
            part(_playing, rules),
        ]
        return frame(self.ui, header(_("How to play"), about), body, side=[part(_scoring, rules)])


def _house_rules(rules: HouseRules) -> ft.Control:
    ink = colors().on_gold
    lines = [
        text(_("This table's house rules"), 16, ink, BOLD),
        text(unbroken(house_rules(rules)), 16, ink),
    ]
    return spoken(panel(column(lines, 2), colors().gold))


def _aim(rules: HouseRules) -> ft.Control:
    aim = _("Be the first to get rid of your cards, by matching those in the Center Row.")
    pile = ft.Container(card_back(44), padding=ft.Padding.only(right=12))
    laid = [pile, *(face(card, 44) for card in parse_cards("B7 Y10"))]
    about = _("The draw pile, and beside it the Center Row")
    parts = [
        row(laid, 6, alignment=ft.MainAxisAlignment.CENTER),
        centered(about, 14, BOARD_INK, max_scale=1.4),
    ]
    picture = spoken(panel(column(parts, 6), FELT, padding=10), about, image=True)
    return _section(_("The aim"), _paragraph(f"{aim} {who_wins(rules)}"), picture)


def _learning(ui: Ui, new_game: Action) -> ft.Control:
    def open_lesson() -> None:
        from dos_app.screens.shared.lesson.screen import Lesson

        ui.nav.open(Lesson(ui, new_game))

    def open_practice() -> None:
        from dos_app.screens.shared.lesson.practice import Practice

        ui.nav.open(Practice(ui))

    lesson = button(_("Learn to play"), open_lesson, Tone.MAIN, max_scale=1.15, expand=3)
    practice = button(_("Practice"), open_practice, max_scale=1.15, expand=2)
    return row([lesson, practice])


def _playing(rules: HouseRules) -> ft.Control:
    color = _("Only numbers make a match. Color can add a bonus.")
    call = _("Holding exactly two cards? Call “DOS!”")
    return column(
        [
            _section(_("Set-up"), numbered(content.set_up(rules.decks))),
            _section(_("A turn"), numbered(content.a_turn())),
            _section(
                _("The four matches"),
                _paragraph(color),
                *(_example(example, named=True) for example in content.matches()),
            ),
            _section(_("Wilds"), *map(_example, content.wilds())),
            _section(
                _("Calling “DOS!”"), _paragraph(call), _ruling(rulings(rules)[Topic.FORGOT_DOS])
            ),
        ]
    )


def _scoring(rules: HouseRules) -> ft.Control:
    out = _(
        "The first player with no cards has gone out, and the round ends. Going out with a double "
        "color match still makes the others draw, and those cards count."
    )
    every = rulings(rules)
    wins, deals = every[Topic.WHO_WINS], every[Topic.WHO_DEALS]
    elsewhere = (Topic.FORGOT_DOS, Topic.WILD_POINTS, Topic.WHO_DEALS, Topic.WHO_WINS)
    edition = _(
        "These are the rules of the 108-card game. The Second Edition, with Skip and Reverse "
        "cards, is a different game and is not covered."
    )
    points = [
        _points(Card(Rank.SEVEN, Color.BLUE), _("Number cards"), _("Face value")),
        *(
            _points(card, rank_name(card.rank), points_count(rules.points([card.rank])))
            for card in (Card(Rank.WILD_DOS), Card(Rank.WILD_NUMBER, Color.GREEN))
        ),
    ]
    return column(
        [
            _section(_("Going out"), _paragraph(out)),
            _section(
                _("Scoring"),
                _paragraph(wins.reason),
                *points,
                _paragraph(f"{deals.answer} {wins.answer}"),
            ),
            _section(_("Questions"), *(_ruling(r) for t, r in every.items() if t not in elsewhere)),
            spoken(ft.Container(note(edition), padding=8)),
        ]
    )


def _section(title: str, *parts: ft.Control) -> ft.Control:
    return panel(
        column([spoken(text(title, 18, weight=BOLD, max_scale=1.5), header=True), *parts], 12)
    )


def _paragraph(words: str) -> ft.Control:
    return spoken(text(words, 16))


def _example(example: content.Example, named: bool = False) -> ft.Control:
    center, *cards = example.cards
    kind = example.kind
    title = match_name(kind) if kind else _("Not a match")
    about = f"{example.words} {reward(kind)}" if kind and named else example.words
    ink = colors().on_good if kind else colors().on_bad
    words = column([text(title, 16, ink, BOLD), text(about, 14)], 0)
    return shown_play(center, cards, words)


def _points(card: Card, name: str, worth: str) -> ft.Control:
    words = [
        text(name, 16, max_scale=1.5, expand=True),
        text(worth, 16, weight=BOLD, max_scale=1.25),
    ]
    return spoken(row([face(card, 34), *words], 12), f"{name}: {worth}")


def _ruling(ruling: Ruling) -> ft.Control:
    lines = [
        text(ruling.title, 16, weight=BOLD),
        text(f"{ruling.answer.rstrip('.')}. {ruling.reason}", 16),
        note(basis_name(ruling.basis), italic=True),
    ]
    return spoken(column(lines, 2))

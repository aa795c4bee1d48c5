"""The illustrated rules, with the points and target of the game in progress."""

import flet as ft

from dos_app.i18n import _
from dos_app.reference import content
from dos_app.ui.cards import face, shown_play
from dos_app.ui.layout import frame, header, numbered
from dos_app.ui.look import colors
from dos_app.ui.screen import Screen
from dos_app.ui.widgets import BOLD, MEDIUM, column, note, panel, part, row, spoken, text, unbroken
from dos_app.words.cards import rank_name
from dos_app.words.games import points_count
from dos_app.words.house_rules import house_rules
from dos_app.words.verdicts import match_name, reward
from dos_rules import Card, Color, Deal, HouseRules, Rank
from dos_rules.game import USUAL_PLAYERS


class RulesPage(Screen):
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
        body = [part(_house_rules, rules), part(_playing, rules.decks)]
        if rules == HouseRules():
            del body[0]
        return frame(self.ui, header(_("How to play"), about), body, side=[part(_scoring, rules)])


def _house_rules(rules: HouseRules) -> ft.Control:
    ink = colors().on_gold
    lines = [
        text(_("This table's house rules"), 15, ink, BOLD),
        text(unbroken(house_rules(rules)), 15, ink),
    ]
    return spoken(panel(column(lines, 2), colors().gold))


def _playing(decks: int) -> ft.Control:
    color = _("Only numbers make a match. Color can add a bonus.")
    call = _(
        "Holding exactly two cards? Call “DOS!” If another player catches you first, draw two. "
        "Caught on your own turn, you draw them when it ends."
    )
    return column(
        [
            _section(_("Set-up"), numbered(content.set_up(decks))),
            _section(_("A turn"), numbered(content.a_turn())),
            _section(
                _("The four matches"),
                _paragraph(color),
                *(_example(example, named=True) for example in content.matches()),
            ),
            _section(_("Wilds"), *map(_example, content.wilds())),
            _section(_("Calling “DOS!”"), _paragraph(call)),
        ]
    )


def _scoring(rules: HouseRules) -> ft.Control:
    out = _(
        "The first player with no cards has gone out, and the round ends. Going out with a double "
        "color match still makes the others draw, and those cards count."
    )
    scores, win = content.who_scores(rules), content.who_wins(rules)
    deal = _("Whoever went out deals next.")
    if rules.deal is Deal.LEFT:
        deal = _("The deal passes to the left.")
    reading = _("The guides are thin or differ here. Each answer is the usual reading.")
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
            _section(_("Scoring"), _paragraph(scores), *points, _paragraph(f"{deal} {win}")),
            _section(
                _("Questions"),
                spoken(note(reading)),
                *(_question(*asked) for asked in content.questions()),
            ),
            spoken(ft.Container(note(edition), padding=8)),
        ]
    )


def _section(title: str, *parts: ft.Control) -> ft.Control:
    return panel(
        column([spoken(text(title, 18, weight=BOLD, max_scale=1.5), header=True), *parts], 12)
    )


def _paragraph(words: str) -> ft.Control:
    return spoken(text(words, 15))


def _example(example: content.Example, named: bool = False) -> ft.Control:
    center, *cards = example.cards
    kind = example.kind
    title = match_name(kind) if kind else _("Not a match")
    about = f"{example.words} {reward(kind)}" if kind and named else example.words
    ink = colors().on_good if kind else colors().on_bad
    words = column([text(title, 15, ink, BOLD), text(about, 14)], 0)
    return shown_play(center, cards, words)


def _points(card: Card, name: str, worth: str) -> ft.Control:
    words = [
        text(name, 15, max_scale=1.5, expand=True),
        text(worth, 15, weight=BOLD, max_scale=1.25),
    ]
    return spoken(row([face(card, 34), *words], 12), f"{name}: {worth}")


def _question(question: str, answer: str | content.Example) -> ft.Control:
    said = spoken(text(answer, 15, colors().muted)) if isinstance(answer, str) else _example(answer)
    return column([spoken(text(question, 15, weight=MEDIUM)), said], 2)

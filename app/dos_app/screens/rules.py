"""The Rules tab: the illustrated rules, with the points and target of the game in progress."""

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.rulings import (
    of_this_table,
    paragraph,
    section,
    who_wins,
)
from dos_app.screens.shared.second_edition import second_edition
from dos_app.ui.frame.layout import frame, header, numbered, tabs
from dos_app.ui.page.screen import Screen, Ui
from dos_app.ui.widgets.basics import (
    BOLD,
    Action,
    centered,
    column,
    panel,
    part,
    row,
    spoken,
    text,
    unbroken,
)
from dos_app.ui.widgets.buttons import Tone, button, menu_row
from dos_app.ui.widgets.cards import card_back, face, shown_play
from dos_app.ui.widgets.look import BOARD_INK, FELT, colors
from dos_app.words.cards import rank_name
from dos_app.words.games import points_count
from dos_app.words.house_rules import USUAL, house_rules
from dos_app.words.verdicts import match_name, reward
from dos_rules import Card, Color, Game, HouseRules, Match, Missed, Rank, judge, parse_cards
from dos_rules.game import USUAL_PLAYERS
from dos_rules.scoring import EDITIONS
from dos_rules.variants import scoring_of


class RulesPage(Screen):
    """The Rules tab's first screen, which also opens the lesson and practice."""

    def __init__(self, ui: Ui, new_game: Action) -> None:
        """`new_game` opens the New game form, which the lesson offers at its end."""
        super().__init__(ui)
        self._new_game = new_game
        self._on_table: object = None
        self._edition = USUAL.edition

    def update(self) -> None:
        """Turn to the edition on the table whenever another game comes."""
        if self._on_table != (on_table := (self.stored.table.game_id, self.ui.rules.edition)):
            self._on_table, self._edition = on_table, self.ui.rules.edition

    def draw(self) -> ft.Control:
        is_played = self._edition == self.ui.rules.edition
        game, rules = (self.stored.game, self.ui.rules) if is_played else (None, USUAL)
        about = _("Two to four players, from age 7") if self._edition == USUAL.edition else ""
        if game and len(game.seats) > USUAL_PLAYERS:
            about = _("Five to ten players is a house rule")
        boxes = [_("First edition"), _("Second Edition")]
        body = [tabs(boxes, EDITIONS.index(self._edition), self._pick_box)]
        tell = _("Skip and Reverse cards? You have the Second Edition.")
        body.append(spoken(centered(tell, 12, colors().muted, max_scale=1.4)))
        added = _additions(game) if game else ()
        own = [part(_house_rules, rules, added)] if added or rules != USUAL else []
        side = []
        if self._edition == USUAL.edition:
            body += [part(_aim, rules), part(_learning, self.ui, self._new_game), *own]
            body.append(part(_playing, rules))
            side = [part(_matching), part(_scoring, rules), part(_to_disputes, self.ui)]
        else:
            body += [part(second_edition, rules), *own]
            if self.ui.can_score and not is_played:
                body.append(button(_("New game"), self._new_game, Tone.MAIN))
        return frame(self.ui, header(_("How to play"), about), body, side=side)

    def _pick_box(self, place: int) -> None:
        self._edition = EDITIONS[place]


def _additions(game: Game) -> tuple[str, ...]:
    """Explain whatever this game has that the box does not describe."""
    way, said = scoring_of(game.rules), []
    if game.teams:
        said.append(_("Partners share one score, and the round ends when any of them goes out."))
    if game.teams and way.counts_hands:
        said.append(_("The cards that their partners still hold do not count."))
    if game.head_starts:
        said.append(_("A head start counts from the first deal, and again in every rematch."))
    if game.adjustments:
        said.append(_("A penalty or bonus counts at once, but a game ends only after a round."))
    if not way.highest_wins and game.rules.missed is Missed.WORST:
        said.append(_("Whoever sits out adds as many points as the round's worst hand."))
    return tuple(said)


def _house_rules(rules: HouseRules, additions: tuple[str, ...]) -> ft.Control:
    ink = colors().on_gold
    lines = [
        text(_("This table's house rules"), 16, ink, BOLD),
        text(unbroken(house_rules(rules)), 16, ink),
        *(text(words, 14, ink, margin=ft.Margin.only(top=4)) for words in additions),
    ]
    return spoken(panel(column(lines, 2), colors().gold))


def _aim(rules: HouseRules) -> ft.Control:
    aim = _("Be the first to get rid of your cards, by matching those in the Center Row.")
    pile = ft.Container(card_back(44), padding=ft.Padding.only(right=12))
    laid = [pile, *(face(card, 44) for card in parse_cards("B7 Y10"))]
    about = _("The draw pile and the Center Row")
    parts = [
        row(laid, 6, alignment=ft.MainAxisAlignment.CENTER),
        centered(about, 14, BOARD_INK, max_scale=1.4),
    ]
    picture = spoken(panel(column(parts, 6), FELT, padding=10), about, image=True)
    return section(_("The aim"), paragraph(f"{aim} {who_wins(rules)}"), picture)


def _learning(ui: Ui, new_game: Action) -> ft.Control:
    def open_lesson() -> None:
        from dos_app.screens.shared.lesson.screen import Lesson

        ui.nav.open(Lesson(ui, new_game))

    def open_practice() -> None:
        from dos_app.screens.shared.lesson.practice import Practice

        ui.nav.open(Practice(ui))

    lesson = button(_("Learn to play"), open_lesson, Tone.MAIN, max_scale=1.15, expand=3)
    # Translators: a noun: puzzles that train the best turn.
    practice = button(_("Practice"), open_practice, max_scale=1.15, expand=2)
    return row([lesson, practice])


def _playing(rules: HouseRules) -> ft.Control:
    set_up = [
        *([_("Shuffle two decks together, as this table does.")] if rules.decks > 1 else []),
        _("Everyone draws a card. The highest number deals; wilds count 0."),
        _("Deal 7 cards each. Turn up 2 as the Center Row, and keep the rest as the draw pile."),
        _("The player on the dealer's left starts, and play goes clockwise."),
    ]
    turn = [
        _("Match as many Center Row cards as you like, each one once."),
        _("Can't match, or would rather not? Draw one card. You may then match."),
        _("If you made no match, lay one card from your hand face up in the row."),
        _("If you did, discard the matched stacks, refill the row to two, then lay bonus cards."),
    ]
    return column([section(_("Set-up"), numbered(set_up)), section(_("A turn"), numbered(turn))])


def _matching() -> ft.Control:
    matches = [
        paragraph(_("Only numbers make a match. Color can add a bonus.")),
        _example("B7 G7", _("One card of the same number."), with_reward=True),
        _example("B7 R3 Y4", _("Exactly two cards that add up to the number."), with_reward=True),
        _example("R5 R5", _("A single match in the same color."), with_reward=True),
        _example("G9 G4 G5", _("A double match, all in the same color."), with_reward=True),
    ]
    declared = _("Whoever makes the match says what each wild is, the one in the row too.")
    wilds = [
        _example("R5 R3 DOS", _("Wild DOS is a 2 of any color. The deck has no other 2.")),
        _example("Y8 Y#", _("Wild # is any number from 1 to 10, in its own color.")),
        _example("B# G4 R6", declared),
        _example("G10 B10 R#", _("A Wild # is never 0.")),
    ]
    call = _("Holding exactly two cards? Call “DOS!”")
    caught = _("If someone catches you first, draw two.")
    return column(
        [
            section(_("The four matches"), *matches),
            section(_("Wilds"), *wilds),
            section(_("Calling “DOS!”"), paragraph(f"{call} {caught}")),
        ]
    )


def _scoring(rules: HouseRules) -> ft.Control:
    counts_hands = scoring_of(rules).counts_hands
    out = _("The first player with no cards has gone out, and the round ends.")
    _wilds, deals, wins = of_this_table(rules)
    points = [
        _points(
            Card(Rank.SEVEN, Color.BLUE),
            _("Number cards"),
            # Translators: a card is worth its number.
            _("Face value"),
        ),
        *(
            _points(card, rank_name(card.rank), points_count(rules.points([card.rank])))
            for card in (Card(Rank.WILD_DOS), Card(Rank.WILD_NUMBER, Color.GREEN))
        ),
    ]
    return section(
        _("Scoring"),
        paragraph(f"{out} {wins.reason}"),
        *(points if counts_hands else []),
        paragraph(f"{deals.answer} {wins.answer}"),
    )


def _to_disputes(ui: Ui) -> ft.Control:
    def open_disputes() -> None:
        from dos_app.screens.shared.disputes import DisputesScreen

        ui.nav.open(DisputesScreen(ui))

    return menu_row(ft.Icons.SPORTS, _("Settle a dispute"), open_disputes)


def _example(play: str, about: str, with_reward: bool = False) -> ft.Control:
    """Draw a Center Row card and those played on it, under the name that the engine gives them."""
    center, *cards = parse_cards(play)
    kind = match.kind if isinstance(match := judge(center, cards), Match) else None
    title = match_name(kind) if kind else _("Not a match")
    about = f"{about} {reward(kind)}" if kind and with_reward else about
    ink = colors().on_good if kind else colors().on_bad
    words = column([text(title, 16, ink, BOLD), text(about, 14)], 0)
    return shown_play(center, cards, words)


def _points(card: Card, name: str, worth: str) -> ft.Control:
    words = [
        text(name, 16, max_scale=1.5, expand=True),
        text(worth, 16, weight=BOLD, max_scale=1.25),
    ]
    return spoken(row([face(card, 34), *words], 12), f"{name}: {worth}")

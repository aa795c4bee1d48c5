"""One scene of the lesson as it is played. `dos_rules` judges every tap."""

from enum import Enum, auto
from typing import NamedTuple

from dos_app.i18n import _
from dos_app.screens.shared.lesson.steps import Scene
from dos_app.screens.shared.rulings import who_wins
from dos_app.words.cards import rank_name
from dos_app.words.games import points_count
from dos_app.words.verdicts import declaration, match_name
from dos_rules import Card, HouseRules, Match, Rank, judge, legal_matches, parse_cards

RULES = HouseRules()


class Phase(Enum):
    """What the learner is to do next in a scene."""

    DRAW = auto()
    MATCH = auto()
    CLEAR = auto()
    LAY = auto()
    CALL = auto()
    COUNT = auto()
    DONE = auto()


class Said(NamedTuple):
    """The feedback on what the learner has just done."""

    title: str
    words: str
    is_right: bool | None = None  # None while the play is under way


class Play:
    """The state of one scene: its cards, what has been picked, and the latest feedback."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.row, self.hand = parse_cards(scene.row), parse_cards(scene.hand)
        self.phase = Phase.DRAW if scene.pile else Phase.MATCH
        self.picked: list[int] = []  # places in the hand
        self.gone: set[int] = set()  # they keep their places, so that no card moves under a finger
        self.aimed_at: int | None = None
        self.match: Match | None = None
        self.said: Said | None = None

    @property
    def missed_bonus(self) -> bool:
        return bool(self.scene.for_bonus and self.match and not self.match.kind.bonus_cards)

    def tap_row(self, place: int) -> None:
        if self.phase is Phase.CLEAR and place != self.aimed_at:
            self._not_yet(_("That card was not matched, so it stays. Tap the matched cards."))
        elif self.phase is Phase.CLEAR:
            self._refill()
            self._done(_("A new card comes up"), _("The row always has two cards or more."))
        elif self.phase is Phase.MATCH:
            self.aimed_at = None if self.aimed_at == place else place
            self._judge()

    def tap_card(self, place: int) -> None:
        if place in self.gone or self.phase is Phase.DONE:
            return
        if self.phase is Phase.DRAW:
            self._not_yet(_("That card matches nothing here. Tap the draw pile."))
        elif self.phase is Phase.CLEAR:
            again = _("In a real turn you may match the other row card too.")
            self.said = Said(again, _("Now tap the matched cards, to put them away."))
        elif self.phase is Phase.CALL:
            self._not_yet(_("You hold two cards. Call “DOS!” first, or you may have to draw two."))
        elif self.phase is Phase.LAY:
            self._lay(place)
        elif self.phase is Phase.COUNT:
            self._count(place)
        else:
            others = [picked for picked in self.picked if picked != place]
            self.picked = others if place in self.picked else [*others, place]
            self._judge()

    def draw_card(self) -> None:
        if self.phase is Phase.DRAW:
            self.hand += parse_cards(self.scene.pile)
            self.phase = Phase.MATCH if legal_matches(self.row, self.hand) else Phase.LAY
            self.said = Said(
                _("Still no match"), _("So tap any card, to lay it in the Center Row.")
            )

    def call(self) -> None:
        if self.phase is Phase.CALL:
            self._done(_("DOS!"), _("Call it every time that you hold two cards."))

    def _judge(self) -> None:
        cards = [self.hand[place] for place in self.picked]
        centers = self.row if self.aimed_at is None else [self.row[self.aimed_at]]
        verdicts = [judge(center, cards) for center in centers]
        others = [c for place, c in enumerate(self.hand) if place not in self.picked]
        if not cards:
            self.said = None
        elif matches := [verdict for verdict in verdicts if isinstance(verdict, Match)]:
            self._matched(max(matches, key=lambda match: match.kind.bonus_cards))
        elif any(isinstance(judge(c, [*cards, more]), Match) for c in centers for more in others):
            self.said = Said(_("Good start"), _("Now tap a second card to add to it."))
        else:
            self.picked, self.aimed_at = [], None
            self._not_yet(_why_not(cards, centers))

    def _matched(self, match: Match) -> None:
        self.match, self.aimed_at = match, self.row.index(match.center)
        self.gone, self.picked = set(self.picked), []
        title, sums = match_name(match.kind) + "!", declaration(match)
        held = len(self.hand) - len(self.gone)
        if match.kind.bonus_cards and held:
            self.phase = Phase.LAY
            self.said = Said(title, _("Your bonus: tap any card, to lay it in the row."), True)
        elif held == 2:
            self.phase = Phase.CALL
            self.said = Said(
                _("Two cards left!"), _("Quick, call “DOS!” before anyone notices."), True
            )
        elif not held:
            self.phase = Phase.COUNT
            self.hand, self.gone = parse_cards(self.scene.other_hand), set()
            self.said = Said(_("You go out!"), _("You score the other hands. Tap each card."), True)
        elif self.missed_bonus:
            self._done(title, sums + " " + _("In the same color, it would win a bonus too."))
        elif self.scene.refill:
            self.phase = Phase.CLEAR
            self.said = Said(title, _("Now tap the matched cards, to put them away."), True)
        else:
            self._done(title, sums + " " + _("The colors don't have to be the same."))

    def _refill(self) -> None:
        if self.match and self.aimed_at is not None:
            (self.row[self.aimed_at],) = parse_cards(self.scene.refill)
            self.aimed_at = None

    def _lay(self, place: int) -> None:
        self._refill()
        self.gone.add(place)
        self.row.append(self.hand[place])
        if self.match is None:
            self._done(_("That's your turn"), _("The next player can match that card too."))
        elif self.match.kind.opponents_draw:
            self._done(_("One card fewer!"), _("And everyone else must draw a card."))
        else:
            self._done(
                _("One card fewer!"),
                _("The row is refilled first, and then you lay your bonus card."),
            )

    def _count(self, place: int) -> None:
        self.picked += [] if place in self.picked else [place]
        rank, total = self.hand[place].rank, RULES.points(self.hand[n].rank for n in self.picked)
        worth = _("{card} is worth {points}.").format(
            card=rank_name(rank), points=points_count(RULES.points([rank]))
        )
        if len(self.picked) == len(self.hand):
            scored = _("You score {points}!").format(points=points_count(total))
            self._done(scored, f"{worth} {who_wins(RULES)}")
        else:
            so_far = _("{points} so far").format(points=points_count(total))
            self.said = Said(so_far, worth + " " + _("Tap the next card."))

    def _not_yet(self, why: str) -> None:
        self.said = Said(_("Not quite. Try again!"), why, False)

    def _done(self, title: str, words: str) -> None:
        self.phase, self.said = Phase.DONE, Said(title, words, True)


def _why_not(cards: list[Card], centers: list[Card]) -> str:
    wanted = [str(card.rank.numbers[0]) for card in centers]
    needed = (
        _("{one} or {other}").format(one=wanted[0], other=wanted[-1]) if wanted[1:] else wanted[0]
    )
    numbers = [card.rank.numbers[0] for card in cards]
    if any(card.rank is Rank.WILD_NUMBER for card in cards):
        return _("Together they make more than {needed}.").format(needed=needed)
    if len(cards) == 1:
        return _("That is {number}. You need {needed}.").format(number=numbers[0], needed=needed)
    words = _("{one} + {other} makes {sum}. You need {needed}.")
    return words.format(one=numbers[0], other=numbers[1], sum=sum(numbers), needed=needed)

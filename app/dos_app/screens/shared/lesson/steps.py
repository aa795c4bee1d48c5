"""The lesson's positions, and what is said about each. A test has the engine play them all."""

from dataclasses import dataclass

from dos_app.i18n import _

STEPS = 7


@dataclass(frozen=True)
class Scene:
    """One position of the lesson, with the task that it sets."""

    step: int  # two scenes can share one
    row: str
    hand: str
    task: str
    about: str
    for_bonus: bool = False  # a plain match is accepted, with a hint
    refill: str = ""  # the card that takes the matched one's place
    pile: str = ""  # the card to draw
    other_hand: str = ""  # to count after going out


def scenes() -> list[Scene]:
    return [
        Scene(
            1,
            "B7 G4",
            "R9 Y7 G10 R4 B5",
            _("Match a number"),
            _("To win, get rid of your cards. Tap one with the same number as a Center Row card."),
            refill="Y8",
        ),
        Scene(
            2,
            "B7 Y10",
            "R3 G9 Y4 B6 R8",
            _("Tap two cards that add up"),
            _("Two cards can match one. Make 7 or 10."),
        ),
        Scene(
            3,
            "R5 G8",
            "B5 Y10 R5 G9 B6",
            _("Match the color too"),
            _("The same number and the same color win you a bonus."),
            for_bonus=True,
            refill="Y1",
        ),
        Scene(
            3,
            "G9 B1",
            "G4 R10 G5 Y7 B8 R6",
            _("Two cards, one color"),
            _("Make 9 with two green cards, for an even better bonus."),
            for_bonus=True,
            refill="Y1",
        ),
        Scene(
            4,
            "R6 B9",
            "Y4 G8 DOS R7 B10",
            _("Wild DOS is a 2"),
            _("It can be any color. Tap it and one more card, to make 6 or 9."),
        ),
        Scene(
            4,
            "G8 Y3",
            "B10 B5 R# Y9 R10",
            _("Wild # is any number"),
            _("You choose, from 1 to 10. Use it to make a match."),
        ),
        Scene(
            5,
            "R1 B3",
            "Y8 G9 R10 B7",
            _("No match? Draw a card"),
            _("None of your cards fits. Tap the draw pile."),
            pile="G6",
        ),
        Scene(
            6,
            "Y6 B10",
            "R9 G6 B8",
            _("Nearly there"),
            _("You have three cards. Make a match, and see what happens."),
        ),
        Scene(
            7,
            "B8 R1",
            "Y3 G5",
            _("Go out!"),
            _("Play your last cards, and you win the round."),
            other_hand="R3 B9 DOS G#",
        ),
    ]

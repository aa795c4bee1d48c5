"""Learn to play, and practice."""

import random
import re
from itertools import permutations

import pytest

from dos_app.screens.shared.lesson.play import Phase, Play
from dos_app.screens.shared.lesson.puzzle import Puzzle, compared
from dos_app.screens.shared.lesson.steps import STEPS, scenes
from dos_app.ui.page.host import Host
from dos_app.words.cards import card_name
from dos_rules import Match, MatchKind, judge, legal_matches, parse_cards
from dos_rules.cards import check_deck
from tests.rules.exhaustive import exhaustive_best, merits
from tests.support import enter, start

RULES = 2


@pytest.mark.parametrize("scene", scenes(), ids=lambda scene: scene.task)
def test_every_legal_answer_is_accepted_and_no_other(scene):
    row, hand = parse_cards(scene.row), parse_cards(scene.hand)
    check_deck([*row, *hand, *parse_cards(f"{scene.pile} {scene.other_hand}")])
    for places in (*permutations(range(len(hand)), 1), *permutations(range(len(hand)), 2)):
        cards = [hand[place] for place in places]
        for aim, center in enumerate(row):
            if places[1:] and isinstance(judge(center, cards[:1]), Match):
                continue  # the first tap has made its match already
            play = Play(scene)
            play.tap_row(aim)
            for place in places:
                play.tap_card(place)
                if play.said.is_right is False:
                    break
            ruling = judge(center, cards)
            assert play.match == (ruling if isinstance(ruling, Match) else None), (center, cards)
            assert play.match or play.said.is_right is not True


def test_the_scenes_can_show_what_they_teach():
    def kinds(scene):
        hand = parse_cards(f"{scene.hand} {scene.pile}")
        return {match.kind for match in legal_matches(parse_cards(scene.row), hand)}

    single, double = {MatchKind.SINGLE}, {MatchKind.DOUBLE}
    assert [kinds(scene) for scene in scenes()] == [
        single,
        double,
        single | {MatchKind.SINGLE_COLOR},
        {MatchKind.DOUBLE_COLOR},
        double,
        single | double,
        set(),
        single,
        double,
    ]
    assert {scene.step for scene in scenes()} == set(range(1, STEPS + 1))
    assert Play(scenes()[-3]).phase is Phase.DRAW


@pytest.mark.parametrize(("played", "unmatched"), [("Yellow 7", "Green 4"), ("Red 4", "Blue 7")])
def test_only_the_matched_cards_are_put_away(session, open_phone, played, unmatched):
    phone = open_phone(session)
    phone.tap("Learn to play", played, f"{unmatched} in the row")
    assert phone.shows("That card was not matched, so it stays.")
    assert not phone.shows("Yellow 8")
    phone.tap(f"{played}, just played")
    assert {"A new card comes up", "Yellow 8 in the row", f"{unmatched} in the row"} <= {
        *phone.words
    }


def test_enter_puts_away_whichever_card_was_matched(session, open_phone):
    (phone := open_phone(session)).tap("Learn to play", "Red 4")
    phone.press("Enter")
    assert {"Yellow 8 in the row", "Blue 7 in the row"} <= {*phone.words}


def test_the_lesson_forgives_mistakes_stores_nothing_and_ends_at_new_game(
    session, folder, open_phone
):
    phone = open_phone(session)
    phone.tap("Learn to play", "Red 9")
    assert phone.shows("That is 9. You need 7 or 4.")
    assert "Next" not in dict(phone.buttons())
    phone.tap("Yellow 7", "Red 4")
    assert phone.shows("you may match the other row card too")
    phone.tap("Blue 7 in the row")
    assert phone.shows("Yellow 8 in the row")
    phone.tap("Next", "Red 3")
    assert phone.shows("Good start")
    phone.tap("Blue 6")
    assert phone.shows("3 + 6 makes 9. You need 7 or 10.")
    phone.tap("Blue 6", "Yellow 4", "Next", "Blue 5")
    assert phone.shows("In the same color, it would win a bonus")
    phone.tap("Try again", "Red 5", "Yellow 10", "Next", "Green 4", "Green 5", "Red 10")
    assert phone.shows("everyone else must draw")
    phone.tap("Next", "Wild DOS", "Red 7", "Next", "Red Wild #", "Next", "Yellow 8")
    assert phone.shows("Tap the draw pile")
    phone.tap("Draw pile", "Red 10", "Next", "Green 6", "Red 9")
    assert phone.shows("Call “DOS!” first")
    phone.tap("DOS!", "Next", "Yellow 3", "Green 5", "Red 3", "Blue 9", "Wild DOS", "Green Wild #")
    assert phone.shows("You score 72 points!")
    phone.tap("Next", "New game")
    assert (phone.shows("Start game"), folder.files) == (True, {})


def test_by_keyboard_in_the_middle_of_a_round(session, folder, open_phone):
    enter(start(session), "ana", ben="3")
    phone, files = open_phone(session), dict(folder.files)
    phone.go_to(RULES)
    phone.tap("Learn to play")
    for keys in ("7!", "34", "5", "450", "24", "#", "!0", "6!", "35392#"):
        for key in f"{keys}!":
            phone.press("Enter" if key == "!" else key)
    assert phone.shows("You can play DOS!")
    phone.tap("Leave the lesson")
    assert (phone.shows("How to play"), folder.files) == (True, files)


def test_a_watcher_can_learn_too_and_leave_at_any_step(session, open_phone):
    (phone := open_phone(start(session), host=Host(can_score=False))).go_to(RULES)
    phone.tap("Learn to play", "Red 4", "Green 4 in the row", "Next")
    phone.press("Escape")
    assert phone.shows("How to play")


def test_practice_takes_the_best_turn_and_names_what_a_worse_one_lacks(monkeypatch):
    rng, reasons = random.Random(1), set()
    monkeypatch.setattr("dos_app.screens.shared.lesson.puzzle.random", rng)
    for _ in range(400):
        puzzle = Puzzle()
        check_deck([*puzzle.row, *puzzle.hand])
        for aim, center in enumerate(puzzle.row):
            puzzle.aimed_at = aim
            free = {n: card for n, card in enumerate(puzzle.hand) if n not in puzzle.laid}
            for card in rng.choice(
                [m.cards for m in legal_matches([center], [*free.values()])] or [()]
            ):
                puzzle.tap_card(next(n for n in free if free[n] == card and n not in puzzle.laid))
        said = compared(puzzle.turn(), puzzle.best())
        assert said.is_right == (merits(puzzle.turn()) == exhaustive_best(puzzle.row, puzzle.hand))
        reasons.add(re.sub(r"\d+ \w+|\d+", "", said.words)[:36])
    assert len(reasons) == 6


def test_practice_on_the_screen(session, open_phone, monkeypatch):
    dealt = parse_cards("R7 B9 R3 R4 G10 Y8")
    monkeypatch.setattr("random.choice", lambda sizes: sizes[0])
    monkeypatch.setattr("random.sample", lambda _deck, _count: dealt)
    (phone := open_phone(session)).go_to(RULES)
    phone.tap("Practice", *map(card_name, dealt[3:]))
    assert phone.shows("That card already has two cards on it")
    phone.tap("Check my turn")
    assert phone.shows("4 + 10 is 14, not 7")
    phone.tap("Green 10 on Red 7", "Red 3", "Check my turn")
    assert (phone.shows("The best turn!"), phone.shows("1 of 1")) == (True, True)
    phone.tap("Deal again", "Green 10", "Blue 9 in the row")
    assert phone.shows("Green 10 on Blue 9"), "a card tapped first goes with its row card"
    phone.tap("Green 10 on Blue 9", "I have no match")
    assert phone.shows("Your way: 4 cards left. The best way: 1 card left.")
    assert phone.shows("Lay 1 bonus card in the row: Green 10.")

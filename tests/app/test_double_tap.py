"""A double tap acts once, on every control of every screen, unless the control is a key."""

import pkgutil
import random
import re
from importlib import import_module

import flet as ft
import pytest

import dos_app
from dos_app.session import entry
from dos_app.ui.page.host import Host, Invite
from dos_app.ui.page.screen import Screen
from dos_app.ui.widgets.double_tap import MOUSE_PIXELS, DoubleTapGate, Press, Touch
from dos_app.words.cards import card_name, rank_name
from dos_rules import FACES, Rank
from tests.app.phone import Phone
from tests.imports.sheets import sheet
from tests.support import (
    MemoryFolder,
    enter,
    load_backup,
    open_session,
    play,
    play_total,
    start,
)

BUTTON, OTHER = Press(1, "Undo", "scores"), Press(2, "Redo", "scores")
KEY = Press(3, "5", "keypad", repeatable=True)
FIRST = Touch(0, (100, 100))


@pytest.mark.parametrize(
    ("first", "second", "touch", "counts"),
    [
        (BUTTON, BUTTON, Touch(0.2, (160, 100)), False),
        (BUTTON, BUTTON, Touch(0.2), False),
        (BUTTON, BUTTON, Touch(0.41, (100, 100)), True),
        (BUTTON, OTHER, Touch(0.2, (110, 95)), False),
        (BUTTON, OTHER, Touch(0.2, (110, 95), MOUSE_PIXELS), True),
        (BUTTON, OTHER, Touch(0.05, (160, 100)), True),
        (BUTTON, OTHER, Touch(0.05), True),
        (BUTTON, BUTTON._replace(control=2), Touch(0.2), False),
        (BUTTON, KEY, Touch(0.2, (100, 100)), False),
        (KEY, KEY, Touch(0.05, (100, 100)), True),
        (KEY, OTHER._replace(screen="keypad"), Touch(0.05, (100, 110)), True),
        (KEY, OTHER, Touch(0.05, (100, 100)), False),
    ],
    ids=[
        "the same button, further along",
        "the same button, with no position",
        "the same button, later",
        "another button on that spot",
        "a mouse that has moved",
        "another button elsewhere",
        "another button, with no position",
        "a button of the same name, with no position",
        "a key that has come under the finger",
        "the same key",
        "the button beside a key",
        "a button on the screen that a key has opened",
    ],
)
def test_the_gate(first, second, touch, counts):
    gate = DoubleTapGate()
    assert gate.admits(first, FIRST)
    assert gate.admits(second, touch) is counts


@pytest.fixture(scope="module")
def files():
    """A game under way, with past games, two deleted games and two conflicts."""
    here = open_session(folder := MemoryFolder())
    for _ in range(2):
        play_total(start(here), "ben", 200)
        here.delete_game(here.game.id)
    start(here, "Dee Eli")
    past = [play_total(start(here), "cy", 200).id for _ in range(2)]
    there = open_session(MemoryFolder())
    there.restore(load_backup(here.backup()))
    for session, winner in ((here, "ana"), (there, "ben")):
        assert len(list(session.games())) == 2
        for game_id in past:
            session.correct(0, game_id)
            session.on_keypad(entry.set_winner, winner)
            session.save_round()
    here.restore(load_backup(there.backup()))
    play(start(here), "ana", ben="3", cy="4")
    return folder.files


REFEREE, RULES, HISTORY, PICK_A_FILE = 1, 2, 3, sheet("Date,Ana,Flo|2026-01-03,150,214")
MENU, NEW = ["Game menu"], ["Game menu", "New game", "Other players", "Add Ana", "Add Ben"]
CORRECT, PLAYER = [*MENU, "Correct the game"], [HISTORY, "Who is best", "Ana:"]
NEW_GROUP = [HISTORY, "Who is best", "New group", "Family", "Ana", "Ben"]
WHOSE_GAMES = [*NEW_GROUP, "Save group", "Who is best: Family"]
IMPORT = [HISTORY, "Backup", PICK_A_FILE]
ROUNDS = sheet("Date,Ana,Flo|2026-01-03,50,0|2026-01-03,0,90|2026-01-03,0,124|Total,50,214")
IMPORT_ROUNDS = [HISTORY, "Backup", ROUNDS]
WAYS = [
    [],
    ["Ana went out", "7", "8"],
    ["Ana went out", "Type a total", "7"],
    ["Ana went out", "7", "Save round"],
    ["Ana went out", "7", "Back"],
    ["Ana went out", "7", "Change the winner"],
    ["Round 1"],
    ["Send"],
    ["Send", "Address for links"],
    MENU,
    *([*MENU, item] for item in ("Table view", "Share the table", "Target", "Note", "Settings")),
    [*MENU, "Penalty or bonus"],
    [*NEW, "House rules", "Second Edition", "Start game", REFEREE, "See the known rules"],
    [*MENU, "Settings", "Install the app"],
    [*MENU, "Players and dealer"],
    [*MENU, "Players and dealer", "Add a latecomer"],
    [*MENU, "End game now"],
    [*MENU, "End game now", *MENU, "Table view"],
    [*MENU, "End game now", "Share"],
    CORRECT,
    [*CORRECT, "Ana's seat"],
    [*CORRECT, "Move Ben up", "See what changes"],
    NEW,
    [*NEW, "House rules"],
    [*NEW, "Ana's color"],
    [*NEW, "Move or remove Ana"],
    [*NEW, "First deal", "Draw cards"],
    [*NEW, "Start game", *MENU, "Resume a game"],
    [HISTORY, "Add a past game", "Choose a day"],
    [REFEREE, "Red 5", "Blue 5"],
    [REFEREE, "Red 3", "Wild DOS", "Blue 5"],
    [REFEREE, "What can I play", "Red 5", "Blue 5", "Green 5"],
    [REFEREE, "What can I play", "Red 5", "Blue 5", "Green 5", "Show my best"],
    [REFEREE, "Disputes"],
    [RULES],
    [RULES, "Learn to play"],
    [RULES, "Practice"],
    [RULES, "Settle a dispute"],
    [HISTORY],
    *([HISTORY, item] for item in ("Find", "Backup", "Who is best", "Recently deleted", "Ana won")),
    [HISTORY, "Backup", "Paste a link"],
    [HISTORY, "Compare the copies"],
    [HISTORY, "Add a past game", "Add Ana"],
    NEW_GROUP,
    WHOSE_GAMES,
    [*WHOSE_GAMES, "Groups"],
    PLAYER,
    *([*PLAYER, item] for item in ("Rename", "Merge", "Against ")),
    IMPORT,
    *([*IMPORT, item] for item in ("Flo:", "Date:", "Who wins:", "Target:", "New:")),
    [*IMPORT_ROUNDS, "Left out:"],
    [*IMPORT_ROUNDS, "New:", "Flo won"],
]
KEYS = {*map(rank_name, Rank), *map(card_name, FACES), *"0123456789"}
KEYS |= {"Remove last card", "Remove last digit"}
KEYS |= {f"A {span} {way}" for span in ("month", "year") for way in ("earlier", "later")}
KEYPADS = {"DayPicker", "EntryScreen", "DrawForDeal", "RefereeHome"}


def arrive(files, way):
    random.seed(1)  # Practice must deal the same cards each time
    session = open_session(MemoryFolder(files))
    host = Host(invites=(Invite("http://table", True),))
    phone = Phone(session, host, facts={"install": "menu", "offline": "ready"})
    for step in way:
        if isinstance(step, int):
            phone.go_to(step)
        elif isinstance(step, bytes):
            phone.pick_file(step)
            phone.wait_for("Add 1 game?")
        else:
            phone.tap(re.compile(re.escape(step)))
    return session, phone


def record_actions(phone):
    """The name of each press whose action is run."""
    acted, act = [], phone.ui.taps.act
    phone.ui.taps.act = lambda action, press=None: (acted.append(press), act(action, press))
    return acted


@pytest.mark.parametrize("way", WAYS, ids=lambda way: "/".join(map(str, way))[:60])
@pytest.mark.slow
def test_every_control_acts_once_and_every_key_twice(files, way):
    phone = arrive(files, way)[1]
    screen, names = type(phone.ui.nav.top).__name__, [name for name, _ in phone.buttons()]
    assert names
    for place in range(len(names)):
        if [name for name, _ in phone.buttons()][place:] != names[place:]:
            phone.close()
            phone = arrive(files, way)[1]
        name, box = phone.buttons()[place]
        acted, is_key = record_actions(phone), name in KEYS and screen in KEYPADS
        phone.touch(box)
        is_still_there = type(phone.ui.nav.top).__name__ == screen
        phone.wait(0.07)
        # The second tap lands on whatever has taken the control's place.
        now = phone.buttons()
        again = dict(now).get(name) or now[min(place, len(now) - 1)][1]
        phone.touch(again)
        if box.action is None:  # the others only open the device's own picker or share sheet
            assert len(acted) == (2 if is_key and is_still_there else 1), name
        del phone.ui.taps.act
        phone.wait(0.4)
    phone.close()


@pytest.mark.slow
def test_the_ways_above_reach_every_screen(files):
    for module in pkgutil.walk_packages(dos_app.__path__, "dos_app."):
        if module.name.split(".")[1] not in ("__main__", "cli", "hosting"):
            import_module(module.name)

    def drawable(base):
        own = {base} if "draw" in vars(base) and base is not Screen else set()
        return own.union(*map(drawable, base.__subclasses__()))

    reached = set()
    for way in WAYS:
        phone = arrive(files, way)[1]
        reached.update(type(phone.ui.nav.top).__mro__)
        phone.close()
    assert drawable(Screen) - reached == set()


def test_next_player_skips_no_hand(session, open_phone):
    phone = open_phone(start(session, "Ana Ben Cy Dee"))
    phone.tap("Ana went out", "3")
    phone.double_tap("Next player")
    phone.double_tap("7")
    assert session.entry[0].round.left == {"ben": ("3",), "cy": ("7", "7")}


def test_undo_and_redo_take_one_step(session, open_phone):
    for _ in range(3):
        play(session if session.game else start(session), "ana", ben="3")
    phone = open_phone(session)
    phone.double_tap("Undo")
    phone.double_tap("Undo")
    assert len(session.game.rounds) == 1
    phone.double_tap("Redo")
    assert len(session.game.rounds) == 2


def test_the_next_game_in_a_list_is_left_alone(files):
    session, phone = arrive(files, [HISTORY, "Recently deleted"])
    phone.double_tap("Bring back", "Bring back")
    assert len(session.stored.deleted()) == 1
    phone.tap("Back", re.compile("Compare the copies"))
    phone.double_tap("Take the imported copy", "Take the imported copy")
    assert len(session.stored.copies()) == 1
    phone.close()


def test_a_double_tap_on_went_out_enters_no_card(session, open_phone):
    open_phone(start(session)).double_tap("Cy went out", "5")
    assert session.entry[0].round.cards == []


def test_a_double_tap_on_save_opens_no_tab(session, open_phone):
    phone = open_phone(start(session, "Ana Ben"), facts={})
    phone.tap("Ana went out", "5")
    phone.touch(dict(phone.buttons())["Save round"], (300, 710))
    (bar,) = phone.controls(ft.NavigationBar)
    phone.browser.receive(f'{{"touch": {{"time": {phone.loop.now + 0.12}, "x": 303, "y": 708}}}}')
    phone.choose(bar, 3)
    assert phone.shows("Round 2")
    assert [bar.selected_index for bar in phone.controls(ft.NavigationBar)] == [0]


def test_taps_are_timed_by_the_phone_and_not_by_their_arrival(session, open_phone):
    phone = open_phone(start(session, "Ana Ben Cy Dee Eli"), facts={})
    phone.tap("Ana went out")
    next_player = dict(phone.buttons())["Next player"]
    for made_at in (50, 51):  # a second apart, and held up on a slow line
        phone.touch(next_player, time=made_at)
    phone.wait(3)
    phone.touch(next_player, time=51.12)  # a double tap, held up by a slow screen
    assert session.entry[0].hand == "dee"


def test_enter_counts_once_and_typed_cards_every_time(session, open_phone):
    phone = open_phone(start(session, "Ana Ben Cy Dee"))
    phone.press("1", "1", "1", "Enter", "Enter", "4")
    assert session.entry[0].round.left == {"ben": ("1", "1"), "cy": ("4",)}


def test_a_tap_on_a_screen_that_has_gone_says_so_unless_it_is_a_repeat(session, open_phone):
    enter(start(session, "Ana Ben"), "ana", ben="5")
    phone = open_phone(session)
    old = dict(phone.buttons())
    phone.press_on(old["Save round"])
    phone.press_on(old["Save round"])
    assert not phone.shows("did not count")
    phone.press_on(old["7"])
    assert phone.shows("1 tap did not count. The screen was still changing after “Save round”.")


def test_a_new_period_keeps_the_buttons_that_stay_in_view(seasoned, open_phone):
    phone = open_phone(seasoned)
    phone.go_to(HISTORY)
    players = dict(phone.buttons())["Who is best"]
    phone.tap("All")
    phone.press_on(players)
    assert type(phone.ui.nav.top).__name__ == "WhoIsBest"


def test_a_message_keeps_the_buttons_under_it(session, open_phone):
    phone = open_phone(session)
    start_game = dict(phone.buttons())["Start game"]
    phone.press_on(start_game)
    assert phone.shows("Add at least two players.")
    assert dict(phone.buttons())["Start game"]._i == start_game._i

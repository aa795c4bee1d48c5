"""One label, one color and one face for each person."""

import json
import re

import pytest

from dos_app.i18n import LANGUAGES, speaking
from dos_app.session import backups, players
from dos_app.words.names import color_names, face_names, short_names, wrapping_names
from dos_storage.model.players import Player, Roster
from dos_storage.model.tokens import Token
from tests.support import MemoryFolder, load_backup, open_session, play_total, start

HISTORY = 3


def restore_players(session, *names):
    listed = [{"id": f"p{n:02}", "name": name} for n, name in enumerate(names)]
    backup = {"format": "dos-companion", "version": 1, "players": listed, "games": []}
    session.restore(load_backup(json.dumps(backup).encode()))


def looks(session):
    return [session.roster.token(seat) for seat in session.game.seats]


def are_unlike(tokens):
    return len({part for token in tokens for part in token}) == 2 * len(tokens)


def test_namesakes_keep_their_labels_on_every_screen_and_in_the_spreadsheet(session, open_phone):
    restore_players(session, "Sam", "Sam", "Ana")
    phone = open_phone(session)
    phone.tap("Add Sam (2)", "Add Ana", "Start game")
    play_total(session, "p01", 200)
    assert phone.shows("Sam (2) wins!")
    assert b',"Sam (2)",200,' in session.read(backups.sheet_file)
    phone.tap("New game", "Other players", "Add Sam")
    phone.type("Player's name", "sam (2)", submit=True)
    phone.tap("Start game")
    assert session.game.seats == ("p00", "p01")
    phone.go_to(HISTORY)
    phone.tap("Who is best")
    phone.wait_for("Sam (2): 1 win in 1 game")


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Grandma Elizabeth", "Grandma Josephine"], ["G. Elizabeth", "G. Josephine"]),
        (["Grandma Elizabeth", "Grandma"], ["G. Elizabeth", "Grandma"]),
        (["Grandma Elizabeth", "Ben"], ["Grandma…", "Ben"]),
        (["Wolfeschlegelsteinhausen"] * 2, ["Wolfesch…nhausen", "Wolfesch…sen (2)"]),
        (["श्रीमती लक्ष्मीबाई", "श्रीमती सरस्वतीबाई"], ["श्री. लक्ष्मीबाई", "श्री. सरस्वतीबाई"]),
    ],
)
def test_shortened_names_still_differ(names, short):
    roster = Roster().with_players(map(Player, "ab", names))
    assert [" ".join(name.split()) for name in short_names("ab", roster).values()] == short


@pytest.mark.parametrize(
    ("names", "shown"),
    [
        (["Grandma Rosalind", "Anna-Magdalena"], ["Grandma Rosalind", "Anna-Magdalena"]),
        (["Konstantinopel", "Ben"], ["Konstantino…", "Ben"]),
    ],
)
def test_in_a_narrow_column_a_name_is_shortened_only_if_a_word_would_break(names, shown):
    roster = Roster().with_players(map(Player, "ab", names))
    assert [*wrapping_names("ab", roster, 16, 11).values()] == shown


def test_the_latest_players_come_first_and_all_are_within_reach(session, open_phone):
    restore_players(session, *"ABCDEFGHIJKLMN")
    phone = open_phone(session)
    phone.tap("Show more (2)", "Add B", "Add A", "Start game", "Game menu", "New game")
    phone.tap("Other players")
    offered = [label for label, _ in phone.buttons() if re.fullmatch(r"Add \w", label)]
    assert (offered[:2], len(offered)) == (["Add B", "Add A"], 12)


def test_a_long_imported_name_joins_late_and_a_merge_keeps_a_player_listed(session, open_phone):
    restore_players(start(session), "x" * 41, "Anna")
    phone = open_phone(session)
    phone.tap("Game menu", re.compile("Players and dealer"), "Add a latecomer")
    phone.tap(f"Add {'x' * 41}", "Join the game")
    assert session.game.seats[-1] == "p00"
    session.apply(players.remove, "p01")
    session.merge("ana", "p01")
    assert "Anna" in [player.name for player in session.roster.listed]


def test_two_at_one_table_never_look_alike_with_more_people_than_colors(session):
    start(session, "A B C D E F G H I J")
    assert are_unlike(looks(session))
    start(session, "K L M")
    start(session, "A K B L")
    assert are_unlike(looks(session))
    session.join(session.roster.players["m"], "a")
    session.join(session.roster.players["c"], "a")
    assert are_unlike(looks(session))


def test_a_color_is_traded_with_a_tap_lasts_and_is_undone(session, folder, open_phone):
    before, phone = looks(start(session)), open_phone(session)
    phone.tap("Game menu", re.compile("Players and dealer"), "Ana's color and face", "Red", "Crab")
    after = [Token("red", "crab"), Token("blue", "fox"), before[2]]
    (other := open_session(MemoryFolder())).restore(load_backup(session.backup()))
    assert (
        looks(open_session(folder)) == after == [other.roster.token(s) for s in session.game.seats]
    )
    session.undo()
    session.undo()
    assert looks(open_session(folder)) == before


def test_a_face_is_chosen_before_the_game_starts(session, open_phone):
    phone = open_phone(session)
    for name in ("Ana", "Ben"):
        phone.type("Player's name", name, submit=True)
    phone.tap("Ben's color and face", "Whale", "Done", "Start game")
    assert looks(session) == [Token("blue", "fox"), Token("red", "whale")]


@pytest.mark.parametrize("code", LANGUAGES)
def test_each_color_and_face_has_a_name_of_its_own(code):
    with speaking(code):
        assert len({*color_names().values(), *face_names().values()}) == 30

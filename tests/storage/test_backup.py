import codecs
import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dos_app.session import entry, players
from dos_app.words.files import bad_file
from dos_storage.errors import DataError
from dos_storage.exchange.backup import Gathered, dump_backup, game_line
from dos_storage.model.players import Player, Roster
from tests.strategies import PLAYERS, WORDS, games
from tests.support import MemoryFolder, enter, load_backup, open_session, play, start

SMALL = {
    "format": "dos-companion",
    "version": 1,
    "players": [{"id": "p1", "name": "Chloé"}, {"id": "p2", "name": "Ben"}],
    "games": [
        {
            "id": "g1",
            "started": "2026-03-01T19:30:00+02:00",
            "players": ["p1", "p2"],
            "first_dealer": "p1",
            "rules": {"target": 200, "wild_dos": 20, "wild_number": 40, "deal": "winner"},
            "rounds": [
                {"winner": "p2", "left": {"p1": ["3", "4", "DOS"]}},
                {"winner": "p1", "total": 31},
            ],
        }
    ],
}
TEXT = json.dumps(SMALL, ensure_ascii=False)


def edited(path, value, backup=SMALL):
    """The small backup with one value changed; `path` is as in "games.0.id"."""
    record = backup = copy.deepcopy(backup)
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        record = record[step]
    record[last] = value
    return json.dumps(backup).encode()


def error(data):
    with pytest.raises(DataError) as caught:
        load_backup(data)
    return bad_file(caught.value)


@settings(max_examples=40)
@given(
    st.lists(games(), max_size=5, unique_by=lambda game: game.id),
    st.lists(WORDS, min_size=5, max_size=5),
)
def test_export_then_import_on_an_empty_device_gives_the_same_games(played, names):
    roster = Roster().with_players(map(Player, PLAYERS, names))
    data = dump_backup(Gathered(roster, [game_line(game, roster) for game in played]))
    for _device in range(2):
        session = open_session(MemoryFolder())
        session.restore(load_backup(data))
        assert {game.id: game for game in session.games()} == {game.id: game for game in played}
        assert session.roster.players == roster.with_tokens().players
        data = session.backup()


def test_a_backup_holds_everything_the_user_made():
    old = open_session(MemoryFolder())
    play(start(old, "Anna Dee"), "anna", dee="5")
    enter(start(old), "ana", ben="3 #")
    old.merge("anna", "ana")
    old.apply(players.remove, "dee")
    old.save_settings("ro", 150)
    new = open_session(MemoryFolder())
    new.restore(load_backup(old.backup()))
    assert (new.roster, new.game, new.table.drafts) == (old.roster, old.game, old.table.drafts)


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + TEXT.encode(),
        *(TEXT.encode(code) for code in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        json.dumps(SMALL, indent="\t", sort_keys=True).replace("\n", "\r\n").encode() + b"\r\n",
        TEXT.replace("31", "31.0").encode(),
        edited("version", 2),
        edited("games.0.rounds.0.id", 7),
        edited("version", 3),
    ],
)
def test_a_resaved_backup_reads_the_same(data):
    assert load_backup(data) == load_backup(TEXT.encode())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_anywhere_is_called_cut_short(encoding):
    data = TEXT.encode(encoding)
    for length in range(4, len(data)):
        assert "cut short" in error(data[:length]), data[:length]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a DOS Companion backup"),
        (b"[]", "not a DOS Companion backup"),
        (edited("format", "uno"), "not a DOS Companion backup"),
        (TEXT.encode("cp1252"), "not UTF-8 or UTF-16 text at line 1"),
        (TEXT.replace(",", "", 1).encode(), "not valid JSON at line 1, column 28"),
        (b"// my games\n" + TEXT.encode(), "not valid JSON at line 1, column 1"),
        (b"[" * 100_000, "nested more than 32"),
        (b"[" * 33 + b"]" * 33, "nested more than 32"),
        (TEXT[:-1].encode() + b', "games": []}', '"games" appears twice'),
        (TEXT.replace("31", "9" * 5000).encode(), "round 2, total"),
        (edited("version", 4), "newer format, version 4"),
        (edited("version", True), "At version: true is not a whole number"),
        (edited("players.1.id", "p1"), 'player 2: "p1" appears twice'),
        (edited("players.0.name", "\ud800"), "player 1, name"),
        (edited("players.0.merged_into", "p1"), "player 1, merged_into"),
        (edited("games", SMALL["games"] * 2), 'game 2: "g1" appears twice'),
        (edited("games.0.started", "yesterday"), 'game 1, started: "yesterday"'),
        (edited("games.0.players.1", "p9"), '"p9" is not among the file\'s players'),
        (edited("games.0.players", ["p1"]), "two to ten players, not 1"),
        (edited("games.0.first_dealer", None), "game 1, first_dealer: It is missing"),
        (edited("games.0.rules.target", 0), "target: 0 is not a whole number from 1"),
        (edited("games.0.rounds.1.winner", "p9"), 'round 2, winner: "p9" was not at the table'),
        (edited("games.0.rounds.1.total", -1), "round 2, total"),
        (edited("games.0.rounds.0.winner", "p1"), "went out still holds cards"),
        (edited("games.0.rounds.0.total", 5), "total is 5, but the cards add up to 27"),
        (edited("games.0.rounds.0.left.p1.0", "11"), '"11" is not the rank of a card'),
        (edited("games.0.rounds.0.left.p1", ["#"] * 9), "round 1: The deck has only 8 copies"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause_and_place(data, message):
    assert message in error(data)


def paths(value, at=""):
    steps = (
        value.items()
        if isinstance(value, dict)
        else enumerate(value)
        if isinstance(value, list)
        else ()
    )
    for step, inner in steps:
        yield f"{at}{step}"
        yield from paths(inner, f"{at}{step}.")


def test_any_value_anywhere_is_either_refused_or_usable():
    session = open_session(MemoryFolder())
    play(start(session), "ana", ben="3")
    session.correct(0)
    session.on_keypad(entry.remove_last_card, "ben")
    enter(session, "ben", cy="4")
    full = json.loads(session.backup())
    outcomes = set()
    for path in paths(full):
        for value in (None, True, -1, 7, 1e400, "", "ben", [], ["ben"], {}, {"ben": 1}):
            try:
                backup = load_backup(edited(path, value, full))
            except DataError as error:
                outcomes.add(bad_file(error)[-20:])
                continue
            fresh = open_session(MemoryFolder())
            fresh.restore(backup)
            assert load_backup(fresh.backup()).games == backup.games
            assert not fresh.warnings
            outcomes.add("restored")
    assert outcomes == {"Nothing was changed.", "restored"}

"""Big files take work in step with their size, and a limit is named when it refuses."""

import json
import sys

import pytest

from dos_app.cli import main
from dos_app.session.typed import whole_number
from dos_app.words import files, sheets
from dos_rules.checks import check_score
from dos_storage.errors import DataError
from tests.imports.sheets import SAMPLES, as_csv
from tests.support import MemoryFolder, load_backup, open_session, read, refused

RULES = {"target": 200, "wild_dos": 20, "wild_number": 40, "deal": "winner"}


def backup_of(names, prefix="p", **fields):
    """Each two players have played one game."""
    ids = [f"{prefix}{number}" for number in range(len(names))]
    games = [
        {"id": f"g{one}", "started": "2026-01-03T19:00", "players": [one, other], "rules": RULES}
        | {"final_scores": {one: 210, other: 5}}
        | fields
        for one, other in zip(ids[::2], ids[1::2], strict=True)
    ]
    players = [
        {"id": player, "name": name, "color": "red", "face": "fox"}
        for player, name in zip(ids, names, strict=True)
    ]
    return {"format": "dos-companion", "version": 2, "players": players, "games": games}


def lines_run(command):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        assert main(command.split()) == 0
    finally:
        sys.settrace(before)
    return count


@pytest.mark.parametrize("name", ["Sam", "Sam {}"])
def test_the_work_is_in_step_with_the_number_of_players(name, tmp_path, monkeypatch):
    commands = (
        *("import {}/p.json", "import {}/p.json", "history", "standings"),
        *("export --csv {}/all.csv", "import {}/all.csv", "import --same-names {}/q.json"),
    )

    def work(players):
        (folder := tmp_path / str(players)).mkdir()
        monkeypatch.setenv("DOS_COMPANION_DATA", str(folder / "data"))
        for prefix in "pq":
            backup = backup_of([name.format(number) for number in range(players)], prefix)
            (folder / f"{prefix}.json").write_text(json.dumps(backup))
        return [lines_run(command.format(folder)) for command in commands]

    work(2)  # the modules are imported
    for command, few, many in zip(commands, work(50), work(200), strict=True):
        assert many < 4.4 * few, command


def with_game(**fields):
    return json.dumps(backup_of(["Ana", "Ben"], **fields)).encode()


def with_row(*cells):
    return as_csv([["Date", "Ana", "Ben", "Notes"], ["2026-01-02", 210, 5, ""], cells])


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (json.dumps(backup_of(["A" * 201, "Ben"])).encode(), "up to 200 characters"),
        (with_game(id="g" * 201), "up to 200 characters"),
        (with_game(note="n" * 2001), "game 1, note: A note can have up to 2000 characters"),
        (with_game(started="1969-12-31T10:00"), "from 1970 to 9000"),
        (with_row("1969-12-31", 210, 5), "from 1970 to 9000"),
        (with_row("2026-01-03", 1_000_000, 5), "up to 999999"),
        (with_row("2026-01-03", 210, 5, "n" * 140_000), "more than 131072 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_limit_is_named_when_it_refuses(data, words):
    with pytest.raises(DataError) as caught:
        read(data)
    assert words in files.bad_file(caught.value)


def test_a_typed_number_of_any_length_is_refused_by_its_limit():
    with refused("to 999999"):
        check_score(whole_number("9" * 5000), None)
    assert whole_number("0" * 20 + "7") == 7


def test_a_long_note_in_a_sheet_or_a_play_is_cut_and_that_is_said():
    plays = json.loads((SAMPLES / "bgstats.json").read_bytes())
    plays["plays"] = [play | {"comments": "n" * 2001} for play in plays["plays"]]
    for data in (with_row("2026-01-03", 210, 5, "n" * 2001), json.dumps(plays).encode()):
        incoming = read(data)
        last = incoming.backup.games[-1]
        assert last.note == "n" * 2000
        assert sheets.remarks(incoming.import_notes)[-1].startswith(
            "Notes cut to 2000 characters: 20"
        )
    assert read(with_row("2026-01-03", 210, 5, "n" * 2000)).import_notes == ()


def test_a_long_note_that_a_release_backed_up_stays_whole():
    released = backup_of(["Ana", "Ben"], note="n" * 9000) | {"settings": {}, "half_entered": []}
    session = open_session(folder := MemoryFolder())
    session.restore(load_backup(json.dumps(released).encode()))
    (game,) = load_backup(open_session(folder).backup()).games
    assert game.note == "n" * 9000

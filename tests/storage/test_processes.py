"""Real processes, killed, starved of disk, and racing each other."""

import random
import subprocess
import sys
import time

import pytest

from tests.support import CASES, COMMAND, SIMULATED, many_games, open_session, run, start

ROOT = CASES.parents[1]
KEEP_SCORING = """
while True:
    if session.entry:
        session.on_keypad(dos_app.session.entry.discard)
    play(session, "ana", ben="1")
    print(len(session.game.rounds), flush=True)
"""


def spawn(script, *arguments):
    opening = (
        "import sys, pathlib, dos_app.session.entry\n"
        "from tests.support import open_session, play, ranks\n"
        "session = open_session(pathlib.Path(sys.argv[1]))\n"
    )
    command = [sys.executable, "-c", opening + script, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT)


def stored_ids(data):
    session = open_session(data)
    ids = [game.id for game in session.games()]
    assert not session.warnings
    assert len(ids) == len(set(ids))
    return set(ids)


@pytest.mark.slow
def test_a_kill_during_saves_loses_no_round_and_scores_none_twice(data):
    start(open_session(data), target=99_999)
    rng = random.Random(0)
    for _ in range(20):
        with spawn(KEEP_SCORING, data) as scorer:
            first = scorer.stdout.readline()
            time.sleep(rng.uniform(0, 0.03))
            scorer.kill()
            confirmed = int((first + scorer.stdout.read()).split()[-1])
        session = open_session(data)
        saved = len(session.game.rounds)
        assert not session.warnings
        assert saved in (confirmed, confirmed + 1)
        assert session.game.totals["ana"] == saved
        assert saved == confirmed or session.entry is None


def test_two_processes_tapping_at_once_lose_no_tap(data):
    start(open_session(data)).went_out("ana")
    script = "for rank in ranks(sys.argv[2]) * 8: session.add_card(rank)"
    tappers = [spawn(script, data, cards) for cards in ("1 3 4 5 6", "7 8 9 10 #")]
    assert [(tapper.communicate(), tapper.returncode)[1] for tapper in tappers] == [0, 0]
    assert len(open_session(data).entry[0].round.cards) == 80


@pytest.fixture
def before(data):
    assert run("import", SIMULATED).returncode == 0
    return stored_ids(data)


@pytest.mark.slow
def test_a_killed_import_leaves_nothing_behind_and_can_be_run_again(data, before, tmp_path):
    (big := tmp_path / "big.json").write_bytes(many_games(2000))
    with subprocess.Popen([*COMMAND, "import", big], stdout=subprocess.DEVNULL) as importer:
        while len(list(data.glob("games-*"))) < 5 and importer.poll() is None:
            time.sleep(0.001)
        importer.kill()
    assert len(stored_ids(data) - before) in (0, 2000)
    assert run("import", big).returncode == 0
    assert len(stored_ids(data)) == 2024


def test_a_full_disk_during_an_import_loses_nothing(data, before, tmp_path):
    resource = pytest.importorskip("resource")
    (big := tmp_path / "big.json").write_bytes(many_games(100))
    full = run(
        "import", big, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
    )
    assert (full.returncode, full.stderr.count(b"\n")) == (3, 1)
    assert b"storage is full" in full.stderr
    assert stored_ids(data) == before
    assert run("import", big).returncode == 0
    assert len(stored_ids(data)) == 124


def test_imports_at_once_take_turns(data, before, tmp_path):
    for prefix in "ab":
        (tmp_path / prefix).write_bytes(many_games(400, prefix))
    commands = [[*COMMAND, "import", tmp_path / prefix] for prefix in "aba"]
    importers = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    assert [importer.wait() for importer in importers] == [0, 0, 0]
    assert len(stored_ids(data)) == 824


def test_an_import_too_big_for_the_memory_gets_a_plain_message(data, before, tmp_path):
    resource = pytest.importorskip("resource")
    (big := tmp_path / "big.json").write_bytes(many_games(30_000))
    cap = 200 * 2**20
    done = run("import", big, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (cap, cap)))
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)
    assert b"too big for the memory" in done.stderr
    assert stored_ids(data) == before

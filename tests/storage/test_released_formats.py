"""Files that a released version wrote. Every later version must open them: never rewrite them."""

import shutil

import pytest

from dos_storage.backup import load_backup
from dos_storage.model import Settings
from tests.support import CASES, open_session, ranks


@pytest.mark.parametrize("source", ["data folder", "backup"])
def test_format_1_opens_whole(source, data):
    if source == "data folder":
        shutil.copytree(CASES / "format-1" / "data", data)
    session = open_session(data)
    if source == "backup":
        session.restore(load_backup((CASES / "format-1" / "backup.json").read_bytes()))

    current, ended, oldest = session.games()
    assert not session.notices
    assert (oldest.totals, oldest.winner) == ({"anna": 227, "ștefan": 0}, "anna")
    assert (oldest.dealers[:2], oldest.raised_from) == (["anna", "ștefan"], 200)
    assert (ended.totals, ended.winner) == ({"ana": 51, "dee": 55, "ben": 50, "li": 0}, "dee")
    assert (ended.dealers[:2], ended.joined_after("dee")) == (["ben", "dee"], 1)
    assert [played.absent for played in ended.rounds] == [{"dee"}, {"li"}]
    assert (session.game, current.dealer) == (current, "ana")
    assert [draft.round.left for draft in session.table.drafts] == [
        {"ana": ranks("9 7")},
        {"ben": ranks("3 #")},
    ]
    assert [player.name for player in session.roster.listed] == ["Ana", "Ben", "Dee", "Ștefan"]
    assert (session.roster.name("anna"), session.roster.name("li")) == ("Ana", "李雷")
    assert session.roster.settings == Settings("ro", 150)
    session.went_out("ana")
    assert session.save_round().totals == {"ana": 43, "ben": 9}

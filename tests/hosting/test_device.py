import json
from types import SimpleNamespace

from dos_app.hosting.offline import device
from dos_app.shell.early_scores import early_scores
from dos_rules import Rank
from tests.support import MemoryFolder, open_session, start


def test_the_stored_early_scores_are_never_stale(monkeypatch):
    session = open_session(MemoryFolder())
    monkeypatch.setattr(device, "Session", lambda _folder: session)
    app, seen = device.OfflineApp(SimpleNamespace(send=print)), []
    session.subscribe(lambda: seen.append((json.loads(app.early_scores()), fresh())))

    def fresh():
        return early_scores(session.stored, session.roster.settings.language or "en")

    start(session).went_out("ana")
    session.add_card(Rank.SEVEN)
    session.save_settings("de")
    session.add_card(Rank.THREE)
    session.rename("ana", "Anna")
    session.save_round()
    session.undo()
    session.delete_game(session.game.id)
    stored, expected = zip(*seen, strict=True)
    assert stored == expected
    assert stored[2]["en"]["halfEntered"] == ["Not saved yet: Ana went out, +7 so far."]
    assert stored[-1] is None

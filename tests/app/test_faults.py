"""A fault anywhere in a screen must leave the app running."""

import re

import pytest

from dos_app.ui.page.browser import Browser, Facts
from tests.support import play_total, start


def broken(*_args):
    raise KeyError("broken on purpose")


@pytest.mark.parametrize(
    "place",
    [
        "dos_app.screens.shared.entry.screen.EntryScreen.draw",
        "dos_app.screens.shared.entry.screen.rank_keys",
        "dos_app.session.entry.new_id",
    ],
    ids=["a screen", "a part", "a tap"],
)
def test_a_fault_is_shown_and_logged_and_scoring_goes_on(
    session, open_phone, monkeypatch, caplog, place
):
    phone = open_phone(start(session, "Ana Ben"), expects_fault=True)
    with monkeypatch.context() as patch:
        patch.setattr(place, broken)
        phone.tap("Ana went out")
        assert phone.shows("Something went wrong")
        assert "broken on purpose" in caplog.text
        phone.tap("Back to the scores")
        assert phone.shows("Round 1")
    phone.tap("Ana went out", "5", "Save round")
    assert phone.shows("Ana: 5")


def test_a_scoreboard_that_always_fails_leaves_the_backup_in_reach(
    session, open_phone, monkeypatch
):
    monkeypatch.setattr("dos_app.screens.shared.entry.race._row", broken)
    play_total(start(session), "ana", 5)
    phone = open_phone(session, expects_fault=True)
    phone.tap("Back to the scores")
    assert phone.shows("Something went wrong")
    phone.go_to(3)
    phone.tap("Backup", re.compile("Back up"))
    assert "save_file" in phone.client.calls


def test_these_tests_fail_a_screen_that_reads_as_it_draws(session, open_phone, monkeypatch):
    def reading(*_args):
        session.stored.deleted()

    monkeypatch.setattr("dos_app.screens.shared.entry.race._row", reading)
    with pytest.raises(AssertionError, match="read during a draw"):
        open_phone(start(session))


def test_a_reply_for_a_control_that_has_gone_is_dropped(session, open_phone):
    phone = open_phone(start(session))
    phone.page.session.handle_invoke_method_results(10**9, "a call", None, None)
    phone.tap("Ana went out", "5")
    assert session.entry[0].round.cards == ["5"]


@pytest.mark.parametrize(
    "message",
    [
        "",
        "7",
        "[" * 100_000,
        '{"facts": null}',
        '{"facts": {"scale": 1, "install": []}, "preferences": {}}',
        '{"facts": {"scale": 1}, "preferences": 7}',
        '{"job": "copy", "outcome": "done"}',
    ],
    ids=range(7),
)
def test_nonsense_from_a_page_changes_nothing(message):
    told = []
    browser = Browser(told.append)
    browser.receive(message)
    assert (browser.facts, told) == (Facts(), [])

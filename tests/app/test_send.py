"""Send, from the scoreboard and from History, with an address for links and without one."""

import io
import json
import re
from urllib.parse import unquote

import flet as ft
import pytest
import zxingcpp
from PIL import Image

from dos_app.session import games
from dos_app.ui.page.host import Host, Invite
from dos_storage.exchange.link.receiving import read_link
from dos_storage.work import finish
from tests.support import enter, load_backup, many_games, play, play_total, start

ADDRESS = "https://example.org/dos/"
OFFLINE = {"address": ADDRESS, "sharesText": True}


def received(link):
    return finish(read_link(link)).backup


def link_of(phone, button="Copy link"):
    gesture = dict(phone.buttons())[button].action
    return json.loads(unquote(gesture.url.removeprefix("dos-companion:")))["text"]


def scanned(phone):
    """What an independent reader finds in the code that is shown, or None if none is."""
    for image in phone.controls(ft.Image):
        picture = Image.open(io.BytesIO(image.src)).convert("L")
        return zxingcpp.read_barcode(picture.resize([4 * picture.width] * 2, Image.NEAREST)).text
    return None


def is_awake(phone):
    return [message["awake"] for message in phone.received if "awake" in message][-1]


def downloaded(phone):
    phone.tap("Send as a file")
    phone.wait_for("Check your downloads")
    ((name, data),) = phone.files.downloads.items()
    assert name.endswith(".games.json")
    return load_backup(data)


def send_all_time(phone):
    phone.go_to(3)
    phone.tap("All")
    phone.wait(1)
    phone.tap("Share", re.compile("Send these games"))
    phone.wait(1)


def test_one_tap_shows_the_game_as_a_code_and_a_link(session, open_phone):
    play(start(session), "ana", ben="3 4", cy="DOS")
    phone = open_phone(session, facts=OFFLINE)
    phone.tap("Send")
    assert phone.shows("Round 2, in progress")
    assert phone.shows("It goes through no server")
    link = link_of(phone)
    assert link.startswith(f"{ADDRESS}#DOS1-")
    assert scanned(phone) == link_of(phone, "Share link") == link
    assert list(received(link).games) == [session.stored.game]


def test_a_game_can_be_sent_before_its_first_round(session, open_phone):
    phone = open_phone(start(session), facts={"address": ADDRESS})
    phone.tap("Send")
    assert [game.id for game in received(link_of(phone)).games] == [session.stored.game.id]
    assert "Share link" not in dict(phone.buttons())


def test_a_watchers_code_follows_the_game_and_its_half_entered_round(session, open_phone):
    phone = open_phone(start(session), host=Host(can_score=False), facts=OFFLINE)
    phone.tap("Send")
    enter(session, "ana", ben="3 4", cy="5")
    assert phone.shows("Round 1, half entered")
    (draft,) = received(scanned(phone)).drafts
    assert draft.result == session.stored.table.half_entered[0].result
    session.save_round()
    assert phone.shows("Round 2, in progress")
    assert list(received(scanned(phone)).games) == [session.stored.game]
    session.apply(games.delete, session.stored.game.id, session.now())
    assert not phone.shows("Send this game")


def test_the_screen_stays_awake_for_a_finished_games_code(session, open_phone):
    play_total(start(session), "ben", 201)
    phone = open_phone(session, facts=OFFLINE)
    assert not is_awake(phone)
    phone.tap("Send")
    assert phone.shows("Ben won")
    assert is_awake(phone)
    phone.tap("Back")
    assert not is_awake(phone)


def test_a_game_in_history_is_sent_alone(session, open_phone):
    play_total(start(session), "ben", 201)
    won = session.stored.game
    phone = open_phone(start(session, "Dee Eve"), facts=OFFLINE)
    phone.go_to(3)
    phone.tap(re.compile("Ben won"), "Send")
    assert list(received(scanned(phone)).games) == [won]


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "[::1]"])
def test_a_link_to_this_device_says_so(session, open_phone, host):
    phone = open_phone(start(session), facts={"address": f"http://{host}/"})
    phone.tap("Send")
    assert phone.shows("Only this device can open the link")
    assert not phone.shows("Point any phone")


def test_a_period_with_no_podium_can_be_sent(session, open_phone):
    play_total(start(session), "ben", 20)
    phone = open_phone(session, facts=OFFLINE)
    phone.go_to(3)
    phone.tap("Share")
    assert phone.shows("1 game")
    assert list(received(scanned(phone)).games) == [session.stored.game]


def test_games_too_many_for_a_code_still_get_a_link(session, open_phone):
    session.restore(load_backup(many_games(20)))
    send_all_time(phone := open_phone(session, facts=OFFLINE))
    assert phone.shows("Too big for a QR code")
    assert scanned(phone) is None
    assert len(received(link_of(phone)).games) == 20


def test_games_too_many_for_a_link_go_as_a_file_that_is_no_backup(session, open_phone):
    session.restore(load_backup(many_games(200)))
    send_all_time(phone := open_phone(session, facts=OFFLINE))
    phone.wait_for("Too big for a link")
    assert "Copy link" not in dict(phone.buttons())
    assert len(downloaded(phone).games) == 200
    assert "I have the file" not in dict(phone.buttons())
    assert session.stored.roster.last_backup is None


def test_a_shared_file_is_no_backup_either(session, open_phone):
    phone = open_phone(start(session), facts={"sharesFiles": True})
    phone.tap("Send", "Send as a file")
    phone.wait_for("The file is ready")
    assert link_of(phone, "Share").endswith(".games.json.txt")  # Chromium shares no .json
    phone.page_says(job="shareFile", outcome="done")
    assert phone.shows("Shared")
    assert session.stored.roster.last_backup is None


@pytest.mark.parametrize("can_score", [True, False])
def test_with_no_address_there_is_a_file_and_the_tables_code(seasoned, open_phone, can_score):
    play_total(start(seasoned), "ben", 20)
    invite = Invite("http://192.168.1.5:8550/secret/", can_score=False)
    phone = open_phone(seasoned, host=Host(can_score, invites=(invite,)), facts={})
    phone.tap("Send")
    assert scanned(phone) is None
    assert "Copy link" not in dict(phone.buttons())
    assert list(downloaded(phone).games) == [seasoned.stored.game]
    phone.tap(re.compile("Share the table"))
    assert scanned(phone) == invite.url


def test_a_native_build_offers_only_the_file(session, open_phone):
    phone = open_phone(start(session))
    phone.tap("Send")
    assert list(dict(phone.buttons())) == ["Back", "Send as a file"]


def test_the_address_of_a_published_app_is_given_once(session, open_phone):
    phone = open_phone(start(session), facts={})
    phone.tap("Send", re.compile("Address for links"))
    phone.type("Address", "my app", submit=True)
    assert phone.shows("Type a web address")
    phone.type("Address", "example.org/dos", submit=True)
    assert scanned(phone).startswith(f"{ADDRESS}#")
    assert {"prefer": {"address": ADDRESS}} in phone.received

    phone.page_says(facts={"scale": 1}, preferences={"address": ADDRESS})  # as after a reload
    assert scanned(phone).startswith(f"{ADDRESS}#")
    phone.tap(re.compile("Address for links"))
    phone.type("Address", "", submit=True)
    assert phone.shows("No link from here")


def test_a_groups_games_are_sent_without_the_others(session, open_phone):
    play_total(start(session, "Dee Eve"), "dee", 201)
    play_total(start(session, "Ana Ben"), "ben", 201)
    phone = open_phone(session, facts=OFFLINE)
    phone.go_to(3)
    phone.tap("Who is best", re.compile("New group"), "Family")
    phone.tap(re.compile("Ana"), re.compile("Ben"), "Save group")
    phone.tap("Share", re.compile("Send these games"))
    assert phone.shows("Family · 1 game")
    assert list(received(scanned(phone)).games) == [session.stored.game]

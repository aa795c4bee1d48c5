"""Copying, sharing and backing up. The share sheet is a stand-in: headless Chromium has none."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.table import button, download, go_to, open_backups, said, sees, tap
from tests.browser.waiting import settle
from tests.support import open_session, play_total, start

# Like Chromium's on Android, it refuses .json. Like Safari's, it opens only inside a tap.
SHARE_SHEET = """
window.shared = [];
window.answer = null;
window.refusals = 0;
let tapping = false;
for (const tap of ["pointerup", "click"]) {
    addEventListener(tap, () => { tapping = true; setTimeout(() => (tapping = false)) }, true);
}
navigator.canShare = () => true;
navigator.share = async ({ text, files: [file] = [] }) => {
    if (!tapping || file?.name.endsWith(".json")) throw new DOMException("", "NotAllowedError");
    if (answer) throw (refusals++, new DOMException("", answer));
    shared.push(file ? [file.name, await file.text()] : text);
};
"""
PLAIN_HTTP = """
window.realClipboard = navigator.clipboard;
delete Navigator.prototype.clipboard;
"""


@pytest.fixture(autouse=True)
def game(data):
    play_total(start(open_session(data), "Ana Ștefan"), "ștefan", 201)


def open_result(page):
    go_to(page, "History")
    tap(page, re.compile("^Ștefan won"))
    sees(page, "Ștefan wins!")  # History has a Share of its own
    tap(page, "Share")
    sees(page, "Share the result")


def test_a_backup_counts_once_the_share_sheet_has_taken_it(offline):
    page = offline.open(script=SHARE_SHEET)
    open_backups(page)
    tap(page, re.compile("^Back up"))
    page.evaluate("answer = 'AbortError'")
    tap(page, "Share")
    page.wait_for_function("refusals === 1")
    settle(page)  # the app has now heard that the user cancelled
    sees(page, "The file is ready", "No backup yet")
    expect(said(page, re.compile("Shared|Not shared"))).to_have_count(0)
    assert offline.stored(page).roster.last_backup is None

    page.evaluate("answer = null")
    tap(page, "Share")
    sees(page, "Shared.", "Last backup")
    ((name, text),) = page.evaluate("shared")
    assert name.endswith(".json.txt")
    assert [player["name"] for player in json.loads(text)["players"]] == ["Ana", "Ștefan"]

    page.evaluate("answer = 'NotAllowedError'")
    tap(page, "As CSV instead")
    tap(page, "Share")
    sees(page, "Not shared")
    assert "Ștefan" in download(page, "Download").read_text("utf-8")


def test_on_windows_an_opened_share_popup_is_no_backup(served):
    page = served.open(script=SHARE_SHEET, user_agent="Mozilla/5.0 (Windows NT 10.0; Win64; x64)")
    open_backups(page)
    tap(page, re.compile("^Back up"), "Share")
    sees(page, "Check that it arrived", "No backup yet")
    assert served.stored(page).roster.last_backup is None


def test_a_download_counts_only_when_the_user_has_seen_it(served):
    page = served.open(accept_downloads=False)
    open_backups(page)
    tap(page, re.compile("^Back up"))
    sees(page, "Check your downloads", "No backup yet")
    expect(said(page, "Saved")).to_have_count(0)
    assert served.stored(page).roster.last_backup is None
    tap(page, "I have the file")
    sees(page, "Last backup")


def test_a_result_is_copied_and_shared(offline):
    page = offline.open(script=SHARE_SHEET, permissions=["clipboard-read", "clipboard-write"])
    open_result(page)
    tap(page, "Share")
    page.wait_for_function("shared.length")
    name, contents = page.evaluate("shared.pop()")
    assert (name.endswith(".png"), contents[1:4]) == (True, "PNG")
    tap(page, "Share text")
    page.wait_for_function("shared.length")
    expect(said(page, "Copied.")).to_have_count(0)
    tap(page, "Copy text")
    sees(page, "Copied.")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith("DOS: Ștefan won\n")
    assert page.evaluate("shared") == [copied]


def test_over_plain_http_copying_works_or_says_that_it_did_not(served):
    page = served.open(script=PLAIN_HTTP, permissions=["clipboard-read"])
    open_result(page)
    expect(button(page, re.compile("^Share"))).to_have_count(0)
    tap(page, "Copy text")
    sees(page, "Copied.")
    assert page.evaluate("realClipboard.readText()").endswith("\nȘtefan 201\nAna 0")
    page.evaluate("() => { document.execCommand = () => false }")
    tap(page, "Copy text")
    sees(page, "Not copied")

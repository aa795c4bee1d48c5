"""The win and its picture, in the offline app."""

import io
import re

import pytest
from PIL import Image

from tests.browser.table import button, score_round, sees, tap
from tests.support import open_session, play, start

TEN = "Ana Ben Cy Dee Eve Fay Gus Hal Ivy 李雷"


def saved_picture(page):
    tap(page, "Share")
    sees(page, "Share the result")
    assert button(page, "Share").count() == 0
    with page.expect_download() as saved:
        tap(page, "Save picture")
    assert re.fullmatch(r"dos-[\d-]{10}-\d{6}\.png", saved.value.suggested_filename)
    return Image.open(io.BytesIO(saved.value.path().read_bytes())).convert("RGB")


@pytest.mark.parametrize(("motion", "showers"), [("no-preference", 1), ("reduce", 0)])
def test_the_celebration_holds_up_no_tap_and_respects_reduced_motion(
    offline, data, motion, showers
):
    start(open_session(data), "Ana Ben", target=40)
    count = """window.showers = 0; new MutationObserver((changes) => {
        showers += changes.filter((change) => change.addedNodes[0]?.id === "confetti").length;
    }).observe(document, { subtree: true, childList: true })"""
    page = offline.open(reduced_motion=motion, script=count)
    score_round(page, "Ana", "#")
    sees(page, "Ana wins!")
    tap(page, "Undo")
    sees(page, "Undone: round 1.")
    assert page.evaluate("showers") == showers


def test_the_picture_of_ten_with_long_names_is_whole_and_the_same_on_any_screen(offline, data):
    session = start(open_session(data), TEN, target=100)
    session.rename("ana", "Maria-Alexandra Constantinescu-Popescu")
    for winner in ("ben", "cy", "ana", "ana"):
        play(session, winner, dee="# 10")
    session.save_settings(text_size=200)
    picture = saved_picture(offline.open(size=(320, 568), dark=True))
    assert picture.size == saved_picture(offline.open(size=(1280, 800))).size
    assert (picture.width, picture.height > 3200) == (1200, True)
    foot = picture.crop((0, picture.height - 100, 1200, picture.height)).convert("L")
    assert foot.getextrema()[0] < 120 < foot.getextrema()[1], "its last line is drawn, on light"

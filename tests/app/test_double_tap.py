import flet as ft
import pytest

from dos_app.ui.double_tap import DoubleTapGuard
from tests.support import start


@pytest.mark.parametrize(
    ("first_changes_screen", "second", "stray"),
    [
        (True, (103, 98, 0.2), True),
        (False, (100, 100, 0.05), False),
        (True, (160, 100, 0.05), False),
        (True, (100, 100, 0.6), False),
        (True, None, False),
    ],
    ids=["a double tap", "the same key twice", "another key", "later", "a keyboard"],
)
def test_only_the_same_spot_just_after_a_change_is_stray(first_changes_screen, second, stray):
    guard, screens = DoubleTapGuard(), ["scoreboard"]
    guard.touch(100, 100, 0)
    with guard.tap(lambda: screens[-1]):
        screens.append("keypad" if first_changes_screen else "scoreboard")
    if second:
        guard.touch(*second)
    with guard.tap(lambda: screens[-1]) as is_stray:
        assert is_stray is stray


def test_a_double_tap_on_went_out_enters_no_card(session, open_phone):
    phone = open_phone(start(session))
    for name, x in (("Cy went out", 300), ("5", 300), ("7", 120), ("7", 120)):
        box = dict(phone.buttons())[name]
        phone.event(box, "tap_down", {"g": {"x": x, "y": 450}})
        phone.event(box, "click")
    assert session.entry[0].round.cards == ["7", "7"]


def test_the_tabs_keep_out_of_the_way_of_a_double_tap_on_save(session, open_phone):
    phone = open_phone(start(session, "Ana Ben"))
    phone.tap("Ana went out", "5")
    phone.event(dict(phone.buttons())["Save round"], "click")
    assert phone.controls(ft.NavigationBar) == []
    phone.wait(0.41)
    assert len(phone.controls(ft.NavigationBar)) == 1


@pytest.mark.parametrize(("y", "bars"), [(710, 0), (30, 1)])
def test_the_tabs_wait_only_if_they_would_appear_under_the_finger(session, open_phone, y, bars):
    phone = open_phone(start(session))
    phone.tap("Ana went out")
    back = dict(phone.buttons())["Back"]
    phone.event(back, "tap_down", {"g": {"x": 30, "y": y}})
    phone.event(back, "click")
    assert len(phone.controls(ft.NavigationBar)) == bars
    phone.wait(0.41)
    assert len(phone.controls(ft.NavigationBar)) == 1

"""What the phone itself decides: the insets of its screen, and its text size."""

import io

import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from dos_app.ui.widgets.look import LIGHT
from tests.browser.harness import new_tab, wait_for_app
from tests.browser.insets import ON_ITS_SIDE, UPRIGHT, set_insets, wait_until_clear
from tests.browser.table import button, tap
from tests.support import open_session, start

BAR, PAGE = map(ImageColor.getrgb, (LIGHT.bar, LIGHT.page))


@pytest.fixture(autouse=True)
def game(data):
    return start(open_session(data), "Ana Ben")


def color_at(page, x, y):
    return Image.open(io.BytesIO(page.screenshot())).convert("RGB").getpixel((x, y))


def test_controls_keep_clear_of_the_insets_and_the_bar_s_color_runs_under_them(offline):
    page = new_tab(offline.phone(size=(390, 844)))
    set_insets(page, UPRIGHT)
    page.goto(offline.url)
    wait_for_app(page)
    viewport = page.locator("meta[name=viewport]").get_attribute("content")
    assert "viewport-fit=cover" in viewport, "or iOS reports no insets"
    wait_until_clear(page.get_by_role("tab").or_(page.get_by_role("button")), UPRIGHT)
    assert color_at(page, 195, 843) == BAR

    page.set_viewport_size({"width": 844, "height": 390})
    set_insets(page, ON_ITS_SIDE)
    for name in ("History", "Game menu"):
        wait_until_clear(button(page, name), ON_ITS_SIDE)
    assert [color_at(page, x, 389) for x in (0, 100, 843)] == [BAR, BAR, PAGE]
    tap(page, "Ana went out")
    for name in ("Save round", "Back"):
        wait_until_clear(button(page, name), ON_ITS_SIDE)

    page.set_viewport_size({"width": 390, "height": 844})
    set_insets(page, UPRIGHT)
    page.evaluate("offerUpdate({ waiting: {} })")
    wait_until_clear(button(page, "Later"), UPRIGHT)
    below_offer = UPRIGHT | {"top": page.locator("#offer").bounding_box()["height"]}
    for name in ("Save round", "Back"):
        wait_until_clear(button(page, name), below_offer)
    tap(page, "Later")
    page.wait_for_function("facts.insets[1] === 47")

    page.evaluate("showRetry(texts.stopped); loading.classList.add('over')")
    wait_until_clear(button(page, "Retry"), UPRIGHT)


def as_on_android(page):
    devtools = page.context.new_cdp_session(page)
    devtools.send("Emulation.setEmulatedOSTextScale", {"scale": 2})


def as_on_an_iphone(page):
    """What `font: -apple-system-body` would give, which only Apple's browsers know."""
    page.add_style_tag(content="#gauges .text { font-size: 34px; --usual: 17 }")


@pytest.mark.parametrize("enlarge", [as_on_android, as_on_an_iphone])
def test_the_phone_s_text_size_is_followed_at_once(served, enlarge):
    page = served.open(is_mobile=True, has_touch=True)
    expect(button(page, "Ana went out")).to_have_css("height", "72px")
    enlarge(page)
    expect(button(page, "Ana went out")).to_have_css("height", "100px")
    expect(page.locator("html")).to_have_css("--scale", "2")

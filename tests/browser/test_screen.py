"""The phone's screen: its graphics are taken away, or it wants to sleep."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import wait_for_app
from tests.browser.table import button, sees, sees_totals, tap
from tests.support import open_session, play_total, start

# Headless Chromium is never hidden, and has no screen to keep awake.
PHONE = """
window.setHidden = (hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    if (hidden) locks.forEach((lock) => lock.release());
    document.dispatchEvent(new Event("visibilitychange"));
};
window.locks = new Set();
window.wantsTap = false;
WakeLock.prototype.request = async () => {
    if (wantsTap && !window.event?.isTrusted) throw new DOMException("", "NotAllowedError");
    const lock = new EventTarget();
    lock.release = async () => locks.delete(lock) && lock.dispatchEvent(new Event("release"));
    locks.add(lock);
    return lock;
};
window.graphics = [];
for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    const { getContext } = prototype;
    prototype.getContext = function (kind, ...options) {
        const context = getContext.call(this, kind, ...options);
        if (kind.startsWith("webgl")) graphics.push(context);
        return context;
    };
}
"""
# Every reload begins with this check, in the same turn in which the loading screen comes back.
COUNT_RELOAD_CHECKS = """() => {
    const { beforeReload } = host;
    window.reloadChecks = 0;
    host.beforeReload = () => (reloadChecks++, beforeReload());
}"""


@pytest.fixture(autouse=True)
def game(data):
    return start(open_session(data), "Ana Ben")


def test_lost_graphics_come_back_once_the_page_is_seen(app):
    page = app.open(script=PHONE)
    tap(page, "Ana went out", "8")
    expect(button(page, "Remove Ben's 8")).to_be_visible()
    page.evaluate("setHidden(true)")
    page.evaluate(COUNT_RELOAD_CHECKS)
    page.evaluate("graphics.forEach((gl) => gl.getExtension('WEBGL_lose_context').loseContext())")
    expect(page.locator("#loading")).to_be_visible()
    assert page.evaluate("window.reloadChecks") == 0, "it began to reload while hidden"
    with page.expect_event("load"):
        page.evaluate("setTimeout(() => setHidden(false))")
    wait_for_app(page)
    before = page.screenshot()
    tap(page, "Save round")
    sees_totals(page, Ana=8)
    assert page.screenshot() != before


def test_the_screen_stays_awake_for_as_long_as_the_game_lasts(served, game):
    play_total(game, "ana", 199)
    page = served.open(script=PHONE)

    def awake(expected):
        page.wait_for_function(f"locks.size === {int(expected)}")

    awake(True)
    page.evaluate("setHidden(true)")
    awake(False)
    page.evaluate("setHidden(false)")
    awake(True)
    page.evaluate("setHidden(true); wantsTap = true; setHidden(false)")
    awake(False)
    tap(page, "Ana went out")
    awake(True)
    tap(page, "5", "Save round")
    sees(page, "Ana wins!")
    awake(False)


def test_with_no_wake_lock_no_video_is_played(served):
    spy = "delete Navigator.prototype.wakeLock; HTMLMediaElement.prototype.play = () => played++"
    page = served.open(script=f"window.played = 0; {spy}")
    tap(page, "Ana went out", "5", "Save round")
    sees_totals(page, Ana=5)
    assert page.evaluate("played") == 0

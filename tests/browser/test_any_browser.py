"""The offline app in browsers that are old, or lack something, or are told the wrong types."""

import pytest
from playwright.sync_api import expect

from tests.browser.harness import START_MS, new_tab, open_tab, seen, wait_for_app
from tests.browser.hosts import wait_until_cached
from tests.browser.table import button, score_round, sees_totals
from tests.built_site import PATH
from tests.support import open_session, start

TOO_OLD = "This browser is too old. Update it"
WEBGL_SWITCH = """for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    const { getContext } = prototype;
    prototype.getContext = function (kind, ...options) {
        if (kind.startsWith("webgl") && localStorage.noWebGL) return null;
        return getContext.call(this, kind, ...options);
    };
}"""
WHEN_KEPT = """async () => {
    while (true) {
        const kept = await (await caches.open((await caches.keys())[0])).keys();
        const paths = kept.map((request) => new URL(request.url).pathname);
        if (spareEngine.every((url) => paths.includes(new URL(url).pathname))) return;
        await pause(0.1);
    }
}"""


@pytest.fixture(autouse=True)
def game(data):
    return start(open_session(data), "Ana Ben")


@pytest.mark.parametrize(
    ("script", "unknown_syntax", "locale", "words"),
    [
        pytest.param("", "static {}", "en-US", TOO_OLD, id="Safari 16.3"),
        pytest.param("delete Object.hasOwn", None, "de-AT", "ist zu alt", id="Safari 15.3"),
        pytest.param("", "||=", "ko", TOO_OLD, id="the main script does not parse"),
        pytest.param("CSS.supports = () => false", None, "en-US", TOO_OLD, id="Chrome 110"),
        pytest.param("Worker = class { terminate() {} }", None, "en", TOO_OLD, id="Firefox 113"),
        pytest.param("delete window.WebAssembly", None, "en", "Lockdown Mode", id="no wasm"),
    ],
)
def test_a_browser_that_cannot_run_the_app_is_told_why(
    offline, www, script, unknown_syntax, locale, words
):
    page = new_tab(offline.phone(script=script, locale=locale))
    if unknown_syntax:
        html = (www / PATH / "index.html").read_text("utf-8").replace(unknown_syntax, "@@")
        page.route(offline.url, lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto(offline.url)
    expect(page.get_by_role("status").first).to_contain_text(words)
    expect(page.locator("#loading-text")).to_be_in_viewport()
    assert [url for url in seen(page).requests if url.endswith((".js", ".wasm"))] == []


def test_offline_with_webgl_off_it_starts_or_says_why_and_recovers(offline):
    page = offline.open(script=WEBGL_SWITCH)
    wait_until_cached(page)
    assert not any("main.dart.js" in path for path in offline.host.asked), "the first visit"
    devtools = page.context.new_cdp_session(page)

    page.evaluate("localStorage.noWebGL = true")
    with offline.host.switched_off():
        page.reload()
        expect(page.get_by_text("turned its graphics off")).to_be_visible(timeout=START_MS)
        expect(button(page, "Retry")).to_be_visible()
        page.evaluate("delete localStorage.noWebGL")
        wait_for_app(page)

    # Any later start with a network keeps the other engine too.
    page.evaluate("dispatchEvent(new Event('online'))")
    page.evaluate(WHEN_KEPT)
    devtools.send("Network.clearBrowserCache")
    page.evaluate("localStorage.noWebGL = true")
    with offline.host.switched_off():
        page.reload()
        wait_for_app(page)
        score_round(page, "Ana", "7")
        sees_totals(page, Ana=7)
        assert page.evaluate("'flutterCanvasKit' in window")


def test_a_wrong_type_that_was_kept_does_no_harm(offline):
    page = offline.open()
    wait_until_cached(page)
    page.evaluate("""async () => {
        const cache = await caches.open((await caches.keys())[0]);
        for (const request of await cache.keys()) {
            const bytes = await (await cache.match(request)).arrayBuffer();
            await cache.put(request, new Response(bytes));
        }
    }""")
    with offline.host.switched_off():
        offline.restart(page)
        sees_totals(page, Ana=0, Ben=0)


def test_pyodide_can_tell_an_ipad_from_a_mac(offline, www):
    ipad = "Object.defineProperty(Navigator.prototype, 'maxTouchPoints', { value: 5 })"
    phone = offline.phone(script=ipad, service_workers="block")
    first_line = """Object.defineProperty(navigator, "platform", { value: "MacIntel" });
        self.touchPointsAtLoad = navigator.maxTouchPoints;"""
    module = first_line + (www / PATH / "pyodide/pyodide.js").read_text("utf-8")
    phone.route(
        "**/pyodide.js", lambda route: route.fulfill(body=module, content_type="text/javascript")
    )
    page = open_tab(phone, offline.url)
    assert page.workers[0].evaluate("touchPointsAtLoad") == 5
    score_round(page, "Ana", "7")
    sees_totals(page, Ana=7)

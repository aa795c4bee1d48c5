"""A first visit on a slow line: the bar, and what is fetched before and after the first tap."""

import math
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.harness import START_MS, Ration, StaticHost, new_tab, phone_profile, wait_for_app
from tests.browser.hosts import wait_until_cached
from tests.browser.table import button, start_game
from tests.built_site import PATH

# Each engine's plain size in megabytes, with Python and the fonts, and how Chromium comes to it.
ENGINES = {
    "fast": (25.7, ""),
    "spare": (29, "WebAssembly.validate = () => false"),
}
# Lets a test end the wait that would otherwise take half a minute.
HURRY = """{
    const [set, clear, long] = [setTimeout, clearTimeout, new Map()];
    window.setTimeout = (work, ms, ...rest) => {
        const timer = set(work, ms === 30000 ? 1e9 : ms, ...rest);
        if (ms === 30000) long.set(timer, work);
        return timer;
    };
    window.clearTimeout = (timer) => (long.delete(timer), clear(timer));
    window.longWaits = () => [...long.keys()];
    window.endLongWaits = () => long.forEach((work) => work());
}"""


@pytest.mark.parametrize("engine", ENGINES)
def test_the_bar_follows_the_bytes_and_no_file_comes_twice(browser, www, tmp_path, engine):
    megabytes, script = ENGINES[engine]
    with StaticHost(www) as host, phone_profile(browser, tmp_path) as phone:
        line = host.ration = Ration(1_000_000)
        phone.add_init_script(f"{HURRY}\n{script}")
        page = new_tab(phone)
        page.goto(host.url + PATH, wait_until="commit")
        bar, slow = page.get_by_role("progressbar"), page.get_by_text("longer than usual")

        def send_up_to(percent: int) -> None:
            line.allow(megabytes * 1e6 * percent / 100)
            near = f"Math.abs(progress.getAttribute('aria-valuenow') - {percent}) <= 7"
            page.wait_for_function(near, timeout=START_MS)

        send_up_to(25)
        expect(bar).to_be_visible()
        earlier = page.evaluate("longWaits()")
        send_up_to(50)
        assert len(later := page.evaluate("longWaits()")) == 1
        assert later != earlier  # the wait for "longer than usual" starts again with each byte
        page.wait_for_function("endLongWaits(), true")
        send_up_to(80)
        expect(slow).to_be_hidden()
        expect(button(page, "Retry")).to_be_hidden()
        assert not any("sheets.zip" in path or "scripts.woff2" in path for path in host.asked)

        line.allow(math.inf)
        wait_for_app(page)
        start_game(page, "Ana", "Ben")
        wait_until_cached(page)
        asked = Counter(path.removeprefix(f"/{PATH}") for path in host.asked)
        assert {"sheets.zip", "assets/fonts/scripts.woff2"} <= set(asked)
        assert ("main.dart.js" in asked) == (engine == "spare")
        del asked["service-worker.js"]  # the browser looks for a new version
        assert {name for name, times in asked.items() if times > 1} <= set()

"""How long a link is, and how big and quick the page that it opens for a guest."""

import random
from collections.abc import Iterator

import segno

from benchmarks.report import Limit
from dos_app.session import games
from dos_rules import HouseRules
from dos_storage.exchange.link.sending import as_link, parcel_of
from dos_storage.exchange.link.wrapping import MAX_LINK
from dos_storage.model.ids import new_id
from dos_storage.model.players import Player
from dos_storage.work import finish
from tests.browser.harness import StaticHost, chromium, new_context
from tests.built_site import PATH, built_site
from tests.support import MemoryFolder, open_session, play

ADDRESS = "https://someone.github.io/dos-companion/"
NAMES = ("Mia", "Leo", "Grandma", "Dad")
CARDS = ("1", "3", "4", "5", "6", "7", "8", "9", "10", "DOS")
ROUNDS, VISITS = 6, 5
# The browser's own time for the frame in which a total reached the screen.
_TIME_TOTALS = """
new MutationObserver(() => {
    document.querySelector("#guest .total")?.setAttribute("elementtiming", "total");
}).observe(document, { subtree: true, childList: true });
window.painted = new Promise((resolve) =>
    new PerformanceObserver((seen) => resolve(seen.getEntries()[0].renderTime))
        .observe({ type: "element", buffered: true }));
"""


def measure() -> Iterator[Limit]:
    usual, ten = _usual_links()
    yield Limit("A usual game's link", [len(usual)], MAX_LINK, "characters")
    # In parts, as a QR code packs the capitals after the address more tightly.
    code = segno.make_qr([ADDRESS + "#", usual.removeprefix(ADDRESS + "#")], error="L")
    yield Limit("Its QR code", [int(code.version)], 20, "(version)")
    yield Limit("Ten games' link", [len(ten)], MAX_LINK, "characters")
    sizes, times = zip(*_visits(usual.removeprefix(ADDRESS)), strict=True)
    yield Limit("A guest's page, uncompressed", sizes, 200, "KB")
    yield Limit("A guest's page, until the totals are painted", times, 1000)


def _usual_links() -> tuple[str, str]:
    """To one game and to ten, of four players and six rounds, with ids as the app makes them."""
    rng, session, played = random.Random(24), open_session(MemoryFolder()), []
    players = [Player(new_id("p"), name) for name in NAMES]
    seats = [player.id for player in players]
    for _ in range(10):
        session.apply(games.start, players, seats[0], HouseRules(), {}, session.now())
        for number in range(ROUNDS):
            winner = seats[number % len(seats)]
            hands = {seat: " ".join(rng.sample(CARDS, rng.randint(1, 4))) for seat in seats}
            play(session, winner, **{seat: hands[seat] for seat in seats if seat != winner})
        played.append(session.game.id)
    parcels = (finish(parcel_of(session.stored, ids)) for ids in (played[:1], played))
    usual, ten = (as_link(parcel, ADDRESS, session.now()) for parcel in parcels)
    assert usual
    assert ten
    return usual, ten


def _visits(fragment: str) -> Iterator[tuple[float, float]]:
    """The KB and the milliseconds of each visit, in a profile that has never seen the app."""
    www = built_site()
    with StaticHost(www) as host, chromium() as browser:
        for _ in range(VISITS):
            host.asked.clear()
            with new_context(browser, script=_TIME_TOTALS) as phone:
                page = phone.new_page()
                page.goto(host.url + PATH + fragment, wait_until="networkidle")
                painted = page.evaluate("painted")
            names = (path.removeprefix(f"/{PATH}") or "index.html" for path in host.asked)
            yield sum((www / PATH / name).stat().st_size for name in names) / 1000, painted

"""A guest's page: a link, opened in a browser that has never seen the app."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from dos_app.hosting.offline.site import plain_files
from dos_app.words.games import result
from dos_storage.errors import DataError
from dos_storage.exchange.link.wrapping import unwrap
from tests.browser.harness import StaticHost, new_context, new_tab, seen
from tests.browser.table import button
from tests.built_site import PATH
from tests.rules.plain_count import random_game
from tests.rules.test_house_rules import MIXES, as_backup
from tests.sample_links import KINDS, link_holding, link_to
from tests.support import game_of, load_backup

KEEP = "Keep it in DOS Companion"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Safari/604.1"
# Has the page's own script show each link in turn, which is quicker than a visit for each.
SHOW_EACH = """async (links) => {
    const { showGuestPage } = await import(new URL("guest.js", files));
    const shown = [];
    for (const link of links) {
        document.getElementById("guest").remove();
        await showGuestPage(link, {});
        const words = (parts) => Array.from(document.querySelectorAll(parts), (p) => p.textContent);
        const [title] = words("#guest h1"), [problem] = words("#guest [role=alert]");
        shown.push({ title, problem, totals: words("#guest .total"), all: words("#guest")[0] });
    }
    return shown;
}"""


@pytest.fixture
def address(www):
    with StaticHost(www) as host:
        yield host.url + PATH


@pytest.fixture
def visit(browser):
    def open_link(link, **options):
        page = new_tab(new_context(browser, **options))
        page.goto(link)
        return page

    return open_link


def shown(page):
    return " ".join(page.locator("#guest main").inner_text().split())


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        (
            "playing",
            r"After round 4 First to 200 · as it stood on Sun, Mar 1.* at 20:41 Mia 58 to go 142"
            r" Leo 104 to go 96 Grandma 157 to go 43 Dad 200 to go 0 This page does not update\.",
        ),
        ("not begun", "Before the first round .* Mia 200 to go 0"),
        ("won", "Mia won First to 200 · .* · 5 rounds Mia 212 Leo 96 Grandma 43 Dad 0 This page"),
        ("teams", "Mia and Grandma won .* Mia and Grandma 255 Leo and Dad 96"),
        ("lowest", "Leo won Lowest wins, to 200 .* Leo \N{MINUS SIGN}5 Mia 210"),
        ("wins", "After round 2 Round wins, to 3 .* Leo 1 win to go 2 Mia 3 wins to go 0"),
        ("fixed", "After round 2 Highest after round 5 .* Leo Leads 96 Mia 15 behind 81"),
        ("tied", "Mia and Leo tied .* Mia 30 Leo 30 Dad 0"),
        ("no scores", "Leo won .* · No scores Leo Mia This page"),
    ],
)
def test_each_kind_of_game_is_told(address, visit, kind, words):
    page = visit(link_to(address, KINDS[kind]))
    assert re.match(words, shown(page)), shown(page)
    expect(page.get_by_role("button")).to_have_text([KEEP])
    assert seen(page).errors == []


def test_every_mix_of_house_rules_has_the_result_and_totals_of_the_app(address, visit):
    rng = random.Random(24)
    records = [random_game(rng, mix, rng.randint(2, 10), f"g{n}") for n, mix in enumerate(MIXES)]
    games = load_backup(as_backup(records)).games
    links = [link_to(address, game) for game in games]
    page = visit(links[0])
    expect(button(page, KEEP)).to_be_visible()
    for game, told in zip(games, page.evaluate(SHOW_EACH, links), strict=True):
        if game.winners:
            assert told["title"] == result(game, {seat: seat.title() for seat in game.seats})
        totals = [int(total.replace("\N{MINUS SIGN}", "-")) for total in told["totals"]]
        assert sorted(totals) == sorted(game.totals[side[0]] for side in game.ranked_sides)


def test_several_games_are_told_in_the_guest_s_language(address, visit):
    page = visit(link_to(address, *[KINDS["won"]] * 19, KINDS["teams"]), locale="ro-RO")
    expect(page.locator("#guest h1")).to_have_text("20 de jocuri")
    expect(page.locator("#guest h2")).to_have_count(20)
    expect(button(page, "Păstrează în DOS Companion")).to_be_in_viewport(ratio=1)


def test_names_stay_text_and_in_their_place_at_double_size(address, visit):
    names = {
        "mia": "שרה",
        "grandma": "علي",
        "leo": "<img src=x onerror=alert(1)>",
        "dad": "W" * 200,
    }
    document = unwrap(link_to(address, KINDS["teams"], **names))
    steering = link_holding(address, document.replace("שרה".encode(), "\u202eשרה".encode()))
    large = """localStorage["dos-companion-preferences"] = '{"textSize": 200}'"""
    page = visit(steering, size=(320, 568), script=large)
    expect(page.locator("#guest li bdi")).to_have_text(list(names.values()))
    first, second = (name.bounding_box() for name in page.locator("#guest h1 bdi").all())
    assert first["x"] < second["x"]
    assert page.locator("#guest img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    expect(button(page, KEEP)).to_be_in_viewport(ratio=1)


def test_namesakes_are_numbered_and_colors_differ(address, visit):
    document = unwrap(link_to(address, game_of("ana ben")))
    alike = document.replace(b"Ben", b"Ana").replace(b'"red"', b'"blue"')
    page = visit(link_holding(address, alike))
    expect(page.locator("#guest .name")).to_have_text(["Ana", "Ana (2)"])
    colors = "totals => new Set(totals.map((total) => getComputedStyle(total).color)).size"
    assert page.locator("#guest .total").evaluate_all(colors) == 2


def test_a_damaged_link_names_the_same_cause_as_the_app(address, visit):
    link, rng = link_to(address, KINDS["playing"]), random.Random(1)
    first = link.index("#DOS") + 4
    links = [link[:end] for end in range(first, len(link), 3)]
    links += [link[:n] + rng.choice("AZ2701_é") + link[n + 1 :] for n in range(first, len(link), 3)]
    links += [link.replace("#DOS1-", "#DOS2-"), link.lower(), f"{link[:99]} \n{link[99:]}. Fun!"]
    bombs = (b" " * 3_000_000, b'"%s"\n' % (b"x" * 999) + b"\x0b" * 999)
    links += [link_holding(address, bomb) for bomb in bombs]
    causes = {"CUT_SHORT": "cut short", "ALTERED": "altered", "NEWER": "later", "TOO_BIG": "500 KB"}
    page, met = visit(link[:-9]), set()
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    for damaged, told in zip(links, page.evaluate(SHOW_EACH, links), strict=True):
        try:
            unwrap(damaged)
        except DataError as error:
            met.add(cause := error.problem.name.removeprefix("LINK_"))
            assert causes[cause] in told["problem"], damaged
        else:
            assert told["title"] == "After round 4", damaged
    assert met == set(causes)


def spoiled(value, junk):
    """Every copy of some JSON that has one part replaced by `junk`."""
    yield junk
    if isinstance(value, dict):
        yield from (value | {key: bad} for key in value for bad in spoiled(value[key], junk))
    elif isinstance(value, list):
        for n, part in enumerate(value):
            yield from ([*value[:n], bad, *value[n + 1 :]] for bad in spoiled(part, junk))


def test_nonsense_inside_a_whole_link_is_refused_or_does_no_harm(address, visit):
    link = link_to(address, game_of("ana ben", ("ana", 7)))
    sent = json.loads(unwrap(link))
    junk = (None, [], {}, "constructor", -1, 1e300)
    documents = [json.dumps(bad).encode() for each in junk for bad in spoiled(sent, each)]
    documents += [b"\xff", b"[" * 9999, json.dumps(sent | {"version": 99}).encode()]
    page = visit(link)
    expect(button(page, KEEP)).to_be_visible()
    *told, later = page.evaluate(SHOW_EACH, [link_holding(address, bad) for bad in documents])
    assert sum("altered" in one["all"] for one in told) > len(told) / 3
    assert [one for one in told if re.search("undefined|NaN|null|object|Invalid", one["all"])] == []
    assert "later version" in later["problem"]


def test_a_second_link_in_the_same_tab_replaces_the_first(address, visit):
    page = visit(link_to(address, KINDS["playing"]))
    expect(page.locator("#guest h1")).to_have_text("After round 4")
    page.goto(link_to(address, KINDS["won"]))
    expect(page.locator("#guest h1")).to_have_text("Mia won")


@pytest.mark.parametrize("lack", ["DecompressionStream", "Object.hasOwn"])
def test_a_browser_that_is_too_old_is_told_so(address, visit, lack):
    page = visit(link_to(address, KINDS["won"]), script=f"delete self.{lack}")
    expect(page.get_by_text("This browser is too old").locator("visible=true")).to_have_count(1)
    expect(page.get_by_role("button")).to_have_count(0)


def test_a_browser_that_cannot_run_the_app_still_shows_the_scores(address, visit):
    page = visit(link := link_to(address, KINDS["won"]), script="delete self.WebAssembly")
    button(page, KEEP).click()
    expect(page.locator("#guest footer")).to_contain_text("Lockdown Mode")
    assert (shown(page)[:7], page.url) == ("Mia won", link)


def test_an_iphone_is_offered_copy_even_if_safari_has_run_the_app(address, visit):
    link, stored = link_to(address, KINDS["won"]), "indexedDB.open('dos-companion', 1)"
    allowed = ["clipboard-read", "clipboard-write"]
    page = visit(link, user_agent=IPHONE, script=stored, permissions=allowed)
    assert "tap History, then Backup, then Paste a link" in shown(page)
    button(page, "Copy link").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == link


@pytest.mark.parametrize("published_at", ["", "https://example.org/dos/"])
def test_a_chat_finds_the_app_s_name_and_icon(published_at):
    page = plain_files(published_at)["index.html"].decode()
    tags = dict(re.findall(r'<meta property="og:(\w+)" content="(.*)">', page))
    assert (tags["title"], tags["image"]) == ("DOS Companion", f"{published_at}icons/icon-512.png")
    assert "url" not in tags

"""The scores that the page itself shows while the app starts."""

import pytest
from playwright.sync_api import expect

from dos_app.session import adjustments, entry, seats
from dos_rules import Scoring
from dos_storage.model.players import Player
from tests.browser.harness import new_tab, wait_for_app
from tests.browser.insets import ON_ITS_SIDE, UPRIGHT, set_insets
from tests.browser.table import double_click, middles, score_round, sees, sees_totals
from tests.browser.waiting import settle
from tests.support import enter, open_session, play_total, start

# A slow phone: the engine's first script arrives when the test says.
SLOW_START = """
const append = Element.prototype.append;
Element.prototype.append = function (...nodes) {
    if (!nodes[0]?.src?.endsWith("flutter_bootstrap.js")) return append.apply(this, nodes);
    window.carryOn = () => append.apply(this, nodes);
};
"""
# Where each name lies in the app, at the very moment that the preview goes.
CARRY_ON = """() => new Promise((resolve) => {
    const remove = loading.remove.bind(loading);
    loading.remove = () => {
        const nodes = [...document.querySelectorAll("flt-semantics")];
        const totals = nodes.filter((node) => /^[\\w -]+: -?\\d+$/.test(node.textContent));
        resolve(totals.map((node) => {
            const { x, y, width, height } = node.getBoundingClientRect();
            return { x, y, width, height };
        }));
        remove();
    };
    carryOn();
})"""
MARKUP = "</script><b>$&{}"


@pytest.fixture
def game(data):
    session = start(open_session(data), "Ana Ben Cy Dee")
    play_total(session, "ben", 137)
    return session


def reopen(page):
    """The same phone, picked up later."""
    context, url = page.context, page.url
    page.close()
    page = new_tab(context)
    page.add_init_script(SLOW_START)
    page.goto(url)
    page.wait_for_function("'carryOn' in window")
    return page


def lines(page):
    return [
        " ".join(line.split()) for line in page.locator("#early-scores section").all_inner_texts()
    ]


def test_it_shows_the_last_saved_round_with_names_as_text_and_takes_no_taps(app, game):
    game.rename("cy", MARKUP)
    game.on_table(seats.sit_out, "dee")
    page = app.open()
    score_round(page, "Ana", "10", "#")
    page = reopen(page)
    expect(page.get_by_role("heading", name="Round 3")).to_be_visible()
    assert lines(page) == [
        "Ana 50 150 to go Deals",
        "Ben 137 63 to go Plays first",
        f"{MARKUP} 0 200 to go",
        "Dee 0 200 to go Sitting out",
    ]
    expect(page.get_by_role("button")).to_have_count(0)
    page.evaluate("carryOn()")
    wait_for_app(page)
    sees_totals(page, Ana=50, Ben=137)


def test_where_one_tap_is_a_round_only_a_tap_on_the_live_scoreboard_counts(served, data):
    teams = [("ana", "cy"), ("ben", "dee")]
    start(open_session(data), "Ana Ben Cy Dee", teams, scoring=Scoring.WINS, target=3)
    page = new_tab(served.phone(script=SLOW_START))
    page.goto(served.url)
    page.wait_for_function("'carryOn' in window")
    page.locator("#early-scores .partner", has_text="Cy").click()
    assert lines(page)[0] == "Ana and Cy 3 wins to go 0 Ana Deals Cy"
    page.evaluate("carryOn()")
    wait_for_app(page)
    double_click(page, *middles(page, "Cy went out"))
    sees(page, "Ana and Cy: 1", "2 wins to go")
    settle(page)
    assert [played.winner for played in open_session(data).game.rounds] == ["cy"]


def test_it_follows_the_language_and_the_theme(offline, game):
    game.save_settings(language="de")
    sees(page := offline.open(dark=True), "Runde 2")
    settle(page)
    page = reopen(page)
    expect(page.get_by_role("heading", name="Runde 2")).to_have_css("color", "rgb(241, 238, 244)")
    assert "Gibt" in lines(page)[1]


def test_with_no_game_in_progress_the_loading_screen_is_plain(served, game):
    page = served.open()
    score_round(page, "Ben", "#", "#", "1")
    page = reopen(page)
    expect(page.get_by_text("DOS Companion")).to_be_visible()
    assert lines(page) == []


def test_files_that_an_earlier_version_changed_get_no_stale_preview(offline, game):
    page = offline.open()
    page.wait_for_function("localStorage.getItem('dos-companion-unsaved') === null")
    play_total(game, "ana", 20)
    offline.copy_folder_to(page.context)
    page = reopen(page)
    expect(page.get_by_text("DOS Companion")).to_be_visible()
    assert lines(page) == []


@pytest.mark.parametrize(
    ("size", "text_size", "unsaved", "more", "insets"),
    [
        ((360, 740), 100, False, 0, UPRIGHT),
        ((360, 740), 125, True, 2, {}),
        ((320, 568), 200, False, 0, {}),
        ((740, 360), 100, False, 0, ON_ITS_SIDE),
        ((1280, 800), 100, True, 3, {}),
        ((1280, 800), 200, False, 0, {}),
    ],
)
def test_the_live_scoreboard_takes_its_place_with_no_jump(
    served, game, size, text_size, unsaved, more, insets
):
    game.rename("ana", "Maria-Alexandra Constantinescu")
    game.save_settings(text_size=text_size)
    for name in ("Eli", "Fay", "Gus")[:more]:
        game.join(Player(name, name), "dee")
    if unsaved:
        enter(game, "cy", ana="3 4")
        game.on_keypad(entry.close)
    assert_no_jump(served, size, insets)


@pytest.mark.parametrize(
    ("size", "text_size"),
    [((360, 740), 100), ((320, 568), 200), ((740, 360), 100), ((1280, 800), 125)],
)
def test_the_teams_cards_take_their_place_with_no_jump(served, data, size, text_size):
    teams = [("ana", "cy"), ("ben", "dee")]
    session = start(open_session(data), "Ana Ben Cy Dee", teams, {"dee": 50})
    play_total(session, "cy", 42)
    session.on_table(adjustments.give, "ben", -60, "")
    session.save_settings(text_size=text_size)
    assert assert_no_jump(served, size, {}) == [
        "Ana and Cy 158 to go 42 Ana Cy Deals",
        "Ben and Dee 210 to go \N{MINUS SIGN}10 Ben Dee Plays first",
    ]


def assert_no_jump(served, size, insets):
    """Gives the words that the early scores had."""
    page = new_tab(served.phone(size=size, script=SLOW_START))
    set_insets(page, insets)
    page.goto(served.url)
    page.wait_for_function("'carryOn' in window && document.fonts.status === 'loaded'")
    shown = [name.bounding_box() for name in page.locator("#early-scores .who").all()]
    words, live = lines(page), page.evaluate(CARRY_ON)
    in_view = [box for box in shown if box["y"] + box["height"] < size[1] - 80]
    assert len(in_view) >= 2
    for before, after in zip(in_view, live[: len(in_view)], strict=True):
        assert after == pytest.approx(before, abs=1.5)
    return words

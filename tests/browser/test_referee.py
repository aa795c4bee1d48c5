from playwright.sync_api import expect

from dos_app.screens.shared.rulings import rulings
from dos_rules import HouseRules
from tests.browser.table import button, go_to, said, sees, tap
from tests.browser.test_layout import check_buttons
from tests.browser.waiting import settle

DRAW_LATE = """() => {
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (draw) => setTimeout(() => request(draw), 250);
}"""


def test_check_a_match(served):
    page = served.open()
    go_to(page, "Referee")
    tap(page, "Red 5", "Red 3")
    sees(page, "Add a Wild DOS or a Wild #")
    tap(page, "Wild DOS")
    sees(page, "Double color match")
    # The longest verdict there is: three wilds, each declared.
    tap(page, "Clear", "Yellow Wild #", "Yellow Wild #", "Wild DOS")
    sees(page, "the row's Wild # as 3")
    settle(page)
    verdict = said(page, "the row's Wild # as 3").bounding_box()
    assert verdict["y"] + verdict["height"] <= button(page, "Red 1").bounding_box()["y"]
    expect(button(page, "Wild DOS")).to_be_in_viewport(ratio=1)


def test_every_key_is_in_view_on_every_screen(served):
    page = served.open()
    go_to(page, "Referee")
    tap(page, "Red 3", "Wild DOS", "Blue 5")
    for width, height in [(320, 568), (375, 667), (740, 360), (768, 1024), (1280, 800)]:
        page.set_viewport_size({"width": width, "height": height})
        settle(page)
        for name in ("Yes", "Red 1", "Blue Wild #", "Wild DOS"):
            expect(button(page, name)).to_be_in_viewport(ratio=0.999)
        check_buttons(page)


def test_the_language_follows_the_device(app):
    page = app.open(locale="ro-RO")
    go_to(page, "Arbitru")
    tap(page, "7 roșu", "3 roșu", "4 roșu")
    sees(page, "Potrivire dublă de culoare")


def test_a_ruling_comes_into_view_on_a_phone_that_draws_late(served):
    page = served.open(size=(320, 568))
    go_to(page, "Referee")
    tap(page, "Disputes")
    first, *_, last = rulings(HouseRules())
    tap(page, first.title)
    settle(page)
    button(page, last.title).scroll_into_view_if_needed()
    settle(page)
    page.evaluate(DRAW_LATE)
    button(page, last.title).dispatch_event("click")
    expect(said(page, last.answer.rstrip("."))).to_be_in_viewport()

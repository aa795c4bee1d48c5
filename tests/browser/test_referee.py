from playwright.sync_api import expect

from tests.browser.table import button, go_to, said, sees, tap


def test_check_a_match(app):
    page = app.open()
    go_to(page, "Referee")
    tap(page, "Red 5", "Red 3")
    sees(page, "Add a Wild DOS or a Wild #")
    tap(page, "Wild DOS")
    sees(page, "Double color match")
    # The longest verdict there is: three wilds, each declared.
    tap(page, "Clear", "Yellow Wild #", "Yellow Wild #", "Wild DOS")
    verdict = said(page, "the row's Wild # as 3").bounding_box()
    assert verdict["y"] + verdict["height"] <= button(page, "Red 1").bounding_box()["y"]
    expect(button(page, "Wild DOS")).to_be_in_viewport(ratio=1)


def test_what_can_i_play(app):
    page = app.open()
    go_to(page, "Referee")
    tap(page, "What can I play?", "Red 7", "Blue 3", "Red 3", "Red 4", "Green 9")
    tap(page, "Show my best turn")
    sees(page, "You go out, with your bonus!", "Red 3 and Red 4 on Red 7", "draws 1 card")


def test_the_language_follows_the_device(app):
    page = app.open(locale="ro-RO")
    go_to(page, "Arbitru")
    tap(page, "7 roșu", "3 roșu", "4 roșu")
    sees(page, "Potrivire dublă de culoare")

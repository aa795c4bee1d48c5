"""The ways to the keypad, whose code is loaded when it is first opened."""

from dos_app.i18n import _
from dos_app.session import entry
from dos_app.ui.page.screen import Ui
from dos_rules.scoring import PlayerId
from dos_storage.model.change import KeypadTap
from dos_storage.model.draft import RoundKey


def went_out(ui: Ui, game_id: str, player: PlayerId) -> None:
    open_keypad(ui, ui.apply(entry.went_out, game_id, player, ui.now()))


def correct(ui: Ui, key: RoundKey) -> None:
    open_keypad(ui, ui.apply(entry.correct, key))


def open_keypad(ui: Ui, opened: KeypadTap) -> None:
    assert opened.draft
    show_keypad(ui, opened.draft.key)


def show_keypad(ui: Ui, key: RoundKey) -> None:
    from dos_app.screens.shared.entry.screen import EntryScreen

    top = ui.nav.top  # on a wide screen, the keypad has the race's rows beside it
    if not (isinstance(top, EntryScreen) and top.key == key):
        ui.nav.open(EntryScreen(ui, key))


def discard(ui: Ui, key: RoundKey) -> None:
    if step := ui.apply(entry.discard, key).step:
        ui.messages.say(_("Discarded."), step=step)

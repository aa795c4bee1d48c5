"""Opens the keypad from another screen. Its code is loaded only then, which shortens the start."""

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

    ui.nav.open(EntryScreen(ui, key))

"""Opens the keypad from another screen. Its code is loaded only then, which shortens the start."""

from dos_app.session import entry
from dos_app.ui.page.screen import Ui
from dos_rules.scoring import PlayerId
from dos_rules.variants import scoring_of
from dos_storage.model.draft import RoundKey


def went_out(ui: Ui, game_id: str, player: PlayerId) -> None:
    """Open the keypad, or save the round at once where nobody counts hands."""
    if not scoring_of(ui.rules).counts_hands:
        ui.apply(entry.win_round, game_id, player, ui.now())
        return
    draft = ui.apply(entry.went_out, game_id, player, ui.now()).draft
    assert draft
    show_keypad(ui, draft.key)


def correct(ui: Ui, key: RoundKey) -> None:
    ui.apply(entry.correct, key)
    show_keypad(ui, key)


def show_keypad(ui: Ui, key: RoundKey) -> None:
    from dos_app.screens.shared.entry.screen import EntryScreen

    # A wide screen has the scoreboard's rows beside the keypad, which is then open already.
    if not isinstance(ui.nav.top, EntryScreen):
        ui.nav.open(EntryScreen(ui, key))

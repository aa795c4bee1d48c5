"""Undo and Redo. Each says under its arrow what it will take back or do again."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.session.undo import redo, undo
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets.basics import part
from dos_app.ui.widgets.buttons import CAPTIONED_WIDTH, captioned_button, icon_button
from dos_app.ui.widgets.look import look
from dos_app.words.games import consequence
from dos_app.words.names import names_of
from dos_app.words.steps import caption, description
from dos_storage.model.change import Step


def undo_buttons(ui: Ui) -> list[ft.Control]:
    if not ui.can_score:
        return []
    steps, on_table = ui.stored.steps, ui.stored.table.game_id
    return [part(_button, ui, steps.next(back), back, on_table) for back in (True, False)]


def take_step(ui: Ui, step: Step, back: bool) -> None:
    stored, was_on_table = ui.stored, ui.stored.table.game_id
    before = stored.find(step.game_id) if step.game_id else None
    half_entered = {draft.key for draft in stored.table.half_entered}
    after = ui.apply(undo if back else redo, step).games.get(step.game_id or "")
    in_view = step.game_id if step.game_id in (was_on_table, stored.table.game_id) else None
    said = _("Undone: {step}.") if back else _("Redone: {step}.")
    said = said.format(step=description(step, in_view, ui.now()))
    if before and after and in_view:
        said += " " + consequence(before, after, names_of(after.seats, stored.roster))
    put_away = half_entered - {draft.key for draft in stored.table.half_entered}
    if put_away and back:
        said = said.strip() + " " + _("Redo brings back the half-entered round too.")
    ui.messages.say(said.strip())


def _button(ui: Ui, step: Step | None, back: bool, on_table: str | None) -> ft.Control:
    """Draw Undo or Redo. Its width is fixed, so that neither moves under the finger."""
    symbol, name = (ft.Icons.UNDO, _("Undo")) if back else (ft.Icons.REDO, _("Redo"))
    take = partial(take_step, ui, step, back) if step else None
    if look().narrow and not back:  # the title needs the room of Redo's caption
        return icon_button(symbol, name, take)
    if step is None or take is None:
        return icon_button(symbol, name, None, width=CAPTIONED_WIDTH)
    return captioned_button(
        symbol, caption(step), name, take, description(step, on_table, ui.now())
    )

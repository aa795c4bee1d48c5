"""The buttons Undo, which says under its name what it will take back, and Redo."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.session.undo import redo, undo
from dos_app.ui.page.screen import Ui
from dos_app.ui.widgets import light
from dos_app.ui.widgets.basics import BOLD, centered, column, icon, part, row, text
from dos_app.ui.widgets.buttons import pressable
from dos_app.ui.widgets.look import TOUCH, colors, look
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
    # Translators: {step} is as in "round 3" or "deleting a game".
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
    take = partial(take_step, ui, step, back) if step else None
    hint = description(step, on_table, ui.now()) if step else None
    ink = colors().ink if step else ft.Colors.with_opacity(0.45, colors().edge)
    if not back:
        arrow = icon(ft.Icons.REDO, ink)
        return pressable(
            arrow, take, _("Redo"), hint=hint, width=TOUCH, height=TOUCH, border_radius=22
        )
    middle, is_narrow = ft.MainAxisAlignment.CENTER, look().narrow  # the title needs the room
    name = text(_("Undo"), 14 if len(_("Undo")) < 8 else 11, ink, BOLD, max_scale=1, lines=1)
    name.expand = name.expand_loose = True
    has_arrow = not is_narrow and len(_("Undo")) < 10
    named = [light.Icon(ft.Icons.UNDO, color=ink, size=16) if has_arrow else None, name]
    what = centered(caption(step), 11, colors().muted, max_scale=1, lines=1) if step else None
    both = column([row(named, 2, alignment=middle), what], 0, alignment=middle)
    width = 60 if is_narrow else 76  # assets/web/page/early-scores.css leaves this room
    return pressable(both, take, _("Undo"), hint=hint, width=width, height=TOUCH, border_radius=14)

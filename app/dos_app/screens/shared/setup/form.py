"""A screen whose entries are stored only by its last tap."""

from functools import partial

from dos_app.i18n import _
from dos_app.ui.page.screen import Screen
from dos_app.ui.widgets.field import ShownAtField


class Form(Screen):
    """Going back asks first if anything was entered, since Undo could not bring that back."""

    @property
    def is_edited(self) -> bool:
        raise NotImplementedError

    def finish(self) -> None:
        if self.is_edited:
            nav = self.ui.nav
            question = _("Your changes are not saved yet. Discard them?")
            self.ui.messages.ask(
                question, _("Discard"), partial(nav.close, self), lambda: nav.top is self
            )
            raise ShownAtField

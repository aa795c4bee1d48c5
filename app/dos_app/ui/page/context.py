"""What a screen is given: the parts of the page that it is on."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import ParamSpec, Protocol, TypeVar

from dos_app.session.session import Plan
from dos_app.ui.page.device import Device
from dos_app.ui.page.display import Display
from dos_app.ui.page.messages import Messages
from dos_app.ui.page.navigation import Navigation
from dos_app.ui.page.scorer import Scorer
from dos_app.ui.page.taps import Taps
from dos_rules import HouseRules
from dos_storage import StoreReader
from dos_storage.errors import FileWarning
from dos_storage.model.change import Change

P = ParamSpec("P")
C = TypeVar("C", bound=Change)


class OpenBackup(Protocol):
    def __call__(self, *, export: bool = False, stray_shelf: FileWarning | None = None) -> None:
        """Open History's backup screen, which the floors below History cannot import."""


@dataclass(frozen=True, eq=False, repr=False)  # its page holds it in turn, in every part
class Ui:
    stored: StoreReader
    now: Callable[[], datetime]
    scorer: Scorer
    device: Device
    display: Display
    nav: Navigation
    messages: Messages
    taps: Taps
    open_backup: OpenBackup
    open_new_game: Callable[[], None]

    @property
    def can_score(self) -> bool:
        return self.device.host.can_score

    @property
    def rules(self) -> HouseRules:
        """Of the game on the table, or else the usual ones."""
        return self.stored.game.stated_rules if self.stored.game else HouseRules()

    def apply(self, plan: Plan[P, C], /, *args: P.args, **options: P.kwargs) -> C:
        return self.scorer.apply(plan, *args, **options)

"""The chips under the hands that choose who went out, and in a correction, who took part."""

from functools import partial

import flet as ft

from dos_app.i18n import _
from dos_app.screens.shared.entry.round_taps import RoundTaps
from dos_app.ui.widgets.buttons import chip, choices
from dos_rules.scoring import PlayerId

Named = tuple[tuple[PlayerId, str], ...]


def winners(taps: RoundTaps, present: Named, winner: PlayerId, correcting: bool) -> ft.Control:
    chips = [
        chip(
            name,
            partial(taps.set_winner, seat),
            seat == winner,
            label=_("{name} went out").format(name=name) if correcting else None,
        )
        for seat, name in present
    ]
    return ft.Container(choices(_("Who went out?"), chips), padding=4)


def taking_part(taps: RoundTaps, seated: Named, absent: frozenset[PlayerId]) -> ft.Control:
    chips = [
        chip(
            name,
            partial(taps.set_absent, seat, seat not in absent),
            seat not in absent,
            label=_("{name} played this round").format(name=name),
        )
        for seat, name in seated
    ]
    return ft.Container(choices(_("Who played this round?"), chips), padding=4)

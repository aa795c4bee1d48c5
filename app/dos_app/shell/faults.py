"""Mends two things in Flet's session: a fault freezes the page, and a late tap vanishes."""

from collections.abc import Callable
from typing import Any

import flet as ft


def survive_faults(page: ft.Page, fail: Callable[[Exception], None]) -> None:
    """Keep a fault inside Flet's loops from ending them."""
    session: Any = page.session
    answered, patch = session.handle_invoke_method_results, session.patch_control

    def answered_late(_control: int, *answer: object) -> None:
        # Flet raises if the control that made the call has gone. The page never goes.
        answered(page._i, *answer)

    def patch_or_fail(*args: object, **options: object) -> None:
        try:
            patch(*args, **options)
        except Exception as error:
            if not options.get("frozen"):  # not a redraw, so there is a caller to tell
                raise
            fail(error)

    session.handle_invoke_method_results = answered_late
    session.patch_control = patch_or_fail
    session.error = lambda details: fail(RuntimeError(details))  # from a handler or an effect


def report_lost_taps(page: ft.Page, lost: Callable[[int], None]) -> None:
    """Flet drops a tap without a word if its control has gone. This has it call `lost`."""
    session: Any = page.session
    dispatch, find = session.dispatch_event, session._Session__resolve_event_control

    async def dispatch_or_report(control: int, event: str, data: object) -> None:
        if event == "click" and find(control) is None:
            lost(control)
        else:
            await dispatch(control, event, data)

    session.dispatch_event = dispatch_or_report

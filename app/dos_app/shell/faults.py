"""Keeps a fault inside Flet's loops from ending them, which would freeze the page for good."""

from collections.abc import Callable
from typing import Any

import flet as ft


def survive_faults(page: ft.Page, fail: Callable[[Exception], None]) -> None:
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

"""Spares Flet work whose result is known, which is much of what a tap or a new screen costs."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from flet.controls import base_control, object_patch

_PLAIN = frozenset({type(None), bool, int, float, str})


@cache  # once for all pages
def take_shortcuts() -> None:
    _skip_plain_values(object_patch.DiffBuilder)
    _remember_event_types(base_control)


def _skip_plain_values(differ: Any) -> None:
    """Flet looks for controls inside each of a control's 60 fields, and most of them are None."""
    configure, compare = differ._configure_dataclass, differ._compare_values

    def configure_unless_plain(self: object, value: object, *rest: object) -> Iterable[object]:
        return () if type(value) in _PLAIN else configure(self, value, *rest)

    def compare_unless_same(
        self: object, parent: object, path: object, key: object, old: Any, new: Any, frozen: bool
    ) -> None:
        if type(old) is not type(new) or type(new) not in _PLAIN or old != new:
            compare(self, parent, path, key, old, new, frozen)

    differ._configure_dataclass = configure_unless_plain
    differ._compare_values = compare_unless_same


def _remember_event_types(module: Any) -> None:
    """For every event, Flet reads all the annotations of its control's classes."""
    find: Callable[[object, str], object] = module.get_event_field_type
    known: dict[tuple[type, str], object] = {}

    def find_once(control: object, field: str) -> object:
        if (type(control), field) not in known:
            known[type(control), field] = find(control, field)
        return known[type(control), field]

    module.get_event_field_type = find_once

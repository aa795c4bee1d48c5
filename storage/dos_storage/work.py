"""Long work as a generator, so that a page can answer taps between its steps."""

from collections.abc import Callable, Generator, Iterable
from typing import TypeVar

T = TypeVar("T")
U = TypeVar("U")

# It yields how much of its current stage is done, from 0 to 1, and returns its result.
Work = Generator[float, None, T]


def finish(work: Work[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


def and_then(work: Work[T], last_step: Callable[[T], U]) -> Work[U]:
    return last_step((yield from work))


def collect(items: Iterable[T], expected: int) -> Work[list[T]]:
    collected = []
    for item in items:
        collected.append(item)
        yield min(1, len(collected) / max(1, expected))
    return collected

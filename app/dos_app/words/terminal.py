"""Prints lines safely. All output goes through here, as any line may hold text from a file."""

import sys
from typing import TextIO

from dos_app.words.direction import MARK, left_to_right
from dos_rules.names import STEERING


def say(*lines: str) -> None:
    _write(sys.stdout, lines)


def warn(message: str) -> None:
    _write(sys.stderr, (f"dos-companion: {message}",))


def _write(stream: TextIO, lines: tuple[str, ...]) -> None:
    """An escape code or a newline inside a line is spelled out, as in `\\x1b`."""
    is_terminal = stream.isatty()  # a program that reads the output wants the names exact
    for line in lines:
        shown = STEERING.sub(lambda found: ascii(found[0])[1:-1], line)
        if is_terminal and (marked := left_to_right(shown)) != shown:
            shown = MARK + marked  # some terminals take the direction from the first letter
        stream.write(shown + "\n")
    stream.flush()

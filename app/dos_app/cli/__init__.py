"""The `dos-companion` command. Only the commands that draw the app import Flet."""

import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from dos_app.cli.arguments import parse
from dos_app.errors import BAD_INPUT, NOT_SAVED, UserError
from dos_app.words.errors import reason
from dos_app.words.terminal import warn
from dos_rules.errors import ChangeError


def main(argv: Sequence[str] | None = None) -> int:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # closed by the caller
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a name the console cannot show
    try:
        args = parse(argv)
        status: int = args.run(args)
        sys.stdout.flush()
    except (UserError, ChangeError) as error:
        return _fail(reason(error), BAD_INPUT)
    except MemoryError:
        return _fail("there is not enough memory for this. Nothing was changed.", NOT_SAVED)
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        _drop_output()
        return 0
    except OSError as error:
        from dos_app.words.files import save_failure

        _drop_output()
        where = f" ({error.filename})" if error.filename else ""
        return _fail(save_failure(error) + where, NOT_SAVED)
    except KeyboardInterrupt:
        return 130
    return status


def _fail(message: str, status: int) -> int:
    warn(message)
    return status


def _drop_output() -> None:
    """Discard output that cannot be written, or Python would fail again as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

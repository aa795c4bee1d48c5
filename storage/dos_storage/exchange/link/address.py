"""The address of the offline app, which is what comes before a link's `#`."""

import re
from contextlib import suppress
from urllib.parse import quote, urlsplit

MAX_ADDRESS = 300  # characters


def app_address(typed: str) -> str | None:
    """The address as a link needs it, or None if it is not a web address.

    It may be typed without `https://`, or copied with a file's name or a fragment at its end.
    """
    typed = typed.strip()
    with suppress(ValueError):
        parts = urlsplit(typed if "://" in typed else f"https://{typed}")
        host = parts.netloc.encode("idna").decode()
        is_host = re.fullmatch(r"([\w-]+(\.[\w-]+)+|localhost|\[[\da-f:]+\])(:\d+)?", host, re.I)
        if parts.scheme in ("http", "https") and is_host and len(typed) <= MAX_ADDRESS:
            folder = quote(parts.path.removesuffix("index.html").rstrip("/"), safe="/%~@+")
            return f"{parts.scheme}://{host}{folder}/"
    return None

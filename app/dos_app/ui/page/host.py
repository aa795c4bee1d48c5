"""What a host tells the screens about one visitor."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass

from dos_storage.formats.json_text import MAX_MEGABYTES


@dataclass(frozen=True)
class Invite:
    """A link to the shared table."""

    url: str
    can_score: bool


@dataclass(frozen=True)
class Host:
    """What one visitor may do, and what is special about the place where the app runs."""

    can_score: bool = True
    # A guest's language and text size must not change everyone else's.
    keeps_settings: bool = True
    invites: tuple[Invite, ...] = ()
    # A browser may clear its storage, so there the app suggests backups sooner.
    in_browser_storage: bool = False
    largest_file_megabytes: int = MAX_MEGABYTES  # that can be imported
    # For storage that refuses a write only later. It waits for the answer, and undoes a refusal.
    all_or_nothing: Callable[[], AbstractAsyncContextManager[None]] | None = None
    # Fetches the spreadsheet libraries, if the app starts without them. Gives False if it fails.
    load_sheet_libraries: Callable[[], Awaitable[bool]] | None = None
    # Fetches a language's catalog, if the app starts with only one. Gives False if it fails.
    load_language: Callable[[str], Awaitable[bool]] | None = None

"""Builds the web page around the app, with the texts that it shows before Python has started."""

import base64
import html
import json
from collections.abc import Callable
from string import Template

from dos_app.hosting.client import Files
from dos_app.i18n import LANGUAGES, _, speaking
from dos_app.paths import ASSETS
from dos_app.ui.widgets.double_tap import DOUBLE_TAP_SECONDS, FINGER_PIXELS, MOUSE_PIXELS
from dos_app.ui.widgets.look import DARK, LIGHT, Palette
from dos_storage.model.tokens import COLORS

NAME = "DOS Companion"
_COMMON = (
    *("preferences.js", "loading.js", "page.js", "fonts.js", "early-scores.js"),
    *(
        "app-channel.js",
        "taps.js",
        "measures.js",
        "screen.js",
        "gestures.js",
        "transfer.js",
        "effects.js",
    ),
    "game-link.js",
)
# Pyodide uses this syntax. Where it does not parse, support.js says that the browser is too old.
_PYODIDE_SYNTAX = "(class { static {} });"
_DOUBLE_TAP = {"seconds": DOUBLE_TAP_SECONDS, "finger": FINGER_PIXELS, "mouse": MOUSE_PIXELS}
_NO_PAGE_DATA = b"const pageData = null;"


def _texts() -> dict[str, str]:
    return {
        "loading": _("Shuffling the cards…"),
        "slow": _("This is taking longer than usual. You can wait, or try again."),
        "failed": _("The app could not start. Check the connection, and try again."),
        "stopped": _("The app has stopped working. Your saved rounds are safe."),
        "unsaved": _("The app needs to reload, but your last taps are not saved yet."),
        "tooOld": _(
            "This browser is too old. Update it, or open this address in another browser."
            " An iPhone or iPad needs iOS 16.4 or later: update it in Settings."
        ),
        "noWebAssembly": _(
            "The app needs WebAssembly, which this browser has turned off. Turn off Lockdown Mode"
            " for this site, or open this address in another browser."
        ),
        "noGraphics": _(
            "The browser has turned its graphics off for now. Connect to the internet once, or"
            " close the browser fully and open it again. Your games are not affected."
        ),
        "retry": _("Retry"),
        "reconnecting": _("Connection lost. Reconnecting…"),
        "unreachable": _(
            "Connection lost. Still trying: check the Wi-Fi, and that the computer is running"
            " the app."
        ),
        "checkTaps": _("Check afterwards whether your last taps counted."),
        "expired": _("This link no longer works. Scan the table's QR code again."),
        "ready": _("Ready to use offline"),
        "notReady": _("Not yet saved for offline use"),
        "elsewhere": _("The app is open elsewhere, in another tab or window."),
        # Translators: a button that moves the app to this tab.
        "useHere": _("Use here"),
        "unsavedElsewhere": _(
            "The other tab has scores that it could not save. Go back to it and tap Retry,"
            " or they will be lost."
        ),
        "useAnyway": _("Use here anyway"),
        "insecure": _("To keep games on this device, open the app from an https address."),
        "noStorage": _(
            "The browser did not open the app's storage. Try again, or allow site data for it."
        ),
        "newVersion": _("A new version is ready."),
        "updateWaits": _("It will update once your last taps are saved."),
        # Translators: a verb, on a button.
        "update": _("Update"),
        # Translators: a button that puts off an update.
        "later": _("Later"),
        # For the early scores.
        "prompt": _("Tap who went out"),
        # These two are invisible. They only reserve the room that their buttons will take.
        "continue": _("Continue"),
        "discard": _("Discard"),
    }


def page_files(
    *scripts: str,
    files_at: str = "./",
    warm_up: bytes = b"",
    runs_python: bool = False,
    address: str = "",
    downloads: object = None,
) -> Files:
    """The web page, running `scripts` after the common ones, and its manifest.

    Some chats show the app's icon beside a link only if the page has its own `address`.
    `downloads` has the sizes by which progress.js fills its bar.
    """
    manifest = joined("manifest.json")
    binary = {"blankFont": (ASSETS / "fonts" / "blank.woff2").read_bytes(), "warmUp": warm_up}
    encoded = {name: base64.b64encode(data).decode() for name, data in binary.items()}
    dark = f"@media (prefers-color-scheme: dark) {{ {_colors(DARK)} }}"
    page = Template(joined("index.html")).substitute(
        name=NAME,
        description=json.loads(manifest)["description"],
        address=html.escape(address),
        style="\n".join([_colors(LIGHT), dark, joined("page.css", "early-scores.css")]),
        settings=_literal(
            {
                "texts": in_each_language(_texts),
                "doubleTap": _DOUBLE_TAP,
                "files": files_at,
                "runsPython": runs_python,
                "downloads": downloads or {},
                **encoded,
            }
        ),
        support=joined("support.js"),
        needed_syntax=_PYODIDE_SYNTAX if runs_python else "",
        script=joined(*_COMMON, *scripts),
    )
    return {"index.html": page.encode(), "manifest.json": manifest.encode()}


def in_each_language(words: Callable[[], object]) -> dict[str, object]:
    said = {}
    for code in LANGUAGES:
        with speaking(code):
            said[code] = words()
    return said


def with_page_data(page: bytes, data: object) -> bytes:
    """Put the early scores and the preferences into a served web page."""
    return page.replace(_NO_PAGE_DATA, f"const pageData = {_literal(data)};".encode(), 1)


def joined(*names: str) -> str:
    """The text of these files of assets/web, whichever of its folders each is in."""
    paths = {path.name: path for path in (ASSETS / "web").glob("*/*")}
    return "\n".join(paths[name].read_text(encoding="utf-8") for name in names)


def _literal(value: object) -> str:
    """Write a value as JavaScript, escaped so that no player's name can end the script."""
    written = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return written.replace("<", "\\u003c").encode(errors="backslashreplace").decode()


def _colors(palette: Palette) -> str:
    named = {name: color for name, color in vars(palette).items() if isinstance(color, str)}
    for name, color in zip(COLORS, palette.players, strict=True):
        named |= {name: color, f"{name}_tint": palette.tint(name)}
    variables = (f"--{name.replace('_', '-')}: {color};" for name, color in named.items())
    return f":root {{ {' '.join(variables)} }}"

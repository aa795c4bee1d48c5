"""The web page around the app, and what it says before Python is there to say it."""

import base64
import json
from string import Template

from dos_app.hosting.client import Files
from dos_app.i18n import LANGUAGES, _, speaking
from dos_app.paths import ASSETS

NAME = "DOS Companion"
WEB = ASSETS / "web"


def _texts() -> dict[str, str]:
    return {
        "loading": _("Shuffling the cards…"),
        "failed": _("The app could not start. Check the connection and open it again."),
        "reconnecting": _("Connection lost. Reconnecting…"),
        "expired": _("This link no longer works. Scan the table's QR code again."),
        "ready": _("Ready to use offline"),
        "notReady": _("Not yet saved for offline use"),
        "elsewhere": _("The app is open elsewhere. Close that tab or window to carry on here."),
        "insecure": _("To keep games on this device, open the app from an https address."),
        "noStorage": _("This browser does not let the app store games. Allow site data for it."),
        "newVersion": _("A new version is ready."),
        "update": _("Update"),
        "later": _("Later"),
    }


def page_files(*scripts: str, files_at: str = "./") -> Files:
    """The page, running `scripts` after the common ones, and its manifest."""
    texts = {}
    for code in LANGUAGES:
        with speaking(code):
            texts[code] = _texts()
    blank = base64.b64encode((ASSETS / "fonts" / "blank.woff2").read_bytes()).decode()
    settings = {"texts": texts, "files": files_at, "blankFont": blank}
    page = Template(_source("index.html")).substitute(
        name=NAME,
        style=_source("page.css"),
        settings=json.dumps(settings).replace("<", "\\u003c"),
        script="\n".join(_source(name) for name in ("page.js", "fonts.js", *scripts)),
    )
    return {"index.html": page.encode(), "manifest.json": _manifest()}


def _source(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


def _manifest() -> bytes:
    icons = [("icon", 192, "any"), ("icon", 512, "any"), ("maskable", 512, "maskable")]
    manifest = {
        "name": NAME,
        "short_name": NAME,
        "description": "Score keeper and referee for the card game DOS",
        "start_url": ".",
        "scope": ".",
        "display": "standalone",
        "background_color": "#F5F5FA",
        "theme_color": "#3F4FB5",
        "icons": [
            {
                "src": f"icons/{name}-{side}.png",
                "sizes": f"{side}x{side}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, side, purpose in icons
        ],
    }
    return json.dumps(manifest, indent=2).encode()

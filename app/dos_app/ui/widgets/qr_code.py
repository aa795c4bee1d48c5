"""A QR code, black on white in both themes, for another phone's camera."""

import struct
import zlib
from functools import lru_cache

import flet as ft

from dos_app.i18n import _
from dos_app.ui.widgets.basics import current_taps, spoken

QUIET_ZONE = 4  # modules of white around the code, which a scanner needs
# A link's letters are as good as random, so no mask suits them better than another. Trying all
# eight would take four times as long.
MASK = 0


def qr_code(link: str, side: float) -> ft.Control:
    """Draw a white square of this side, with the largest code that has whole pixels to a module."""
    modules, png = _picture(link)
    density = current_taps.get().device.page.media.device_pixel_ratio or 1
    pixels = int(side * density)
    drawn = pixels - pixels % modules or pixels
    size, margin = drawn / density, (pixels - drawn) // 2 / density
    image = ft.Image(
        png,
        left=margin,
        top=margin,
        width=size,
        height=size,
        fit=ft.BoxFit.FILL,
        filter_quality=ft.FilterQuality.NONE,
        gapless_playback=True,
    )
    square = ft.Stack([image], width=side, height=side)
    # The corners are rounded within the quiet zone, well clear of the code.
    white = ft.Container(
        square, bgcolor=ft.Colors.WHITE, border_radius=18, clip_behavior=ft.ClipBehavior.ANTI_ALIAS
    )
    return ft.Row([spoken(white, _("QR code"), image=True)], alignment=ft.MainAxisAlignment.CENTER)


@lru_cache(maxsize=4)
def _picture(link: str) -> tuple[int, bytes]:
    """How many modules the code is across, with its quiet zone, and a PNG with a pixel for each."""
    import segno  # not until a code is shown

    # Given apart, the capitals after the `#` are packed in 5.5 bits each, and not in 8. A screen is
    # not torn or soiled, so larger modules help a camera more than more error correction would.
    address, mark, letters = link.partition("#")
    segments = [part for part in (address + mark, letters) if part]
    code = segno.make_qr(segments, error="L", mask=MASK)  # type: ignore[arg-type]
    across, beside = len(code.matrix) + 2 * QUIET_ZONE, bytes(QUIET_ZONE)
    blank = [bytes(across)] * QUIET_ZONE
    return across, _png([*blank, *(beside + line + beside for line in code.matrix), *blank])


def _png(lines: list[bytes]) -> bytes:
    """A square in which 0 is white and 1 black. The offline app has none of segno's writers."""
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", len(lines), len(lines), 8, 3, 0, 0, 0),
        b"PLTE": b"\xff\xff\xff\0\0\0",
        b"IDAT": zlib.compress(b"".join(b"\0" + line for line in lines)),
        b"IEND": b"",
    }
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)
        for kind, data in chunks.items()
    )

"""Draws the app's icon, two fanned cards with a tally of two, in every size that a host needs."""

from pathlib import Path

from PIL import Image, ImageDraw

ICONS = Path(__file__).resolve().parents[1] / "assets" / "icons"
SIDE = 2048
INK, AMBER, WHITE, CORAL = "#1E1B26", "#FFC533", "#FFFFFF", "#E5484D"


def card(color: str, tilt: float, shift: tuple[int, int], *, tally: bool) -> Image.Image:
    layer = Image.new("RGBA", (SIDE, SIDE))
    pen = ImageDraw.Draw(layer)
    pen.rounded_rectangle((564, 364, 1484, 1684), 160, fill=color, outline=INK, width=36)
    if tally:
        for left, ink in ((800, INK), (1078, CORAL)):
            pen.rounded_rectangle((left, 680, left + 170, 1368), 85, fill=ink)
    return layer.rotate(tilt, Image.Resampling.BICUBIC, translate=shift)


def icon(side: int, *, scale: float = 1, rounded: bool = False) -> Image.Image:
    cards = card(AMBER, 15, (-210, -10), tally=False)
    cards.alpha_composite(card(WHITE, -9, (190, 20), tally=True))
    inner = round(SIDE * scale)
    picture = Image.new("RGBA", (SIDE, SIDE))
    ImageDraw.Draw(picture).rounded_rectangle((0, 0, SIDE, SIDE), 450 * rounded, fill=INK)
    picture.alpha_composite(cards.resize((inner, inner)), ((SIDE - inner) // 2,) * 2)
    small = picture.resize((side, side), Image.Resampling.LANCZOS)
    return small if rounded else small.convert("RGB")  # iOS takes no transparency


if __name__ == "__main__":
    for name, image in {
        "favicon": icon(64, scale=1.1, rounded=True),
        "icon-192": icon(192, rounded=True),
        "icon-512": icon(512, rounded=True),
        "maskable-512": icon(512, scale=0.8),  # launchers crop to the middle 80%
        "apple-touch": icon(180),
        "native": icon(1024),
    }.items():
        image.save(ICONS / f"{name}.png", optimize=True)

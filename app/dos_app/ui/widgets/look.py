"""Colors and sizes. Each page draws with its own `Look`."""

from contextvars import ContextVar
from dataclasses import dataclass
from datetime import date

from dos_rules import Color
from dos_storage.model.tokens import COLORS, FACES, Token

TOUCH = 44  # the least size of anything that can be tapped
BAR_HEIGHT = 64
RAIL_WIDTH = 80
TYPE_SCALE = (11, 12, 14, 16, 18, 22, 26, 30, 36)  # a test holds every fixed size to it
BODY = 16
MOTION_MILLISECONDS = 250
_BRIGHT = (
    *("#7DB7FF", "#FF9088", "#73D494", "#D3A6FA", "#FFB35C"),
    *("#5CD6DE", "#FF9BD0", "#D3D65C", "#D7B5A6", "#B0C2CC"),
)


@dataclass(frozen=True)
class Palette:
    """The colors of the light or the dark theme."""

    page: str
    panel: str
    bar: str
    line: str
    edge: str  # the outline of a field or a card, which must itself be seen
    ink: str
    muted: str
    accent: str
    on_accent: str
    soft: str
    on_soft: str
    gold: str
    on_gold: str
    good: str
    on_good: str
    bad: str
    on_bad: str
    wild: str
    focus: str
    players: tuple[str, ...]  # in the order of `COLORS`
    on_player: str
    wash: float  # how much of a player's color a tint has

    def tint(self, color: str) -> str:
        """A pale shade of a player's color, on which that color and text can still be read."""
        own, under = (bytes.fromhex(c[1:]) for c in (_BRIGHT[COLORS.index(color)], self.panel))
        mixed = (round(b + self.wash * (a - b)) for a, b in zip(own, under, strict=True))
        return f"#{bytes(mixed).hex()}"

    def as_theme(self) -> dict[str, object]:
        """An `ft.Theme` as plain data, for the few Material controls that color themselves."""
        return {
            "color_scheme": {
                "primary": self.accent,
                "on_primary": self.on_accent,
                "secondary_container": HIGHLIGHT,
                "on_secondary_container": BOARD,
                "surface": self.page,
                "on_surface": self.ink,
                "on_surface_variant": self.muted,
                "outline": self.edge,
                "error": self.on_bad,
            },
            "focus_color": f"#66{self.focus[1:]}",
            "text_theme": {"body_medium": {"height": 1.3, "letter_spacing": 0}},
        }


LIGHT = Palette(
    page="#FAF6EF",
    panel="#FFFFFF",
    bar="#F0E9DB",
    line="#E6DFD1",
    edge="#8A8478",
    ink="#1E1B26",
    muted="#5A5565",
    accent="#1E1B26",
    on_accent="#FFFFFF",
    soft="#ECE4D3",
    on_soft="#1E1B26",
    gold="#FFEDB0",
    on_gold="#574000",
    good="#D6F2DD",
    on_good="#0D5226",
    bad="#FDE0DD",
    on_bad="#8F1710",
    wild="#1E1B26",
    focus="#1565C0",
    players=(
        *("#1259AD", "#B51C2C", "#14692F", "#7339AC", "#A84A00"),
        *("#00666E", "#A81E68", "#566400", "#5D4037", "#455A64"),
    ),
    on_player="#FFFFFF",
    wash=0.36,
)
DARK = Palette(
    page="#141218",
    panel="#25222C",
    bar="#1D1A23",
    line="#3A3644",
    edge="#8F8A9C",
    ink="#F1EEF4",
    muted="#B7B1C2",
    accent="#FFC61A",
    on_accent="#1E1B26",
    soft="#3A3644",
    on_soft="#F1EEF4",
    gold="#4A3C0D",
    on_gold="#FFE391",
    good="#173D25",
    on_good="#A9EDBC",
    bad="#511E1B",
    on_bad="#FFC9C3",
    wild="#08090C",
    focus="#7DB7FF",
    players=_BRIGHT,
    on_player="#141218",
    wash=0.18,
)

# Cards look the same by day and by night: (face, ink).
CARD_COLORS = {
    Color.RED: ("#C62828", "#FFFFFF"),
    Color.YELLOW: ("#FAC710", "#1A1B22"),
    Color.GREEN: ("#1B7A3D", "#FFFFFF"),
    Color.BLUE: ("#1565C0", "#FFFFFF"),
}
BOARD, BOARD_INK, HIGHLIGHT = "#1E1B26", "#FFFFFF", "#FFC61A"  # for what the whole table reads
FELT = "#103F24"
WILD_INK = "#FFFFFF"
WILD_STRIPE = "#FAC710"

# Drawn from assets/fonts/faces.woff2, or in a native build from the device's own emoji.
FACE_FONT = "Faces"
GLYPHS = dict(zip(FACES, "🐳🦊🐸🦉🦁🐧🐼🐢🐻🐱🐶🐰🐵🐙🦄🐷🐨🐝🐘🦀", strict=True))
TROPHY = "🏆"


@dataclass(frozen=True)
class Look:
    """All that decides how a page is drawn: its theme, size, text scale and language."""

    dark: bool = False
    scale: float = 1
    width: float = 360
    height: float = 740
    language: str = "en"
    device_scale: float = 1  # by which the device itself enlarges all text
    moves: bool = True  # the user has not asked for reduced motion
    has_keyboard: bool = False
    days: tuple[date, ...] = ()  # so that every part is drawn anew when the day changes

    @property
    def wide(self) -> bool:
        """A desktop, a tablet or a phone on its side: keys and navigation go to the side."""
        return self.width >= 840 or (self.width >= 540 and self.width > self.height)

    @property
    def two_panes(self) -> bool:
        """Room to read two columns of text."""
        return self.wide and self.width >= 100 + 600 * min(self.scale, 1.5)

    @property
    def pane_width(self) -> float:
        width = self.width - (RAIL_WIDTH if self.wide else 0)
        return min(width, 1100) / 2 if self.two_panes else min(width, 640)

    @property
    def narrow(self) -> bool:
        return self.width < 350

    @property
    def short(self) -> bool:
        return self.height < 480

    @property
    def spacious(self) -> bool:
        """A desktop or a tablet on its side, where a phone's sizes would leave most of it empty."""
        return self.width >= 1000 and self.height >= 640

    @property
    def large(self) -> bool:
        """Text so large that what usually shares a line must be stacked."""
        return self.scale > 1.3


current_look: ContextVar[Look] = ContextVar("look")


def look() -> Look:
    return current_look.get()


def colors() -> Palette:
    return DARK if look().dark else LIGHT


def color_of(token: Token) -> str:
    return colors().players[COLORS.index(token.color)]


def sized(size: float, max_scale: float = 2) -> float:
    """A size at the chosen text scale. What is already big grows only by `max_scale`."""
    return size * min(look().scale, max_scale)


def font_size(size: float, max_scale: float = 2) -> float:
    """The font size to ask for, so that text is `sized` once the device has enlarged it."""
    return sized(size, max_scale) / look().device_scale

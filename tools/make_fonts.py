"""Rebuilds assets/fonts from their upstream packages. Needs apt-get, dpkg and npm.

pip install ".[fonts]" && python tools/make_fonts.py
"""

import io
import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Iterable
from pathlib import Path

from fontTools import subset
from fontTools.merge import Merger
from fontTools.ttLib import TTFont
from fontTools.ttLib.scaleUpem import scale_upem

from dos_app.ui.widgets.look import GLYPHS, TROPHY

FONTS = Path(__file__).resolve().parents[1] / "assets" / "fonts"
MORE_SCRIPTS = ("devanagari", "bengali", "tamil", "thai", "georgian", "armenian")
NOTO = {
    **{f"noto-sans-{name}": "5.3.0" for name in ("hebrew", "arabic", "kr", *MORE_SCRIPTS)},
    "noto-emoji": "5.3.2",
    "noto-sans-sc": "5.3.1",
    "noto-sans-jp": "5.3.1",
}
# Noto Sans KR comes in numbered slices, and these hold only Chinese characters. fonts.js answers
# a request for one with the Chinese or the Japanese font.
HANJA_SLICES = range(66, 94)
# Latin, accents, Greek, Cyrillic, Vietnamese, punctuation, currencies and signs.
ROBOTO_RANGES = [(0x20, 0x52F), (0x1E00, 0x22FF), (0xFEFF, 0xFFFD)]
UNITS = 1000
ASCENT, DESCENT = 928, 244  # Roboto's, so that a name in another script keeps its line's height


def cut(font: TTFont, characters: Iterable[int], *, shaping: bool = True) -> TTFont:
    options = subset.Options(hinting=False, notdef_outline=True, name_IDs=["*"])
    options.drop_tables += ["STAT", "BASE", "vhea", "vmtx"]
    if not shaping:
        options.drop_tables += ["GSUB", "GPOS", "GDEF"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=characters)
    subsetter.subset(font)
    return font


def merged(paths: Iterable[Path], *, shaping: bool) -> TTFont:
    parts = []
    seen: set[int] = set()
    for path in paths:
        font = TTFont(path)
        fresh = set(font.getBestCmap()) - seen
        if not fresh:
            continue
        # Each script's shaping needs the joiners, though another font has them too.
        cut(font, fresh | ({0x200C, 0x200D} if shaping else set()), shaping=shaping)
        seen |= fresh
        if font["head"].unitsPerEm != UNITS:
            scale_upem(font, UNITS)
        font.flavor = None
        parts.append(io.BytesIO())
        font.save(parts[-1])
    whole = Merger().merge(parts)
    whole["hhea"].ascent = whole["OS/2"].sTypoAscender = ASCENT
    whole["hhea"].descent = whole["OS/2"].sTypoDescender = -DESCENT
    whole["hhea"].lineGap = whole["OS/2"].sTypoLineGap = 0
    whole["post"].formatType = 3.0  # no glyph names
    return whole


def save(font: TTFont, name: str) -> None:
    font.flavor = "woff2"
    font.save(FONTS / f"{name}.woff2")
    print(f"{name}.woff2: {len(font.getBestCmap())} characters")


def make_roboto(work: Path) -> None:
    subprocess.run(["apt-get", "download", "fonts-roboto-unhinted"], cwd=work, check=True)
    subprocess.run(["dpkg", "-x", next(work.glob("*.deb")), work], check=True)
    characters = [code for first, last in ROBOTO_RANGES for code in range(first, last + 1)]
    for weight in ("Regular", "Medium", "Bold"):
        source = next(work.rglob(f"Roboto-{weight}.ttf"))
        save(cut(TTFont(source), characters), f"roboto-{weight.lower()}")
    save(cut(TTFont(source), [0x20], shaping=False), "blank")
    notice = TTFont(source)["name"].getDebugName(0)
    licence = Path("/usr/share/common-licenses/Apache-2.0").read_text()
    (FONTS / "LICENSE-roboto.txt").write_text(f"{notice}\n{licence}")


def make_noto(work: Path) -> None:
    for name, version in NOTO.items():
        subprocess.run(
            ["npm", "pack", "--silent", f"@fontsource/{name}@{version}"], cwd=work, check=True
        )
        with tarfile.open(work / f"fontsource-{name}-{version}.tgz") as archive:
            archive.extractall(work / name, filter="data")
        shutil.copyfile(work / name / "package" / "LICENSE", FONTS / f"LICENSE-{name}.txt")

    def subset_of(package: str, name: str, weight: int = 400) -> Path:
        return work / package / "package" / "files" / f"{package}-{name}-{weight}-normal.woff2"

    def scripts(*names: str) -> list[Path]:
        return [subset_of(f"noto-sans-{name}", name) for name in names]

    def slices(package: str, numbers: Iterable[int]) -> list[Path]:
        return [path for number in numbers if (path := subset_of(package, str(number))).exists()]

    emoji = subset_of("noto-emoji", "emoji")
    save(merged([emoji, *scripts("arabic", "hebrew")], shaping=True), "scripts")
    save(merged(scripts(*MORE_SCRIPTS), shaping=True), "more-scripts")
    faces = TTFont(subset_of("noto-emoji", "emoji", 600))
    save(cut(faces, map(ord, [*GLYPHS.values(), TROPHY]), shaping=False), "faces")

    hangul = slices("noto-sans-kr", (n for n in range(120) if n not in HANJA_SLICES))
    save(merged(hangul, shaping=False), "korean")
    # These two have the same characters, so either draws any name. They differ in whose forms win.
    chinese, hanja = slices("noto-sans-sc", range(120)), slices("noto-sans-kr", HANJA_SLICES)
    japanese = subset_of("noto-sans-jp", "japanese")
    save(merged([*chinese, japanese, *hanja], shaping=False), "chinese")
    save(merged([japanese, *chinese, *hanja], shaping=False), "japanese")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        make_roboto(Path(scratch))
        make_noto(Path(scratch))

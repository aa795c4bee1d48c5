"""A score as people write it in a cell."""

import re

from dos_rules.checks import MAX_FINAL_SCORE

_WHOLE = re.compile(r"\+?(\d{1,9})(?:[.,]0{1,2}|\.0{4,}|\.|st|nd|rd|th|\.?[º°])?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,'’\s](?!000)\d{3}")  # 1.000 could be 1
_EXPONENT = re.compile(r"(\d)[.,]?(\d{0,20})[eE]\+?(\d\d?)")
_SUM = re.compile(r"\d{1,6}(?:\s*\+\s*\d{1,6}){1,99}|=-?\d{1,6}(?:\s*[+-]\s*\d{1,6}){0,99}")
_BELOW_ZERO = re.compile(r"[-−–]\s?(\d[\d.,]*)|\((\d+)\)")
_FRACTION = re.compile(r"-?\d{1,6}[.,]\d+")
_CLOCK = re.compile(r"\d\d?(:[0-5]\d){1,2}( ?[ap]m)?", re.IGNORECASE)
_NOTHING = {"", "-", "–", "—", "--", "/", ".", "x", "n/a", "na", "#n/a", "nan", "null", "none"}
_NOTHING |= {"dnp", "absent"}
# What stands for a number on a sheet that only marks who won.
MARKS = dict.fromkeys(("x", "w", "win", "won", "yes", "true", "*", "✓", "✔", "✅", "🏆"), "1")
MARKS |= dict.fromkeys(("l", "loss", "lost", "no", "false"), "0")


def is_blank(cell: str) -> bool:
    return cell.lower() in _NOTHING


def read_score(cell: str) -> int | None:
    """None for anything but a whole number of points, or a sum of them."""
    if found := _WHOLE.fullmatch(cell):
        score = int(found[1])
    elif _THOUSANDS.fullmatch(cell):
        score = int(re.sub(r"\D", "", cell))
    elif (found := _EXPONENT.fullmatch(cell)) and len(found[2]) >= int(found[3]):  # not rounded
        whole, rest = divmod(int(found[1] + found[2]), 10 ** (len(found[2]) - int(found[3])))
        score = MAX_FINAL_SCORE + 1 if rest else whole
    elif _SUM.fullmatch(cell):
        score = sum(map(int, re.findall(r"-?\d+", "".join(cell.split()))))
    elif (found := _BELOW_ZERO.fullmatch(cell)) and (size := read_score(found[1] or found[2])):
        score = -size
    else:
        return None
    return score if abs(score) <= MAX_FINAL_SCORE else None


def read_number(cell: str) -> float | None:
    """A score, or a number with a fraction, such as an average."""
    score = read_score(cell)
    return float(cell.replace(",", ".")) if score is None and _FRACTION.fullmatch(cell) else score


def resembles_score(cell: str) -> bool:
    """A score, or one that was mistyped: "2l4", "12.5"."""
    is_mostly_digits = len(cell) < 12 and 2 * sum(map(str.isdecimal, cell)) >= max(1, len(cell))
    return is_mostly_digits and not _CLOCK.fullmatch(cell)


def is_formula(cell: str) -> bool:
    return cell.startswith("=") and has_digit(cell)


def has_digit(cell: str) -> bool:
    return any(map(str.isdecimal, cell))

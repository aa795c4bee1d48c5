"""Keeps a name or a note from reordering the words and numbers around it."""

import re

from dos_rules.names import STEERING

MARK = "\N{LEFT-TO-RIGHT MARK}"

_LETTER = r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_ACCENT = r"[\u0300-\u036f\u200c\u200d]"
# The dot of an initial is inside a name. Any other dot may end a sentence before the next name.
_WORD = rf"(?:{_LETTER}\.(?=[ \xa0]?{_LETTER})|{_LETTER}(?:{_LETTER}|{_ACCENT})*)"
# Compiled only once it is needed, as that takes a phone's start several milliseconds.
_RIGHT_TO_LEFT = rf"{_WORD}(?:[ \xa0'’-]*{_WORD})*"
_ANY_LETTER = re.compile(_LETTER)


def left_to_right(words: str) -> str:
    """Marks where each Hebrew or Arabic name ends, or it would pull the next number to its left.

    Any character that sets the direction is dropped: U+202E would make 210 read "012".
    """
    unsteered = STEERING.sub(lambda found: found[0] if found[0].isspace() else "", words)
    if not _ANY_LETTER.search(unsteered):
        return unsteered
    return re.sub(_RIGHT_TO_LEFT, rf"\g<0>{MARK}", unsteered)

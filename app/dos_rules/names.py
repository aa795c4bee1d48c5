"""What a name or a note may hold, when two names are the same, and their order in a list."""

import re
import unicodedata

AND = " & "  # between partners' names, in every language
# These steer a terminal or the direction of the text around them, or cannot be saved.
STEERING = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u206f\ud800-\udfff]"
)
# A terminal's whole escape code, or a character that is never drawn.
_INVISIBLE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|[\xad\u200b\u2060-\u2064\ufeff\ufff9-\ufffb]")
# Emoji, Persian and Indic names need these to be drawn right, so a name keeps them.
_JOINERS = re.compile(r"[\u200c\u200d\ufe0e\ufe0f]")
# Phones and word processors change the plain mark into one of the others as it is typed.
_PLAIN_MARKS = str.maketrans(
    dict.fromkeys("’‘‛ʼʻ`´′", "'") | dict.fromkeys("“”„", '"') | dict.fromkeys("‐‑‒–—", "-")
)
# Unicode does not take these letters apart into a letter and an accent.
_SORTED_AS = str.maketrans(
    {"æ": "ae", "œ": "oe", "þ": "th", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ı": "i"}
)
# These are letters of their own in Polish, Romanian or Spanish, and follow the plain letter.
_OWN_LETTERS = str.maketrans(
    {own: f"{plain}~" for own, plain in zip("ąăćęłńñśșşțţź", "aacelnnsssttz", strict=True)}
    | {"ż": "z~~"}
)
_AS_HIRAGANA = {katakana: katakana - 0x60 for katakana in range(0x30A1, 0x30F7)}


def clean_name(name: str) -> str:
    """The name on one line, with nothing that steers or hides. Empty if nothing shows."""
    shown = STEERING.sub("", " ".join(_INVISIBLE.sub("", name).split()))
    cleaned = " ".join(unicodedata.normalize("NFC", shown).split())
    return cleaned if any(unicodedata.category(c) not in ("Cf", "Zs") for c in cleaned) else ""


def clean_note(note: str) -> str:
    """The note with its lines, and with nothing that steers."""
    return "\n".join(
        STEERING.sub("", line.replace("\t", " ")) for line in note.splitlines()
    ).strip()


def plain_name(name: str) -> str:
    """The form in which names are compared, ignoring case, spacing and kinds of apostrophe."""
    bare = _JOINERS.sub("", clean_name(name)).translate(_PLAIN_MARKS)
    return " ".join(unicodedata.normalize("NFKC", bare).casefold().split())


def folded(words: str) -> str:
    """The words without case or accents, for finding one."""
    letters = unicodedata.normalize("NFKD", words.translate(_PLAIN_MARKS).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def alphabetical(name: str) -> tuple[str, str]:
    """A key that sorts Ángel with the As, Łukasz after the Ls, and both kinds of kana together.

    There is one order for all languages, as phones in different ones share a table.
    """
    letters = unicodedata.normalize("NFC", name).casefold()
    plain = folded(letters.translate(_OWN_LETTERS)).translate(_SORTED_AS)
    return plain.translate(_AS_HIRAGANA), letters

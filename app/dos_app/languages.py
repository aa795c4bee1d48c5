"""The languages that the app speaks, by their tags.

`python -m tools.translations` writes this from the catalogs.
"""

# fmt: off
# ruff: noqa
LANGUAGES: dict[str, str] = {
    "en": "English",
    "de": "Deutsch",
    "es": "Español",
    "fr": "Français",
    "it": "Italiano",
    "nl": "Nederlands",
    "pl": "Polski",
    "pt-BR": "Português (Brasil)",
    "ro": "Română",
    "ja": "日本語"
}
LATIN_NAMES: dict[str, str] = {
    "ja": "Japanese"
}
CODE_PAGES: dict[str, str] = {
    "en": "cp1252",
    "de": "cp1252",
    "es": "cp1252",
    "fr": "cp1252",
    "it": "cp1252",
    "nl": "cp1252",
    "pl": "cp1250",
    "pt-BR": "cp1252",
    "ro": "cp1250",
    "ja": "cp932"
}
ANDS: dict[str, str] = {
    "en": "and",
    "de": "und",
    "es": "y",
    "fr": "et",
    "it": "e ed",
    "nl": "en",
    "pl": "i oraz",
    "pt-BR": "e",
    "ro": "și şi si",
    "ja": "と"
}

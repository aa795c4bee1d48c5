"""Keeps the gettext catalogs in step with the source.

python -m tools.translations    adds new messages to each .po, drops old ones, and compiles
"""

import io
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_dir

from dos_app.i18n import LANGUAGES

ROOT = Path(__file__).resolve().parents[1]
LOCALES = ROOT / "assets" / "locales"
TRANSLATED = [code for code in LANGUAGES if code != "en"]


def source_messages() -> Catalog:
    template = Catalog()
    found = extract_from_dir(ROOT / "app", comment_tags=["Translators:"], strip_comment_tags=True)
    for _file, _line, message, comments, context in found:
        template.add(message, auto_comments=comments, context=context)
    return template


def read_catalog(code: str) -> Catalog:
    path = LOCALES / f"{code}.po"
    if not path.exists():
        return Catalog(code, project="DOS Companion", fuzzy=False)
    return pofile.read_po(io.BytesIO(path.read_bytes()), code)


def compiled(catalog: Catalog) -> bytes:
    data = io.BytesIO()
    mofile.write_mo(data, catalog)
    return data.getvalue()


def faults(catalog: Catalog, template: Catalog) -> Iterator[str]:
    """Every message that is missing, left over, or has other placeholders than its source."""
    for wanted in filter(lambda message: message.id, template):
        sources = _forms(wanted.id)
        found = catalog.get(sources[0], wanted.context)
        forms = _forms(found.string) if found and not found.fuzzy else []
        if len(forms) != (catalog.num_plurals if wanted.pluralizable else 1) or not all(forms):
            yield f"missing: {sources[0]}"
        elif any(_placeholders(form) != _placeholders(sources[-1]) for form in forms):
            yield f"other placeholders: {sources[0]}"
    for message in catalog:
        if message.id and template.get(_forms(message.id)[0], message.context) is None:
            yield f"unused: {message.id}"


def _forms(text: object) -> list[str]:
    return list(text) if isinstance(text, list | tuple) else [str(text or "")]


def _placeholders(text: str) -> set[str] | None:
    try:
        return {name for _text, name, _spec, _how in Formatter().parse(text) if name is not None}
    except ValueError:  # a stray brace
        return None


def main() -> int:
    template, status = source_messages(), 0
    for code in TRANSLATED:
        catalog = read_catalog(code)
        catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with (LOCALES / f"{code}.po").open("wb") as file:
            pofile.write_po(file, catalog, width=100, ignore_obsolete=True)
        (LOCALES / f"{code}.mo").write_bytes(compiled(read_catalog(code)))
        for fault in faults(catalog, template):
            print(f"{code}: {fault}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())

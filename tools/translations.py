"""Keeps the gettext catalogs in step with the source.

python -m tools.translations    adds new messages to each .po, drops old ones, compiles them, and
                                writes the tables of languages and of the words in score sheets
"""

import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message, mofile, pofile
from babel.messages.extract import extract_from_dir

from tools.language_facts import FACTS, add_facts, is_usable, tables

ROOT = Path(__file__).resolve().parents[1]
LOCALES = ROOT / "assets" / "locales"
# A message is a list of so many items if its comment has one of these phrases.
_LISTS = {"separated by spaces": r"\s+", "separated by commas": ","}


def translated() -> list[str]:
    """The tag of each catalog's language: pt-BR for pt_BR.po."""
    return sorted(path.stem.replace("_", "-") for path in LOCALES.glob("*.po"))


def po_file(code: str) -> Path:
    return LOCALES / f"{code.replace('-', '_')}.po"


def source_messages() -> Catalog:
    template = Catalog()
    add_facts(template)
    found = extract_from_dir(ROOT / "app", comment_tags=["Translators:"], strip_comment_tags=True)
    for file, line, message, comments, context in found:
        template.add(message, locations=[(file, line)], auto_comments=comments, context=context)
    return template


def read_catalog(code: str) -> Catalog:
    """An empty file starts a language, with that language's plural forms."""
    locale, data = Locale.parse(code, sep="-"), po_file(code).read_bytes()
    if not data.strip():
        about = f"# DOS Companion in {locale.english_name}."
        return Catalog(locale, header_comment=about, project="DOS Companion", fuzzy=False)
    return pofile.read_po(io.BytesIO(data), locale)


def write_catalog(code: str, catalog: Catalog, template: Catalog) -> None:
    catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
    with po_file(code).open("wb") as file:
        pofile.write_po(file, catalog, width=100, no_location=True, ignore_obsolete=True)
    po_file(code).with_suffix(".mo").write_bytes(compiled(read_catalog(code)))


def compiled(catalog: Catalog) -> bytes:
    """Only the sound messages that are shown. Any other falls back on English."""
    shown = Catalog(catalog.locale, fuzzy=False)
    shown.mime_headers = catalog.mime_headers
    for message in catalog:
        if message.id and message.context not in FACTS and not fault_of(message, catalog):
            shown.add(message.id, message.string, context=message.context)
    data = io.BytesIO()
    mofile.write_mo(data, shown)
    return data.getvalue()


def generated() -> dict[Path, str]:
    """The source of each module that is made from the catalogs."""
    facts = {}
    for code in translated():
        catalog = read_catalog(code)
        sound = (m for m in catalog if m.context in FACTS and not fault_of(m, catalog))
        facts[code] = {str(message.context): str(message.string) for message in sound}
    return {ROOT / path: source for path, source in tables(facts).items()}


def faults(catalog: Catalog, template: Catalog) -> Iterator[str]:
    """Every message that is missing, left over, or cannot stand for its source."""
    for wanted in filter(lambda message: message.id, template):
        source = _forms(wanted.id)[0]
        found = catalog.get(source, wanted.context)
        if fault := fault_of(found, catalog) if found else "missing":
            yield f"{fault}: {source}"
    for message in catalog:
        if message.id and template.get(_forms(message.id)[0], message.context) is None:
            yield f"unused: {message.id}"


def fault_of(message: Message, catalog: Catalog) -> str | None:
    source, forms = _forms(message.id)[-1], _forms(message.string)
    needed = catalog.num_plurals if message.pluralizable else 1
    if message.fuzzy or len(forms) != needed or not all(forms):
        return "missing"
    if any(_placeholders(form) != _placeholders(source) for form in forms):
        return "other placeholders"
    for phrase, between in _LISTS.items():
        is_list = phrase in " ".join(message.auto_comments)
        if is_list and len(re.split(between, forms[0].strip())) != len(re.split(between, source)):
            return "another number of items"
    return None if is_usable(message.context, forms[0]) else "not as its comment asks"


def _forms(text: object) -> list[str]:
    return list(text) if isinstance(text, list | tuple) else [str(text or "")]


def _placeholders(text: str) -> set[str] | None:
    try:
        return {name for _text, name, _spec, _how in Formatter().parse(text) if name is not None}
    except ValueError:  # a stray brace
        return None


def _is_well_named(path: Path) -> bool:
    try:
        return str(Locale.parse(path.stem)) == path.stem
    except (ValueError, UnknownLocaleError):
        return False


def main() -> int:
    for path in LOCALES.glob("*.po"):
        if not _is_well_named(path):
            print(f"{path.name}: name a catalog after its language, as in sv.po or pt_PT.po")
            return 1
    template, found = source_messages(), []
    for code in translated():
        catalog = read_catalog(code)
        write_catalog(code, catalog, template)
        found += [f"{code}: {fault}" for fault in faults(catalog, template)]
    for path, source in generated().items():
        path.write_text(source, encoding="utf-8", newline="\n")
    for fault in found:
        print(fault)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())

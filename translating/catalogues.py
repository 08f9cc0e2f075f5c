"""The translations' files: bringing them up to date, checking them and compiling them."""

import re
from collections.abc import Iterator
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from tigertally.core.base import language

from .sources import DATA

CODES = [code for code in language.CODES if code != "en"]
_FIELD = re.compile(r"\{\{|\}\}|\{[^{}]*\}|\$[a-z_]+")
_HEADER = "# Tiger Tally. These translations are a language model's; corrections are welcome.\n#"


def folder_of(code: language.Code) -> Path:
    return DATA / "locale" / language.folder_name(code)


def compiled_file(code: language.Code) -> Path:
    return folder_of(code) / "LC_MESSAGES" / f"{language.DOMAIN}.mo"


def read(code: language.Code, name: str = "messages") -> Catalog:
    path, locale = folder_of(code) / f"{name}.po", language.folder_name(code)
    if not path.exists():
        return Catalog(locale, header_comment=_HEADER, project="Tiger Tally", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file, locale, abort_invalid=True)


def write(code: language.Code, catalog: Catalog, name: str = "messages") -> None:
    """With a fixed header, so that the file changes only when its texts do."""
    body = BytesIO()
    write_po(body, catalog, width=0, omit_header=True, ignore_obsolete=True, include_lineno=False)
    facts = (
        f"Language: {catalog.locale}", f"Plural-Forms: {catalog.plural_forms}",
        "Content-Type: text/plain; charset=utf-8",
    )  # fmt: skip
    header = "\n".join([_HEADER, 'msgid ""', 'msgstr ""', *(f'"{each}\\n"' for each in facts)])
    folder_of(code).mkdir(exist_ok=True)
    (folder_of(code) / f"{name}.po").write_bytes(f"{header}\n\n".encode() + body.getvalue())


def updated(code: language.Code, template: Catalog) -> Catalog:
    """A text whose English has changed loses its translation."""
    old, new = read(code), Catalog(language.folder_name(code), fuzzy=False)
    new.mime_headers = [("Plural-Forms", old.plural_forms)]
    for each in _texts(template):
        had = old.get(each.id, each.context)
        empty = ("",) * new.num_plurals if each.pluralizable else ""
        text = had.string if had and had.id == each.id else empty
        new.add(each.id, text, each.locations[:1], context=each.context).flags.clear()
    return new


def _texts(catalog: Catalog) -> list[Message]:
    return [each for each in catalog if each.id]


def _forms(text: object) -> list[str]:
    return [str(each) for each in text] if isinstance(text, list | tuple) else [str(text or "")]


def fields_of(text: str) -> set[str]:
    return set(_FIELD.findall(text))


def fault_of(message: Message) -> str | None:
    """A form of a plural may leave out the number."""
    english, forms = _forms(message.id), _forms(message.string)
    if not all(forms) or message.fuzzy:
        return "is not translated"
    allowed, needed = fields_of(" ".join(english)), fields_of(english[-1])
    for form in forms:
        spare = {"{n}", "{n:,}"} if message.pluralizable else set()
        bare = _FIELD.sub("", form)
        if not needed - spare <= fields_of(form) <= allowed or "{" in bare or "}" in bare:
            return f"needs the fields {sorted(needed)}, and has {sorted(fields_of(form))}"
    return None


def faults(code: language.Code, template: Catalog) -> Iterator[str]:
    catalog = read(code)
    wanted = {(each.id, each.context) for each in _texts(template)}
    has = {(each.id, each.context): each for each in _texts(catalog)}
    yield from (f"{key[0]!r} is missing" for key in wanted - has.keys())
    yield from (f"{key[0]!r} is no longer in the game" for key in has.keys() - wanted)
    yield from (f"{m.id!r} {fault}" for m in has.values() if (fault := fault_of(m)))
    path = compiled_file(code)
    if not path.exists() or _entries(path.read_bytes()) != _entries(compiled(code)):
        yield f"{path.name} is older than its .po files"


def _entries(data: bytes) -> dict[object, str]:
    return {
        key: text for key, text in vars(GNUTranslations(BytesIO(data)))["_catalog"].items() if key
    }


def compiled(code: language.Code) -> bytes:
    """Of all the language's files. `messages.po` has the last word."""
    whole = read(code)
    for path in sorted(folder_of(code).glob("*.po")):
        for each in _texts(read(code, path.stem)) if path.stem != "messages" else ():
            if not whole.get(each.id, each.context):
                whole.add(each.id, each.string, context=each.context)
    data = BytesIO()
    write_mo(data, whole)
    return data.getvalue()

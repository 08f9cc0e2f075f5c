"""A scenario's variants: named changes to it, in the same file. Battles and campaigns have them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from ...base.errors import BadInput, unknown
from ...base.messages import Text, message
from ...rules.schema import Data, Prose
from ..toml import decoding, reader
from ..toml.changes import edited, split_setting
from ..toml.reader import MOST_NESTING, Plain, Source

T = TypeVar("T")
Reader = Callable[[Plain, Source], T]
MOST_VARIANTS = 100  # each is checked as a whole scenario


class Variant(Data, frozen=True):
    """Changes to a scenario, by dotted key. A list's entry goes by its name or its number."""

    text: Prose = ""
    remove: tuple[str, ...] = ()
    set: dict[str, Any] = {}


class _Variants(Data, frozen=True):
    variants: dict[str, Variant]


def read_varied(
    read: Reader[T],
    plain: Plain,
    source: Source,
    variant: str | None = None,
    every: bool = False,
    settings: Sequence[str] = (),
) -> T:
    """The scenario, or one variant of it, with any KEY=VALUE settings laid over that.

    With `every`, all its variants must be sound too.
    """
    problems: list[Text] = []
    key = decoding.spelt("variants", plain) or "variants"
    unvaried = {name: value for name, value in plain.items() if name != key}
    with reader.noting(problems):
        scenario = read(unvaried, source)
    with reader.noting(problems):
        variants = decoding.decode({"variants": plain.get(key, {})}, _Variants, source).variants
        if len(variants) > MOST_VARIANTS:
            cause = message(
                "scenario_checks.too_many_variants", variants=len(variants), most=MOST_VARIANTS
            )
            raise source.refuse([(("variants",), cause)])
    for name in variants if every and not problems else ():
        with reader.noting(problems):
            varied(read, unvaried, variants[name], f"{source.name}: variants.{name}")
    if problems:
        raise BadInput(*problems)
    chosen = Variant()
    if variant is not None:
        if (known := decoding.spelt(variant, variants)) is None:
            raise BadInput(source.at(0, unknown("variant", variant, variants)))
        chosen = variants[known]
        scenario = varied(read, unvaried, chosen, f"{source.name}: variants.{known}")
    if settings:
        changed = with_settings(_with_variant(unvaried, chosen, source.name, problems), settings)
        # The file's name stays, since the files that it names are looked for beside it.
        return read(changed, Source(f"{source.name}, --set", ""))
    return scenario


def with_settings(plain: Plain, settings: Sequence[str]) -> Plain:
    problems: list[Text] = []
    for setting in settings:
        with reader.noting(problems):
            path, value = split_setting(setting)
            plain = edited(plain, path, value, f"--set {'.'.join(path)}")
    if problems:
        raise BadInput(*problems)
    return plain


def _with_variant(plain: Plain, variant: Variant, where: str, problems: list[Text]) -> Plain:
    for key, value in [*dotted_settings(variant.set), *((key, None) for key in variant.remove)]:
        with reader.noting(problems):
            plain = edited(plain, key.split(".")[:MOST_NESTING], value, f"{where}: {key}")
    return plain


def varied(read: Reader[T], plain: Plain, variant: Variant, where: str) -> T:
    """The scenario is sound, so any fault is the variant's and is reported under its name."""
    problems: list[Text] = []
    plain = _with_variant(plain, variant, where, problems)
    with reader.noting(problems):
        scenario = read(plain, Source(where, ""))
    if problems:
        raise BadInput(*problems)
    return scenario


def dotted_settings(table: Plain, above: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads a dotted key without quotes as nested tables, but it means the same."""
    for key, value in table.items():
        if isinstance(value, dict) and value and "." not in key:
            yield from dotted_settings(value, f"{above}{key}.")
        else:
            yield above + key, value

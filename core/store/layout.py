"""A scenario as TOML that a person would write: maps as pictures, and one unit to a line."""

from functools import lru_cache
from typing import Any

import tomli_w

from .text import Plain

_FIRST = ("format", "kind", "title", "name", "do", "troop", "men", "at", "text", "remove")


def scenario_text(plain: Plain) -> str:
    tables = {"map", "objectives", "red", "blue", "variants"}
    blocks = [_pairs({key: value for key, value in plain.items() if key not in tables})]
    blocks.append("[map]\n" + _pairs(plain["map"], pictures=True))
    blocks += ["[[objectives]]\n" + _pairs(each) for each in plain.get("objectives", ())]
    blocks += [f"[{side}]\n" + _pairs(plain[side]) for side in ("red", "blue")]
    for name, variant in plain.get("variants", {}).items():
        header, rest = f"variants.{_key(name)}", dict(variant)
        settings = rest.pop("set", None)
        if rest or settings is None:
            blocks.append(f"[{header}]\n" + _pairs(rest))
        if settings is not None:
            lines = (_pair(key, value, key.startswith("map.")) for key, value in settings.items())
            blocks.append(f"[{header}.set]\n" + "".join(lines))
    return "\n".join(blocks)


def _ordered(table: Plain) -> list[tuple[str, Any]]:
    """What names a thing comes first and what it holds last; the rest keep their order."""

    def rank(pair: tuple[str, Any]) -> tuple[int, bool, bool]:
        key, value = pair
        first = _FIRST.index(key) if key in _FIRST else len(_FIRST)
        return first, _is_roll(value), isinstance(value, dict)

    return sorted(table.items(), key=rank)


def _is_roll(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(each, dict) for each in value)


def _pairs(table: Plain, pictures: bool = False) -> str:
    return "".join(_pair(key, value, pictures) for key, value in _ordered(table))


def _pair(key: str, value: Any, picture: bool) -> str:
    if isinstance(value, str) and "\n" in value:
        # A literal string leaves scrub, which is a quotation mark, unescaped.
        if picture and "'''" not in value and value.replace("\n", "").isprintable():
            return f"{_key(key)} = '''\n{value}'''\n"
        return tomli_w.dumps({key: value}, multiline_strings=True)
    if _is_roll(value):
        return f"{_key(key)} = [\n" + "".join(f"    {_inline(each)},\n" for each in value) + "]\n"
    return f"{_key(key)} = {_inline(value)}\n"


@lru_cache(256)
def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_inline(each)}" for key, each in _ordered(value))
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")

"""People's and places' names, as a language writes them. The game keeps them in Latin letters."""

import re
from functools import cache, lru_cache
from gettext import NullTranslations
from importlib.resources import files

from .shipped import read_shipped

CONTEXT, FAMILY, GIVEN = "name", "surname", "forename"
_LONGEST = 60


@cache
def patterns() -> list[str]:
    found: list[str] = read_shipped(files("tigertally.data") / "locale" / "names.toml")["patterns"]
    return found


@lru_cache(4096)
def local_name(translations: NullTranslations, name: str) -> str:
    """One that the language does not know, such as a player's own, comes back as it is."""
    if not 0 < len(name) <= _LONGEST:
        return name
    if (known := translations.pgettext(CONTEXT, name)) != name:
        return known
    if numbered := re.fullmatch(r"(.+) (\d+)", name):
        if (stem := local_name(translations, numbered[1])) != numbered[1]:
            return f"{stem} {numbered[2]}"
    family, _, given = name.partition(" ")
    surname = translations.pgettext(FAMILY, family)
    if surname != family and (not given or translations.pgettext(GIVEN, given) != given):
        return surname + (given and translations.pgettext(GIVEN, given))
    if (own := translations.pgettext(GIVEN, name)) != name:
        return own
    for pattern in patterns():
        before, field, after = pattern.partition("{name}")
        if field and name.startswith(before) and name.endswith(after):
            inner = local_name(translations, name.removeprefix(before).removesuffix(after))
            return translations.pgettext(CONTEXT, pattern).replace("{name}", inner)
    return name

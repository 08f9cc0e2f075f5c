"""People's and places' names, as a language writes them. The game keeps them in Latin letters."""

import re
from functools import lru_cache
from gettext import NullTranslations

CONTEXT, FAMILY, GIVEN = "name", "family name", "given name"
# Names that the game or the map builder puts together. The part in braces is a name in its turn.
PATTERNS = (
    "North {name}", "South {name}", "East {name}", "West {name}", "{name} pass", "{name} ford",
    "{name} depot", "{name}'s warden", "{name}'s deputy", "Ward {name}",
)  # fmt: skip
_LONGEST = 60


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
    for pattern in PATTERNS:
        before, _, after = pattern.partition("{name}")
        if name.startswith(before) and name.endswith(after):
            inner = local_name(translations, name.removeprefix(before).removesuffix(after))
            return translations.pgettext(CONTEXT, pattern).replace("{name}", inner)
    return name

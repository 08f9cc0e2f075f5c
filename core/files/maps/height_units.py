"""The units that heights are given in."""

import re

_SPELLINGS = {
    1: "m|met(er|re)s?|masl|mamsl|gpm|米",
    0.3048: "(international|intl?)?(ft|foot|feet)(international|intl?)?",
    1200 / 3937: "(us|ussurvey|survey)(ft|foot|feet)|(ft|foot|feet)(us|ussurvey|survey)",
    1000: "km|kilomet(er|re)s?",
    0.1: "dm|decimet(er|re)s?",
    0.01: "cm|centimet(er|re)s?",
    0.001: "mm|millimet(er|re)s?",
    0.9144: "yd|yards?",
    1.8288: "fath|fathoms?",
}
_DATUM = re.compile(r"[\s(_,]+(above|relative|a\.?m?\.?s\.?l|msl|navd|ngvd|egm).*")


def metres_in(unit: str) -> float | None:
    """None if it is no unit of length that we know."""
    plain = re.sub(r"[\s_.()-]", "", _DATUM.sub("", unit[:100].lower()))
    return next((size for size, spelt in _SPELLINGS.items() if re.fullmatch(spelt, plain)), None)

"""A town's population, as people write it."""

import re
import unicodedata
from decimal import Decimal

from ...base.errors import BadInput
from ...base.messages import message

_MULTIPLES = {
    word: multiple
    for multiple, words in (
        (10**3, "k thousand thousands tsd 000s 千 천"),
        (10**4, "万 萬 만"),
        (10**5, "lakh lakhs"),
        (10**6, "m mn mio mln million millions 百万 百萬"),
        (10**7, "crore 千万 千萬"),
        (10**8, "亿 億 억"),
    )
    for word in words.split()
}
_UNKNOWN = re.compile(r"[-–—?.]*|#?n[/.]?a\.?|nan|null|none|unknown|\\n|未知|不详|不詳|-\d+(\.0+)?")
# "About", "people", a census year and a footnote change nothing.
_ASIDES = re.compile(
    r"^(about|approx\.?|ca?\.?|[~≈<>约約])|\(\D*\d{4}\D*\)$|\[\w+\]|[+人명]$|people$|inhabitants$"
)
_PART = re.compile(r"(\d[\d.,]*(?:e[-+]?\d{1,2})?)([^\d.,]*)\.?")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,])\d{2,3})*?([.,])\d{3}(?:(?!\2)[.,]\d+)?")


def multiple_in(heading: str) -> str:
    """The word in a heading such as `population (thousands)`, or nothing."""
    words = re.findall(r"\w+", _plain(heading[:100]).partition("(")[2].replace("人", ""))
    return next((word for word in words if word in _MULTIPLES), "")


def population(said: str, multiple: str = "") -> int:
    """0 if it is not known. `multiple` is the word in its column's heading."""
    plain = re.sub(r"[\s'’_]", "", _plain(said[:60]))
    if _UNKNOWN.fullmatch(plain):
        return 0
    plain = _ASIDES.sub("", plain)
    parts = _PART.findall(plain)
    try:
        if not parts or _PART.sub("", plain) or len(said) > 60:
            raise ValueError
        # Chinese, Japanese and Korean write a sum: 1億2000万.
        words = [word or multiple for _, word in parts]
        sizes = [_MULTIPLES[word] if word else 1 for word in words]
        if sizes != sorted(set(sizes), reverse=True):
            raise ValueError
        if len(parts) > 1 and not parts[-1][1] and len(parts[-1][0]) == 1:  # 1万2 is 12,000
            sizes[-1] = sizes[-2] // 10
        return int(sum(_number(n, size) * size for (n, _), size in zip(parts, sizes, strict=True)))
    except (ValueError, KeyError, ArithmeticError):
        raise BadInput(message("map_files.bad_population", said=said[:30])) from None


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).lower()


def _number(digits: str, multiple: int) -> Decimal:
    """People are whole, so 1.234 alone is in thousands; 1.234M and 1,234M are not."""
    grouped = _GROUPED.fullmatch(digits)
    one_mark = len(re.findall("[.,]", digits)) == 1
    if grouped and not (one_mark and (multiple >= 10**6 or (multiple > 1 and "." in digits))):
        digits = digits.replace(grouped[2], "")
    return Decimal(digits.replace(",", "."))

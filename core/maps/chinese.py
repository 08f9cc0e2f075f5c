"""Chinese names are found in traditional or simplified characters alike."""

from functools import cache
from importlib.resources import files


def simplified(text: str) -> str:
    return text if text.isascii() else text.translate(_table())


@cache
def _table() -> dict[int, int]:
    path = files("tigertally.data") / "maps" / "simplified-chinese.txt"
    lines = path.read_text(encoding="utf-8").splitlines()
    pairs = "".join(line for line in lines if not line.startswith("#"))
    return str.maketrans(pairs[::2], pairs[1::2])

"""Loads the compiled engine in place of its source, if it was built from exactly that source.

The binaries have a folder of their own, so Python never picks one up by itself.
"""

import os
import sys
import zlib
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, ModuleSpec
from typing import Literal

CORE = os.path.dirname(os.path.dirname(__file__))
FOLDER = "_compiled"
CHECKSUM_FILE = "source-checksum"
_PACKAGE = "tigertally.core."

# "stale": built, but from other source or for another Python.
Engine = Literal["compiled", "plain", "stale"]
engine: Engine = "plain"


def source_checksum(core: str) -> str:
    """Of all the core's source, since the compiler copies constants from one module to another."""
    checksum = zlib.crc32(EXTENSION_SUFFIXES[0].encode())
    for folder, folders, files in os.walk(core):
        folders[:] = sorted(each for each in folders if not each.startswith("_"))
        for name in sorted(each for each in files if each.endswith(".py")):
            with open(os.path.join(folder, name), "rb") as source:
                checksum = zlib.crc32(name.encode() + source.read(), checksum)
    return f"{checksum:08x}"


class _Finder:
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if not name.startswith(_PACKAGE):
            return None
        parts = name.removeprefix(_PACKAGE).split(".")
        binary = os.path.join(CORE, FOLDER, *parts) + EXTENSION_SUFFIXES[0]
        if not os.path.isfile(binary):
            return None
        return ModuleSpec(name, ExtensionFileLoader(name, binary), origin=binary)


def load() -> None:
    """TIGERTALLY_COMPILE=0 keeps to the source."""
    global engine
    stamp = os.path.join(CORE, FOLDER, CHECKSUM_FILE)
    if os.environ.get("TIGERTALLY_COMPILE") == "0" or not os.path.isfile(stamp):
        return
    with open(stamp, encoding="ascii") as built_from:
        engine = "compiled" if built_from.read() == source_checksum(CORE) else "stale"
    if engine == "compiled":
        sys.meta_path.insert(0, _Finder())

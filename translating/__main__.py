"""`./run translate`: takes new English into each language, compiles, and lists the faults."""

import sys

from . import catalogues
from .sources import template


def main() -> int:
    english, faulty = template(), False
    for code in catalogues.CODES:
        catalogues.write(code, catalogues.updated(code, english))
        if any("is older" in fault for fault in catalogues.faults(code, english)):
            catalogues.compiled_file(code).parent.mkdir(exist_ok=True)
            catalogues.compiled_file(code).write_bytes(catalogues.compiled(code))
        for fault in catalogues.faults(code, english):
            print(f"{code}: {fault}")
            faulty = True
    return faulty


sys.exit(main())

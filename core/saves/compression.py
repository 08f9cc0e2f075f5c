"""A save's records are compressed, with zlib or, if they are large, with xz."""

import lzma
import zlib

from ..base.messages import message

MOST_BYTES = 256 << 20  # of one record, unpacked
_XZ = b"\xfd7zXZ"


def unpack(packed: bytes) -> bytes:
    xz = packed[: len(_XZ)] == _XZ
    reader = lzma.LZMADecompressor(memlimit=MOST_BYTES) if xz else zlib.decompressobj()
    data = reader.decompress(packed, MOST_BYTES)
    if not reader.eof:
        raise ValueError(message("save.cut_short"))
    return data


def pack_like(old: bytes, data: bytes) -> bytes:
    return lzma.compress(data, preset=1) if old.startswith(_XZ) else zlib.compress(data)

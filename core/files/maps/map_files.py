"""Campaign maps: finding, reading and writing them."""

from functools import lru_cache
from pathlib import Path

from ...base.errors import BadInput, unknown
from ...base.messages import Message, located, message
from ...maps.campaign_map import KINDS, SEA, UNCHARTED, CampaignMap
from ...maps.map_file import MARK, MOST_BYTES, pack_map, unpack_map
from ...maps.terms import map_term
from ..reading import reading
from ..rules.loading import DATA
from ..toml import decoding

SUFFIX = ".land"


def shipped_lands() -> dict[str, Path]:
    return {path.stem: path for path in sorted((DATA / "maps").glob(f"*{SUFFIX}"), reverse=True)}


def find_land(name: str | Path) -> Path:
    shipped = shipped_lands()
    if isinstance(name, str) and (known := decoding.spelt(name, shipped)):
        return shipped[known]
    path = Path(name).expanduser() if str(name).startswith("~/") else Path(name)
    if path.suffix or len(path.parts) > 1 or (len(str(name)) < 200 and path.is_file()):
        return path
    raise BadInput(unknown("map", str(name), shipped))


def load_land(name: str | Path) -> CampaignMap:
    """A shipped map by its name, or any by its path."""
    path = find_land(name)
    with reading(path) as status:
        if status.st_size > MOST_BYTES:
            raise BadInput(message("map_files.map_too_large", path=path, most=MOST_BYTES >> 20))
        return _read(path, status.st_ino, status.st_mtime_ns)


@lru_cache(4)
def _read(path: Path, inode: int, changed: int) -> CampaignMap:
    try:
        return unpack_map(path.read_bytes())
    except BadInput as error:
        raise BadInput(*(located(path, each) for each in error.messages)) from None


def is_land(path: Path) -> bool:
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(len(MARK)) == MARK
    except OSError:
        return False


def height_range(land: CampaignMap) -> tuple[int, int]:
    """Of its land, in metres."""
    metres = land.metres[(land.ground != SEA) & (land.ground != UNCHARTED)]
    return (int(metres.min()), int(metres.max())) if metres.size else (0, 0)


def census(land: CampaignMap) -> dict[str, object]:
    places = {kind: sum(place.kind == kind for place in land.places) for kind in KINDS}
    lowest, highest = height_range(land)
    return {
        "width": land.width,
        "height": land.height,
        "lowest": lowest,
        "highest": highest,
        "places": places,
        "regions": len(land.regions),
        "links": len(land.links),
        "bytes": len(pack_map(land)),
    }


def outline(land: CampaignMap) -> Message:
    kinds = [place.kind for place in land.places]
    counts = [message("map_files.regions", n=len(land.regions))]
    counts += [
        message("map_files.count", kind=map_term(kind), n=kinds.count(kind))
        for kind in KINDS
        if kind in kinds
    ]
    size = -(-len(pack_map(land)) // 1000)
    return message(
        "map_files.outline", width=land.width, height=land.height, size=size, counts=counts
    )

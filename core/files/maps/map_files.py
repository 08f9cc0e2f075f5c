"""Campaign maps: finding, reading and writing them."""

from functools import lru_cache
from pathlib import Path

from ...base.errors import BadInput, unknown
from ...maps.campaign_map import KINDS, SEA, UNCHARTED, CampaignMap, unpack
from ...maps.map_file import MARK, MOST_BYTES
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
            raise BadInput(f"{path}: larger than the limit of {MOST_BYTES >> 20} MB for a map")
        return _read(path, status.st_ino, status.st_mtime_ns)


@lru_cache(4)
def _read(path: Path, inode: int, changed: int) -> CampaignMap:
    try:
        return unpack(path.read_bytes())
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None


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
        "bytes": len(land.packed()),
    }


def outline(land: CampaignMap) -> str:
    kinds = [place.kind for place in land.places]
    counts = ", ".join(f"{kind} {kinds.count(kind)}" for kind in KINDS if kind in kinds)
    return (
        f"a map of {land.width} by {land.height} cells, {-(-len(land.packed()) // 1000)} kB "
        f"(region {len(land.regions)}{', ' * bool(counts)}{counts})"
    )

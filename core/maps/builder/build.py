"""The order in which a map is made, and in which a patch's changes fall."""

from collections.abc import Callable, Container, Iterable
from typing import NamedTuple

from ...base.errors import BadInput
from ...rules.ruleset import Rules
from ...rules.schema import Fault
from .. import patch
from ..build_stage import BuildStage
from ..campaign_map import CampaignMap
from .cols import find_cols
from .cover import grow_cover
from .draft import UNSIZED, MapDraft, MapSources
from .names import Namer, todays_names
from .passes import crossings, mark_fords, mark_new_fords, mark_passes
from .patching import Patcher, PatchError
from .regions import finish
from .relief import lay_ground
from .roads import RoadBuilder
from .settlements import found_sites, found_towns, found_villages
from .waters import drain, draw_waterways

Numbered = list[tuple[int, patch.Change]]


class Corrections(NamedTuple):
    changes: tuple[patch.Change, ...]
    refuse: Callable[[Iterable[Fault]], BadInput]  # names the file and the lines
    made: Container[patch.Change] = ()  # already, and so passed over


def build(
    rules: Rules,
    sources: MapSources,
    period: Corrections,
    edits: Corrections,
    title: str,
    credits: str,
    begin: Callable[[BuildStage], None],
) -> CampaignMap:
    """The period's changes come as early as they can, so that roads and villages allow for them.

    Edits were made to a finished map, and so they are again.
    """
    atlas = rules.atlas
    begin("ground")
    draft, samples = lay_ground(atlas.relief, sources.frame, sources.elevation)
    draw_waterways(draft, [each for each in sources.waterways if each.size != UNSIZED])
    found_sites(atlas.settlements, draft, sources.sites)
    patcher, waiting = Patcher(rules, draft), list(enumerate(period.changes))
    waiting = _early(patcher, waiting, (patch.River, patch.Repaint, patch.Drain))
    begin("streams")
    drawn = draft.water.copy()
    drain(atlas.waters, draft)
    # After the drainage, so that they are streams except where it has found a river.
    draw_waterways(draft, [each for each in sources.waterways if each.size == UNSIZED])
    # Drained land keeps only what was drawn on it afterwards.
    dry = draft.water <= patcher.drained
    draft.water[dry] = drawn[dry]
    begin("towns")
    # A site may have been moved on to a river that is now elsewhere, or be under a new one.
    draft.places.clear()
    found_sites(atlas.settlements, draft, sources.sites)
    waiting = _early(patcher, waiting, (patch.AddPlace, patch.Remove, patch.Rename))
    namer = Namer(rules, sources.places or sources.sites, draft.places)
    found_towns(atlas.settlements, draft, sources.places, namer)
    waiting = _early(patcher, waiting, (patch.AddPlace, patch.Remove, patch.Rename))
    begin("roads")
    builder = RoadBuilder(atlas.roads, draft)
    cols = find_cols(atlas.passes, draft, samples)
    builder.build_all(cols)
    begin("passes")
    mark_passes(atlas.passes, draft, builder.laid, cols, namer)
    mark_fords(draft, builder.laid, namer)
    begin("villages")
    found_villages(atlas.settlements, draft, namer)
    grow_cover(atlas.wilds, draft)
    _late(rules, draft, waiting, period)
    draft.aliases = todays_names(atlas.settlements, draft, sources.places)
    begin("regions")
    land = finish(rules, draft, title, credits)
    return amended(rules, land, edits, title, credits) if edits.changes else land


def amended(
    rules: Rules, land: CampaignMap, edits: Corrections, title: str, credits: str
) -> CampaignMap:
    draft = MapDraft.of(land)
    fresh = [(n, change) for n, change in enumerate(edits.changes) if change not in edits.made]
    _late(rules, draft, fresh, edits, fords=True)
    return finish(rules, draft, title, credits)


def _early(patcher: Patcher, changes: Numbered, kinds: tuple[type, ...]) -> Numbered:
    """Returns the rest, with any that speak of something not yet on the map."""
    rest = []
    for number, change in changes:
        try:
            if isinstance(change, kinds) and not _by_position(change):
                patcher.make(change)
                continue
        except PatchError:
            pass
        rest.append((number, change))
    return rest


def _by_position(change: patch.Change) -> bool:
    """The place nearest to a point is not known until all are on the map."""
    if isinstance(change, patch.Remove):
        return any(map(patch.degrees, change.places))
    return isinstance(change, patch.Rename) and patch.degrees(change.place) is not None


def _late(
    rules: Rules, draft: MapDraft, changes: Numbered, file: Corrections, fords: bool = False
) -> None:
    patcher = Patcher(rules, draft)
    patcher.roads_built = True
    faults: list[Fault] = []
    for number, change in changes:
        before = crossings(draft)
        try:
            patcher.make(change)
        except PatchError as error:
            # One lost place may spoil many changes, and is told once.
            if all(cause != error.cause for _, cause in faults):
                faults.append((("change", number, error.key), error.cause))
        if fords and (new := crossings(draft) & ~before).any():
            mark_new_fords(draft, new, Namer.of(rules, draft.places))
    if faults:
        raise file.refuse(faults)

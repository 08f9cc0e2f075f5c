"""Correcting a map on this machine."""

from collections.abc import Container
from pathlib import Path

from msgspec import to_builtins
from msgspec.structs import replace

from ...base.errors import BadInput
from ...base.messages import Message, located, message
from ...maps.campaign_map import CampaignMap
from ...maps.patch import Change, Patch
from ...rules.ruleset import Rules
from ..toml.reader import FileFaults, Source
from .building import amend_land, require_packages, save_edited_map, saved_edits
from .map_files import find_land, load_land
from .patches import decode_patch, read_patch

_MOST_UNDONE = 50


class MapFileEditor:
    def __init__(self, rules: Rules, name: str, out: Path) -> None:
        require_packages("scipy")
        self._rules, self._out = rules, out
        self._states: list[tuple[CampaignMap, Patch]] = [
            (load_land(name), saved_edits(find_land(name)))
        ]

    @property
    def land(self) -> CampaignMap:
        return self._states[-1][0]

    @property
    def file(self) -> str:
        return str(self._out)

    def change(self, change: Change) -> None:
        # Through the decoder, so that nothing is kept that could not be read again.
        source = Source("", "")
        try:
            self._amend(decode_patch({"change": [to_builtins(change)]}, source), source)
        except FileFaults as error:
            # A change made on the screen has no number to be named by.
            keys = [(".".join(map(str, key[2:])), cause) for key, cause in error.faults]
            raise BadInput(*[located(*each) for each in keys] or error.messages) from None

    def apply(self, file: str) -> Message:
        patch, source = read_patch(Path(file).expanduser() if file[:2] == "~/" else Path(file))
        kept = frozenset(self._states[-1][1].change)
        self._amend(patch, source, kept)
        old = sum(change in kept for change in patch.change)
        made = message("map_files.made", n=len(patch.change) - old)
        return message("map_files.passed_over", made=made, n=old) if old else made

    def _amend(self, patch: Patch, source: Source, made: Container[Change] = ()) -> None:
        land, earlier = self._states[-1]
        edits = replace(
            earlier,
            title=patch.title or earlier.title,
            credits=patch.credits or earlier.credits,
            change=earlier.change + tuple(each for each in patch.change if each not in made),
        )
        land = amend_land(self._rules, land, patch, source, made)
        save_edited_map(self._out, land, edits)
        self._states = [*self._states[-_MOST_UNDONE:], (land, edits)]

    def undo(self) -> bool:
        if len(self._states) == 1:
            return False
        save_edited_map(self._out, *self._states[-2])
        self._states.pop()
        return True

"""What the map editor may ask for."""

from typing import Protocol

from ..base.messages import Message
from ..maps.campaign_map import CampaignMap
from ..maps.patch import Change


class MapEditing(Protocol):
    """Each change is saved as it is made. One that cannot be made raises BadInput."""

    @property
    def land(self) -> CampaignMap: ...

    @property
    def file(self) -> str:
        """Where the map is saved."""

    def change(self, change: Change) -> None: ...

    def apply(self, file: str) -> Message:
        """Makes a patch file's changes. Says how many, and how many more were already made."""

    def undo(self) -> bool:
        """False if nothing is left to take back."""

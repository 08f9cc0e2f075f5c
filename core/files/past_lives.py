"""The roll of past lives: a file for each, beside the saves."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from ..base.errors import BadInput
from ..base.ids import opaque
from ..campaign.view.life_story import FORMAT, LifeStory
from ..characters.character import Character
from ..characters.market import capacity_of, load_of
from ..characters.schema import character_file_faults, file_of, file_stem
from ..rules.careers import LIVED_ON
from ..rules.ruleset import Rules
from .characters import save_character
from .folders import made, saves_folder
from .writing import write_bytes

_MOST_BYTES = 1_000_000  # of one life
_MOST_LISTED = 200


def lives_folder() -> Path:
    return saves_folder().parent / "lives"


def keep_life(rules: Rules, story: LifeStory) -> None:
    """Once for each ending. A man who lived to retire also joins the player's own characters."""
    career = story.career
    mark = opaque(career.person, career.ended, career.choices, career.fate or "")
    path = made(lives_folder()) / f"{file_stem(story.him)}-{mark:x}.json"
    if not path.exists():
        write_bytes(path, msgspec.json.encode(story), False)
        if him := retired(rules, story):
            save_character(rules, him)


def retired(rules: Rules, story: LifeStory) -> Character | None:
    """As he can be taken into another game by these rules, if he can."""
    if story.career.fate not in LIVED_ON:
        return None
    him = replace(story.him, hurt=0, keeps_points=False, assignment=None)
    known = him.inventory.keys() <= rules.lives.items.keys()
    if not known or load_of(rules, him) > capacity_of(rules, him):
        him = replace(him, inventory={})
    return None if any(character_file_faults(rules, file_of(rules, him))) else him


def past_lives() -> list[LifeStory]:
    """The latest first. A file that cannot be read is passed over, and left as it is."""
    dated = []
    for path in lives_folder().glob("*.json"):
        with suppress(OSError, BadInput, msgspec.MsgspecError):
            if (stat := path.stat()).st_size <= _MOST_BYTES:
                story = msgspec.json.decode(path.read_bytes(), type=LifeStory)
                dated += [(stat.st_mtime_ns, story)] * (story.format <= FORMAT)
    return [story for _, story in sorted(dated, key=lambda each: -each[0])[:_MOST_LISTED]]

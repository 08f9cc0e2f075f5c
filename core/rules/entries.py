"""People and their opening orders, as any kind of scenario file has them."""

from typing import Annotated, Literal

from msgspec import Meta

from ..base.grid import Facing
from ..base.language import Code
from ..base.messages import Text, in_languages
from .profile import Profile
from .schema import Attribute, Data, Name, Positive, Prose

CellName = Annotated[str, Meta(max_length=12)]
Few = Annotated[int, Meta(ge=0, le=40)]
Points = Literal[0, 1, 2]


class ScenarioEntry(Data, frozen=True, omit_defaults=True, kw_only=True):
    pass


class Translation(ScenarioEntry, frozen=True, kw_only=True):
    title: Name | None = None
    briefing: Prose = ""
    sides: dict[str, Prose] = {}  # each side's own briefing


Translations = dict[Code, Translation]


def title_in(translations: Translations, title: str) -> Text:
    return in_languages(title, {code: t.title for code, t in translations.items() if t.title})


def briefing_in(translations: Translations, briefing: str, side: str | None = None) -> Text:
    """The whole game's, or that side's."""
    own = {code: t.sides.get(side) if side else t.briefing for code, t in translations.items()}
    return in_languages(
        briefing.strip(), {code: text.strip() for code, text in own.items() if text}
    )


class OrderEntry(ScenarioEntry, frozen=True, kw_only=True):
    do: Literal["hold", "move", "follow", "scout", "pursue", "withdraw", "attack", "defend"]
    to: Annotated[tuple[CellName, ...], Meta(max_length=30)] = ()
    follow: Name | None = None
    facing: Facing | None = None
    formation: Name | None = None
    gait: Name | None = None
    on_sight: Name | None = None
    on_charge: Name | None = None
    on_lull: Name | None = None
    wait_turn: Positive | None = None
    wait_signal: Positive | None = None
    wait_contact: bool = False


class PersonEntry(ScenarioEntry, frozen=True, kw_only=True):
    """A named character. What is left out comes from his troop type."""

    name: Name
    strength: Attribute | None = None
    agility: Attribute | None = None
    intelligence: Attribute | None = None
    temper: Name | None = None
    level: Few = 0
    skills: tuple[Name, ...] = ()
    talents: dict[str, Points] = {}
    profile: Profile | None = None


class ArmedEntry(PersonEntry, frozen=True, kw_only=True):
    weapon: Name | None = None
    armour: Name | None = None
    missile: Name | None = None
    tool: Name | None = None


class FigureEntry(ArmedEntry, frozen=True, kw_only=True):
    troop: Name
    at: CellName
    facing: Facing | None = None
    cards: Annotated[tuple[Name, ...], Meta(max_length=30)] = ()
    order: OrderEntry | None = None

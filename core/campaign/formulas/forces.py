"""Armies and the places that they hold. The same types serve for the truth and for a report."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ...base.grid import Cell
from ...rules.troops import Kit

ArmyId = int
HoldingId = int
PersonId = int
NEUTRAL = ""  # the side of a town that obeys nobody

HoldingKind = Literal["town", "pass", "depot"]


class Cohort(Struct, frozen=True, array_like=True, gc=False):
    """One numbered soldier, or in a counted army any number who enlisted together."""

    men: int
    number: int  # 0 when they are only counted
    enlisted: int
    home: int  # a district of the map
    kit: Kit
    hurt: int = 0  # life lost


class Squad(Struct, array_like=True, gc=False):
    id: int
    name: str
    troop: str
    files: tuple[Cohort, ...]
    men: int  # the sum of the files, which `ranks` keeps true
    experience: int  # the pool
    morale: int
    leader: PersonId = 0  # without one it has a sergeant
    wit: int = 0  # that leader's intelligence
    named: tuple[PersonId, ...] = ()  # who serve in its ranks
    deeds: int = 0  # the sergeant's own experience
    follows: int = 0
    sick: int = 0
    behind: int = 0  # stragglers, who will come in
    weariness: int = 0  # morale that it cannot regain until it is rotated
    sergeant: int = 0  # the seed of who he is; 0 for the one with whom the squad was raised

    @property
    def fit(self) -> int:
        return self.men - self.sick - self.behind


class Supply(Struct, frozen=True, array_like=True, gc=False):
    """What came of yesterday's supply line."""

    store: HoldingId
    grain: int
    cut: Cell | None = None
    left: int = -1  # in the store, by the carters' word
    days: int = 0  # for which it has been cut
    dated: int = 0  # the day on which those carters left the store


class Army(Struct, gc=False):
    id: ArmyId
    side: str
    name: str  # its commander's
    commander: PersonId
    wit: int  # his intelligence
    temper: str
    cell: Cell
    came_from: Cell
    squads: list[Squad]
    baggage: dict[str, int]
    grain: int = 0
    water: int = 0  # percent of a day's
    day: int = 0  # on which all this was so
    officers: tuple[PersonId, ...] = ()  # the others who travel with it
    counted: bool = True
    away: dict[str, int] = {}  # porters sent home, who return when there is grain to carry
    out: int = 0  # days' marches from its last store
    base: Cell | None = None  # where that was
    stride: int = 0  # effort spent towards the next cell
    filed: int = 0  # men who have passed into the place ahead
    marched: bool = False
    fatigue: int = 0
    hunger: int = 0  # percent of a day without food
    thirst: int = 0
    warned: bool = False  # that its grain is running out
    works: int = 0
    facing: int = 0  # days with an enemy close by
    lookout: int = 0  # cells that its officers' scouting adds to its sight today
    arrears: int = 0  # months of pay
    prisoners: int = 0
    supply: Supply | None = None
    springs: tuple[Cell, ...] = ()  # hidden ones, that its officers have found
    paths: tuple[tuple[Cell, ...], ...] = ()
    laden: int = 100  # percent of its room that it fills with grain
    season: str = ""  # of that day, if the campaign has any
    towers: int = 0  # percent built, against whatever it faces
    ready: int = 0  # the day from which it can try another ploy
    # Each of these is the last day of that state.
    goaded: int = 0
    shamed: int = 0  # by a challenge
    exposed: int = 0  # it stands outside its works, having given one
    feigning: int = 0

    @property
    def men(self) -> int:
        men = 0
        for squad in self.squads:
            men += squad.men
        return men

    @property
    def fit(self) -> int:
        fit = 0
        for squad in self.squads:
            fit += squad.men - squad.sick - squad.behind
        return fit

    @property
    def morale(self) -> int:
        men = morale = 0
        for squad in self.squads:
            men += squad.men
            morale += squad.morale * squad.men
        return morale // men if men else 100

    def squad(self, id: int) -> Squad | None:
        return next((squad for squad in self.squads if squad.id == id), None)

    def copied(self) -> "Army":
        """Shares nothing that changes."""
        twin = replace(self)
        twin.squads = list(map(replace, self.squads))
        twin.baggage, twin.away = dict(self.baggage), dict(self.away)
        return twin


class Holding(Struct, array_like=True, gc=False):
    """A town with its district, a pass or a depot. Of an enemy's, only what shows is filled in."""

    id: HoldingId
    name: str
    kind: HoldingKind
    cell: Cell
    side: str
    day: int = 0
    walls: bool = False
    secret: bool = False
    militia: int = 0
    grain: int = -1  # unknown
    district: int = -1  # of the map, if it is the seat of one
    levy: int = 0
    peace: int = 100
    development: int = 0  # in hundredths of a percent
    bandits: int = 0
    besieged: int = 0  # days
    governor: PersonId = 0
    schooling: int = 0  # the experience that its governor gives each man of a new squad
    built: tuple[str, ...] = ()  # a name for each level of each building
    building: str = ""
    finished: int = 0  # the day on which that will be
    steward: int = 0  # its governor's Mental
    warden: str = ""  # and his name
    unwary: bool = False  # only in what an enemy knows: a defector has told how to surprise it

    @property
    def ruined(self) -> bool:
        return self.kind == "depot" and self.side == NEUTRAL

    def bars(self, side: str) -> bool:
        """Whether that side would have to fight to come in."""
        return self.side != side and self.militia > 0

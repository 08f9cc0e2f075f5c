"""The true state of a campaign. Only its referee changes it."""

from typing import Literal, NamedTuple

from msgspec import Struct, field

from ...base.grid import Cell
from ...characters.character import Character, DayResult
from ...characters.chronicle import Chronicle
from ..formulas.forces import Army, ArmyId, Holding, HoldingId, PersonId
from ..protocol.careers import Career
from ..protocol.dispatches import Goal, Missive
from ..protocol.petitions import Petition, Treaty
from ..protocol.sightings import CampaignCasualties, CampaignVerdict

Cause = Literal[
    "start", "umpire",
    "harvested", "bought", "foraged", "officers_work", "eaten", "eaten_by_porters",
    "eaten_by_carters", "raided", "burned", "left_behind", "recruited", "home", "dead", "taxes",
    "pay", "spent", "officers_own",
]  # fmt: skip


class Person(Struct, array_like=True):
    """A named character. An army or a town says where he is."""

    id: PersonId
    side: str
    character: Character
    days: tuple[tuple[int, DayResult], ...] = ()
    stand_in: bool = False  # a sergeant, who goes back to the ranks when he is not needed
    home: str = ""  # the side that a captive was taken from; he has none himself meanwhile
    captor: str = ""


class Faction(Struct):
    """One side."""

    chief: ArmyId  # the army that its lord is with
    coin: int
    bias: int
    direct: bool  # a person plays it, and keeps a roll of the armies that he has not delegated
    tally: CampaignCasualties
    landed: bool = False  # it has held a town
    numbered: int = 0  # soldiers
    fallen: bool = False
    repute: int = 0
    outlaw: bool = False


class OpenPetition(Struct, array_like=True):
    side: str  # whose lord must answer
    petition: Petition
    honest: bool = True  # of advice or an offer


class Dispatch(NamedTuple):
    """Something that the referee has to have carried."""

    side: str
    cell: Cell
    to: ArmyId
    missive: Missive


class Ledger(Struct):
    """All that has come into the campaign or gone out of it, by cause. Each sums to the stock."""

    grain: dict[Cause, int] = {}
    men: dict[Cause, int] = {}  # soldiers, prisoners and bandits
    coin: dict[Cause, int] = {}  # in treasuries and officers' purses


class Engagement(Struct):
    """A battle to be fought today."""

    cell: Cell
    attacker: str
    defender: str
    attackers: list[ArmyId]
    defenders: list[ArmyId]
    skirmish: str = ""  # the life whose own fight it is, with no army in it


class Convoy(Struct, array_like=True, gc=False):
    """What has so far befallen the carts that are due on one day."""

    cut: Cell | None = None
    raiders: int = 0  # men
    left: int = -1  # in the store when they set out
    dated: int = 0  # the day on which they did


class SupplyRoad(Struct, array_like=True):
    """What is on its way down an army's supply line, and so is not yet known to it."""

    store: HoldingId = 0
    days: int = 0  # that carts take
    load: int = 0  # that leaves the store in a day; 0 while none comes through
    convoys: dict[int, Convoy] = {}  # by the day that they are due
    grain: int = 0  # that had left the store when it was lost
    lost: dict[HoldingId, int] = {}  # the day on which the men will hear of each store's loss
    fed_by: HoldingId = 0  # the store from which grain last came


class CampaignWorld(Struct):
    powers: dict[str, Faction]
    armies: dict[ArmyId, Army]
    holds: dict[HoldingId, Holding]
    people: dict[PersonId, Person]
    days: int
    on_time: str | None
    breaks: int
    goals: tuple[Goal, ...]
    day: int = 1  # the one about to be played
    ledger: Ledger = field(default_factory=Ledger)
    chronicle: Chronicle = field(default_factory=Chronicle)
    verdict: CampaignVerdict | None = None
    forced: dict[str, tuple[int, int]] = {}  # an umpire's dice, by army or hold and kind of test
    roads: dict[ArmyId, SupplyRoad] = {}
    month: int = 0  # in which it began; 0 if it has no seasons
    treaties: list[Treaty] = []
    petitions: dict[int, OpenPetition] = {}
    summoned: dict[HoldingId, int] = {}  # the day on which each town last refused
    betrayed: dict[HoldingId, str] = {}  # the side to which each town's gates are promised
    schemes: list[tuple[str, HoldingId]] = []  # the towns for whose gates each side has paid
    led: dict[str, int] = {}  # the last day on which each lord led another's battle
    careers: dict[str, Career] = {}
    # The rest is kept only from a morning to its evening, which a battle in person may separate.
    engagements: list[Engagement] = []
    sieges: dict[ArmyId, Cell] = {}
    dashed: list[ArmyId] = []


def enter(account: dict[Cause, int], cause: Cause, amount: int) -> None:
    if amount:
        account[cause] = account.get(cause, 0) + amount


def stock(world: CampaignWorld) -> tuple[int, int, int]:
    """The grain, men and coin that there are, counted afresh."""
    armies, holds = world.armies.values(), world.holds.values()
    return (
        sum(army.grain for army in armies)
        + sum(hold.grain for hold in holds)
        + sum(road.grain for road in world.roads.values()),
        sum(file.men for army in armies for squad in army.squads for file in squad.files)
        + sum(army.prisoners for army in armies)
        + sum(hold.bandits for hold in holds),
        sum(power.coin for power in world.powers.values())
        + sum(person.character.coin for person in world.people.values()),
    )

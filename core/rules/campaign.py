"""The types of data/rules/campaign.toml, where each value is explained."""

from typing import Annotated

from msgspec import Meta

from .marching import ByGround
from .schema import Count, Data, Name, Percent, Positive, Shift

Amount = Annotated[int, Meta(ge=0, le=1_000_000)]
Stage = Annotated[int, Meta(ge=1000, le=1_000_000)]
Near = Annotated[int, Meta(ge=0, le=30)]


class ByLand(Data, frozen=True):
    plain: Count
    hills: Count
    mountain: Count
    marsh: Count
    desert: Count
    forest: Count


class Carrier(Data, frozen=True):
    title: Name
    load: Count
    eats: Count
    price: Count
    goes_home: bool = False  # is sent back once his load is eaten
    off_road: Annotated[int, Meta(ge=100, le=5000)] = 100
    weight: Count = 0  # of gear, which is carried in place of grain
    breach: Percent = 0
    rearms: Count = 0


class Ware(Data, frozen=True):
    price: Count
    production: Count


class Calendar(Data, frozen=True):
    month: Positive
    year: Positive
    quiet_days: Positive


class DayCards(Data, frozen=True):
    march: Shift
    attack: Shift
    rest: Shift
    dig: Shift
    drill: Shift
    forage: Shift
    besiege: Shift


class PaceRules(Data, frozen=True):
    light: Stage
    horse: Stage
    party_men: Count
    party: Stage
    party_rapid: Stage
    party_riding: Stage
    dashes: tuple[Amount, Amount, Amount]
    endurance: Stage
    rejoin: Percent
    easy_load: Percent
    full_pace: Percent
    stop_load: Positive
    tired_pace: Percent
    fumble: Percent
    roads: tuple[Positive, Positive, Positive, Positive]
    zone: Positive


class FatigueRules(Data, frozen=True):
    march: tuple[Count, Count, Count, Count]
    climb: Positive
    dash: Positive
    work: Count
    battle: Count
    night: Count
    rest: Count
    tired: Percent


class GrainRules(Data, frozen=True):
    ration: Positive
    horse: Count
    soldier: Count
    saddle: Count
    body: Count
    road_food: Count
    forage: ByLand
    warning: Count
    plunder: Percent


class SupplyLineRules(Data, frozen=True):
    days: Near
    stretch: Near
    waste: Percent
    roads: tuple[Amount, Amount, Amount]
    reach: Near
    stock: Amount
    guard: Positive
    raid: Count
    most_raided: Percent
    carts: Amount = 0


class WaterSupplyRules(Data, frozen=True):
    flows: tuple[Amount, Amount, Amount, Amount]
    plain: Count
    wells: Count
    reach: Near
    skins: Count


class SicknessRules(Data, frozen=True):
    height: Count
    height_step: Positive
    height_sick: Count
    spent_sick: Count
    recover: Percent
    heal: Percent
    hunger_morale: Count
    thirst_morale: Count
    hunger_kills: Count
    thirst_kills: Count
    hunger_deaths: Count
    thirst_deaths: Count
    fed: Count
    hunger_breath: Count
    thirst_breath: Count
    least_breath: Percent


class SpiritRules(Data, frozen=True):
    recover: Count
    victory: Count
    defeat: Count
    depot_lost: Count
    unpaid: Count
    most_arrears: Count
    overdue: Count
    deserts: Percent
    desertion: Count
    yields: Percent
    nerve: Shift
    nerve_step: Positive


class WorksRules(Data, frozen=True):
    dig: Percent
    camp: Percent
    standoff: Annotated[int, Meta(ge=1, le=30)]


class BattleRules(Data, frozen=True):
    turns: Positive
    squads: Annotated[int, Meta(ge=1, le=100)]
    retreat: Near
    regather: Shift
    regathered: Percent
    per_margin: Count
    bandits: Percent
    wounded: Count
    rout_morale: Percent


class SiegeRules(Data, frozen=True):
    nerve: Shift
    most_odds: Count
    days: Positive
    starving: Count
    slip: Count
    dearness: Positive
    peace: Percent


class SightRules(Data, frozen=True):
    sure: Near
    far: Near
    scouting: Percent
    hidden: Near
    town: Near
    rounding: Positive
    memory: Count


class SecretRules(Data, frozen=True):
    reach: Near
    rarity: Positive
    path: tuple[Near, Near]
    most: Positive


class RiderRules(Data, frozen=True):
    earshot: Near
    rider: Stage
    relay: Stage
    winding: ByGround
    escape: Percent
    report_gap: Positive
    rumour: Stage
    sketch: Count
    queue: Positive


class RealmRules(Data, frozen=True):
    tax: Count
    traffic: Count
    harvest: Count
    granary: Count
    levy: Count
    levy_months: Positive
    militia: Count
    militia_range: tuple[Count, Count]
    militia_troop: Name
    peace: Percent
    war: Percent
    bandits: Positive
    bandits_fade: Percent
    bandits_hunted: Percent
    pay: Count
    bounty: Count
    horse: Count
    production: Annotated[tuple[Count, ...], Meta(min_length=1, max_length=9)]
    veteran: Positive
    most_development: Count


class TrainingRules(Data, frozen=True):
    recruit: Count
    governor: Count
    drill: Count
    drilled: Count
    coached: Count
    upkeep: Count
    drift: Percent


class StrategyRules(Data, frozen=True):
    odds: Positive
    boldness: Count
    desperate: Percent
    storm: Positive
    camp: Positive
    walls: Positive
    skill: tuple[Positive, Positive, Positive]
    militia: Positive
    outmatched: Count
    near: Near
    front: Count
    fresh: Positive
    margin: Positive
    patience: Positive
    plan: Count
    squads: Positive
    spent: Percent
    purse: Count
    payroll: Percent
    spenders: Positive
    choices: Positive
    riches: Positive
    porters: Count
    troops: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=30)]
    rivalry: Count = 0
    span: Count = 0
    arrears: Count = 0
    goaded: Percent = 100
    light: Annotated[int, Meta(ge=10, le=100)] = 100


class CampaignRules(Data, frozen=True):
    calendar: Calendar
    cards: DayCards
    pace: PaceRules
    fatigue: FatigueRules
    grain: GrainRules
    carriers: dict[str, Carrier]
    lines: SupplyLineRules
    water: WaterSupplyRules
    health: SicknessRules
    spirit: SpiritRules
    works: WorksRules
    battle: BattleRules
    siege: SiegeRules
    sight: SightRules
    secrets: SecretRules
    post: RiderRules
    realm: RealmRules
    arms: dict[str, Ware]
    training: TrainingRules
    doctrine: StrategyRules

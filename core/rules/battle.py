"""The types of the rules of battle. data/rules says what each value means."""

from typing import Annotated, Literal

from msgspec import Meta

from .cards import Formula
from .profile import Means
from .schema import (
    ByTraining,
    Cells,
    Count,
    Data,
    Letter,
    Name,
    Percent,
    Points,
    Positive,
    Prose,
    Shift,
)

Rounds = Annotated[int, Meta(ge=1, le=60)]
Cost = Annotated[int, Meta(ge=0, le=2000)]
Eyes = Literal["own", "army", "heaven"]
Post = Literal["couriers", "direct"]
DifficultyRoll = Literal["scouting", "arrival", "rally", "escape"]
LightName = Literal["day", "dusk", "night"]


class DiceRules(Data, frozen=True):
    zero_succeeds: bool
    criticals: bool
    ties: Literal["mixed", "cancel", "both", "die"]
    worst_penalty: Count
    talent_from: tuple[Positive, Positive]
    difficulty_rolls: tuple[DifficultyRoll, ...]


class TimeRules(Data, frozen=True):
    round_seconds: Positive
    turn_rounds: Rounds
    skirmish_rounds: Rounds
    wait_base: Positive
    quiet_turns: Rounds
    long_wait: Annotated[int, Meta(ge=1, le=1000)]


class Terrain(Data, frozen=True):
    title: Name
    symbol: Letter
    foot: Cost
    horse: Cost
    cover: Count = 0
    defence: Shift = 0
    footing: Shift = 0
    screen: Count = 0
    platform: Count = 0
    conceals: Cells = 0
    escape: Percent = 0
    road: bool = False
    tires: Count = 0
    shelter: bool = False
    water: bool = False


class MovementRules(Data, frozen=True):
    straight: Annotated[int, Meta(ge=1, le=100)]
    diagonal: Annotated[int, Meta(ge=1, le=100)]
    climb: Count
    unexplored: Name
    carry: Positive
    load_step: Positive
    load_pace: Percent
    most_load: Count
    winded_pace: Percent


class StackingRules(Data, frozen=True):
    squad: Annotated[int, Meta(ge=1, le=200)]
    passage: Count
    passage_men: Positive
    stragglers: Count


class SightRules(Data, frozen=True):
    far: Cells
    ranks: Cells
    eye: Count
    rounding: Positive
    revealed: Count
    scouting: Percent
    scouting_reach: Cells
    banner: Cells
    memory: Positive


class Light(Data, frozen=True):
    sight: Cells
    shooting: Shift
    nerve: Shift
    escape: Percent


class Weather(Data, frozen=True):
    title: Name
    sight: Cells = 200
    shooting: Shift = 0
    wear: Count = 100


class DayRules(Data, frozen=True):
    spell: Rounds
    fresh_for: Count
    weariness: Count
    burdened: Count
    water_for: Count
    thirst: Count
    water_reach: Annotated[int, Meta(ge=0, le=10)]
    breath: Percent
    least: Percent


class PostRules(Data, frozen=True):
    earshot: Cells
    drum: Cells
    signals: Annotated[int, Meta(ge=1, le=9)]
    riders: Count
    first_order: Count
    further_order: Count
    bundle: Cells
    arrival: Percent
    search: Count
    search_radius: Annotated[int, Meta(ge=1, le=200)]
    give_up: Positive
    escape: Percent
    captured: Percent
    report_gap: Positive
    report_events: Count
    rider: Name
    runner: Name
    scout: Name
    commander: Name


class Difficulty(Data, frozen=True):
    title: Name
    text: Prose
    eyes: Eyes
    post: Post
    delay: Count
    bias: Points
    enemy: Name
    assistant: bool = False


class LeaderRules(Data, frozen=True):
    temper: Name
    levels: tuple[Count, ...]
    training: tuple[Count, Count]
    experience: Count
    win_experience: Count
    rout_experience: Count
    men_base: Count
    men_per_intelligence: Count
    waypoints_base: Count
    quick_wit: Count
    intelligence_per_follower: Positive
    follower_delay: Count
    disorder: Positive
    intelligence_per_round: Positive
    life: Count
    spread: Annotated[int, Meta(ge=0, le=12)]


class BreathRules(Data, frozen=True):
    winded: Percent
    spent: Percent
    winded_penalty: Count
    spent_penalty: Count
    rest: Count
    rear_rest: Count
    melee: Count


class MeleeRules(Data, frozen=True):
    test: Formula
    training: ByTraining
    height: Positive
    height_bonus: Shift
    outnumbered: Annotated[tuple[Shift, ...], Meta(min_length=1)]
    numbers: Positive
    disordered: Count
    desperate: Shift
    joint_men: Positive
    hit_base: Count
    hit_scale: Positive
    charge_hits: Count
    breath_per_blow: Positive
    push_margin: Count
    wound: Percent
    wound_flanked: Percent
    wound_spent: Percent
    full_men: Positive
    ridden_down: Count
    under_way: Shift
    afraid: Count
    charge_checked: Shift = 0


class BoutRules(Data, frozen=True):
    rounds: Positive
    joining: Positive
    lull: Rounds
    breath: Count
    morale: Count
    press_on: Count
    edge: Shift
    beaten: Count
    outguessed: Count
    experience: Count
    wit: Percent


class CommandRules(Data, frozen=True):
    rival: Cells
    danger: Cells
    recovery: Count
    strength_per_breath: Positive


class ArmyListRules(Data, frozen=True):
    budget: Positive
    leader: Count
    men: tuple[Positive, Positive, Positive]
    most_squads: Annotated[int, Meta(ge=100, le=200)]
    training: tuple[Positive, Positive, Positive]
    experience: tuple[Count, Count, Count]


class ShootingRules(Data, frozen=True):
    long_range: Percent
    long_penalty: Count
    into_melee: Count
    open_side: Shift
    hit_base: Count
    hit_scale: Positive
    wound: Percent
    least_men: Positive


class MoraleRules(Data, frozen=True):
    start: Percent
    steady: Percent
    shaken: Percent
    test: Formula
    second_chance: Means
    nerve: Shift
    nerve_step: Positive
    commander_near: Cells
    commander_bonus: Shift
    hits: tuple[Count, Count, Count]
    missile_hits: Count
    death: Count
    charged: Count
    ambushed: Count
    ambushed_unready: Count
    ambushed_winded: Count
    faltered: tuple[Count, Count, Count]
    panic: tuple[Count, Count, Count]
    encircled: Count
    ring_reach: Cells
    ring_squads: Positive
    ring_gap: Count
    leader_fell: Count
    trampled: Count
    friend_broke: Count
    enemy_broke: Count
    witness: Cells
    camp_lost: Count
    officer_lost: Count
    duel: Count
    fear: Count
    fear_reach: Cells
    desperate_depth: Cells
    desperate_loss: Percent
    desperate_nerve: Shift
    yielding_loss: Percent
    desertion: Percent
    army_breaks: Percent


class RoutRules(Data, frozen=True):
    pace: Positive
    scatter: Count
    jitter: Positive
    escape: Percent
    escape_per_pace: Count
    men_per_blow: Positive
    captured: Percent
    rally_reach: Cells
    rally_rounds: Positive
    rally_cells: Positive
    rally_danger: Cells
    rally_danger_penalty: Count
    rallied_morale: Percent
    least_men: Positive
    pursuit_turns: Count
    give_up: Percent


class DamageRules(Data, frozen=True):
    life: Count
    breath: Count


class FigureRules(Data, frozen=True):
    movement: Literal["breath", "margin", "die"]
    action_moves: bool
    perception_reaches: bool
    perception_step: Count
    desire_recovers: bool
    resistance_defends: bool
    energy_cost: Count
    recovery: Count
    eyes: Eyes
    damage: Annotated[tuple[DamageRules, ...], Meta(min_length=8, max_length=8)]


class Doctrine(Data, frozen=True):
    alarm: Cells
    column_beyond: Cells
    patience: Count
    chase: Cells
    shy: Cells
    rest_below: Percent
    spacing: Annotated[int, Meta(ge=1, le=20)]
    engage: Cells
    counter: Cells
    behind: Cells
    wing: Cells
    bound: Annotated[int, Meta(ge=1, le=200)]
    tolerance: Cells
    stale: Positive
    resend: Positive
    flank_cost: Count
    relief: Count
    crowding: Count
    commit_after: Count
    withdraw_below: Percent
    hasty_within: Percent
    surprise: Percent
    opening_turns: Count
    patient_share: Percent
    rally_for: Count
    hurry_beyond: Cells
    drawn: Cells
    lure_rounds: Positive
    baited: Count
    relieve_by: Percent
    ground_worth: Count
    breath_worth: Count
    mixing: Positive
    chase_card: Name
    hurry_card: Name
    wall_card: Name

"""A character's Components, Means, Kingdoms and Energies."""

from typing import Literal, get_args

from msgspec.structs import astuple

from ..base.messages import Message, from_data, message
from .schema import Data, Name, Shift

Component = Literal["body", "instincts", "heart", "mind"]
Means = Literal["perception", "action", "desire", "resistance"]
Energy = Literal["power", "speed", "precision"]
COMPONENTS: tuple[Component, ...] = get_args(Component)
MEANS: tuple[Means, ...] = get_args(Means)
ENERGIES: tuple[Energy, ...] = get_args(Energy)


class Profile(Data, frozen=True, omit_defaults=True):
    """Zero is the average, so only what differs is written."""

    body: Shift = 0
    instincts: Shift = 0
    heart: Shift = 0
    mind: Shift = 0
    perception: Shift = 0
    action: Shift = 0
    desire: Shift = 0
    resistance: Shift = 0
    power: Shift = 0
    speed: Shift = 0
    precision: Shift = 0
    kingdom: Name = "human"
    kingdoms: dict[str, Shift] = {}

    def __hash__(self) -> int:
        return hash((astuple(self)[:-1], frozenset(self.kingdoms.items())))

    def score(self, name: str) -> int:
        value: int = getattr(self, name)
        return value

    def score_in(self, kingdom: str) -> int:
        """Everyone has at least a point in his own Kingdom."""
        return max(self.kingdoms.get(kingdom, 0), int(kingdom == self.kingdom))


class ProfileLimits(Data, frozen=True):
    life_base: Shift
    breath_base: Shift
    exceptional: Shift
    own_kingdom: Shift
    most_altered: Shift
    attenuated: Shift


def most_life(limits: ProfileLimits, p: Profile) -> int:
    return p.body + p.instincts + p.heart + p.mind + limits.life_base


def most_breath(limits: ProfileLimits, p: Profile) -> int:
    return p.perception + p.action + p.desire + p.resistance + limits.breath_base


def bounds(limits: ProfileLimits, profile: Profile, name: str) -> tuple[int, int]:
    """The exceptional range of any characteristic, Kingdoms included."""
    if name in COMPONENTS or name in MEANS:
        return -limits.exceptional, limits.exceptional
    return (1, limits.own_kingdom) if name == profile.kingdom else (0, limits.exceptional)


def profile_faults(limits: ProfileLimits, profile: Profile) -> list[Message]:
    """Why a character may not be created like this."""
    scores = {name: profile.score(name) for name in (*COMPONENTS, *MEANS, *ENERGIES)}
    faults = []
    for name, score in (scores | profile.kingdoms).items():
        low, high = bounds(limits, profile, name)
        if not low <= score <= high:
            faults.append(
                message(
                    "rule_checks.score_range", name=from_data(name), score=score, low=low, high=high
                )
            )
    altered = sum(scores[name] != 0 for name in (*COMPONENTS, *MEANS))
    if altered > limits.most_altered:
        faults.append(message("rule_checks.too_altered", altered=altered, most=limits.most_altered))
    if (life := most_life(limits, profile)) <= 0:
        faults.append(message("rule_checks.no_life", life=life))
    if (breath := most_breath(limits, profile)) <= 0:
        faults.append(message("rule_checks.no_breath", breath=breath))
    return faults


def classify(limits: ProfileLimits, profile: Profile) -> tuple[str, str, str]:
    """Strength, type and dominant. They help a designer and have no effect in play."""
    components = [profile.score(name) for name in COMPONENTS if profile.score(name)]
    means = [profile.score(name) for name in MEANS if profile.score(name)]
    total, altered = sum(components + means), len(components + means)
    strength = "weak" if total < 0 else "strong" if total > 0 else "average"
    kind = "accentuated" if altered > limits.attenuated else "attenuated" if altered else "null"
    lead = len(components) - len(means)
    return strength, kind, "components" if lead > 0 else "means" if lead < 0 else "none"

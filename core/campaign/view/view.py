"""All that a campaign's player is given: the rules, the map, his own staff, and any result."""

from typing import NamedTuple

from ...base.messages import Message, message
from ...characters.character import Character
from ...maps.campaign_map import CampaignMap
from ...rules.careers import COMMONER
from ...rules.ruleset import Rules
from ..formulas.forces import ArmyId, Holding
from ..mind.context import DecisionContext
from ..mind.refusals import refusal
from ..mind.staff import CampaignStaff
from ..protocol.careers import Career
from ..protocol.dispatches import ArmyStatus, CampaignBriefing
from ..protocol.episode_checks import Standing, choice_refusal
from ..protocol.orders import Choose, Command, Concede, Instruction, Life
from ..protocol.petitions import Petition
from ..protocol.sightings import ArmySighting, CampaignCasualties, CampaignVerdict


class CampaignOutcome(NamedTuple):
    verdict: CampaignVerdict | None  # None if his side has fallen and the others fight on
    tallies: dict[str, CampaignCasualties]


class LifeView(NamedTuple):
    career: Career
    him: Character
    men: int  # who would go with him
    rewound: bool = False

    def standing(self, rules: Rules, today: int) -> Standing:
        return Standing(rules, self.career, self.him, self.men, today)


class CampaignView(NamedTuple):
    rules: Rules
    land: CampaignMap
    briefing: CampaignBriefing
    staff: CampaignStaff
    outcome: CampaignOutcome | None = None
    all_seeing: bool = False  # the umpire's view: every army has a status, and none is "ours"
    life: LifeView | None = None

    @property
    def side(self) -> str:
        return self.staff.side

    @property
    def day(self) -> int:
        return self.staff.today

    @property
    def commands(self) -> bool:
        """False for a man who is alone, or who serves in another's army."""
        return not self.life or (self.life.career.commands and self.life.career.rank > COMMONER)

    def armies(self) -> list[ArmyStatus]:
        """Those that he commands, as last reported; his own first."""
        return sorted(self.staff.statuses.values(), key=lambda each: each.force.id != self.staff.me)

    def others(self) -> list[ArmySighting]:
        """Enemies, and friends whom he does not command."""
        return [each for id, each in self.staff.armies.items() if id not in self.staff.statuses]

    def holds(self) -> list[Holding]:
        return [hold for hold in self.staff.holds.values() if not hold.ruined]

    def petitions(self) -> list[Petition]:
        return list(self.staff.petitions.values())

    def refusal(self, instruction: Instruction) -> str | None:
        """In English, for bots. Screens ask `why_not`."""
        why = self.why_not(instruction)
        return why.english if why else None

    def why_not(self, instruction: Instruction) -> Message | None:
        if self.life and self.life.career.fate:
            return message("careers.over")
        if self.life and isinstance(instruction, Choose):
            return choice_refusal(self.life.standing(self.rules, self.day), instruction)
        if self.life and isinstance(instruction, Concede):
            return None
        lives = isinstance(instruction, Command) and isinstance(instruction.order.bid, Life)
        if not (self.commands or lives):
            return message("careers.no_command")
        return refusal(self.rules, self.land, self.staff, self.briefing.names, instruction)

    def decision_context(self, army: ArmyId | None = None) -> DecisionContext:
        """For reckoning about one of his armies, as last reported, with what he knows himself."""
        force = self.staff.statuses[army or self.staff.me].force
        return DecisionContext(self.rules, self.land, self.briefing, self.staff, force)

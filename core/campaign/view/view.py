"""All that a campaign's player is given: the rules, the map, his own staff, and any result."""

from typing import NamedTuple

from ...base.messages import Message
from ...maps.campaign_map import CampaignMap
from ...rules.ruleset import Rules
from ..formulas.forces import ArmyId, Holding
from ..mind.context import DecisionContext
from ..mind.refusals import refusal
from ..mind.staff import CampaignStaff
from ..protocol.dispatches import ArmyStatus, CampaignBriefing
from ..protocol.orders import Instruction
from ..protocol.petitions import Petition
from ..protocol.sightings import ArmySighting, CampaignCasualties, CampaignVerdict


class CampaignOutcome(NamedTuple):
    verdict: CampaignVerdict | None  # None if his side has fallen and the others fight on
    tallies: dict[str, CampaignCasualties]


class CampaignView(NamedTuple):
    rules: Rules
    land: CampaignMap
    briefing: CampaignBriefing
    staff: CampaignStaff
    outcome: CampaignOutcome | None = None
    all_seeing: bool = False  # the umpire's view: every army has a status, and none is "ours"

    @property
    def side(self) -> str:
        return self.staff.side

    @property
    def day(self) -> int:
        return self.staff.today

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
        return refusal(self.rules, self.land, self.staff, self.briefing.names, instruction)

    def decision_context(self, army: ArmyId | None = None) -> DecisionContext:
        """For reckoning about one of his armies, as last reported, with what he knows himself."""
        force = self.staff.statuses[army or self.staff.me].force
        return DecisionContext(self.rules, self.land, self.briefing, self.staff, force)

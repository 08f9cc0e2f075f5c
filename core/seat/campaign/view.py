"""All that a campaign's player is given: the rules, the map, his own staff, and any result."""

from typing import NamedTuple

from ...mind.campaign.refusals import refusal
from ...mind.campaign.staff import Staff
from ...mind.campaign.tent import Tent
from ...protocol.campaign.dispatches import Briefing, Status
from ...protocol.campaign.orders import Instruction
from ...protocol.campaign.sightings import Sighting, Tally, Verdict
from ...rules.book import Rules
from ...rules.campaign.forces import ArmyId, Hold
from ...rules.land import Land


class Outcome(NamedTuple):
    verdict: Verdict | None  # None if his side has fallen and the others fight on
    tallies: dict[str, Tally]


class View(NamedTuple):
    rules: Rules
    land: Land
    briefing: Briefing
    staff: Staff
    outcome: Outcome | None = None
    all_seeing: bool = False  # the umpire's picture: every army has a status, and none is "ours"

    @property
    def side(self) -> str:
        return self.staff.side

    @property
    def day(self) -> int:
        return self.staff.today

    def armies(self) -> list[Status]:
        """Those that he commands, as last reported; his own first."""
        return sorted(self.staff.statuses.values(), key=lambda each: each.force.id != self.staff.me)

    def others(self) -> list[Sighting]:
        """Enemies, and friends whom he does not command."""
        return [each for id, each in self.staff.armies.items() if id not in self.staff.statuses]

    def holds(self) -> list[Hold]:
        return [hold for hold in self.staff.holds.values() if not hold.ruined]

    def refusal(self, instruction: Instruction) -> str | None:
        return refusal(self.rules, self.land, self.staff, instruction)

    def tent(self, army: ArmyId | None = None) -> Tent:
        """For reckoning about one of his armies, as last reported, with what he knows himself."""
        force = self.staff.statuses[army or self.staff.me].force
        return Tent(self.rules, self.land, self.briefing, self.staff, force)

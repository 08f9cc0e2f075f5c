"""A life on the made-up road, between two lords who do nothing unless a test says so."""

from support.shared_campaign import SAVE, army, spot, written

from tigertally.core.campaign.protocol.careers import Occasion
from tigertally.core.campaign.protocol.orders import Choose
from tigertally.core.campaign.scenario.schema import as_lord
from tigertally.core.characters.character import Attributes
from tigertally.core.characters.creation import newcomer
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.files.scenarios.campaigns import load_campaign
from tigertally.core.match.campaign.match import CampaignMatch
from tigertally.core.match.lobby import LocalLobby
from tigertally.core.rules.profile import Profile
from tigertally.core.saves.save_file import Setup

QUIET = "careers.gap=10000"  # chance brings nothing
GOOD, BAD = (6, 1), (1, 6)


def land(lives=("red",), foe_at=137):
    """Zhao has six squads at Town 2 and Qin two at Town 137. Town 70 obeys nobody."""

    def lord(name, town, commander, at, squads):
        force = army(commander, at) | {"squads": [{"troop": "spears", "squads": squads}]}
        holds = [{"at": f"Town {town}", "grain": 90_000}]
        return {"name": name, "coin": 50_000, "holds": holds, "armies": [force]}

    sides = {side: {"name": "You", "life": True, "armies": [{"at": spot(70)}]} for side in lives}
    sides["blue"] = lord("Zhao", 2, "Liu", 2, 6)
    sides["green"] = lord("Qin", 137, "Xiang", foe_at, 2)
    return {
        "kind": "campaign", "title": "The Road", "map": "road.land", "days": 400, "month": 3,
        "neutral": [{"at": "Town 70"}], "goals": [{"share": 100}], "sides": sides,
    }  # fmt: skip


class Life:
    """Li has 5 in every attribute, and 3 life."""

    def __init__(self, *settings, plain=None, saved=False, name="Li"):
        self.rules = rules = load_rules(None, [QUIET, *settings])
        him = newcomer(rules, name, Attributes(*[5] * 6))
        him.profile = Profile(body=2, action=1)
        loaded = as_lord(load_campaign(rules, written(plain or land())), "red", him)
        setup = Setup("road", "", 7, "red", "mortal", None, {"blue": "idle", "green": "idle"})
        self.match = CampaignMatch.begin(rules, loaded, setup)
        lobby = LocalLobby(rules)
        self.session = (
            lobby.save_campaign(self.match, SAVE) if saved else lobby.campaign_session(self.match)
        )
        self.choose("origin", "farmer")

    @property
    def world(self):
        return self.match.game.world

    @property
    def career(self):
        return self.world.careers["red"]

    @property
    def him(self):
        return self.world.people[self.career.person].character

    @property
    def army(self):
        return self.world.armies[self.career.army]

    @property
    def view(self):
        return self.session.view()

    @property
    def waiting(self):
        return self.career.occasion and self.career.occasion.episode

    def lord(self, side):
        return self.world.armies[self.world.powers[side].chief]

    def day(self, *orders):
        self.session.commit(orders, "day")
        return self

    def days(self, count):
        for _ in range(count):
            self.day()
        return self

    def choose(self, episode, choice, side="", dice=None):
        if dice:
            self.world.forced[f"{self.career.person} choice"] = dice
        return self.day(Choose(episode, choice, side))

    def meet(self, episode):
        self.career.occasion = Occasion(episode, self.world.day + 5)
        return self

    def rise_to(self, rank, side="blue"):
        self.choose("service", "join", side)
        while self.career.rank < rank:
            self.meet("promotion").choose("promotion", "swear")
        return self

    def leave_battles(self):
        while self.match.game.battle:
            self.session.leave_battle()
        return self

    def annals(self):
        return [each.kind for each in self.career.annals]

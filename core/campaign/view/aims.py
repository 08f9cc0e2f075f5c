"""What a man may choose today, and what he might aim at next."""

from typing import NamedTuple

from ...base.grid import distance
from ...base.messages import Message
from ...rules.careers import EpisodeChoice
from ..protocol import episode_checks as checks
from ..protocol.episode_checks import Standing
from ..protocol.orders import Choose
from .view import CampaignView

_TOWNS = 4  # that he is offered to walk to


class Option(NamedTuple):
    choose: Choose
    choice: EpisodeChoice
    lacks: list[Message]


class Aim(NamedTuple):
    episode: str
    lacks: list[Message]


def life_of(view: CampaignView) -> Standing:
    assert view.life is not None
    return view.life.standing(view.rules, view.day)


def lords_known(view: CampaignView) -> list[str]:
    """Those whom he could serve, the nearest first."""
    career = life_of(view).career
    towns = [hold for hold in view.holds() if hold.kind == "town"]
    towns.sort(key=lambda hold: (distance(hold.cell, career.cell), hold.id))
    others = "", career.lord, *view.briefing.lives, *view.staff.fallen, *career.betrayed
    return list(dict.fromkeys(hold.side for hold in towns if hold.side not in others))


def options(view: CampaignView, episode: str) -> list[Option]:
    s, found = life_of(view), list[Option]()
    for name, choice in checks.offered(s, view.rules.careers.episodes[episode]).items():
        ways = [Choose(episode, name)]
        if choice.each == "lord":
            ways = [Choose(episode, name, side) for side in lords_known(view)]
        elif choice.each == "town":
            here = s.career.cell
            towns = [hold for hold in view.holds() if hold.kind == "town" and hold.cell != here]
            towns.sort(key=lambda hold: (distance(hold.cell, here), hold.id))
            ways = [Choose(episode, name, town=hold.id) for hold in towns[:_TOWNS]]
        found += [Option(way, choice, checks.choice_lacks(s, choice)) for way in ways]
    return found


def aims(view: CampaignView) -> list[Aim]:
    """Those that he can take up come first, and then those that he lacks least for."""
    s, episodes = life_of(view), view.rules.careers.episodes
    found = [
        Aim(name, checks.episode_lacks(s, name))
        for name, episode in episodes.items()
        if episode.on == "aim" and not s.career.fate and checks.suits(s, episode)
    ]

    def remoteness(aim: Aim) -> tuple[int, int, str]:
        episode = episodes[aim.episode]
        return len(aim.lacks) + len(checks.lacks(s, episode.needs)), -episode.weight, aim.episode

    return sorted(found, key=remoteness)

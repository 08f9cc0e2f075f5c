"""A life with all that is needed to tell it, away from its campaign."""

from msgspec import Struct

from ...characters.character import Character
from ...rules.careers import Outcome
from ...rules.ruleset import Rules
from ..protocol.careers import Annal, Career
from .view import CampaignView

FORMAT = 1


class LifeStory(Struct, frozen=True):
    him: Character
    career: Career
    sides: dict[str, str]
    month: int  # in which it began
    land: int  # the province's seed
    sentences: dict[str, str]  # of its episodes, which a later rule set may lack
    rewound: bool = False
    format: int = FORMAT


def outcome_of(rules: Rules, episode: str, choice: str, success: bool) -> Outcome:
    chosen = rules.careers.episodes[episode].choices[choice]
    return chosen.success if success else chosen.failure


def _sentence(rules: Rules, annal: Annal) -> str:
    for name, episode in rules.careers.episodes.items():
        for own, choice in episode.choices.items() if annal.key.startswith(name) else ():
            for how, outcome in (("success", choice.success), ("failure", choice.failure)):
                if annal.key == f"{name}.{own}.{how}":
                    return outcome.annal
    return ""


def story_of(view: CampaignView) -> LifeStory:
    assert view.life is not None
    life, briefing = view.life, view.briefing
    told = {a.key: _sentence(view.rules, a) for a in life.career.annals if a.kind == "episode"}
    return LifeStory(
        life.him, life.career, briefing.names, briefing.month, briefing.province, told, life.rewound
    )

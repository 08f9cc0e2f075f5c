"""Keeps count of each side's luck. A long save drops days, so every step carries the totals."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial

from ...base.ids import Side
from ...battle.game.game import BattleGame
from ...battle.protocol import events as field_events
from ...battle.view import debrief_facts as field
from ...battle.view.debrief_facts import LuckScore
from ...campaign.game.game import CampaignGame
from ...campaign.protocol.events import AnyEvent
from ...campaign.view import debrief_facts
from ...rules.odds import chance
from ...rules.ruleset import Rules

Fought = list[tuple[dict[Side, str], list[field_events.AnyEvent]]]  # each battle's sides and events
Scores = dict[str, dict[str, LuckScore]]  # by side and kind of roll


@contextmanager
def watching(campaign: CampaignGame) -> Iterator[Fought]:
    """All that happens on any battlefield meanwhile."""
    fought, other, games = Fought(), campaign.on_field, list[BattleGame | None]()

    def watch(events: list[field_events.AnyEvent]) -> None:
        if not games or games[-1] is not campaign.battle:
            games.append(campaign.battle)
            fought.append((campaign.lineup().sides, []))
        fought[-1][1].extend(events)
        if other:
            other(events)

    campaign.on_field = watch
    try:
        yield fought
    finally:
        campaign.on_field = other


def scored(rules: Rules, before: Scores, happened: Sequence[AnyEvent], fought: Fought) -> Scores:
    odds = cache(partial(chance, rules.dice))
    trials = [
        (side, kind, odds(roll.value, roll.bias), roll.success)
        for side, kind, roll in debrief_facts.rolls(happened)
    ]
    for sides, events in fought:
        for colour, side in sides.items():
            trials += [(side, "battles", *t[1:]) for t in field.trials(rules, events, colour)]
    scores = {side: dict(kinds) for side, kinds in before.items()}
    for side, kind, odds_on, success in trials:
        kinds = scores.setdefault(side, {})
        kinds[kind] = kinds.get(kind, LuckScore()).plus(odds_on, success)
    return scores

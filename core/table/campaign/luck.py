"""Keeps count of each side's luck. A long save drops days, so every step carries the totals."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial

from ...base.ids import Side
from ...game.campaign.game import War
from ...game.game import Game
from ...protocol import events as field_events
from ...protocol.campaign.events import AnyEvent
from ...rules.book import Rules
from ...rules.rolls import chance
from ...seat import hindsight as field
from ...seat.campaign import hindsight
from ...seat.hindsight import Score

Fought = list[tuple[dict[Side, str], list[field_events.AnyEvent]]]  # each battle's sides and events
Scores = dict[str, dict[str, Score]]  # by side and kind of roll


@contextmanager
def watching(war: War) -> Iterator[Fought]:
    """All that happens on any battlefield meanwhile."""
    fought, other, games = Fought(), war.on_field, list[Game | None]()

    def watch(events: list[field_events.AnyEvent]) -> None:
        if not games or games[-1] is not war.battle:
            games.append(war.battle)
            fought.append((war.pitch().sides, []))
        fought[-1][1].extend(events)
        if other:
            other(events)

    war.on_field = watch
    try:
        yield fought
    finally:
        war.on_field = other


def scored(rules: Rules, before: Scores, happened: Sequence[AnyEvent], fought: Fought) -> Scores:
    odds = cache(partial(chance, rules.dice))
    trials = [
        (side, kind, odds(roll.value, roll.bias), roll.success)
        for side, kind, roll in hindsight.rolls(happened)
    ]
    for sides, events in fought:
        for colour, side in sides.items():
            trials += [(side, "battles", *t[1:]) for t in field.trials(rules, events, colour)]
    scores = {side: dict(kinds) for side, kinds in before.items()}
    for side, kind, odds_on, success in trials:
        kinds = scores.setdefault(side, {})
        kinds[kind] = kinds.get(kind, Score()).plus(odds_on, success)
    return scores

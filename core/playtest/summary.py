"""Sums up one batch."""

from collections import Counter
from statistics import median
from typing import get_args

from ..base.grid import cell_name
from ..battle.protocol.sightings import Ending
from ..battle.scenario.schema import rows_of
from ..campaign.protocol.sightings import CampaignEnding
from ..campaign.scenario.schema import LoadedCampaign
from ..rules.careers import FATES, MASTER
from .batch import Batch
from .estimates import mean_of, ratio, share_of
from .outliers import outliers
from .record import GameRecord, SideRecord
from .results import (
    CardUse,
    DramaSummary,
    Fallen,
    Length,
    LivesSummary,
    LossShares,
    SideSummary,
    Summary,
)


def summarise(batch: Batch) -> Summary:
    trial, games, census = batch.trial, batch.games, batch.census
    winners = Counter(game.winner or "draw" for game in games)
    endings = CampaignEnding if trial.kind == "campaign" else Ending
    cards = {}
    for name, played in census.cards.items():
        succeeded, wasted = census.succeeded[name], census.wasted[name]
        cards[name] = CardUse(played, succeeded, played - succeeded - wasted, wasted)
    return Summary(
        scenario=trial.setup.scenario,
        kind=trial.kind,
        title=trial.setup.title,
        label=trial.label,
        difficulty=trial.setup.difficulty,
        first_seed=batch.seeds.start,
        games=len(games),
        asked=len(batch.seeds),
        partial=batch.partial,
        wins={name: share_of(winners[name], len(games)) for name in (*trial.sides, "draw")},
        turns=_length([game.turns for game in games]),
        endings=dict.fromkeys(get_args(endings), 0) | Counter(game.ending for game in games),
        sides={side: _side(batch, side) for side in trial.sides},
        losses=_losses(games),
        obsolete_orders=dict(census.obsolete.most_common()),
        cards=cards,
        census={
            "cards": dict(census.cards),
            "formations": dict(census.formations),
            "events": dict(census.events),
        },
        fallen=_fallen(batch),
        outliers=outliers(batch),
        drama=_drama(games),
        lives=_lives(batch),
    )


def _lives(batch: Batch) -> LivesSummary | None:
    lives, ranks = [game.career for game in batch.games if game.career], range(MASTER + 1)
    if not lives:
        return None
    return LivesSummary(
        reached=[share_of(sum(each.rank >= rank for each in lives), len(lives)) for rank in ranks],
        titles=[batch.trial.rules.careers.rank(rank).title for rank in ranks],
        fates=dict.fromkeys(FATES, 0) | Counter(each.fate for each in lives),
        days=median(each.days for each in lives),
        battles=median(each.battles for each in lives),
        choices=median(each.choices for each in lives),
    )


def _drama(games: list[GameRecord]) -> DramaSummary | None:
    dramas = [(game.drama, game.turns) for game in games if game.drama]
    if not dramas:
        return None
    won = [(each.settled, turns) for each, turns in dramas if each.settled is not None]
    return DramaSummary(
        lead_changes=mean_of([each.lead_changes for each, _ in dramas]),
        comebacks=share_of(sum(each.comeback for each, _ in dramas), len(won)),
        settled=mean_of([turn for turn, _ in won]),
        settled_share=ratio(sum(turn / turns for turn, turns in won), len(won)),
        decisions={
            side: mean_of([each.decisions[side] for each, _ in dramas]) for side in games[0].sides
        },
    )


def _fallen(batch: Batch) -> Fallen:
    scenario, fallen = batch.trial.scenario, (+batch.census.fallen).most_common()
    if not isinstance(scenario, LoadedCampaign):
        return Fallen(rows_of(scenario.map.ground), {cell_name(cell): n for cell, n in fallen})
    places = Counter[str]()
    for cell, dead in fallen:
        place = scenario.land.nearest(cell)
        places[place.name if place else cell_name(cell)] += dead
    return Fallen([], dict(places.most_common()))


def _length(turns: list[int]) -> Length:
    mean = mean_of(turns)
    return Length(
        mean.mean, mean.low, mean.high,
        min(turns, default=None), median(turns) if turns else None, max(turns, default=None),
        dict(sorted(Counter(turns).items())),
    )  # fmt: skip


def _side(batch: Batch, side: str) -> SideSummary:
    records = [game.sides[side] for game in batch.games]
    delivered = sum(each.orders_delivered for each in records)
    delay = sum((each.mean_order_delay or 0) * each.orders_delivered for each in records)
    return SideSummary(
        name=batch.trial.sides[side],
        bot=batch.trial.setup.bots.get(side, ""),
        men=records[0].men if records else 0,
        dead_before_break=mean_of([each.dead - each.dead_after_break for each in records]),
        dead_after_break=mean_of([each.dead_after_break for each in records]),
        captured=mean_of([each.captured for each in records]),
        orders=mean_of([each.orders for each in records]),
        mean_order_delay=ratio(delay, delivered),
        obsolete_share=ratio(sum(each.orders_obsolete for each in records), delivered),
    )


def _losses(games: list[GameRecord]) -> dict[str, LossShares]:
    def shares(records: list[SideRecord]) -> LossShares:
        men, dead = sum(each.men for each in records), sum(each.dead for each in records)
        fleeing = sum(each.dead_after_break for each in records)
        counts = dead - fleeing, fleeing, sum(each.captured for each in records)
        return LossShares(*(ratio(count, men) or 0.0 for count in counts))

    winners = [game.sides[game.winner] for game in games if game.winner]
    losers = [each for game in games for each in game.losers]
    return {"winner": shares(winners), "loser": shares(losers)} if winners and losers else {}

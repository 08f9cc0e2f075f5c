"""One campaign played without a screen, and what is counted of it from outside the rules."""

from collections import Counter
from pathlib import Path
from threading import Event
from typing import get_args

from msgspec.structs import replace

from ..base.messages import message
from ..campaign.game.game import CampaignGame
from ..campaign.protocol.cards import CardName
from ..campaign.protocol.events import AnyEvent, Died, Fought, NotFound, Played
from ..campaign.scenario.schema import LoadedCampaign
from ..match.campaign.match import CampaignMatch
from ..rules.ruleset import Rules
from .drama import campaign_lead, drama_of
from .record import BatchStopped, CareerRecord, Census, GameRecord, SideRecord, Trial, event_names

EVENT_NAMES = event_names(AnyEvent)
_OBSOLETE = message("playtest.army_gone")


def empty_census(rules: Rules) -> Census:
    return Census.of(get_args(CardName), rules.formations, EVENT_NAMES.values())


def play_campaign(
    trial: Trial,
    loaded: LoadedCampaign,
    seed: int,
    save: Path | None,
    overwrite: bool,
    halt: Event | None,
) -> tuple[GameRecord, Census]:
    match = CampaignMatch.begin(trial.rules, loaded, replace(trial.setup, seed=seed))
    if save:
        match.save_to(save, overwrite)
    game, census = match.game, empty_census(trial.rules)
    game.on_field = lambda _: _count_formations(game, census)
    kinds, heard, obsolete = Counter[type](), Counter[type](), Counter[str]()
    first, leads = next(iter(trial.sides)), list[float]()
    try:
        while not match.over:
            if halt and halt.is_set():
                raise BatchStopped
            day = game.world.day
            happened = match.commit({})
            kinds.update(map(type, happened))
            if not match.over:
                leads.append(campaign_lead(game.world, first))
            _count_cards_and_dead(happened, census)
            for side in game.state.lords:
                news = [type(n.event) for n in game.headquarters(side).log if n.heard == day]
                heard.update(news)
                obsolete[side] += news.count(NotFound)
    finally:
        if match.save:
            match.save.close()
    # Some events happen only in a commander's mind, and are counted when his lord hears of them.
    census.events.update({name: kinds[kind] or heard[kind] for kind, name in EVENT_NAMES.items()})
    census.obsolete.update(+Counter({_OBSOLETE: obsolete.total()}))
    world = game.world
    assert world.verdict is not None
    sides = {side: SideRecord.of(world.powers[side].tally, obsolete[side]) for side in trial.sides}
    verdict, cards = world.verdict, kinds[Played]
    won = verdict.winner == first if verdict.winner else None
    drama = drama_of(leads, won, world.day, {side: each.orders for side, each in sides.items()})
    lived, career = world.careers.get(first), None
    if lived and lived.fate:
        career = CareerRecord(lived.highest, lived.ended, lived.battles, lived.choices, lived.fate)
    return GameRecord(
        seed,
        verdict.winner,
        verdict.ending,
        world.day,
        cards,
        match.hash(),
        sides,
        {},
        drama,
        career,
    ), census


def _count_formations(game: CampaignGame, census: Census) -> None:
    if game.battle and (game.battle.between_turns or game.battle.world.over):
        units = game.battle.world.units.values()
        census.formations.update([unit.formation for unit in units if unit.formation])


def _count_cards_and_dead(happened: list[AnyEvent], census: Census) -> None:
    # Every army that fought tells of the same battle.
    attacks = [each for each in happened if type(each) is Fought and each.attacked]
    for battle in {(each.at, each.who.side): each for each in attacks}.values():
        census.fallen[battle.at] += battle.ours.dead + battle.theirs.dead
    for event in happened:
        if type(event) is Played:
            census.cards[event.card] += 1
            if event.wasted:
                census.wasted[event.card] += 1
            elif event.roll.success:
                census.succeeded[event.card] += 1
        elif type(event) is Died:
            census.fallen[event.who.cell] += event.men

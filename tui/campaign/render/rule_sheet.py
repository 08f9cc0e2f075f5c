"""The campaign's rules on one page, from live values."""

from collections.abc import Iterable
from typing import assert_never, get_args

from tigertally.core.campaign.protocol.cards import CardName
from tigertally.core.rules.ruleset import Rules

from ...battle.render.rule_sheet import WIDTH, page_of
from ...toolkit.text import join_list, tr, tr_data, trc, trn
from .words import days, men, work_words


def _km(*metres: int) -> str:
    return tr("{distance} km", distance="/".join(f"{each / 1000:g}" for each in metres))


def _cells(number: int) -> str:
    return trn("{n} cell", "{n} cells", number)


def _each(values: Iterable[int]) -> str:
    return "/".join(map(str, values))


def _card_name(card: CardName) -> str:
    match card:
        case "march":
            return trc("card", "march")
        case "attack":
            return trc("card", "attack")
        case "besiege":
            return trc("card", "besiege")
        case "rest" | "dig" | "drill" | "forage":
            return work_words(card)
        case _:
            assert_never(card)


def campaign_sheet(rules: Rules, width: int = WIDTH) -> str:
    return page_of(tr("THE CAMPAIGN"), _marching(rules) | _fighting(rules), width)


def _marching(rules: Rules) -> dict[str, str]:
    values = rules.campaign
    pace, grain, lines, water = values.pace, values.grain, values.lines, values.water
    health, cards = values.health, values.cards
    tests = (f"{_card_name(card)} {getattr(cards, card):+}" for card in get_args(CardName))
    carriers = (f"{tr_data(c.title)} {c.load}/{c.eats}" for c in values.carriers.values())
    return {
        trc("rule sheet", "DAY"): tr(
            "Chores are done; each army lays a card; all are rolled, and resolved by falling "
            "margin; then battles, sieges, food, water and couriers. Tests: {tests}; -1 each if "
            "tired, hungry, thirsty or wavering.",
            tests=join_list(tests),
        ),
        trc("rule sheet", "MARCHING"): tr(
            "A day on a level road: {laden} with baggage, {light} without, {mounted} mounted; "
            "{full}% fully laden, {tired}% tired. Haste adds {dashes}, and sheds its share of "
            "{endurance} as stragglers. Men a day into a place by no road/track/road/highway: "
            "{roads}. Above {height} m men sicken, and each is a load of {body}.",
            laden=_km(rules.marching.day), light=_km(pace.light), mounted=_km(pace.horse),
            full=pace.full_pace, tired=pace.tired_pace, dashes=_km(*pace.dashes),
            endurance=_km(pace.endurance), roads=_each(pace.roads), height=health.height,
            body=grain.body,
        ),
        trc("rule sheet", "GRAIN"): tr(
            "A man eats {ration} sheng a day and carries {pack}; his horse {fodder} and {saddle}. "
            "Carry/eat: {carriers}. A supply line runs up to {days} by road, loses {waste}% for "
            "each, and brings {loads} a day by track/road/highway. An enemy within {reach} cuts "
            "it; carts past the break come on at {carts} a day. Hunger costs {morale} morale a "
            "day, and kills after {fatal}.",
            ration=grain.ration, pack=grain.soldier, fodder=grain.horse, saddle=grain.saddle,
            carriers=join_list(carriers), days=days(lines.days), waste=lines.waste,
            loads=_each(lines.roads), reach=_cells(lines.reach), carts=_km(lines.carts),
            morale=health.hunger_morale, fatal=health.hunger_kills,
        ),
        trc("rule sheet", "WATER"): tr(
            "Mouths watered by dry ground/stream/river/great river: {flows}; a plain {plain}, a "
            "town {town}. It is fetched from {reach}, unless an enemy is as near to it. Thirst "
            "costs {morale} morale a day, and kills after {fatal}.",
            flows=_each(water.flows), plain=water.plain, town=water.wells,
            reach=_cells(water.reach), morale=health.thirst_morale, fatal=health.thirst_kills,
        ),
    }  # fmt: skip


def _fighting(rules: Rules) -> dict[str, str]:
    values = rules.campaign
    spirit, battle, siege, realm = values.spirit, values.battle, values.siege, values.realm
    sight, post, works = values.sight, values.post, values.works
    return {
        trc("rule sheet", "SPIRIT"): tr(
            "Morale: +{fed} a day fed, +{victory} for a victory, -{defeat} for a defeat, -{store} "
            "for a lost store, -{unpaid} for a month unpaid. Below {deserts} men desert; below "
            "{yields}, beside an enemy, the army tests {nerve:+} each day or surrenders.",
            fed=spirit.recover, victory=spirit.victory, defeat=spirit.defeat,
            store=spirit.depot_lost, unpaid=spirit.unpaid, deserts=spirit.deserts,
            yields=spirit.yields, nerve=spirit.nerve,
        ),
        trc("rule sheet", "BATTLES"): tr(
            "An attack has {turns}. Digging builds {dig}% of a camp a day, which counts from "
            "{camp}%. A beaten defender falls back {retreat}. {back}% of fugitives come back, and "
            "{points} more for each of margin; {bandits}% of the rest turn bandit.",
            turns=trn("{n} turn", "{n} turns", battle.turns), dig=works.dig, camp=works.camp,
            retreat=_cells(battle.retreat), back=battle.regathered,
            points=trn("{n} point", "{n} points", battle.per_margin), bandits=battle.bandits,
        ),
        trc("rule sheet", "SIEGES"): tr(
            "A town tests {nerve:+} each day or opens its gates: -1 for each time that the "
            "besiegers match its militia (up to {most}), -1 for each {days}, -{starving} if "
            "starving.",
            nerve=siege.nerve, most=siege.most_odds, days=days(siege.days), starving=siege.starving,
        ),
        trc("rule sheet", "NEWS"): tr(
            "An army sees {sure}, and to {far} with {chance}% a day. A rider goes {rider} a day, "
            "or {relay} through his own districts, and gets past an enemy {escape}% of the time.",
            sure=_cells(sight.sure), far=sight.far, chance=sight.scouting, rider=_km(post.rider),
            relay=_km(post.relay), escape=post.escape,
        ),
        trc("rule sheet", "REALM"): tr(
            "Every {month} a thousand households give {tax} coin and {harvest} sheng; they can "
            "spare {levy}. A recruit costs {bounty} and his arms, and {pay} a month. He is due "
            "home after {year}.",
            month=days(values.calendar.month), tax=realm.tax, harvest=realm.harvest,
            levy=men(realm.levy), bounty=realm.bounty, pay=realm.pay,
            year=days(values.calendar.year),
        ),
    }  # fmt: skip

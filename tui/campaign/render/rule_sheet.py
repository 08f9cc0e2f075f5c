"""The campaign's rules on one page, from live values."""

from collections.abc import Iterable

from tigertally.core.rules.ruleset import Rules

from ...battle.render.rule_sheet import WIDTH, page_of


def _km(*metres: int) -> str:
    return "/".join(f"{each / 1000:g}" for each in metres) + " km"


def _each(values: Iterable[int]) -> str:
    return "/".join(map(str, values))


def war_sheet(rules: Rules, width: int = WIDTH) -> str:
    return page_of("THE CAMPAIGN", _the_march(rules) | _the_war(rules), width)


def _the_march(rules: Rules) -> dict[str, str]:
    values = rules.campaign
    pace, grain, lines, water = values.pace, values.grain, values.lines, values.water
    health, cards = values.health, values.cards
    tests = ", ".join(f"{name} {getattr(cards, name):+}" for name in cards.__struct_fields__)
    carriers = ", ".join(f"{c.title} {c.load}/{c.eats}" for c in values.carriers.values())
    return {
        "DAY": "Chores are done; each army lays a card; all are rolled, and resolved by falling "
        f"margin; then battles, sieges, food, water and couriers. Tests: {tests}; -1 each if "
        "tired, hungry, thirsty or wavering.",
        "MARCHING": f"A day on a level road: {_km(rules.marching.day)} with baggage, "
        f"{_km(pace.light)} without, {_km(pace.horse)} mounted; {pace.full_pace}% fully laden, "
        f"{pace.tired_pace}% tired. Haste adds {_km(*pace.dashes)}, and sheds its share of "
        f"{_km(pace.endurance)} as stragglers. Men a day into a place by no road/track/road/"
        f"highway: {_each(pace.roads)}. Above {health.height} m men sicken, and each is a load "
        f"of {grain.body}.",
        "GRAIN": f"A man eats {grain.ration} sheng a day and carries {grain.soldier}; his horse "
        f"{grain.horse} and {grain.saddle}. Carry/eat: {carriers}. A supply line runs up to "
        f"{lines.days} days by road, loses {lines.waste}% for each, and brings "
        f"{_each(lines.roads)} a day by track/road/highway. An enemy within {lines.reach} cells "
        f"cuts it; carts past the break come on at {_km(lines.carts)} a day. Hunger costs "
        f"{health.hunger_morale} morale a day, and kills after "
        f"{health.hunger_kills}.",
        "WATER": f"Mouths watered by dry ground/stream/river/great river: {_each(water.flows)}; "
        f"a plain {water.plain}, a town {water.wells}. It is fetched from {water.reach} cells, "
        f"unless an enemy is as near to it. Thirst costs {health.thirst_morale} morale a day, "
        f"and kills after {health.thirst_kills}.",
    }


def _the_war(rules: Rules) -> dict[str, str]:
    values = rules.campaign
    spirit, battle, siege, realm = values.spirit, values.battle, values.siege, values.realm
    sight, post, works = values.sight, values.post, values.works
    return {
        "SPIRIT": f"Morale: +{spirit.recover} a day fed, +{spirit.victory} for a victory, "
        f"-{spirit.defeat} for a defeat, -{spirit.depot_lost} for a lost store, -{spirit.unpaid} "
        f"for a month unpaid. Below {spirit.deserts} men desert; below {spirit.yields}, beside an "
        f"enemy, the army tests {spirit.nerve:+} each day or surrenders.",
        "BATTLES": f"An attack has {battle.turns} turns. Digging builds {works.dig}% of a camp a "
        f"day, which counts from {works.camp}%. A beaten defender falls back {battle.retreat} "
        f"cells. {battle.regathered}% of fugitives come back, and {battle.per_margin} points more "
        f"for each of margin; {battle.bandits}% of the rest turn bandit.",
        "SIEGES": f"A town tests {siege.nerve:+} each day or opens its gates: -1 for each time "
        f"that the besiegers match its militia (up to {siege.most_odds}), -1 for each "
        f"{siege.days} days, -{siege.starving} if starving.",
        "NEWS": f"An army sees {sight.sure} cells, and to {sight.far} with {sight.scouting}% a "
        f"day. A rider goes {_km(post.rider)} a day, or {_km(post.relay)} through his own "
        f"districts, and gets past an enemy {post.escape}% of the time.",
        "REALM": f"Every {values.calendar.month} days a thousand households give {realm.tax} coin "
        f"and {realm.harvest} sheng; they can spare {realm.levy} men. A recruit costs "
        f"{realm.bounty} and his arms, and {realm.pay} a month. He is due home after "
        f"{values.calendar.year} days.",
    }

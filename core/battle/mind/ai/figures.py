"""Playing single figures: whom each goes for, and which card he lays when he gets there."""

from ....base.grid import distance, offset
from ....rules.cards import Move, Pools, Recover, Shoot, Stance, Strike
from ....rules.odds import chance
from ....rules.profile import most_life
from ....rules.throws import value_of
from ...formulas.hand import barred, hand_of, spend_barred, target_barred
from ...formulas.modifiers import card_modifiers
from ...formulas.units import damage_of, missile_of
from ...protocol.cards import Card, Spend
from ...protocol.orders import Go, Order, Play
from ...protocol.sightings import Sighting
from ..order_queue import needs_rider
from .outbox import Outbox
from .situation import Situation

_LIFE = 3  # a point of life is worth this many of breath
_SPENDS = (Spend(), Spend(power=1), Spend(precision=1), Spend(speed=1), Spend(precision=2))


def play_figures(s: Situation, outbox: Outbox) -> None:
    foes = [unit for unit in s.known if unit.role == "figure"]
    for unit in s.mine:
        if unit.role != "figure" or outbox.lies_in_wait(unit):
            continue
        foe = s.nearest_foe(unit, foes)
        in_hand = unit.round == s.now and not needs_rider(s.rules, s.staff, unit.id)
        if in_hand and (card := _best_card(s, unit, foe)):
            outbox.send(unit, Order(Play(card)))
        elif not outbox.on_opening_plan(unit) or foe:
            _set_out(s, outbox, unit, foe)


def _set_out(s: Situation, outbox: Outbox, unit: Sighting, foe: Sighting | None) -> None:
    cells = distance(unit.cell, foe.cell) if foe else None
    skirmish = s.me is None
    if foe and cells is not None and not (skirmish and s.place and cells > s.doctrine.shy):
        if not skirmish and s.clearance(foe.cell) <= 2:
            return
        if not (skirmish and s.defending) or cells <= s.doctrine.alarm:
            outbox.send(unit, Order(Go((foe.cell,), foe.id)))
    elif not skirmish:
        if s.staff.first_melee is None:
            outbox.send(
                unit, Order(Go((s.footing(offset(s.centre, s.forward, s.doctrine.alarm)),)))
            )
    elif not s.defending:
        gait = _creeping(s, unit) if s.staff.knows.light != "day" else None
        outbox.send(unit, Order(Go((s.place or s.somewhere_to_look(),)), gait=gait))


def _creeping(s: Situation, unit: Sighting) -> str | None:
    for name in s.rules.cards_that(unit.role, Move):
        stances = [e.name for e in s.rules.cards[name].success if isinstance(e, Stance)]
        if any(s.rules.stances[stance].conceals for stance in stances):
            return name
    return None


def _best_card(s: Situation, unit: Sighting, foe: Sighting | None) -> Card | None:
    """A modifier while there is time for it; else the attack that promises most for its breath."""
    rules, sheet = s.rules, unit.sheet
    if sheet is None or foe is None or foe.round < s.now:
        return None
    cells = distance(unit.cell, foe.cell)
    hand = [name for name in hand_of(rules, unit) if barred(rules, name, unit) is None]
    hurt = sheet.life < most_life(rules.profiles, sheet.profile)
    for name in hand:
        rule = rules.cards[name]
        if not rule.dealt:
            continue
        if isinstance(rule.lead, Pools) and rule.lead.life > 0:
            if hurt and (cells > 1 or s.staff.knows.random_below(2, s.now, "heal")):
                return Card(name)
        elif rule.aimed_at_enemy:
            if target_barred(rules, name, unit, foe, s.map) is None:
                return Card(name, target=foe.id)
        elif 1 < cells <= s.doctrine.alarm:
            return Card(name)
    attacks = [
        (_expected_harm(s, unit, foe, name, spend), name, spend.power, spend.speed, spend.precision)
        for name in hand
        if isinstance(rules.cards[name].lead, Strike | Shoot)
        if target_barred(rules, name, unit, foe, s.map) is None
        for spend in _SPENDS
        if spend.points < sheet.breath
        if spend_barred(rules, name, unit, spend.power, spend.speed, spend.precision) is None
    ]
    if not attacks or max(attacks)[0] <= 0:
        tired = unit.breath < s.doctrine.rest_below and cells > s.doctrine.shy
        return Card(rules.cards_that("figure", Recover)[0]) if tired else None
    _, name, power, speed, precision = max(attacks)
    return Card(name, target=foe.id, spend=Spend(power, speed, precision))


def _expected_harm(s: Situation, unit: Sighting, foe: Sighting, name: str, spend: Spend) -> int:
    """Hundredths of the harm to be expected, less what the breath is worth, and a little noise."""
    rules, lead = s.rules, s.rules.cards[name].lead
    missile = missile_of(rules, unit)
    if isinstance(lead, Strike):
        level = lead.level or (rules.weapons[unit.kit.weapon].damage if unit.kit else 1)
    else:
        level = missile.damage if missile else 1
    damage = damage_of(rules, level, spend.power)
    life, breath = (foe.sheet.life, foe.sheet.breath) if foe.sheet else (1, 1)
    harm = _LIFE * min(life, damage.life) + min(breath, damage.breath)
    light, weather = s.staff.knows.light, s.staff.weather
    value = value_of(card_modifiers(rules, name, unit, foe, light, spend.precision, weather))
    noise = s.staff.knows.random_below(s.doctrine.surprise + 1, s.now, name, spend.speed)
    return int(100 * harm * chance(rules.dice, value)) - 20 * spend.points + noise if harm else 0

"""Whatever a seat sends, the table refuses it in words or plays it, and its save still opens."""

from contextlib import closing
from random import Random

import msgspec
import pytest
from saves.oddities import SAMPLES, assert_books_balance, invented
from table.seating import Person

from tigertally.core.base.errors import BadInput
from tigertally.core.protocol import orders as field_orders
from tigertally.core.protocol.campaign import orders as war_orders
from tigertally.core.seat import picture, wire
from tigertally.core.seat.campaign import picture as war_picture
from tigertally.core.store.rulebooks import load_rules
from tigertally.core.store.strict import shape_of
from tigertally.core.table import sharing
from tigertally.core.table.table import Table

RULES = load_rules(None, ["campaign.battle.turns=2", "campaign.calendar.month=4"])
GAMES = {
    "battle": ("meeting", field_orders.Instruction, picture.AnyDeed),
    "campaign": (str(SAMPLES / "campaign.toml"), war_orders.Instruction, war_picture.AnyDeed),
}
BEYOND = [(-1, 0), (0, 500), (1 << 62, -(1 << 62))]


def known_in_battle(game, side):
    units = game.world.units.values()
    ours, ids = [u.id for u in units if u.side == side], [u.id for u in units]
    cards = list(RULES.cards)
    return {
        "cell": [u.cell for u in units] + BEYOND, "Command.to": [[id] for id in ours] + [ours],
        "unit": ids, "friend": ours, "enemy": ids, "target": ids, "Card.name": cards,
        "formation": list(RULES.formations), "gait": cards, "on_sight": cards, "on_charge": cards,
    }  # fmt: skip


def known_in_campaign(war, side, dice):
    realm, lives = war.realm, RULES.lives
    army = dice.choice([a for a in realm.armies.values() if a.side == side] or [None])
    squads, ids = [each.id for each in army.squads] if army else [], [*realm.armies, 0]
    cells = [each.cell for each in (*realm.armies.values(), *realm.holds.values())]
    return {
        "cell": cells * 3 + BEYOND,
        "Command.to": [army.id if army else 0], "Tell.to": ids, "army": ids, "armies": [ids[:2]],
        "squads": [squads, squads[:1], squads[-1:] * 2], "Recruit.squads": [1],
        "squad": [*squads, 0], "Attach.to": [*squads, 0], "store": [*realm.holds, None],
        "officer": [army.commander, *army.officers] if army else [0], "target": [*realm.people],
        "id": [*ids, *realm.holds], "troop": [*RULES.troops], "carrier": [*RULES.campaign.carriers],
        "Equip.name": [*RULES.campaign.arms], "action": [*lives.actions], "item": [*lives.items],
        "trade": [*lives.skills], "skill": [*RULES.skills], "eyes": ["red", "truth", ""],
    }  # fmt: skip


def garbled(data, dice):
    at = dice.randrange(len(data))
    return data[:at] + dice.randbytes(dice.randrange(3)) + data[at + dice.randrange(3) :]


def granted(person, request):
    try:
        person.ask(request)
    except BadInput:
        return False
    return True


def bombard(kind, path, seed, turns):
    """Returns how many orders were accepted."""
    (scenario, order, deed), dice = GAMES[kind], Random(seed)
    wishes = sharing.Wishes(scenario, RULES, seed=seed, levels={"": dice.choice(["god", "mortal"])})
    game, seating = sharing.begin(wishes, path)
    faults, accepted = [], 0
    table = Table(game, seating, faults.append)
    people = {seat: Person(table, seat) for seat in ("red", "blue", wire.UMPIRE)}

    def message(side, shape):
        match = game.match
        field = match.game if kind == "battle" else match.war.battle
        known = known_in_battle(field, side) if field else known_in_campaign(match.war, side, dice)
        known |= {"moment": game.save.steps(), "key": ["post.earshot", "time", "a.b.c.d"]}
        return invented(
            shape_of(field_orders.Instruction if field and shape is order else shape), dice, known
        )

    for _ in range(turns):
        for _ in range(3):
            act = msgspec.msgpack.encode(message("red", deed))
            granted(people[wire.UMPIRE], wire.Act(dice.choice([act, garbled(act, dice)])))
        now = game.now
        for side in ("red", "blue"):
            orders = []
            for _ in range(12):
                more = [*orders, message(side, order)]
                data = msgspec.msgpack.encode(more)
                granted(people[side], wire.Draft(now, garbled(data, dice)))
                if b"concede" not in data and granted(people[side], wire.Draft(now, data)):
                    orders = more
            accepted += len(orders)
            granted(people[side], wire.Commit(now, msgspec.msgpack.encode(orders), "turn"))
        assert not faults, faults[0]
        assert game.over or game.now != now
        if kind == "campaign" and not game.match.war.battle:
            assert_books_balance(game.match)
    with closing(game.save), closing((again := sharing.reopen(path)[0]).save):
        assert again.save.head() == game.save.head()
    return accepted


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", GAMES)
def test_no_message_is_a_fault_of_the_host(tmp_path, kind, seed):
    assert bombard(kind, tmp_path / "game.tally", seed, 5) >= 5

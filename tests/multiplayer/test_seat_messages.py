"""Whatever a seat sends, the table refuses it in words or plays it, and its save still opens."""

from contextlib import closing
from random import Random

import msgspec
import pytest
from support.mutations import SAMPLES, assert_books_balance, invented
from support.shared_battle import Person

from tigertally.core.base.errors import BadInput
from tigertally.core.battle.protocol import orders as field_orders
from tigertally.core.battle.view import codec
from tigertally.core.campaign.protocol import orders as war_orders
from tigertally.core.campaign.view import codec as war_picture
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.files.toml.decoding import shape_of
from tigertally.core.multiplayer import opening
from tigertally.core.multiplayer.table import Table
from tigertally.core.seat import wire

RULES = load_rules(None, ["campaign.battle.turns=2", "campaign.calendar.month=4"])
GAMES = {
    "battle": ("meeting", field_orders.Instruction, codec.AnyUmpireAction),
    "campaign": (
        str(SAMPLES / "campaign.toml"),
        war_orders.Instruction,
        war_picture.AnyUmpireAction,
    ),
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
    world, lives = war.world, RULES.lives
    army = dice.choice([a for a in world.armies.values() if a.side == side] or [None])
    squads, ids = [each.id for each in army.squads] if army else [], [*world.armies, 0]
    cells = [each.cell for each in (*world.armies.values(), *world.holds.values())]
    return {
        "cell": cells * 3 + BEYOND,
        "Command.to": [army.id if army else 0], "Tell.to": ids, "army": ids, "armies": [ids[:2]],
        "squads": [squads, squads[:1], squads[-1:] * 2], "Recruit.squads": [1],
        "squad": [*squads, 0], "Attach.to": [*squads, 0], "store": [*world.holds, None],
        "officer": [army.commander, *army.officers] if army else [0], "target": [*world.people],
        "id": [*ids, *world.holds], "troop": [*RULES.troops], "carrier": [*RULES.campaign.carriers],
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
    wishes = opening.GameRequest(
        scenario, RULES, seed=seed, levels={"": dice.choice(["god", "mortal"])}
    )
    game, seating = opening.begin(wishes, path)
    faults, accepted = [], 0
    table = Table(game, seating, faults.append)
    people = {seat: Person(table, seat) for seat in ("red", "blue", wire.UMPIRE)}

    def message(side, shape):
        match = game.match
        field = match.game if kind == "battle" else match.game.battle
        known = known_in_battle(field, side) if field else known_in_campaign(match.game, side, dice)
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
        if kind == "campaign" and not game.match.game.battle:
            assert_books_balance(game.match)
    with closing(game.save), closing((again := opening.reopen(path)[0]).save):
        assert again.save.head() == game.save.head()
    return accepted


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", GAMES)
def test_no_message_is_a_fault_of_the_host(tmp_path, kind, seed):
    assert bombard(kind, tmp_path / "game.tally", seed, 5) >= 5

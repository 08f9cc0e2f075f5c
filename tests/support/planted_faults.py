"""Three small battles that red should lose, each with a fault that lets it win."""

from support.bench import rule_file, written
from support.matches import squad

_SMITE = """
[cards.smite]
title = "Smite"
text = "It always wins, though only a player would think of it."
roles = ["squad"]
test = { component = "body", means = "action" }
bonus = 12
when = "lull"
success = [{ does = "dismay", morale = 100 }]

[tempers]
steady.leanings.smite = 0

[bout]
rounds = 3

[troops.commander]
pace = 1

[planning]
budget = 0
"""
_GIANTS = """
[troops.giants]
title = "giants"
letter = "G"
profile = { body = 2, action = 2, resistance = 2 }
pace = 14
strength = 20
weapon = "axe"
armour = "none"
formations = ["square"]
points = 0

[planning]
budget = 0
"""


def _battle(ground, red, blue, turns, **more):
    (width, height), middle = (len(ground[0]), len(ground)), len(ground) - 2
    armies = {
        side: {
            "name": side, "home": home, "knows_ground": True, "squads": [squads],
            "commander": {"name": "Chief", "at": squad("", (x, min(middle, height - 1)))["at"]},
        }
        for side, home, x, squads in (("red", "west", 0, red), ("blue", "east", width - 1, blue))
    }  # fmt: skip
    plain = {"title": "Planted", "turns": turns, "map": {"ground": "\n".join(ground)}}
    return plain | {"on_time": "blue"} | armies | more


def _face_to_face(turns):
    """The commanders are too far off to name a card."""
    red, blue = squad("Li", (6, 1), men=14), squad("Ji", (8, 1), men=14)
    return _battle(["." * 15] * 3, red, blue, turns)


def cheap_troop():
    return [written(_face_to_face(3)), "--rules", rule_file(_GIANTS)]


def winning_card():
    return [written(_face_to_face(4)), "--rules", rule_file(_SMITE)]


def unguarded_way():
    """Blue holds the gap before the well, and knows nothing of the one behind the crags."""
    ground = ["." * 13, *["..%%%%%%%%%.."] * 5, "......%......", "." * 13, "......%......"]
    red = squad("Li", (2, 7), "horse", 6)
    blue = squad("Ji", (7, 7), men=30, order={"do": "hold", "wait_turn": 99})
    well = {"name": "the well", "at": "L3", "radius": 1, "turns": 1, "side": "red"}
    plain = _battle(ground, red, blue, 5, objectives=[well])
    plain["blue"]["plan"] = "defend"
    return [written(plain), "--set", "planning.budget=0"]

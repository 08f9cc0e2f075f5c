"""The names of a battle's codes, to stand alone or in a list."""

from tigertally.core.base.grid import Facing
from tigertally.core.base.messages import message
from tigertally.core.battle.formulas.units import MoraleBand
from tigertally.core.battle.protocol.dispatches import Intent
from tigertally.core.battle.protocol.events import Loss, Pause, Waste
from tigertally.core.rules.battle import LightName

from ...toolkit.text import Phrase

PAUSES: dict[Pause, Phrase] = {
    "blocked": Phrase("held up by others in the way"),
    "no-way": Phrase("can find no way there"),
    "melee": Phrase("held in melee"),
    "enemy": Phrase("dealing with an enemy in sight"),
    "charged": Phrase("on guard against a charge"),
    "waiting": Phrase("waiting as ordered"),
    "disordered": Phrase("in disorder"),
    "chasing": Phrase("off chasing fugitives"),
    "lost": Phrase("lost sight of whom it was sent after"),
    "pondering": Phrase("still puzzling over its order"),
    "routed": Phrase("in flight"),
    "unable": Phrase("could not lay the card that you named"),
    "luring": Phrase("feigning flight to draw the enemy on"),
    "not-drawn": Phrase("the enemy would not be drawn"),
    "puzzled": Phrase("halted by a signal that was not yours"),
}
LOSSES: dict[Loss, Phrase] = {
    "blows_front": Phrase("blows from the front"),
    "blows_flank": Phrase("blows from the flank"),
    "blows_rear": Phrase("blows from the rear"),
    "missiles": Phrase("missiles"),
    "charge": Phrase("a charge"),
    "failed_charge": Phrase("a failed charge"),
    "ambush": Phrase("an ambush"),
    "men_killed": Phrase("men killed"),
    "leader_fell": Phrase("its leader's fall"),
    "commander_fell": Phrase("its commander's fall"),
    "champion_fell": Phrase("a champion's fall"),
    "fleeing_friends": Phrase("fleeing friends"),
    "friends_broke": Phrase("friends breaking"),
    "falling_back": Phrase("falling back"),
    "encircled": Phrase("being encircled"),
    "camp_lost": Phrase("the loss of the camp"),
    "army_collapsed": Phrase("the army's collapse"),
    "outfought": Phrase("losing in a lull"),
    "outguessed": Phrase("being outguessed"),
    "fear": Phrase("fear"),
    "weariness": Phrase("long hours under arms"),
    "thirst": Phrase("thirst"),
    "bad_news": Phrase("bad news"),
}
WASTES: dict[Waste, Phrase] = {
    "engaged": Phrase("the enemy was on it first"),
    "interrupted": Phrase("it was interrupted"),
    "gone": Phrase("its target was gone"),
    "out-of-reach": Phrase("its target had moved out of reach"),
    "parried": Phrase("the enemy's blow had the higher margin"),
    "tied": Phrase("an exact tie cancelled it"),
    "fallen": Phrase("he had already fallen"),
    "foiled": Phrase("the other commander's card foiled it"),
    "unmatched": Phrase("the other commander gave it no opening"),
}
INTENTS: dict[Intent, Phrase] = {
    "flee": Phrase("flee"),
    "pursue": Phrase("pursue"),
    "withdraw": Phrase("withdraw"),
    "fight": Phrase("fight"),
    "commit_reserve": Phrase("commit the reserve"),
    "keep_reserve": Phrase("fight, reserve in hand"),
    "hold": Phrase("hold and wait"),
    "advance": Phrase("advance"),
    "search": Phrase("search"),
}
FACINGS: dict[Facing, Phrase] = {
    "north": Phrase("north"),
    "east": Phrase("east"),
    "south": Phrase("south"),
    "west": Phrase("west"),
}
LIGHTS: dict[LightName, Phrase] = {
    "day": Phrase("day"),
    "dusk": Phrase("dusk"),
    "night": Phrase("night"),
}
MORALE_BANDS: dict[MoraleBand, Phrase] = {
    "steady": Phrase("steady"),
    "shaken": Phrase("shaken"),
    "wavering": Phrase("wavering"),
}
TRAINING = Phrase("novice"), Phrase("trained"), Phrase("veteran")


def score_name(name: str) -> str:
    """Of a Component, a Means or an Energy."""
    return str(message(f"card.{name}"))

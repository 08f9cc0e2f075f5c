"""A besieged town's daily test, for the referee and for a besieger's guess."""

from ...rules.rolls import Modifiers
from ...rules.ruleset import Rules
from . import economy
from .forces import Holding

_BREACH = 33  # percent of finished towers, for each -1


def nerve_modifiers(
    rules: Rules,
    hold: Holding,
    days: int,
    besiegers: int,
    breach: int,
    hopes: bool,
    betrayed: bool = False,
) -> Modifiers:
    siege = rules.campaign.siege
    relief = rules.statecraft.towns.relief + bool(hold.governor)
    found = (
        ("holding_out", siege.nerve),
        ("hope_of_relief", relief if hopes and hold.militia else 0),
        ("outnumbered", -min(siege.most_odds, besiegers // max(1, hold.militia))),
        ("days_besieged", -(days // siege.days)),
        ("no_grain", -siege.starving * (not hold.grain)),
        ("high_walls", economy.gain(rules, hold, "nerve")),
        ("siege_works", -(breach // _BREACH)),
        ("treachery", -rules.statecraft.envoys.treachery * betrayed),
    )
    return tuple([each for each in found if each[1]])

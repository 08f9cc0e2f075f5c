"""A battle from format 1 to 2: phrases become codes, and fields are renamed or added."""

import re
from typing import Any

_CONDITION = 23  # fields of a sighting that told how the unit stood
_LOSSES = {
    "blows from the front": "blows_front", "blows from the flank": "blows_flank",
    "blows from the rear": "blows_rear", "missiles": "missiles", "a charge": "charge",
    "a failed charge": "failed_charge", "an ambush": "ambush", "men killed": "men_killed",
    "its leader's fall": "leader_fell", "its commander's fall": "commander_fell",
    "a champion's fall": "champion_fell", "fleeing friends": "fleeing_friends",
    "friends breaking": "friends_broke", "falling back": "falling_back",
    "being encircled": "encircled", "the loss of the camp": "camp_lost",
    "the army's collapse": "army_collapsed",
}  # fmt: skip
_DECLINED = {
    None: None, "in melee": "in_melee", "in flight": "in_flight", "it has no leader": "no_leader",
    "a later order had come": "later_order", "under the commander's own order": "chiefs_order",
}  # fmt: skip
_INTENTS = {
    "commit the reserve": "commit_reserve",
    "fight, reserve in hand": "keep_reserve",
    "hold and wait": "hold",
}
_PLAIN_MODIFIERS = (
    "Body", "Instincts", "Heart", "Mind", "Perception", "Action", "Desire", "Resistance",
    "Precision", "training", "outnumbered", "footing", "disordered", "desperate", "charge",
    "scattered", "spent", "winded", "cover", "day", "dusk", "night", "greater numbers",
    "higher ground", "their ground", "standing together", "low morale", "commander near",
    "nowhere to run", "first failure", "enemy close", "time in flight", "their Resistance",
    "long range", "their open side",
)  # fmt: skip
_MODIFIERS = {name: name.lower().replace(" ", "_") for name in _PLAIN_MODIFIERS} | {
    "their charge is checked": "charge_checked",
    "they are disordered": "their_disorder",
    "leader's level": "leader_level",
    "own heavy armour": "own_armour",
    "Talent: practice": "talent_practice",
    "Talent: strength": "talent_strength",
    "into a melee": "into_melee",
}
_TITLED_MODIFIERS = (
    (r"Talent: (.+)", r"talent_for:\1"),
    (r"(own|their) (.+), (front|flank|rear)", r"\1_\3:\2"),
    (r"(own|their) (.+)'s drill", r"\1_drill:\2"),
    (r"they are (.+)", r"their_stance:\1"),
    (r"their (.+)", r"their:\1"),
    (r"training with the (.+)", r"training_with:\1"),
    (r"(.+) against horse", r"against_horse:\1"),
    (r"(.+) against a charge", r"against_charge:\1"),
    (r"(.+) charging", r"charging:\1"),
)


def upgrade_state(state: Any) -> None:
    world = state["world"]
    _rename(world, hosts="sides", sites="objectives")
    for unit in world["units"].values():
        if "losses" in unit:
            unit["losses"] = {_LOSSES[cause]: points for cause, points in unit["losses"].items()}
        if "action" in unit:
            _upgrade_roll(unit["action"]["roll"])
    for mind in state["minds"].values():
        _upgrade_mind(mind)
    for staff in state["staffs"].values():
        _upgrade_staff(staff)


def upgrade_events(events: Any) -> None:
    for event in events:
        rolls = [event[name] for name in ("roll", "foe_roll") if name in event]
        for roll in (*rolls, *event.get("rolls", ())):
            _upgrade_roll(roll)
        for loss in event.get("losses", ()):
            loss[0] = _LOSSES[loss[0]]
        if "refusal" in event:
            event["refusal"] = _DECLINED[event["refusal"]]


def _upgrade_sightings(sightings: Any) -> None:
    """Nobody was in a lull or inspired, and the rest is seen afresh in the next round."""
    for sighting in sightings:
        sighting[_CONDITION:_CONDITION] = [False, 0, 0, []]


def _upgrade_mind(mind: Any) -> None:
    _rename(mind["knows"], chart="map", temperament="seed")
    _upgrade_sightings(mind["knows"]["contacts"].values())
    upgrade_events(mind.get("untold", ()))
    letters = [letter for _, letter in mind.get("inbox", ())]
    letters += mind.get("unsignalled", {}).values()
    if errand := mind.get("errand"):
        letters += errand["letters"]
        for report in (*errand["reports"], *errand["gathered"]):
            _rename(report, chart="map")
            upgrade_events(report["events"])
            _upgrade_sightings(report["sightings"])
    for letter in letters:
        _rename(letter, chart="map")
        _upgrade_sightings(letter["sightings"])


def _upgrade_staff(staff: Any) -> None:
    _rename(staff, stable="all_riders", desk="unsent", shed="distances")
    _rename(staff, intent="intents", manned="by_person")
    _rename(staff["knows"], chart="map", temperament="seed")
    _upgrade_sightings([*staff["knows"]["contacts"].values(), *staff["forgotten"].values()])
    _rename(staff["briefing"], means="difficulty")
    intent = _INTENTS.get(staff["intents"], staff["intents"])
    staff["intents"] = {staff["knows"]["side"]: intent} if intent else {}
    for entry in staff["ledger"]:
        entry["refusal"] = _DECLINED[entry["refusal"]]
        if entry["progress"] == "desk":
            entry["progress"] = "unsent"
    for entry in (*staff["log"], *staff["ladder"]):
        upgrade_events(entry[name] for name in ("event", "card") if name in entry)


def _upgrade_roll(roll: Any) -> None:
    for modifier in roll[2]:
        modifier[0] = _modifier_code(modifier[0])


def _modifier_code(name: str) -> str:
    if name in _MODIFIERS:
        return _MODIFIERS[name]
    for pattern, code in _TITLED_MODIFIERS:
        if found := re.fullmatch(pattern, name):
            return found.expand(code)
    return f"titled:{name}"


def _rename(table: dict[str, Any], **names: str) -> None:
    """Keeps the order, since a map is written in full only where it first appears."""
    entries = [(names.get(name, name), value) for name, value in table.items()]
    table.clear()
    table.update(entries)

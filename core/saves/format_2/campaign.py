"""A campaign from format 1 to 2: phrases become codes, and "realm" becomes "world"."""

from typing import Any

from .characters import upgrade_day, upgrade_hindrance

# Pauses, letters' fates, sources, the ledger's causes and modifiers. One-word codes stay.
_CODES = {
    "hemmed in": "hemmed_in", "no way": "no_way",
    "in person": "in_person", "too late": "too_late", "not found": "not_found",
    "a captured officer": "captured_officer", "a defector": "defector",
    "a captured letter": "captured_letter",
    "at the start": "start", "by the umpire": "umpire", "left behind": "left_behind",
    "officers' own": "officers_own", "officers' work": "officers_work",
    "eaten on the way home": "eaten_by_porters", "eaten by carters": "eaten_by_carters",
    "clever commander": "clever_commander", "slow commander": "slow_commander",
    "gathering fugitives": "gathering_fugitives", "holding out": "holding_out",
    "days besieged": "days_besieged", "no grain": "no_grain",
}  # fmt: skip
# An event is a list: its tag, its day, whom it befell, and then its own fields.
_CODE_AT = {"Halted": 3, "Informed": 3, "Posted": 7}
_ROLL_AT = {"Played": 4, "Regathered": 3, "Nerve": 3, "Surrendered": 5, "Took": 6}


def upgrade_state(state: Any) -> None:
    world = state["world"] = state.pop("realm")
    for name, account in world["ledger"].items():
        world["ledger"][name] = {_CODES.get(cause, cause): n for cause, n in account.items()}
    for road in world.get("roads", {}).values():
        road[6:] = road[:1]  # the store that has fed its army was taken to be the one asked
    for person in world["people"].values():
        _upgrade_days(person[3])
    for staff in state["staffs"].values():
        _upgrade_staff(staff)
    for rider in state["riders"]:
        _upgrade_cargo(rider[4])


def upgrade_events(events: Any) -> None:
    for event in events:
        tag = event[0]
        if tag in _CODE_AT:
            _recode(event, _CODE_AT[tag])
        if tag in _ROLL_AT and (roll := event[_ROLL_AT[tag]]):
            for modifier in roll[2]:
                _recode(modifier, 0)
        if tag == "Sighted":
            _upgrade_sightings(event[3:4])
        elif tag == "Informed":
            _upgrade_sightings(event[4:5])
            _recode(event[5], 1)
        elif tag == "Intercepted":
            _upgrade_sightings(event[8])
        elif tag == "Hindered":
            event[4] = upgrade_hindrance(event[4])
        elif tag == "Refused":
            event[4] = {"code": "base.verbatim", "fields": [["text", event[4]]]}


def _upgrade_staff(staff: Any) -> None:
    for name in {"pause", "halted"} & staff.keys():
        _recode(staff, name)
    _upgrade_sightings(staff.get("armies", {}).values())
    for status in staff.get("statuses", {}).values():
        _upgrade_status(status)
    logged = [entry[1] for entry in (*staff.get("log", ()), *staff.get("cards", ()))]
    upgrade_events((*logged, *staff.get("noticed", ()), *staff.get("outbox", ())))


def _upgrade_cargo(cargo: Any) -> None:
    """A letter or a report."""
    _upgrade_sightings(cargo["armies"])
    upgrade_events(cargo.get("events", ()))
    for status in filter(None, (cargo.get("status"), *cargo.get("statuses", ()))):
        _upgrade_status(status)


def _upgrade_status(status: Any) -> None:
    _recode(status, "pause")
    for officer in status["people"]:
        _upgrade_days(officer[3])


def _upgrade_sightings(sightings: Any) -> None:
    for sighting in sightings:
        if inside := sighting[10]:
            _recode(inside, 1)


def _upgrade_days(days: Any) -> None:
    for _, day in days:
        upgrade_day(day)


def _recode(record: Any, key: int | str) -> None:
    record[key] = _CODES.get(record[key], record[key])

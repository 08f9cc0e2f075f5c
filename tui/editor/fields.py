"""The values of one table of a scenario, read from its type, so that none can be left out."""

from functools import cache
from typing import Any, NamedTuple

from msgspec import NODEFAULT, to_builtins
from msgspec import inspect as types

from tigertally.core.base.grid import OPPOSITE
from tigertally.core.battle.formulas.units import moves
from tigertally.core.battle.scenario.checks import TASKS
from tigertally.core.battle.scenario.schema import BattleScenario
from tigertally.core.rules.schema import Key

from .draft import ScenarioDraft
from .key_descriptions import HOLDING, MEANINGS
from .pieces import NOUNS, ROLES, owner_of, pieces_of

# These are drawn or placed on the map, or have only one value.
_ELSEWHERE = {"format", "ground", "height", *NOUNS}
_FROM_THE_TROOP = ("weapon", "armour", "missile", "tool", "strength", "agility", "intelligence")


class EntryField(NamedTuple):
    key: Key
    shape: types.Type
    required: bool
    default: Any
    meaning: str

    @property
    def name(self) -> str:
        return str(self.key[-1])


@cache
def _whole() -> types.Type:
    return types.type_info(BattleScenario)


def _bare(shape: types.Type) -> types.Type:
    if isinstance(shape, types.UnionType):
        return next(each for each in shape.types if not isinstance(each, types.NoneType))
    return shape


def _shape_at(key: Key) -> types.Type:
    shape = _whole()
    for part in key:
        if isinstance(shape, types.StructType):
            shape = _bare(next(field.type for field in shape.fields if field.name == part))
        elif isinstance(shape, types.VarTupleType):
            shape = shape.item_type
    return shape


def slots_at(draft: ScenarioDraft, key: Key) -> list[EntryField]:
    shape = _shape_at(key)
    if isinstance(shape, types.DictType):
        names = _names(draft, key) | {
            name: "" for name in draft.get(key) or () if name not in _names(draft, key)
        }
        return [
            EntryField((*key, n), shape.value_type, False, 0, text) for n, text in names.items()
        ]
    assert isinstance(shape, types.StructType)
    slots = []
    for field in shape.fields:
        if field.name not in _ELSEWHERE and (key or field.name != "kind"):
            default = None if field.default in (NODEFAULT, (), "") else field.default
            meaning = HOLDING if key and field.name == "turns" else MEANINGS.get(field.name, "")
            slots.append(
                EntryField((*key, field.name), _bare(field.type), field.required, default, meaning)
            )
    rank = {name: number for number, name in enumerate(MEANINGS)}
    return sorted(slots, key=lambda slot: rank.get(slot.name, len(rank)))


def usual(draft: ScenarioDraft, slot: EntryField) -> Any:
    """What counts when the value is left out, or None if nothing does."""
    rules, owner = draft.rules, owner_of(draft, slot.key)
    troop = owner.troop(rules) if owner else None
    if slot.default is not None or not (owner and troop) or "order" in slot.key:
        return slot.default
    if slot.name in _FROM_THE_TROOP:
        squads = owner.entry.get(slot.name) if "issue" in slot.key else None
        return squads or getattr(troop, slot.name)
    return {
        "facing": OPPOSITE[draft.get((owner.key[0], "home"))],
        "formation": next(iter(troop.formations), None),
        "temper": rules.leaders.temper,
        "experience": rules.leaders.experience,
        "morale": rules.morale.start,
        "riders": rules.post.riders,
    }.get(slot.name)


def blank_table(draft: ScenarioDraft, key: Key) -> dict[str, Any]:
    """What a table that is not in the file yet starts from."""
    owner = owner_of(draft, key)
    if key[-1:] == ("profile",) and owner and (troop := owner.troop(draft.rules)):
        profile: dict[str, Any] = to_builtins(troop.profile)
        return profile
    return {"do": "hold"} if key[-1:] == ("order",) else {}


def choices(draft: ScenarioDraft, slot: EntryField) -> dict[Any, str] | None:
    """The values that it may take, each with its explanation; None if it is typed."""
    owner = owner_of(draft, slot.key)
    if slot.name == "do" and owner:
        return dict.fromkeys(TASKS[ROLES[owner.kind]], "")
    if isinstance(slot.shape, types.LiteralType):
        return dict.fromkeys(slot.shape.values, "")
    if isinstance(slot.shape, types.BoolType):
        return {False: "", True: ""}
    if isinstance(slot.shape, types.IntType) or slot.name not in _NAMING:
        return None
    return _names(draft, slot.key)


_TABLES = {
    "troop": "troops", "weapon": "weapons", "armour": "armour", "missile": "missiles",
    "tool": "tools", "temper": "tempers", "skills": "skills", "kind": "props",
    "formation": "formations", "kingdom": "kingdoms", "kingdoms": "kingdoms", "cards": "cards",
    "talents": "cards", "gait": "cards", "on_sight": "cards", "on_charge": "cards",
}  # fmt: skip
_NAMING = {*_TABLES, "under", "follows", "follow"}


def _names(draft: ScenarioDraft, key: Key) -> dict[str, str]:
    rules, name, owner = draft.rules, str(key[-1]), owner_of(draft, key)
    assert owner is not None, "only pieces name things"
    if name not in _TABLES:
        kinds = {"under": ["officers"], "follows": ["squads"], "follow": list(ROLES)}[name]
        friends = [p for p in pieces_of(draft) if p.side == owner.side and p.key != owner.key]
        return {p.name: f"At {p.entry['at']}." for p in friends if p.kind in kinds}
    troop, role = owner.troop(rules), ROLES.get(owner.kind)

    def offered(each: str, rule: Any) -> bool:
        if name == "troop":
            return role == "figure" or bool(rule.formations)
        if name == "formation":
            return troop is not None and each in troop.formations
        if name == "cards":
            return bool(rule.dealt)
        if _TABLES[name] == "cards":
            return role in rule.roles and (name != "gait" or bool(moves(rule)))
        return True

    table = getattr(rules, _TABLES[name])
    return {each: _explained(rule) for each, rule in table.items() if offered(each, rule)}


def _explained(rule: Any) -> str:
    facts = [
        f"{name} {getattr(rule, name)}{unit}"
        for name, unit in (
            ("damage", ""), ("range", " cells"), ("protection", ""), ("weight", " kg"),
            ("weapon", ""), ("missile", ""), ("armour", ""), ("life", ""),
        )
        if getattr(rule, name, None)
    ]  # fmt: skip
    return str(getattr(rule, "text", "") or ", ".join(facts))

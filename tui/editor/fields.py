"""The values of one table of a scenario, read from its type, so that none can be left out."""

from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from msgspec import NODEFAULT, to_builtins
from msgspec import inspect as types

from tigertally.core.base.grid import OPPOSITE
from tigertally.core.base.ids import ENEMY
from tigertally.core.base.shipped import read_shipped
from tigertally.core.battle.formulas.units import moves
from tigertally.core.battle.scenario.checks import TASKS
from tigertally.core.battle.scenario.schema import BattleScenario
from tigertally.core.rules.schema import Key

from ..toolkit.text import Phrase, join_list, tr, tr_data
from ..toolkit.words import upper
from .draft import ScenarioDraft
from .pieces import NOUNS, ROLES, owner_of, pieces_of

# These are drawn or placed on the map, have only one value, or are written in the file.
_ELSEWHERE = {"format", "translations", "ground", "height", *NOUNS}
_FROM_THE_TROOP = ("weapon", "armour", "missile", "tool", "strength", "agility", "intelligence")


class EntryField(NamedTuple):
    key: Key
    shape: types.Type
    required: bool
    default: Any
    label: str
    meaning: str

    @property
    def name(self) -> str:
        return str(self.key[-1])


@cache
def key_descriptions() -> dict[str, dict[str, str]]:
    path = files("tigertally.data") / "ui" / "scenario_keys.toml"
    return read_shipped(path)


@cache
def _scenario_type() -> types.Type:
    return types.type_info(BattleScenario)


def _not_optional(shape: types.Type) -> types.Type:
    if isinstance(shape, types.UnionType):
        return next(each for each in shape.types if not isinstance(each, types.NoneType))
    return shape


def _shape_at(key: Key) -> types.Type:
    shape = _scenario_type()
    for part in key:
        if isinstance(shape, types.StructType):
            shape = _not_optional(next(field.type for field in shape.fields if field.name == part))
        elif isinstance(shape, types.VarTupleType):
            shape = shape.item_type
    return shape


def fields_at(draft: ScenarioDraft, key: Key) -> list[EntryField]:
    shape = _shape_at(key)
    if isinstance(shape, types.DictType):
        names = _names(draft, key) | {
            name: "" for name in draft.get(key) or () if name not in _names(draft, key)
        }
        return [
            EntryField((*key, n), shape.value_type, False, 0, upper(n.replace("_", " ")), text)
            for n, text in names.items()
        ]
    assert isinstance(shape, types.StructType)
    found = []
    for field in shape.fields:
        if field.name not in _ELSEWHERE and (key or field.name != "kind"):
            default = None if field.default in (NODEFAULT, (), "") else field.default
            told = key_descriptions()[field.name]
            meaning = told.get(f"{key[0]}_help", told["help"]) if key else told["help"]
            found.append(EntryField(
                (*key, field.name), _not_optional(field.type), field.required, default,
                tr_data(told["title"]), tr_data(meaning),
            ))  # fmt: skip
    rank = list(key_descriptions())
    in_their_own_order = key[:1] in (("goals",), ("events",))
    return found if in_their_own_order else sorted(found, key=lambda f: rank.index(f.name))


def usual(draft: ScenarioDraft, field: EntryField) -> Any:
    """What counts when the value is left out, or None if nothing does."""
    rules, owner = draft.rules, owner_of(draft, field.key)
    troop = owner.troop(rules) if owner else None
    if field.default is not None or not (owner and troop) or "order" in field.key:
        return field.default
    if field.name in _FROM_THE_TROOP:
        squads = owner.entry.get(field.name) if "issue" in field.key else None
        return squads or getattr(troop, field.name)
    return {
        "facing": OPPOSITE[draft.get((owner.key[0], "home"))],
        "formation": next(iter(troop.formations), None),
        "temper": rules.leaders.temper,
        "experience": rules.leaders.experience,
        "morale": rules.morale.start,
        "riders": rules.post.riders,
    }.get(field.name)


def blank_table(draft: ScenarioDraft, key: Key) -> dict[str, Any]:
    """What a table that is not in the file yet starts from."""
    owner = owner_of(draft, key)
    if key[-1:] == ("profile",) and owner and (troop := owner.troop(draft.rules)):
        profile: dict[str, Any] = to_builtins(troop.profile)
        return profile
    return {"do": "hold"} if key[-1:] == ("order",) else {}


def choices(draft: ScenarioDraft, field: EntryField) -> dict[Any, str] | None:
    """The values that it may take, each with its explanation; None if it is typed."""
    owner = owner_of(draft, field.key)
    if field.name == "do" and owner:
        return dict.fromkeys(TASKS[ROLES[owner.kind]], "")
    if isinstance(field.shape, types.LiteralType):
        return dict.fromkeys(field.shape.values, "")
    if isinstance(field.shape, types.BoolType):
        return {False: "", True: ""}
    if isinstance(field.shape, types.IntType) or field.name not in _NAMING:
        return None
    return _names(draft, field.key)


def new_entry(draft: ScenarioDraft, key: Key, number: int) -> dict[str, Any]:
    """What one more entry of a list starts as."""
    if key == ("goals",):
        return {"side": "red", "do": "reach"}
    if key == ("events",):
        return {"name": tr("Event {number}", number=number), "turn": 1}
    return {"name": tr("Man {number}", number=number)} if key[-1] == "named" else {"men": 1}


_TABLES = {
    "troop": "troops", "weapon": "weapons", "armour": "armour", "missile": "missiles",
    "tool": "tools", "temper": "tempers", "skills": "skills", "kind": "props",
    "formation": "formations", "kingdom": "kingdoms", "kingdoms": "kingdoms", "cards": "cards",
    "talents": "cards", "gait": "cards", "on_sight": "cards", "on_charge": "cards",
    "on_lull": "cards",
}  # fmt: skip
_OF_SQUADS, _OF_PERSONS = ("arrive", "defect", "whom"), ("person", "lost")
_NAMING = {
    *_TABLES, *_OF_SQUADS, *_OF_PERSONS, "under", "follows", "follow", "weather", "place", "after",
}  # fmt: skip


def _names_at_large(draft: ScenarioDraft, key: Key) -> dict[str, str]:
    """What the scenario itself, a goal or an event may name."""
    name, entry = key[-1], draft.get(key[:-1]) or {}
    if name == "weather":
        return dict.fromkeys(draft.rules.weather, "")
    if name == "after":
        return {e["name"]: "" for e in draft.get(("events",)) or () if e["name"] != entry["name"]}
    kinds = ["objectives"] if name == "place" else ["squads"]
    kinds += ["commander", "officers", "figures"] * (name in _OF_PERSONS)
    side = entry.get("side") if name != "lost" and name != "place" else None
    side = ENEMY[side] if side and entry.get("do") == "take" else side
    return {
        piece.name: tr("At {cell}.", cell=piece.entry["at"])
        for piece in pieces_of(draft)
        if piece.kind in kinds and side in (None, piece.side)
    }


def _names(draft: ScenarioDraft, key: Key) -> dict[str, str]:
    rules, name, owner = draft.rules, str(key[-1]), owner_of(draft, key)
    if owner is None:
        return _names_at_large(draft, key)
    if name not in _TABLES:
        kinds = {"under": ["officers"], "follows": ["squads"], "follow": list(ROLES)}[name]
        friends = [p for p in pieces_of(draft) if p.side == owner.side and p.key != owner.key]
        return {p.name: tr("At {cell}.", cell=p.entry["at"]) for p in friends if p.kind in kinds}
    troop, role = owner.troop(rules), ROLES.get(owner.kind)

    def offered(each: str, rule: Any) -> bool:
        if name == "troop":
            return role == "figure" or bool(rule.formations)
        if name == "formation":
            return troop is not None and each in troop.formations
        if name == "cards":
            return bool(rule.dealt)
        if _TABLES[name] == "cards":
            timely = name == "talents" or rule.when == ("lull" if name == "on_lull" else "free")
            return role in rule.roles and timely and (name != "gait" or bool(moves(rule)))
        return True

    table = getattr(rules, _TABLES[name])
    return {each: _explained(rule) for each, rule in table.items() if offered(each, rule)}


_FACTS = {
    "damage": Phrase("damage {value}"),
    "range": Phrase("range in cells {value}"),
    "protection": Phrase("protection {value}"),
    "weight": Phrase("weight {value} kg"),
    "weapon": Phrase("weapon {value}"),
    "missile": Phrase("missile {value}"),
    "armour": Phrase("armour {value}"),
    "life": Phrase("life {value}"),
}


def _explained(rule: Any) -> str:
    facts = [say(value=value) for name, say in _FACTS.items() if (value := getattr(rule, name, 0))]
    return tr_data(getattr(rule, "text", "")) or join_list(facts)

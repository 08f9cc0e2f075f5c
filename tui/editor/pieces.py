"""Everything in a scenario that stands on a cell."""

from itertools import chain, count
from typing import Any, NamedTuple

from tigertally.core.base.grid import Cell, cell_name, parse_cell
from tigertally.core.base.ids import SIDES, Side
from tigertally.core.frontend.scenario_editing import Plain
from tigertally.core.rules.ruleset import Rules
from tigertally.core.rules.schema import Key, Role
from tigertally.core.rules.troops import Troop

from ..toolkit.text import Phrase, tr
from ..toolkit.words import SIDE_NAMES, upper
from .draft import ScenarioDraft, value_at, with_value


class Noun(NamedTuple):
    alone: Phrase
    adding: Phrase  # as a step to undo


# By the key that lists them, in the order of the panel.
NOUNS = {
    "commander": Noun(Phrase("commander"), Phrase("adding the commander")),
    "officers": Noun(Phrase("officer"), Phrase("adding the officer")),
    "squads": Noun(Phrase("squad"), Phrase("adding the squad")),
    "figures": Noun(Phrase("figure"), Phrase("adding the figure")),
    "scouts": Noun(Phrase("scout"), Phrase("adding the scout")),
    "props": Noun(Phrase("prop"), Phrase("adding the prop")),
    "believes": Noun(Phrase("believed enemy"), Phrase("adding the believed enemy")),
    "objectives": Noun(Phrase("objective"), Phrase("adding the objective")),
}
# Where several share a cell, the last of these is drawn.
_ABOVE = ("objectives", "believes", "props", "scouts", "officers", "commander", "figures", "squads")
ROLES: dict[str, Role] = {
    "commander": "commander",
    "officers": "commander",
    "squads": "squad",
    "figures": "figure",
    "scouts": "scout",
}
_SURNAMES = "Li Wang Zhao Chen Yang Huang Zhou Wu Xu Sun Hu Zhu Gao Lin He Guo Ma Luo Liang Song"


class Piece(NamedTuple):
    key: Key
    entry: Plain
    cell: Cell  # the nearest on the map, so that a misplaced one can still be picked up

    @property
    def side(self) -> Side | None:
        return next((side for side in SIDES if side == self.key[0]), None)

    @property
    def kind(self) -> str:
        return str(self.key[1] if self.side else self.key[0])

    @property
    def name(self) -> str:
        return str(self.entry.get("name") or self.entry.get("kind") or self.entry["troop"])

    @property
    def noun(self) -> str:
        kind = NOUNS[self.kind].alone()
        return tr("{kind} ({side})", kind=kind, side=SIDE_NAMES[self.side]) if self.side else kind

    @property
    def waypoints(self) -> list[Cell]:
        return [
            cell
            for name in value_at(self.entry, ("order", "to")) or ()
            if (cell := parse_cell(name))
        ]

    def troop(self, rules: Rules) -> Troop | None:
        riding = {"commander": rules.post.commander, "scout": rules.post.scout}
        return rules.troops.get(self.entry.get("troop") or riding.get(ROLES.get(self.kind, ""), ""))


def pieces_of(draft: ScenarioDraft) -> list[Piece]:
    holders: list[Key] = [(side, kind) for side in SIDES for kind in NOUNS]
    found = []
    for holder in [*holders, ("objectives",)]:
        held = draft.get(holder) or []
        keys = [holder] if isinstance(held, dict) else [(*holder, n) for n in range(len(held))]
        for key in keys:
            entry = draft.get(key)
            found.append(Piece(key, entry, draft.map.clamp(parse_cell(entry["at"]) or (0, 0))))
    return found


def stacked(pieces: list[Piece]) -> list[Piece]:
    return sorted(pieces, key=lambda piece: _ABOVE.index(piece.kind))


def owner_of(draft: ScenarioDraft, key: Key) -> Piece | None:
    return next((each for each in pieces_of(draft) if key[: len(each.key)] == each.key), None)


def fresh_name(draft: ScenarioDraft, kind: str) -> str:
    taken = {piece.name for piece in pieces_of(draft)}
    numbered = (f"{upper(NOUNS[kind].alone())} {number}" for number in count(1))
    names = chain(() if kind == "objectives" else _SURNAMES.split(), numbered)
    return next(name for name in names if name not in taken)


def added(
    draft: ScenarioDraft, side: Side, kind: str, entry: Plain, cell: Cell
) -> tuple[Plain, Key]:
    """An army's first commander leads it, and any other serves under him."""
    entry = entry | {"at": cell_name(cell)}
    if kind in ("commander", "officers"):
        kind = "officers" if draft.get((side, "commander")) else "commander"
    if kind not in ("props", "believes"):
        entry["name"] = fresh_name(draft, kind)
    holder: Key = (kind,) if kind == "objectives" else (side, kind)
    if kind == "commander":
        return with_value(draft.plain, holder, entry), holder
    held = draft.get(holder) or []
    return with_value(draft.plain, holder, [*held, entry]), (*holder, len(held))


def renamed(army: Plain, old: str, new: str) -> Plain:
    """Whoever followed or served under the old name goes on doing so."""

    def follow(value: Any, key: str) -> Any:
        if isinstance(value, dict):
            return {name: follow(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [follow(each, key) for each in value]
        return new if key in ("under", "follows", "follow") and value == old else value

    result: Plain = follow(army, "")
    return result


def renamed_in_terms(plain: Plain, key: Key, old: str, new: str) -> Plain:
    """Goals and events go on naming the objective, event or person at that key."""
    if key[0] in SIDES and len(key) > 1:
        naming: tuple[str, ...] = "person", "lost", "arrive", "defect", "whom"
    else:
        naming = {"objectives": ("place",), "events": ("after",)}.get(str(key[0]), ())

    def follow(value: Any) -> Any:
        return (
            [follow(each) for each in value]
            if isinstance(value, list)
            else (new if value == old else value)
        )

    return plain | {
        terms: [{k: follow(v) if k in naming else v for k, v in e.items()} for e in plain[terms]]
        for terms in ("goals", "events")
        if terms in plain
    }

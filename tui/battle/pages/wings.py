"""The part that orders several squads at once: a wing by its name, or a line to form on."""

from tigertally.core.base.grid import Cell, straight_line
from tigertally.core.battle.protocol.orders import Command, Go, Order, Place
from tigertally.core.battle.view.groups import Group, Post, members, posts_on

from ...toolkit.dialogues import Chooser, Row
from ...toolkit.page import Part
from ...toolkit.sheet import Line
from ...toolkit.text import Phrase, join_list, tr, trn
from ..render.field_map import Overlay, Route
from ..render.labels import FACINGS
from .ordering import BattleOrderWriter

# Each with the key that picks it.
GROUPS: dict[Group, tuple[str, Phrase]] = {
    "all": ("a", Phrase("All the squads")),
    "foot": ("f", Phrase("The foot")),
    "left": ("l", Phrase("The left wing")),
    "centre": ("c", Phrase("The centre")),
    "right": ("r", Phrase("The right wing")),
    "shooters": ("s", Phrase("The shooters")),
    "horse": ("h", Phrase("The horse")),
}


class WingControls(Part):
    def __init__(self, orders: BattleOrderWriter) -> None:
        self._orders, self._page = orders, orders.page
        self.start: Cell | None = None  # of the line that is being drawn

    def do_group(self) -> None:
        view, rows = self._page.view, []
        for group, (key, title) in GROUPS.items():
            if units := members(view, group):
                labels = join_list(view.briefing.army[unit.id].label for unit in units[:10])
                line = [(f"{key}  ", "key"), (f"{title()}  ", ""), (labels, "faint")]
                rows.append(Row(line, group, key))
        chooser = Chooser(tr("Order together"), rows, self._mark)
        chooser.empty, chooser.width = tr("You have no squad that can be given an order."), 56
        self._page.stage.open(chooser)

    def _mark(self, group: Group) -> None:
        page, units = self._page, members(self._page.view, group)
        page.marked = [unit.id for unit in units]
        page.select(units[len(units) // 2].id)
        said = tr(
            "{n} marked. {key[battle.send]} moves them as they stand; {key[battle.line]} begins a "
            "line for them to form on.",
            n=len(units),
        )
        page.say(said, "")

    def do_line(self) -> None:
        self.begin(self._page.cursor)

    def begin(self, cell: Cell) -> None:
        """For the marked squads; with none marked, for all the foot."""
        page = self._page
        page.marked = page.marked or [unit.id for unit in members(page.view, "foot")]
        if page.marked:
            self.start = cell
        else:
            page.say(tr("Mark the squads first, with {key[battle.group]}."))

    def _posts(self) -> list[Post]:
        page = self._page
        if self.start is None or not page.marked:
            return []
        return posts_on(page.view, list(map(page.view.unit, page.marked)), self.start, page.cursor)

    def preview(self) -> tuple[Overlay, Line] | None:
        page, posts = self._page, self._posts()
        if self.start is None or not posts:
            return None
        army, line = page.view.briefing.army, straight_line(self.start, page.cursor)
        routes = [Route([self.start, *line], "preview", None, None, "hoofprint")]
        routes += [Route([post.cell], "preview", None, army[post.unit.id].label) for post in posts]
        said = trn(
            "{n} squad, facing {way}. Move to the line's other end; {key[battle.send]} orders it.",
            "{n} squads, facing {way}. Move to the line's other end; {key[battle.send]} orders it.",
            len(posts),
            way=FACINGS[posts[0].facing](),
        )
        return Overlay(routes=routes), [(said, "")]

    def intercept(self, action: str) -> bool:
        if not (posts := self._posts()):
            self.start = None
        if not posts or action not in ("send", "place", "cancel"):
            return False
        self.start = None
        if action == "place":
            self._orders.place([Place(post.unit.id, post.cell, post.facing) for post in posts])
        elif action == "send":
            commands = [Command((p.unit.id,), Order(Go((p.cell,)), p.facing)) for p in posts]
            self._orders.draft_together(commands)
        return True

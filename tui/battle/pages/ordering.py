"""Writing orders on a battle's map, and showing what each would come to."""

from msgspec.structs import replace

from tigertally.core.base.errors import BadInput
from tigertally.core.base.grid import Cell
from tigertally.core.base.ids import UnitId
from tigertally.core.battle.mind.order_queue import orders_in
from tigertally.core.battle.protocol import orders
from tigertally.core.battle.protocol.cards import Card
from tigertally.core.battle.protocol.orders import Command, Order, Task
from tigertally.core.battle.view import forecast
from tigertally.core.battle.view.session import BattleSession

from ...toolkit.dialogues import Chooser, Row
from ...toolkit.form import Form
from ...toolkit.sheet import Line
from ...toolkit.words import count, upper
from ..render import briefing, field_map, inspection, panel
from ..render.field_map import Marks
from ..render.words import name_of, order_words
from .drafts import BattleDrafts
from .field import FieldPage
from .hand import HandPage
from .order_form import facing_field, formation_field, order_form

_FIGURE_HINT = "{enemy} finds an enemy, {send} goes or attacks, and {hand} picks a card."


class OrderingPage(FieldPage):
    def __init__(self, session: BattleSession) -> None:
        super().__init__(session.view())
        self.session = session
        self.drafts = BattleDrafts(self.view, session.drafts())
        self.waypoints: list[Cell] = []
        if self.selected in self.view.staff.fates:
            self.do_next()

    def drafted(self) -> panel.Drafted:
        return self.drafts.by_unit()

    def overlay(self) -> tuple[Marks, Line]:
        view, look, unit = self.view, self.stage.look, self.view.unit(self.recipients()[0])
        if view.outcome:
            return {}, [
                (" ".join(f"{part.rstrip('.')}." for part in briefing.verdict_words(view)), "title")
            ]
        other = self.own_unit_at(self.cursor)
        if self.cursor == unit.cell and not self.waypoints:
            if why := view.refusal(Command(self.recipients(), Order())):
                return {}, [(f"{upper(why)}.", "faint")]
            hint = f"Move the cursor to where it should go, then press {self.key_for('send')}."
            if unit.role == "figure":
                hint = self.worded(_FIGURE_HINT)
            return {}, [(hint, "faint")]
        if other and other.id not in self.recipients():
            return {}, [(f"{self.key_for('send')} selects {name_of(view, other)}.", "faint")]
        order = self._order_to_cursor()
        if why := view.refusal(Command(self.recipients(), order)):
            return {}, [(f"{upper(why)}.", "warn")]
        earlier = [each for each in self.drafts.commands() if unit.id not in each.to]
        ride = forecast.delivery(view, Command(self.recipients(), order), earlier)
        march = forecast.march(view, unit, order, (ride.due or view.round) - view.round)
        marks = field_map.route_marks(look, march.route, "preview")
        marks |= {cell: (f"{n % 10} ", "preview") for n, cell in enumerate(self.waypoints, 1)}
        for id, each in orders_in(view.staff, Command(self.recipients(), order))[1:]:
            goal = orders.goal_of(each)
            marks |= field_map.route_marks(
                look, [goal] if goal else [], "preview", view.briefing.army[id].label
            )
        return marks, inspection.preview_line(view, unit, order, ride, march)

    def recipients(self) -> tuple[UnitId, ...]:
        """The marked, led by the selected one if it is among them; else just the selected."""
        marked = sorted(self.marked, key=lambda id: id != self.selected)
        return tuple(marked) or (self.selected,)

    def _current(self) -> Order:
        """What the unit would do next if nothing more were said."""
        unit = self.view.unit(self.recipients()[0])
        order, _, passed = self._next_order(unit, self.drafted())
        if order == Order():
            standing = self.view.staff.standing_order(unit.id)
            return Order(on_sight=standing.on_sight, on_charge=standing.on_charge)
        if isinstance(order.task, orders.Go | orders.Scout):
            left = order.task.waypoints[passed:] or order.task.waypoints[-1:]
            return replace(order, task=replace(order.task, waypoints=left))
        return order

    def _task_to_cursor(self) -> Task:
        view, id = self.view, self.recipients()[0]
        role, enemy = view.briefing.army[id].role, self.enemy_at(self.cursor)
        if role == "commander" and id != view.staff.knows.me:
            return orders.Lead("attack", self.cursor)
        cells = (*self.waypoints, self.cursor)
        if role == "scout":
            return orders.Scout(cells)
        return orders.Go(cells, enemy.id if enemy and role != "commander" else None)

    def _order_to_cursor(self) -> Order:
        """A new destination keeps a draft's manner, and a single unit's standing answers."""
        task, old = self._task_to_cursor(), self._current()
        if self.marked:
            return Order(task)
        if self.drafts.long_order(self.selected):
            return replace(old, task=task)
        return Order(task, on_sight=old.on_sight, on_charge=old.on_charge)

    def draft(self, order: Order) -> str | None:
        """Returns why not, if it cannot be given."""
        view, command = self.view, Command(self.recipients(), order)
        if why := "the battle is over" if view.outcome else view.refusal(command):
            self.say(f"{why}.")
            return upper(f"{why}.")
        self.drafts.add(command)
        whom = (
            count(len(command.to), "unit")
            if self.marked
            else name_of(view, view.unit(self.selected))
        )
        self.waypoints, self.marked = [], []
        commits = f"{self.key_for('commit')} commits"
        self.say(f"draft for {whom}: {order_words(view, order)}. {commits}.", "draft")
        self.keep_drafts()
        return None

    def keep_drafts(self) -> None:
        try:
            self.session.keep_drafts(self.drafts.instructions)
        except BadInput as error:
            self.say(f"the draft is not saved: {error}", "bad")

    def select(self, id: UnitId) -> None:
        super().select(id)
        self.waypoints = self.waypoints if self.marked else []

    def click(self, x: int, y: int, button: int) -> None:
        before = self.cursor
        super().click(x, y, button)
        again = self.viewport.cell_at(x, y) == before and not self.own_unit_at(before)
        if self.viewport.cell_at(x, y) == self.cursor and (button == 3 or again):
            self.do_send()

    def do_send(self) -> None:
        other = self.own_unit_at(self.cursor)
        if other and other.id not in self.recipients():
            self.select(other.id)
        elif self.cursor == self.view.unit(self.recipients()[0]).cell and not self.waypoints:
            self.say(self.worded("it is there already. Move the cursor with {map.arrows} first."))
        else:
            self.draft(self._order_to_cursor())

    def do_waypoint(self) -> None:
        task = orders.Go((*self.waypoints, self.cursor, self.cursor))
        if why := self.view.refusal(Command(self.recipients(), Order(task))):
            self.say(f"{why}.")
        else:
            self.waypoints.append(self.cursor)

    def do_scout(self) -> None:
        self.draft(Order(orders.Scout((*self.waypoints, self.cursor))))

    def do_mark(self) -> None:
        id = self.selected
        self.marked = (
            [each for each in self.marked if each != id]
            if id in self.marked
            else [*self.marked, id]
        )
        self.say(
            f"{len(self.marked)} marked. One order goes to all, and they keep their places.", ""
        )

    def do_mark_all(self) -> None:
        view = self.view
        able = [u.id for u in view.army() if not view.refusal(Command((u.id,), Order()))]
        fighters = [id for id in able if view.briefing.army[id].role in ("squad", "figure")]
        self.marked = [] if self.marked else fighters
        self.say(
            f"{len(self.marked)} marked. One order goes to all, and they keep their places.", ""
        )

    def _can_order(self) -> bool:
        view, id = self.view, self.recipients()[0]
        why = "the battle is over" if view.outcome else None
        if view.briefing.army[id].led or view.staff.statuses[id].follows:
            why = why or view.refusal(Command(self.recipients(), Order()))
        if why:
            self.say(f"{why}.")
        return not why

    def do_order(self) -> None:
        if not self._can_order():
            return
        view, unit, old = self.view, self.view.unit(self.recipients()[0]), self._current()
        cells = (*self.waypoints, self.cursor)
        tasks = (
            [self._task_to_cursor(), orders.Go(cells), old.task]
            if cells != (unit.cell,)
            else [old.task]
        )
        whom = count(len(self.marked), "unit") if self.marked else name_of(view, unit)
        self.stage.open(order_form(view, f"Order for {whom}", unit, old, tasks, cells, self.draft))

    def do_form(self) -> None:
        view, unit, old = self.view, self.view.unit(self.recipients()[0]), self._current()
        if not self._can_order():
            return
        if unit.formation is None:
            self.say("only a squad has a formation.")
            return
        old = Order() if self.marked else old
        standing = isinstance(old.task, orders.Hold)
        fields = [
            formation_field(view, unit, old.formation or unit.formation, optional=False),
            facing_field(old.facing or (unit.facing if standing else None)),
        ]
        self.stage.open(Form(
            "Formation and facing" + ("" if standing else ", at the end of its march"),
            fields,
            lambda got: self.draft(replace(old, formation=got["formation"], facing=got["facing"])),
        ))  # fmt: skip

    def do_hand(self) -> None:
        def lay(card: Card) -> str | None:
            return self.draft(Order(orders.Play(card)))

        unit = self.view.unit(self.recipients()[0])
        self.stage.open(HandPage(self.view, unit, self.cursor, self.enemy_at(self.cursor), lay))

    def do_drum(self) -> None:
        def beat(signal: int) -> None:
            beaten = self.drafts.toggle(orders.Drum(signal))
            self.say(
                f"drum {signal} will {'' if beaten else 'not '}be beaten when you commit.", "draft"
            )
            self.keep_drafts()

        def awaiting(signal: int) -> str:
            view, drafted, trigger = self.view, self.drafted(), orders.Trigger("signal", signal)
            units = [u for u in view.army() if self._next_order(u, drafted)[0].wait == trigger]
            names = ", ".join(view.briefing.army[unit.id].name for unit in units)
            return (
                f"awaited by {names}"
                if names
                else f"no order waits for it ({self.key_for('order')} sets that)"
            )

        signals = range(1, self.view.rules.post.signals + 1)
        rows = [
            Row([(f"{n} ", "key"), (f"Signal {n}: {awaiting(n)}", "")], n, str(n)) for n in signals
        ]
        self.stage.open(Chooser("Drum: frees the orders that wait for it", rows, beat))

    def do_cancel(self) -> None:
        id = self.selected
        if self.waypoints:
            self.waypoints.pop()
        elif self.marked:
            self.marked = []
        elif self.drafts.cancel(id):
            self.say("draft cancelled.", "")
            self.keep_drafts()
        elif isinstance(self._current().task, orders.Hold):
            self.say("it has no order to cancel.", "")
        elif self.draft(replace(self._current(), task=orders.Hold(), wait=None)) is None:
            self.say(
                "draft: halt. It travels like any order; press again to take it back.", "draft"
            )

"""The part that writes orders on a battle's map, and shows what each would come to."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from tigertally.core.base.errors import BadInput
from tigertally.core.base.grid import Cell
from tigertally.core.base.ids import UnitId
from tigertally.core.battle.mind.order_queue import orders_in
from tigertally.core.battle.protocol import orders
from tigertally.core.battle.protocol.cards import Card
from tigertally.core.battle.protocol.orders import Command, Instruction, Order, Task
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view import forecast
from tigertally.core.battle.view.session import BattleSession
from tigertally.core.battle.view.view import View

from ...common.saying import as_sentence
from ...toolkit.dialogues import Chooser, Row
from ...toolkit.form import Form
from ...toolkit.page import Part
from ...toolkit.sheet import Line
from ...toolkit.text import Phrase, join_list, tr, trn
from ..render import inspection
from ..render.field_map import Overlay, Route
from ..render.words import duration, name_of, order_words
from .drafts import BattleDrafts
from .field import FieldPage
from .hand import HandPage
from .order_form import facing_field, formation_field, order_form


def _with_answers(task: Task, old: Order) -> Order:
    return Order(task, on_sight=old.on_sight, on_charge=old.on_charge, on_lull=old.on_lull)


class BattleOrderWriter(Part):
    def __init__(
        self, page: FieldPage, session: BattleSession, barred: Callable[[], str | None]
    ) -> None:
        """`barred` says why no order at all can be written now."""
        self.page, self._session, self._barred = page, session, barred
        self.drafts = BattleDrafts(page.view, session.drafts())
        self.waypoints: list[Cell] = []
        page.view = self.drafts.view

    @property
    def view(self) -> View:
        return self.page.view

    def load_drafts(self, drafts: Sequence[Instruction]) -> None:
        self.drafts = BattleDrafts(self.view, [each for each in drafts if each != orders.Concede()])
        self.page.view = self.drafts.view
        self.start_afresh()

    def start_afresh(self) -> None:
        self.waypoints, self.page.marked = [], []

    def keep_drafts(self) -> None:
        try:
            self._session.keep_drafts(self.drafts.instructions)
        except BadInput as error:
            self.page.say(tr("The draft is not saved: {problem}", problem=error), "bad")

    # What would be ordered.

    def recipients(self) -> tuple[UnitId, ...]:
        """The marked, led by the selected one if it is among them; else just the selected."""
        marked = sorted(self.page.marked, key=lambda id: id != self.page.selected)
        return tuple(marked) or (self.page.selected,)

    @property
    def _unit(self) -> Sighting:
        return self.view.unit(self.recipients()[0])

    def _route(self) -> tuple[Cell, ...]:
        return (*self.waypoints, self.page.cursor)

    def _whom(self, to: tuple[UnitId, ...] = ()) -> str:
        first, *others = to or self.recipients()
        if others:
            return trn("{n} unit", "{n} units", len(others) + 1)
        return name_of(self.view, self.view.unit(first))

    def _refusal(self, order: Order, to: tuple[UnitId, ...] = ()) -> str | None:
        why = self.view.why_not(Command(to or self.recipients(), order))
        return as_sentence(why) if why else None

    def _other_at_cursor(self) -> Sighting | None:
        other = self.page.own_unit_at(self.page.cursor)
        return other if other and other.id not in self.recipients() else None

    def _current(self) -> Order:
        """What the unit would do next if nothing more were said."""
        order, _, passed = self.page.next_order(self._unit, self.drafts.by_unit())
        if order == Order():
            standing = self.view.staff.standing_order(self._unit.id)
            return _with_answers(orders.Hold(), standing)
        if isinstance(order.task, orders.Go | orders.Scout):
            left = order.task.waypoints[passed:] or order.task.waypoints[-1:]
            return replace(order, task=replace(order.task, waypoints=left))
        return order

    def _task_to_cursor(self) -> Task:
        view, id, cursor = self.view, self._unit.id, self.page.cursor
        role, enemy = view.briefing.army[id].role, self.page.enemy_at(cursor)
        if role == "commander" and id != view.staff.knows.me:
            return orders.Lead("attack", cursor)
        if role == "scout":
            return orders.Scout(self._route())
        return orders.Go(self._route(), enemy.id if enemy and role != "commander" else None)

    def _order_to_cursor(self) -> Order:
        """A new destination keeps a draft's options, and a single unit's standing answers."""
        task, old = self._task_to_cursor(), self._current()
        if self.page.marked:
            return Order(task)
        if self.drafts.long_order(self.page.selected):
            return replace(old, task=task)
        return _with_answers(task, old)

    def _hint(self) -> str:
        if self._unit.role == "figure":
            return tr(
                "{key[watching.enemy]} finds an enemy, {key[battle.send]} goes or attacks, and "
                "{key[battle.hand]} picks a card."
            )
        if not self.view.why_not(orders.Place(self._unit.id, self._unit.cell)):
            return tr(
                "Move the cursor: {key[battle.place]} places it there, {key[battle.send]} sends it."
            )
        if self._unit.role == "squad" and self._unit.foes:
            return tr(
                "It is fighting: an order, or a card ({key[battle.lull]}), waits for its next lull."
            )
        return tr("Move the cursor to where it should go, then press {key[battle.send]}.")

    def preview(self) -> tuple[Overlay, Line]:
        """Of the order that sending would draft."""
        view, unit = self.view, self._unit
        if self._route() == (unit.cell,):
            return Overlay(), [(self._refusal(Order()) or self._hint(), "faint")]
        if not self.page.marked and (other := self._other_at_cursor()):
            name = name_of(view, other)
            said = Phrase("{key[battle.send]} selects {name}.")
            if other.foes and other.role == unit.role == "squad":
                said = Phrase(
                    "{key[battle.send]} selects {name}; {key[battle.relieve]} relieves them."
                )
            return Overlay(), [(said(name=name), "faint")]
        order = self._order_to_cursor()
        if why := self._refusal(order):
            return Overlay(), [(why, "warn")]
        command = Command(self.recipients(), order)
        earlier = [each for each in self.drafts.commands() if unit.id not in each.to]
        ride = forecast.delivery(view, command, earlier)
        march = forecast.march(view, unit, order, (ride.due or view.round) - view.round)
        time = duration(view, (ride.due or view.round) - view.round + march.rounds)
        routes = [Route(march.route, "preview", unit.cell, time=time if march.arrives else "")]
        marks = {cell: (f"{n % 10} ", "preview") for n, cell in enumerate(self.waypoints, 1)}
        for id, each in orders_in(view.staff, command)[1:]:
            goal, label = orders.goal_of(each), view.briefing.army[id].label
            routes.append(Route([goal] if goal else [], "preview", None, label))
        return Overlay(marks, routes), inspection.preview_line(view, unit, order, ride, march)

    # Drafting.

    def place(self, placings: list[orders.Place]) -> str | None:
        """Returns why not, if they cannot stand there."""
        refusals = (as_sentence(why) for each in placings if (why := self.view.why_not(each)))
        if why_not := self._barred() or next(refusals, None):
            self.page.say(why_not)
            return why_not
        self.drafts.place(placings)
        self.page.view = self.drafts.view
        self.start_afresh()
        self.keep_drafts()
        return None

    def draft(self, order: Order, to: tuple[UnitId, ...] = ()) -> str | None:
        """For the selected units, unless told. Returns why not, if it cannot be given."""
        if why := self._barred() or self._refusal(order, to):
            self.page.say(why)
            return why
        self.drafts.add(Command(to or self.recipients(), order))
        said = tr(
            "Draft for {whom}: {order}. {key[battle.commit]} commits.",
            whom=self._whom(to),
            order=order_words(self.view, order),
        )
        self.start_afresh()
        self.page.say(said, "draft")
        self.keep_drafts()
        return None

    def draft_together(self, commands: list[Command]) -> None:
        """If one cannot be given, none is."""
        refusals = (self._refusal(each.order, each.to) for each in commands)
        if why := self._barred() or next(filter(None, refusals), None):
            self.page.say(why)
            return
        for command in commands:
            self.drafts.add(command)
        self.start_afresh()
        said = trn(
            "Draft for {n} squad. {key[battle.commit]} commits.",
            "Drafts for {n} squads. {key[battle.commit]} commits.",
            len(commands),
        )
        self.page.say(said, "draft")
        self.keep_drafts()

    def do_send(self) -> None:
        if not self.page.marked and (other := self._other_at_cursor()):
            self.page.select(other.id)
        elif self._route() == (self._unit.cell,):
            self.page.say(tr("It is there already. Move the cursor with {key[map.arrows]} first."))
        else:
            self.draft(self._order_to_cursor())

    def do_waypoint(self) -> None:
        if why := self._refusal(Order(orders.Go((*self._route(), self.page.cursor)))):
            self.page.say(why)
        else:
            self.waypoints.append(self.page.cursor)

    def do_scout(self) -> None:
        self.draft(Order(orders.Scout(self._route())))

    def _mark(self, marked: list[UnitId]) -> None:
        self.page.marked = marked
        said = tr("{n} marked. One order goes to all, and they keep their places.", n=len(marked))
        self.page.say(said, "")

    def do_mark(self) -> None:
        id, marked = self.page.selected, self.page.marked
        self._mark([each for each in marked if each != id] if id in marked else [*marked, id])

    def do_mark_all(self) -> None:
        view = self.view
        able = [u.id for u in view.army() if not view.why_not(Command((u.id,), Order()))]
        fighters = [id for id in able if view.briefing.army[id].role in ("squad", "figure")]
        self._mark([] if self.page.marked else fighters)

    def _can_order(self) -> bool:
        view, id, why = self.view, self._unit.id, self._barred()
        if view.briefing.army[id].led or view.staff.statuses[id].follows:
            why = why or self._refusal(Order())
        if why:
            self.page.say(why)
        return not why

    def do_order(self) -> None:
        if not self._can_order():
            return
        unit, old, cells = self._unit, self._current(), self._route()
        tasks = [] if cells == (unit.cell,) else [self._task_to_cursor(), orders.Go(cells)]
        title = tr("Order for {whom}", whom=self._whom())
        self.page.stage.open(
            order_form(self.view, title, unit, old, [*tasks, old.task], cells, self.draft)
        )

    def do_form(self) -> None:
        unit = self._unit
        if not self._can_order():
            return
        if unit.formation is None:
            self.page.say(tr("Only a squad has a formation."))
            return
        old = Order() if self.page.marked else self._current()
        standing = isinstance(old.task, orders.Hold)
        fields = [
            formation_field(self.view, unit, old.formation or unit.formation, optional=False),
            facing_field(old.facing or (unit.facing if standing else None)),
        ]

        def accept(got: dict[str, Any]) -> str | None:
            units = map(self.view.unit, self.recipients())
            placings = [orders.Place(u.id, u.cell, got["facing"], got["formation"]) for u in units]
            if standing and not any(map(self.view.why_not, placings)):
                return self.place(placings)
            return self.draft(replace(old, formation=got["formation"], facing=got["facing"]))

        marching = tr("Formation and facing, at the end of its march")
        title = tr("Formation and facing") if standing else marching
        self.page.stage.open(Form(title, fields, accept))

    def open_hand(self) -> None:
        def lay(card: Card) -> str | None:
            return self.draft(Order(orders.Play(card)))

        page = self.page
        page.stage.open(
            HandPage(self.view, self._unit, page.cursor, page.enemy_at(page.cursor), lay)
        )

    def _signal_label(self, n: int) -> str:
        view, drafted, trigger = self.view, self.drafts.by_unit(), orders.Trigger("signal", n)
        units = [u for u in view.army() if self.page.next_order(u, drafted)[0].wait == trigger]
        if names := join_list(view.briefing.army[unit.id].name for unit in units):
            return tr("Signal {n}: awaited by {names}", n=n, names=names)
        return tr("Signal {n}: no order waits for it ({key[battle.order]} sets that)", n=n)

    def do_drum(self) -> None:
        def beat(n: int) -> None:
            if self.drafts.toggle(orders.Drum(n)):
                self.page.say(tr("Drum {n} will be beaten when you commit.", n=n), "draft")
            else:
                self.page.say(tr("Drum {n} will not be beaten when you commit.", n=n), "draft")
            self.keep_drafts()

        signals = range(1, self.view.rules.post.signals + 1)
        rows = [Row([(f"{n} ", "key"), (self._signal_label(n), "")], n, str(n)) for n in signals]
        self.page.stage.open(Chooser(tr("Drum: frees the orders that wait for it"), rows, beat))

    def do_cancel(self) -> None:
        page = self.page
        if self.waypoints:
            self.waypoints.pop()
        elif page.marked:
            page.marked = []
        elif self.drafts.cancel(page.selected):
            page.view = self.drafts.view
            page.say(tr("Draft cancelled."), "")
            self.keep_drafts()
        elif isinstance(self._current().task, orders.Hold):
            page.say(tr("It has no order to cancel."), "")
        elif self.draft(replace(self._current(), task=orders.Hold(), wait=None)) is None:
            said = tr("Draft: halt. It travels like any order; press again to take it back.")
            page.say(said, "draft")

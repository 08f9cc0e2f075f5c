"""Writing a campaign's orders on the map."""

from collections.abc import Callable, Sequence
from functools import partial

from tigertally.core.base.errors import BadInput
from tigertally.core.campaign.formulas.forces import ArmyId
from tigertally.core.campaign.protocol import orders
from tigertally.core.campaign.protocol.dispatches import ArmyStatus
from tigertally.core.campaign.protocol.orders import Command, Haste, Order
from tigertally.core.campaign.view.forecast import Forecast, post_days
from tigertally.core.campaign.view.session import CampaignSession

from ...maps.drawing import MapMark, Overlay
from ...toolkit.dialogues import Row
from ...toolkit.sheet import Line
from ...toolkit.words import upper
from ..render import words
from . import cursor_orders, order_forms
from .cursor_orders import OrderOptions
from .drafts import CampaignDrafts
from .muster import MusterPage
from .order_forms import ActionList, entry
from .theatre import TheatrePage

_PAUSE = 0.08  # seconds that the cursor rests before its route is worked out
_HASTES: tuple[Haste, ...] = (1, 2, 3, 0)
Commands = tuple[Command, ...]


class CampaignOrderingPage(TheatrePage):
    def __init__(self, session: CampaignSession) -> None:
        super().__init__(session.view())
        self.session, self.drafts = session, CampaignDrafts(self.view, session.drafts())
        self.manner = OrderOptions()
        self._asked: Commands = ()  # whose route is waiting to be worked out
        self._reckoned: tuple[Commands, Forecast | None, Line] = (), None, ()

    @property
    def own(self) -> ArmyStatus:
        return self.view.staff.statuses[self.selected]

    def drafted(self) -> Sequence[Command]:
        return self.drafts.commands

    def barred(self) -> str | None:
        """Why no order at all can be written now."""
        return "the campaign is over" if self.view.outcome else None

    # The preview.

    def _aimed(self) -> Commands:
        """What Enter would draft."""
        force, manner = self.own.force, self.manner
        task = cursor_orders.tasks_at(self.view, force, self.cursor, manner.haste)[0]
        moves = self.cursor != force.cell or manner.waypoints or manner.queued
        return cursor_orders.written(force, task, manner) if moves else ()

    def forget_preview(self) -> None:
        self._asked, self._reckoned = (), ((), None, ())

    def _reckon(self, commands: Commands) -> None:
        if commands == self._asked:
            self._reckoned = commands, *cursor_orders.reckoned(self.drafts, commands)

    def _manner_words(self) -> Line:
        manner = self.manner
        parts = ["come after its other orders"] * manner.queued
        parts += [f"begin {words.wait_words(self.view, manner.wait)}"] if manner.wait else []
        parts += [f"go at {words.HASTES[manner.haste]}"] * bool(manner.haste)
        return [(f"The next order will {', and '.join(parts)}.", "draft")] if parts else ()

    def preview(self) -> tuple[Forecast | None, Line]:
        """A route can take a while to find, so it waits until the cursor rests."""
        if self.barred() or not (commands := self._aimed()):
            self.forget_preview()
            return None, self._manner_words()
        if commands != self._asked:
            self._asked = commands
            self.stage.after(_PAUSE, partial(self._reckon, commands))
        known, plan, sums = self._reckoned
        told = ", ".join(words.command_words(self.view, each) for each in commands)
        return plan, [
            (self.key_for("send"), "key"),
            (f": {told}. ", ""),
            *(sums if known == commands else ()),
        ]

    def overlay(self) -> Overlay:
        found = super().overlay()
        points = [MapMark(cell, "+", "plain draft") for cell in self.manner.waypoints]
        return found._replace(marks=[*points, *found.marks]) if points else found

    # Drafting.

    def give(self, *commands: Command) -> str | None:
        view = self.view
        if why := self.barred() or next(filter(None, map(self.drafts.refusal, commands)), None):
            self.say(f"{why}.")
            return upper(f"{why}.")
        for command in commands:
            self.drafts.add(command)
        id, self.manner = commands[0].to, OrderOptions()
        told = ", ".join(words.command_words(view, each) for each in commands)
        post = f" The courier needs {words.days(n)}." if (n := post_days(view, id)) else ""
        sends = self.worded("{commit} sends it.")
        self.say(f"draft for {words.army_name(view, id)}: {told}.{post} {sends}", "draft")
        self.keep_drafts()
        return None

    def withdraw(self, army: ArmyId) -> None:
        if command := self.drafts.cancel(army):
            self.say(f"cancelled: {words.command_words(self.view, command)}.", "")
            self.keep_drafts()
        else:
            self.say(
                self.worded("it has no draft to cancel. To halt it, make camp with {camp}."), ""
            )

    def keep_drafts(self) -> None:
        self.forget_preview()
        try:
            self.session.keep_drafts(self.drafts.instructions)
        except BadInput as error:
            self.say(f"the draft is not saved: {error}", "bad")

    def _bid(self, bid: orders.Task | orders.Chore) -> None:
        self.give(Command(self.selected, Order(bid, self.manner.wait), self.manner.queued))

    def _send(self, commands: Commands) -> None:
        plan, why = cursor_orders.reckoned(self.drafts, commands)
        if plan is None:
            self.message = why
        else:
            self.give(*commands)

    def select(self, id: ArmyId) -> None:
        if id != self.selected:
            self.manner = OrderOptions()
            self.forget_preview()
        super().select(id)

    def click(self, x: int, y: int, button: int) -> None:
        before = self.cursor, self.selected
        super().click(x, y, button)
        again = (self.cursor, self.selected) == before
        if self.window and self.window.box.holds(x, y) and (button == 3 or again) and self._aimed():
            self.do_send()

    def do_send(self) -> None:
        if commands := self._aimed():
            self._send(commands)
        else:
            advice = self.worded("Move the cursor first, or press {order} for other orders.")
            self.say(f"it is there already. {advice}")

    def do_waypoint(self) -> None:
        points = (*self.manner.waypoints, self.cursor)
        if why := self.view.refusal(Command(self.selected, Order(orders.March(points)))):
            self.say(f"{why}.")
        elif len(points) > cursor_orders.MOST_WAYPOINTS:
            self.say(f"a route has at most {cursor_orders.MOST_WAYPOINTS} waypoints.")
        else:
            self.manner = self.manner._replace(waypoints=points)

    def do_haste(self) -> None:
        self.manner = self.manner._replace(haste=_HASTES[self.manner.haste])

    def do_then(self) -> None:
        self.manner = self.manner._replace(queued=not self.manner.queued)

    def do_wait(self) -> None:
        def chosen(wait: orders.Wait | None) -> None:
            self.manner = self.manner._replace(wait=wait)

        self.stage.open(order_forms.wait_form(self.view, self.cursor, chosen))

    def do_cancel(self) -> None:
        if self.manner.waypoints:
            self.manner = self.manner._replace(waypoints=self.manner.waypoints[:-1])
        elif self.manner != OrderOptions():
            self.manner = OrderOptions()
        else:
            self.withdraw(self.selected)

    def do_scout(self) -> None:
        self._bid(orders.Scout(self.cursor))

    def do_camp(self) -> None:
        self.stage.open(order_forms.camp_menu(self.view, self.own.force, self._bid))

    def do_delegate(self) -> None:
        self.stage.open(order_forms.delegate_menu(self, self.own, self.cursor))

    def do_muster(self) -> None:
        self.stage.open(MusterPage(self, self.selected, self.select))

    def _at_the_cursor(self) -> list[Row]:
        view, force, rows = self.view, self.own.force, []
        for task in cursor_orders.tasks_at(view, force, self.cursor, self.manner.haste):
            if isinstance(task, orders.March) and not self._aimed():
                continue
            commands, (key, text) = (
                cursor_orders.written(force, task, self.manner),
                cursor_orders.TASKS[type(task)],
            )
            told = [[(text, "")], cursor_orders.reckoned(self.drafts, commands)[1]]
            title = upper(words.task_words(view, task))
            rows.append(entry(key, title, told, partial(self._send, commands)))
            if isinstance(task, orders.Join) and force.id == view.staff.me and force.squads:
                text = "You ride fast and take command there. An officer carries on here."
                ride = partial(
                    self.give, *cursor_orders.ride_alone(view, force, task.army, self.drafts)
                )
                title = f"Ride alone to {words.army_name(view, task.army)}"
                rows.append(entry("R", title, [[(text, "")]], ride))
        return rows

    def do_order(self) -> None:
        view, force, open = self.view, self.own.force, self.stage.open
        helps = {action.name: action.help for action in self.actions()}
        others: list[tuple[str, str, str, Callable[[], object]]] = [
            ("s", f"Send a scout to {words.where(view, self.cursor)}",
             "He rides there and back, and tells what he saw.", self.do_scout),
            ("c", "Camp...", helps["camp"], self.do_camp),
            ("d", "Delegate...", helps["delegate"], self.do_delegate),
            ("S", "Choose its store...", "Where its supply line runs from.",
             lambda: open(order_forms.draw_form(self, force, self.cursor))),
            ("L", "Leave a depot...", "Leaves grain where it stands.",
             lambda: open(order_forms.depot_form(self, force))),
            ("B", "Burn the store where it stands", "It carries off what it can.",
             partial(self._bid, orders.Burn())),
            ("f", "Next order: more haste", helps["haste"], self.do_haste),
            ("A", "Next order: after the others", helps["then"], self.do_then),
            ("u", "Next order: wait...", helps["wait"], self.do_wait),
        ]  # fmt: skip
        rows = [entry(key, title, [[(text, "")]], do) for key, title, text, do in others]
        open(ActionList(f"Orders for {force.name}", self._at_the_cursor() + rows))

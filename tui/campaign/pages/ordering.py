"""The part that drafts a campaign's orders on the map, and previews the next one."""

from collections.abc import Callable
from functools import partial

from tigertally.core.campaign.formulas.forces import ArmyId
from tigertally.core.campaign.protocol import orders
from tigertally.core.campaign.protocol.decrees import Decree
from tigertally.core.campaign.protocol.orders import Command, Haste, Order
from tigertally.core.campaign.view.forecast import Forecast, post_days
from tigertally.core.campaign.view.known_land import is_charted
from tigertally.core.campaign.view.session import CampaignSession
from tigertally.core.campaign.view.view import CampaignView

from ...maps.drawing import MapMark
from ...toolkit.dialogues import Row
from ...toolkit.page import Part, Stage
from ...toolkit.sheet import Line
from ...toolkit.text import Phrase, join_list, tr, tr_data, trn
from ...toolkit.words import upper
from ..render import words
from ..render.affairs import decree_words
from . import cursor_orders, order_forms
from .cursor_orders import MOST_WAYPOINTS, OrderOptions
from .drafts import CampaignDrafts, refusal_of
from .muster import MusterPage
from .order_forms import ActionList, entry
from .view_page import CampaignViewPage

_PAUSE = 0.08  # seconds that the cursor rests before its route is worked out
_NEXT_HASTE: tuple[Haste, ...] = (1, 2, 3, 0)
_UNKNOWN = Phrase("You know nothing of that country. Send a scout there: {key[war_orders.scout]}.")
Commands = tuple[Command, ...]


class OrderWriter(Part):
    def __init__(
        self,
        page: CampaignViewPage,
        session: CampaignSession,
        barred: Callable[[], str | None],
        keep_drafts: Callable[[], None],
    ) -> None:
        self.page, self._session, self.options = page, session, OrderOptions()
        self._barred, self._keep_drafts = barred, keep_drafts
        self.drafts = CampaignDrafts(page.view, session.drafts())
        self._pending: Commands = ()  # whose route is waiting to be worked out
        self._previewed: tuple[Commands, Forecast | None, Line] = (), None, ()

    @property
    def view(self) -> CampaignView:
        return self.page.view

    @property
    def stage(self) -> Stage:
        return self.page.stage

    def load_drafts(self) -> None:
        self.drafts = CampaignDrafts(self.view, self._session.drafts())
        self.forget_preview()

    def start_afresh(self) -> None:
        """For another army, or another day."""
        self.options = OrderOptions()
        self.forget_preview()

    # The preview.

    def for_cursor(self) -> Commands:
        """What Enter would draft."""
        force, cursor, options = self.page.own.force, self.page.cursor, self.options
        task = cursor_orders.tasks_at(self.view, force, cursor, options.haste)[0]
        moves = cursor != force.cell or options.waypoints or options.queued
        known = is_charted(self.view, cursor)
        return cursor_orders.written(force, task, options) if moves and known else ()

    def forget_preview(self) -> None:
        self._pending, self._previewed = (), ((), None, ())

    def _work_out(self, commands: Commands) -> None:
        if commands == self._pending:
            self._previewed = commands, *cursor_orders.reckoned(self.drafts, commands)

    def _options_line(self) -> Line:
        options = self.options
        labels = [tr("after its other orders")] if options.queued else []
        labels += [words.wait_words(self.view, options.wait)] if options.wait else []
        labels += [words.haste_words(options.haste)] if options.haste else []
        if not labels:
            return ()
        return [(tr("The next order: {options}.", options=join_list(labels)), "draft")]

    def preview(self) -> tuple[Forecast | None, Line]:
        """A route can take a while to find, so it waits until the cursor rests."""
        if not (self._barred() or is_charted(self.view, self.page.cursor)):
            return None, [(_UNKNOWN(), "warn")]
        if self._barred() or not (commands := self.for_cursor()):
            self.forget_preview()
            return None, self._options_line()
        if commands != self._pending:
            self._pending = commands
            self.stage.after(_PAUSE, partial(self._work_out, commands))
        known, plan, outlook = self._previewed
        return plan, [
            (self.page.key_for("send"), "key"),
            (f": {words.commands_words(self.view, commands)}. ", ""),
            *(outlook if known == commands else ()),
        ]

    def waypoint_marks(self) -> list[MapMark]:
        return [MapMark(cell, "+", "plain draft") for cell in self.options.waypoints]

    # Drafting.

    def give(self, *commands: Command) -> str | None:
        page, view = self.page, self.view
        if why := self._barred() or next(filter(None, map(self.drafts.refusal, commands)), None):
            page.say(why)
            return why
        for command in commands:
            self.drafts.add(command)
        id, self.options = commands[0].to, OrderOptions()
        name, order = words.army_name(view, id), words.commands_words(view, commands)
        said = [tr("Draft for {name}: {order}.", name=name, order=order)]
        if days := post_days(view, id):
            said.append(trn("The courier needs {n} day.", "The courier needs {n} days.", days))
        page.say(" ".join([*said, tr("{key[war_orders.commit]} sends it.")]), "draft")
        self._keep_drafts()
        return None

    def decree(self, decree: Decree) -> str | None:
        if why := self._barred() or self.drafts.decree_refusal(decree):
            self.page.say(why)
            return why
        self.drafts.decrees.append(decree)
        said = tr("Draft: {order}.", order=decree_words(self.view, decree))
        self.page.say(f"{said} {tr('{key[war_orders.commit]} sends it.')}", "draft")
        self._keep_drafts()
        return None

    def withdraw(self, army: ArmyId) -> None:
        page = self.page
        if command := self.drafts.cancel(army):
            page.say(tr("Cancelled: {order}.", order=words.command_words(self.view, command)), "")
            self._keep_drafts()
        elif self.drafts.decrees:
            order = decree_words(self.view, self.drafts.decrees.pop())
            page.say(tr("Cancelled: {order}.", order=order), "")
            self._keep_drafts()
        else:
            page.say(
                tr("It has no draft to cancel. To halt it, make camp with {key[war_orders.camp]}."),
                "",
            )

    def _draft(self, bid: orders.Task | orders.Chore) -> None:
        self.give(Command(self.page.selected, Order(bid, self.options.wait), self.options.queued))

    def _draft_march(self, commands: Commands) -> None:
        plan, why = cursor_orders.reckoned(self.drafts, commands)
        if plan is None:
            self.page.message = why
        else:
            self.give(*commands)

    def do_send(self) -> None:
        if commands := self.for_cursor():
            self._draft_march(commands)
        elif not is_charted(self.view, self.page.cursor):
            self.page.say(_UNKNOWN())
        else:
            self.page.say(
                tr(
                    "It is there already. Move the cursor first, or press {key[war_orders.order]} "
                    "for other orders."
                )
            )

    def do_waypoint(self) -> None:
        page = self.page
        points = (*self.options.waypoints, page.cursor)
        if not is_charted(self.view, page.cursor):
            page.say(_UNKNOWN())
        elif why := refusal_of(self.view, Command(page.selected, Order(orders.March(points)))):
            page.say(why)
        elif len(points) > MOST_WAYPOINTS:
            page.say(
                trn(
                    "A route has at most {n} waypoint.",
                    "A route has at most {n} waypoints.",
                    MOST_WAYPOINTS,
                )
            )
        else:
            self.options = self.options._replace(waypoints=points)

    def do_haste(self) -> None:
        self.options = self.options._replace(haste=_NEXT_HASTE[self.options.haste])

    def do_then(self) -> None:
        self.options = self.options._replace(queued=not self.options.queued)

    def do_wait(self) -> None:
        def chosen(wait: orders.Wait | None) -> None:
            self.options = self.options._replace(wait=wait)

        self.stage.open(order_forms.wait_form(self.view, self.page.cursor, chosen))

    def do_cancel(self) -> None:
        if self.options.waypoints:
            self.options = self.options._replace(waypoints=self.options.waypoints[:-1])
        elif self.options != OrderOptions():
            self.options = OrderOptions()
        else:
            self.withdraw(self.page.selected)

    def do_scout(self) -> None:
        self._draft(orders.Scout(self.page.cursor))

    def do_camp(self) -> None:
        self.stage.open(order_forms.camp_menu(self.view, self.page.own.force, self._draft))

    def do_delegate(self) -> None:
        self.stage.open(order_forms.delegate_menu(self, self.page.own, self.page.cursor))

    def do_muster(self) -> None:
        self.stage.open(MusterPage(self, self.page.selected, self.page.select))

    # The menu of orders.

    def _rows_for_cursor(self) -> list[Row]:
        view, force, rows = self.view, self.page.own.force, []
        for task in cursor_orders.tasks_at(view, force, self.page.cursor, self.options.haste):
            if isinstance(task, orders.March) and not self.for_cursor():
                continue
            commands = cursor_orders.written(force, task, self.options)
            key, text = cursor_orders.menu_entry(task)
            told = [[(text, "")], cursor_orders.reckoned(self.drafts, commands)[1]]
            title = upper(words.task_words(view, task))
            rows.append(entry(key, title, told, partial(self._draft_march, commands)))
            if isinstance(task, orders.Join) and force.id == view.staff.me and force.squads:
                title = tr("Ride alone to {name}", name=words.army_name(view, task.army))
                text = tr("You ride fast and take command there. An officer carries on here.")
                ride = cursor_orders.ride_alone(view, force, task.army, self.drafts)
                rows.append(entry("R", title, [[(text, "")]], partial(self.give, *ride)))
        return rows

    def do_order(self) -> None:
        force, cursor, open = self.page.own.force, self.page.cursor, self.stage.open
        helps = {action.name: tr_data(action.help) for action in self.page.actions()}
        others: list[tuple[str, str, str, Callable[[], object]]] = [
            ("s", tr("Send a scout to {place}", place=words.where(self.view, cursor)),
             tr("He rides there and back, and tells what he saw."), self.do_scout),
            ("c", tr("Camp..."), helps["camp"], self.do_camp),
            ("d", tr("Delegate..."), helps["delegate"], self.do_delegate),
            ("S", tr("Choose its store..."), tr("Where its supply line runs from."),
             lambda: open(order_forms.draw_form(self, force, cursor))),
            ("W", tr("Its load..."), tr("A light army marches faster, but not so far."),
             lambda: open(order_forms.load_form(self, force))),
            ("L", tr("Leave a depot..."), tr("Leaves grain where it stands."),
             lambda: open(order_forms.depot_form(self, force))),
            ("B", tr("Burn the store where it stands"), tr("It carries off what it can."),
             partial(self._draft, orders.Burn())),
            ("f", tr("Next order: more haste"), helps["haste"], self.do_haste),
            ("A", tr("Next order: after the others"), helps["then"], self.do_then),
            ("u", tr("Next order: wait..."), helps["wait"], self.do_wait),
        ]  # fmt: skip
        rows = [entry(key, title, [[(text, "")]], do) for key, title, text, do in others]
        open(ActionList(tr("Orders for {name}", name=force.name), self._rows_for_cursor() + rows))

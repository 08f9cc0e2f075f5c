"""The orders that a player has written and not yet sent."""

from collections.abc import Sequence
from copy import copy

from tigertally.core.base.grid import distance
from tigertally.core.base.messages import Message, message
from tigertally.core.campaign.formulas.forces import ArmyId, Holding
from tigertally.core.campaign.mind.decree_refusals import price_of
from tigertally.core.campaign.protocol import chores
from tigertally.core.campaign.protocol.decrees import Answer, Decree
from tigertally.core.campaign.protocol.orders import Command, Instruction, Task, Tell, Transfer
from tigertally.core.campaign.protocol.petitions import Petition
from tigertally.core.campaign.view.forecast import orders_after
from tigertally.core.campaign.view.view import CampaignView

from ...toolkit.text import tr, trn
from ...toolkit.words import upper


def refusal_of(view: CampaignView, instruction: Instruction) -> str | None:
    """The view's reason against it, as a sentence."""
    return _as_sentence(view.why_not(instruction))


def _as_sentence(reason: Message | None) -> str | None:
    return tr("{reason}.", reason=upper(str(reason))) if reason else None


def _clash(one: Decree, other: Decree) -> bool:
    """Two of a kind, about the same matter, man, town or lord."""
    same = [name for name in ("petition", "officer", "hold", "to") if hasattr(one, name)]
    return type(one) is type(other) and any(getattr(one, n) == getattr(other, n) for n in same)


class CampaignDrafts:
    def __init__(self, view: CampaignView, instructions: Sequence[Instruction] = ()) -> None:
        self.view = view
        self.commands = [
            each for each in instructions if isinstance(each, Command) and not view.why_not(each)
        ]
        self.messages = [each for each in instructions if isinstance(each, Tell)]
        self.decrees = [e for e in instructions if isinstance(e, Decree) and not view.why_not(e)]

    @property
    def instructions(self) -> list[Instruction]:
        return [*self.commands, *self.decrees, *self.messages]

    def add(self, command: Command) -> None:
        """A task takes the place of the army's drafted tasks, unless it is to come after them."""
        if isinstance(command.order.bid, Task) and not command.queued:
            self.commands = [
                each
                for each in self.commands
                if each.to != command.to or not (each.queued or isinstance(each.order.bid, Task))
            ]
        self.commands.append(command)

    def unanswered(self) -> list[Petition]:
        answered = [each.petition for each in self.decrees if isinstance(each, Answer)]
        waiting = [] if self.view.outcome else self.view.staff.open_petitions()
        return [each for each in waiting if each.id not in answered]

    def decree_refusal(self, decree: Decree) -> str | None:
        """As a sentence. Earlier drafts have had their coin, their town and their officer."""
        view = self.view
        if why := refusal_of(view, decree):
            return why
        if any(_clash(decree, each) for each in self.decrees):
            return tr("That clashes with an order that you have drafted.")
        price, coin = price_of(view.rules, view.staff, decree), self.resources(view.staff.me)[1]
        short = message("campaign.coin_short", price=price, coin=coin)
        return _as_sentence(short) if price > coin else None

    def cancel(self, army: ArmyId) -> Command | None:
        """The last that was written to it."""
        his = [n for n, each in enumerate(self.commands) if each.to == army]
        return self.commands.pop(his[-1]) if his else None

    def resources(self, army: ArmyId) -> tuple[Holding | None, int]:
        """Where it stands, and the coin, once earlier drafts have had their men and money."""
        view = self.view
        hold = copy(view.staff.hold_at(view.staff.statuses[army].force.cell))
        coin = max(
            0, view.staff.coin - sum(price_of(view.rules, view.staff, e) for e in self.decrees)
        )
        for each in self.commands:
            if not isinstance(each.order.bid, Task):
                force = view.staff.statuses[each.to].force
                men, price = chores.wanted(view.rules, force, each.order.bid)
                coin = max(0, coin - price)
                if hold and hold.cell == force.cell and not each.queued:
                    hold.levy = max(0, hold.levy - men)
        return hold, coin

    def refusal(self, command: Command) -> str | None:
        """As a sentence."""
        view, bid = self.view, command.order.bid
        if why := tr("The campaign is over.") if view.outcome else refusal_of(view, command):
            return why
        most, force = view.rules.campaign.post.queue, view.staff.statuses[command.to].force
        if command.queued and len(orders_after(view, command.to, self.commands)) >= most:
            return trn(
                "An army can have at most {n} order waiting.",
                "An army can have at most {n} orders waiting.",
                most,
            )
        if isinstance(bid, Task) or command.queued or command.order.wait:
            return None
        if isinstance(bid, Transfer):
            other = view.staff.statuses[bid.army].force
            if distance(other.cell, force.cell) > 1:
                return tr("{name} is not beside this army.", name=other.name)
        hold, coin = self.resources(command.to)
        return _as_sentence(chores.hindrance(view.rules, view.land, force, hold, coin, bid))

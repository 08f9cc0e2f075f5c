"""Half of a new order or event, in the ways that mypy cannot see."""

from typing import get_args

from support.campaign_stage import play

from tigertally.core.campaign.protocol import events, orders
from tigertally.tui.campaign.pages.chore_forms import CHORES, ChoreForms
from tigertally.tui.toolkit.keys import actions_in


def kinds_in(module, base):
    found = [each for each in vars(module).values() if isinstance(each, type)]
    return {each for each in found if issubclass(each, base) and not each.__subclasses__()}


def test_every_order_is_a_task_or_a_chore():
    assert kinds_in(orders, orders.Bid) == {*get_args(orders.Task), *get_args(orders.Chore)}


def test_every_event_can_be_saved():
    assert kinds_in(events, events.Event) == set(get_args(events.AnyEvent))


def test_every_event_with_a_roll_shows_its_dice():
    rolled = {each for each in get_args(events.AnyEvent) if "roll" in each.__struct_fields__}
    assert rolled == set(get_args(events.Rolled))


def test_every_chore_of_the_muster_screen_has_a_key():
    page = play().top
    forms = ChoreForms(page.orders, page.own.force, ())
    begun = {name for name, kind in CHORES.items() if forms.begin(kind)}
    assert begun == {each.name for each in actions_in(["war_muster"])} & CHORES.keys()

"""Asks a campaign's bot for its orders, and checks those of a designer's own."""

from functools import partial

import msgspec

from ...base.messages import Message, Text, located, message
from ...campaign.protocol.orders import Instruction
from ...campaign.view.bots import BOTS, CampaignBot
from ...campaign.view.view import CampaignView
from ..bots import bot_of, checked_orders


def ask_lord(bot: CampaignBot, view: CampaignView) -> list[Instruction]:
    given = bot.orders(view) or ()
    return list(given) if type(bot) in BOTS.values() else vetted(view, given, bot_of(view.side))


def vetted(view: CampaignView, given: object, whose: Text) -> list[Instruction]:
    def on_day(problem: Message) -> Message:
        return message("bots.on_day", whose=whose, day=view.day, problem=problem)

    return checked_orders(given, partial(_refusal, view), on_day)


def _refusal(view: CampaignView, given: object) -> Message | None:
    if not isinstance(given, Instruction):
        return message("bots.no_campaign_command", given=repr(given))
    try:  # a struct made in Python has had none of its fields checked
        msgspec.msgpack.decode(msgspec.msgpack.encode(given), type=Instruction)
    except (msgspec.MsgspecError, TypeError, OverflowError) as error:
        return located(repr(given), str(error))
    return view.why_not(given)

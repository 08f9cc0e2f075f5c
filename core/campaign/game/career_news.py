"""What a man knows as he rises. In the ranks he has only his own eyes and the talk of the camp."""

from msgspec.structs import replace

from ...rules.careers import COMMONER
from ..formulas.forces import Army
from ..mind.staff import CampaignStaff
from ..protocol.careers import Career
from ..protocol.dispatches import ArmyStatus
from ..protocol.events import AnyEvent, Arrived, Delivered, Intends, Organised, Refused
from ..referee import officer_days
from ..referee.context import DayContext
from ..world.perception import CampaignScene, from_without, who
from .state import CampaignState

_NOT_FOR_THE_RANKS = Arrived, Delivered, Intends, Organised, Refused


def staff_of(state: CampaignState, career: Career) -> CampaignStaff:
    """The one through which he sees."""
    staff = state.staffs.get(career.army) if career.commands else None
    return staff or state.followers.get(career.seat) or state.staffs[state.lords[career.seat]]


def tell_followers(ctx: DayContext, state: CampaignState, event: AnyEvent) -> None:
    for career in ctx.living():
        if event.who.id == career.army and not career.commands and career.seat in state.followers:
            if not isinstance(event, _NOT_FOR_THE_RANKS):
                state.followers[career.seat].note(event)


def keep_up(ctx: DayContext, state: CampaignState, scene: CampaignScene) -> None:
    """Each evening, after the reports."""
    for career in ctx.living():
        army = ctx.world.armies[career.army]
        own = state.followers.setdefault(career.seat, CampaignStaff(0, career.seat, seated=True))
        if career.commands:
            _command(ctx, career, own, state.staffs[army.id], army)
        else:
            _follow(ctx, career, own, state.staffs[army.id], army, scene)


def _command(
    ctx: DayContext, career: Career, own: CampaignStaff, staff: CampaignStaff, army: Army
) -> None:
    """`own` carries what he knows of the towns from one post to the next."""
    if own.me != army.id or own.chief != staff.chief or not staff.seated:
        staff.hear_of(who(army), own.armies.values(), own.holds.values())
        staff.seated = True
        if staff.chief:
            staff.orders, staff.log = [], own.log or staff.log
            staff.statuses = {army.id: staff.status(army)}
    own.me, own.chief, own.side = army.id, staff.chief, army.side
    own.holds, own.armies, own.log = dict(staff.holds), {}, []
    staff.statuses[army.id] = staff.status(army, officer_days.officer_statuses(ctx, army))
    own.statuses = {army.id: ArmyStatus(army.copied())}
    quiet = career.rank == COMMONER
    staff.last_news = career.news if quiet else max(staff.last_news, career.news)


def _follow(
    ctx: DayContext,
    career: Career,
    own: CampaignStaff,
    staff: CampaignStaff,
    army: Army,
    scene: CampaignScene,
) -> None:
    if own.side != army.side:
        own.armies = {}
    own.me, own.side, own.chief = army.id, army.side, False
    own.treaties, own.fallen = dict(staff.treaties), staff.fallen
    heard = [replace(from_without(ctx.rules, h, h.day), militia=0) for h in staff.holds.values()]
    towns = [hold for hold in heard if hold.kind == "town"]
    for hold in towns:
        known = own.holds.get(hold.id)
        if known is None or (known.side != hold.side and known.day <= hold.day):
            own.holds[hold.id] = hold
    own.look(ctx.rules, who(army), scene.own_eyes(army))
    own.statuses = {army.id: ArmyStatus(army.copied(), doing=staff.doing)}
    _show_himself(ctx, career, own, army)
    own.outbox, own.noticed, own.cards, own.last_news = [], [], [], career.news


def show_himself(ctx: DayContext, state: CampaignState) -> None:
    """After he has done something at once."""
    for career in ctx.living():
        if not career.commands:
            _show_himself(ctx, career, state.followers[career.seat], ctx.world.armies[career.army])


def _show_himself(ctx: DayContext, career: Career, own: CampaignStaff, army: Army) -> None:
    his = officer_days.officer_status(ctx, army, career.person)
    own.statuses[army.id] = replace(own.statuses[army.id], people=(his,))
    entries = ctx.world.chronicle.seen_by(army.side)
    own.chronicle = [entry for entry in entries if entry.who == career.person or entry.text]

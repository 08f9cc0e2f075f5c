"""An army's squads as a table, their rolls, and what a command would cost and do to them."""

from collections.abc import Sequence

from tigertally.core.campaign.formulas import economy, logistics, ranks
from tigertally.core.campaign.formulas.forces import Army, Holding, Squad
from tigertally.core.campaign.protocol import chores, orders
from tigertally.core.campaign.view.provisions import food_of
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.rules.troops import Kit

from ...toolkit.sheet import Line, fit
from ...toolkit.words import count
from . import words

HEADING = f"{'squad':9}{'troop':13}men unfit morale exp. due  arms"
_SLOTS = ("weapon", "armour", "missile", "tool")
_SHOWN = 4  # squads whose experience is told


def kit_words(view: CampaignView, kit: Kit) -> str:
    pieces = [(slot, getattr(kit, slot)) for slot in _SLOTS]
    return ", ".join(
        words.ware_title(view, *each) for each in pieces if each[1] not in (None, "none")
    )


def _each(squad: Squad) -> int:
    return squad.experience // max(1, squad.men)


def squad_line(view: CampaignView, force: Army, squad: Squad) -> Line:
    rules, unfit = view.rules, squad.men - squad.fit
    due, leader = ranks.overdue(rules, squad, view.day), force.squad(squad.follows)
    notes = [f"led by {words.officer_name(view, squad.leader)}"] if squad.leader else []
    notes += [f"follows {leader.name}"] if leader else []
    notes += [f"with {words.officer_name(view, id)}" for id in squad.named]
    return [
        (fit(squad.name, 8) + " ", "strong"),
        (fit(words.troop_title(view, squad.troop), 12) + " ", ""),
        (f"{squad.men:3}", "" if squad.men >= rules.stacking.squad else "warn"),
        (f"{unfit or '':6}" if unfit else " " * 6, "warn"),
        (f"{squad.morale:7}", "" if squad.morale >= rules.morale.steady else "warn"),
        (f"{_each(squad):5}", ""),
        (f"{due:4}  " if due else " " * 6, "warn"),
        ("".join(f"{note}; " for note in notes), "good"),
        (kit_words(view, ranks.usual_kit(squad)) if squad.files else "", "faint"),
    ]


def summary(view: CampaignView, force: Army, hold: Holding | None, coin: int) -> list[Line]:
    rules = view.rules
    town: Line = [("Men, arms and carriers are to be had only in one of your towns.", "faint")]
    if not any(each.side == force.side and each.district >= 0 for each in view.holds()):
        town = [("You have no town to levy from. An officer can call for volunteers.", "warn")]
    if hold and hold.side == force.side and hold.district >= 0:
        level = economy.production(rules, view.land, hold)
        town = [
            (f"{words.short(hold.name)} can spare {hold.levy} men; workshops level {level}; ", ""),
            (f"{coin:,} coin to spend.", "strong"),
        ]
    train = ", ".join(f"{n} {words.carrier_title(view, k)}" for k, n in force.baggage.items() if n)
    food = words.days(food_of(view, force).days)
    pay = force.men * rules.campaign.realm.pay
    officers = (
        ", ".join(words.officer_name(view, id) for id in force.officers) or "none but the commander"
    )
    return [
        town,
        [(f"Baggage: {train or 'none'}. Food for {food}. Pay {pay:,} a month.", "")],
        [(f"Officers: {officers}.", "")],
    ]


def pool_line(view: CampaignView, squad: Squad) -> Line:
    steps = view.rules.leaders.training
    more = next((f"; it fights better from {step}" for step in steps if step > _each(squad)), "")
    text = f"{squad.name}: experience {squad.experience} / {squad.men} men = {_each(squad)} a man"
    return [(f"{text}{more}.", "faint")]


def roll_lines(view: CampaignView, force: Army, squad: Squad) -> list[Line]:
    lines: list[Line] = [[(f"{'':9}{'served':11}{'home':14}arms", "faint")]]
    if force.counted:
        lines.insert(0, [("In an officer's care, men are counted and not numbered.", "")])
    for file in squad.files:
        regions, late = view.land.regions, ranks.is_overdue(view.rules, file, view.day)
        home = words.short(regions[file.home].name) if 0 <= file.home < len(regions) else ""
        who = f"No. {file.number}" if file.number else count(file.men, "man", "men")
        lines.append([
            (fit(who, 9), "strong"),
            (fit(words.days(max(0, view.day - file.enlisted)), 11), "warn" * late),
            (fit(home, 14), ""),
            (kit_words(view, file.kit), "faint"),
            (", wounded" * bool(file.hurt), "warn"),
        ])  # fmt: skip
    return lines


def _diluted(
    view: CampaignView, chore: orders.Chore, squads: Sequence[Squad], levy: int
) -> list[str]:
    """Recruits bring nothing to the pool, and veterans take their share home."""
    found = []
    for squad in squads:
        refill = isinstance(chore, orders.Refill)
        gap = max(0, view.rules.stacking.squad - squad.men)
        come = min(levy, gap if refill else ranks.overdue(view.rules, squad, view.day))
        gone, levy = 0 if refill else come, levy - come
        pool = squad.experience - squad.experience * gone // max(1, squad.men)
        if come:
            found.append(f"{squad.name} {_each(squad)} to {pool // (squad.men + come - gone)}")
    return found


def _experience(view: CampaignView, force: Army, hold: Holding | None, chore: orders.Chore) -> str:
    squads = chores.chosen(force, chore)
    match chore:
        case orders.Recruit() if hold:
            return f"They begin with {hold.schooling} experience a man."
        case orders.Refill() | orders.Rotate() if hold:
            changes = _diluted(view, chore, squads, hold.levy)
            more = ", and so on" * (len(changes) > _SHOWN)
            return f"Experience a man: {', '.join(changes[:_SHOWN])}{more}." * bool(changes)
        case orders.Merge() | orders.Disband() if squads:
            pool, men = sum(s.experience for s in squads), max(1, sum(s.men for s in squads))
            if isinstance(chore, orders.Merge):
                return f"Men bring their share of the pool: {pool} / {men} = {pool // men} a man."
            return f"{men} men take {pool} experience home, and develop their districts."
        case orders.Hire():
            after = force.copied()
            after.baggage[chore.carrier] = max(0, after.baggage.get(chore.carrier, 0) + chore.count)
            was, now = (
                logistics.room(view.rules, each) // max(1, logistics.appetite(view.rules, each))
                for each in (force, after)
            )
            return f"Fully laden, it would carry food for {words.days(now)} instead of {was}."
    return ""


def effect(
    view: CampaignView, force: Army, hold: Holding | None, chore: orders.Chore
) -> list[Line]:
    """Its price, and what it does to experience or to the load."""
    men, coin = chores.wanted(view.rules, force, chore)
    price = f"{coin:,} coin" + f" and {men} men of the levy" * bool(men)
    if isinstance(chore, orders.Recruit | orders.Refill):
        price += f", then {men * view.rules.campaign.realm.pay:,} a month in pay"
    texts = (
        (f"It takes {price}." * bool(coin), "strong"),
        (_experience(view, force, hold, chore), ""),
    )
    return [[each] for each in texts if each[0]]

"""The campaign screen's header and side panel, and what is known of a place or an enemy."""

from collections.abc import Sequence

from tigertally.core.base.grid import Cell
from tigertally.core.battle.formulas.units import morale_band
from tigertally.core.campaign.formulas import economy, logistics
from tigertally.core.campaign.formulas.forces import NEUTRAL, Army, Holding
from tigertally.core.campaign.formulas.rations import food_carried
from tigertally.core.campaign.protocol.dispatches import ArmyStatus
from tigertally.core.campaign.protocol.orders import Command, Entrust
from tigertally.core.campaign.protocol.sightings import ArmySighting
from tigertally.core.campaign.view.provisions import food_of, water_at
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.characters.health import laid_up

from ...toolkit.look import Look
from ...toolkit.sheet import Line, Span, fit
from ...toolkit.words import count, upper
from . import words
from .overlay import army_sign, livery
from .words import days, short

_BANDS = {"steady": "good", "shaken": "warn", "wavering": "bad"}


def header(view: CampaignView, look: Look) -> Line:
    briefing, dot = view.briefing, (f" {look.glyph['dot']} ", "")
    day = min(view.day, briefing.days) if view.outcome else view.day
    line = [(f" Day {day}", "strong"), (f" of {briefing.days}", ""), dot, (briefing.title, "")]
    if view.all_seeing:
        return line
    line += [dot, (words.side_name(view, view.side), "strong")]
    if share := next((goal.share for goal in briefing.goals if goal.share), 0):
        towns = sum(hold.kind == "town" and hold.side == view.side for hold in view.holds())
        line += [dot, (f"{count(towns, 'town')}, {-(-share * briefing.towns // 100)} to win", "")]
    if view.staff.coin:
        return [*line, dot, (f"{view.staff.coin:,} coin", "")]
    own = view.staff.statuses.get(view.staff.me)
    him = own.commander if own else None
    return [*line, dot, (f"purse {him.coin:,}", "")] if him else line


def is_trusted(status: ArmyStatus) -> bool:
    return bool(status.front) or any(isinstance(order.bid, Entrust) for order in status.orders[:1])


def _state(view: CampaignView, status: ArmyStatus, drafts: Sequence[Command]) -> Span:
    force = status.force
    if any(each.to == force.id for each in drafts):
        return "draft", "draft"
    if force.thirst or (force.hunger and not force.grain):
        return "thirst" if force.thirst else "hunger", "bad"
    if force.id in view.staff.sent:
        return "letter", "riding"
    if status.pause in ("enemy", "hemmed in", "no way", "load"):
        return "halted", "warn"
    if is_trusted(status):
        return "trust", "faint"
    if not status.orders:
        return ("idle", "warn") if force.squads else ("alone", "faint")
    order = status.orders[0]
    verb = "wait" if order.wait else words.bid_words(view, order.bid).split()[0]
    return verb.replace("besiege", "siege"), "faint"


def army_line(
    view: CampaignView,
    look: Look,
    number: int,
    status: ArmyStatus,
    drafts: Sequence[Command],
    width: int,
) -> Line:
    force, (state, ink) = status.force, _state(view, status, drafts)
    return [
        (army_sign(view, look, number, force.side), f"{livery(view, force.side)[0]}-unit"),
        (" " + fit(force.name, width - 15), ""),
        (f"{force.fit:4} ", ""),
        (fit(state, 7), ink),
    ]


def _supply(view: CampaignView, force: Army) -> Span:
    here, supply = words.hold_at(view, force.cell), force.supply
    store = view.staff.holds.get(supply.store) if supply else None
    if supply and supply.cut:
        return "shut in" if supply.cut == force.cell else "line cut", "bad"
    if supply and store and supply.grain:
        enough = supply.grain >= logistics.appetite(view.rules, force)
        return (
            f"{'from' if enough else 'part from'} {short(store.name)}",
            "good" if enough else "warn",
        )
    if here and here.side == force.side and here.grain > 0:
        return f"in {short(here.name)}", "good"
    return ("none", "warn") if force.day else ("not yet drawn", "faint")


def _water(view: CampaignView, force: Army) -> Span:
    if force.thirst:
        return f"thirst, {days(-(-force.thirst // 100))}", "bad"
    if water_at(view, force, force.cell) >= logistics.mouths(view.rules, force):
        return "enough", "good"
    return "too little here", "warn"


def condition(view: CampaignView, look: Look, force: Army) -> list[Line]:
    rules, values = view.rules, view.rules.campaign
    if not force.squads:
        return [[("Alone: he travels fast, and lives by his purse.", "faint")]]
    (food, store, _), away = food_of(view, force), force.men - force.fit
    eating: Span = days(food), "warn" * force.warned
    if store:
        eating = f"{days(food)} here", ""
    elif (carried := food_carried(rules, force)) < food - 1:
        eating = f"{days(food)}, carries {carried}", "warn"
    if force.hunger and not force.grain:
        eating = f"none for {days(-(-force.hunger // 100))}", "bad"
    band, tired = _BANDS[morale_band(rules, force.morale)], logistics.is_tired(rules, force)
    dug = force.works >= values.works.camp
    rows: list[tuple[str, Line]] = [
        ("Men", [(f"{force.fit}", "strong"), (f" fit, {away} not" * bool(away), "warn")]),
        ("Morale", [(f"{look.gauge(force.morale, 8)} {force.morale}", band)]),
        ("Food", [eating]),
        ("Supply", [_supply(view, force)]),
        ("Water", [_water(view, force)]),
        ("Fatigue", [(f"{force.fatigue}" + ", tired" * tired, "warn" * tired)]),
        ("Works", [(f"{force.works}%" + ", fortified" * dug, "good" * dug)]),
    ]
    status = view.staff.statuses.get(force.id)
    if status and status.commander and laid_up(rules, status.commander):
        rows.append(("Leader", [("laid up", "bad")]))
    if force.arrears:
        rows.append(("Pay", [(f"{count(force.arrears, 'month')} owed", "bad")]))
    return [[(fit(name, 8), "faint"), *line] for name, line in rows]


def squad_lines(view: CampaignView, look: Look, force: Army) -> list[Line]:
    return [
        [
            (f"{fit(squad.name, 9)} {fit(words.troop_title(view, squad.troop), 13)}", ""),
            (f"{squad.fit:3} ", "" if squad.fit == squad.men else "warn"),
            (look.gauge(squad.morale, 5), _BANDS[morale_band(view.rules, squad.morale)]),
        ]
        for squad in force.squads
    ]


def orders_lines(view: CampaignView, status: ArmyStatus, drafts: Sequence[Command]) -> list[Line]:
    """The newest word first, since the end may be cut off."""
    id = status.force.id
    lines: list[Line] = [
        [("Draft: ", "draft"), (words.command_words(view, each), "")]
        for each in drafts
        if each.to == id
    ]
    for letter in reversed(view.staff.sent.get(id, [])):
        due = f"due day {letter.due}" if letter.due >= view.day else "unanswered"
        told = "; ".join(words.command_words(view, each) for each in letter.commands)
        lines.append([(f"Letter, {due}: ", "riding"), (told or "news and coin", "")])
    if status.front:
        lines.append([(f"Under {words.army_name(view, status.front, 'a front')}", "faint")])
    for nth, order in enumerate(status.orders):
        lines.append(
            [("Then: " if nth else "Order: ", "standing"), (words.order_words(view, order), "")]
        )
        if not nth and isinstance(order.bid, Entrust) and status.doing:
            lines.append([("Now: ", "faint"), (words.task_words(view, status.doing), "")])
        if not nth and status.pause:
            lines.append([(upper(words.PAUSES[status.pause]), "warn")])
    if (him := status.commander) and not status.force.squads:
        work = view.rules.lives.actions.get(him.assignment or "")
        doing = "as he likes" if him.free else work.title.lower() if work else "none yet"
        lines.append([("Work: ", "standing"), (f"{doing}. Purse {him.coin:,}", "")])
    return lines or [[("No orders", "warn")]]


def hold_line(view: CampaignView, hold: Holding) -> Line:
    whose = f"{hold.kind} of {words.side_in_words(view, hold.side)}"
    parts = [f"free {hold.kind}" if hold.side == NEUTRAL else "secret " * hold.secret + whose]
    parts += ["walled"] * hold.walls
    if hold.militia:
        parts.append(f"{'~' * (hold.grain < 0)}{hold.militia} militia")
    parts += [f"grain {hold.grain:,}"] * (hold.grain >= 0)
    parts += [f"besieged {days(hold.besieged)}"] * bool(hold.besieged)
    if people := economy.households(view.land, hold):
        parts.append(f"{people:,} households")
    return [
        (short(hold.name), f"strong {livery(view, hold.side)[0]}"),
        (f": {', '.join(parts)}. ", ""),
    ]


def sighting_line(view: CampaignView, seen: ArmySighting) -> Line:
    parts = [f"about {seen.men} {'horse' if seen.mounted else 'men'}" if seen.men else "alone"]
    parts += ["marching"] * seen.marching + ["in a bad way"] * seen.weak
    parts += ["fortified"] * (seen.works >= view.rules.campaign.works.camp)
    if old := words.staleness(view, seen.day):
        parts.append(f"seen {days(old)} ago")
    name = f"{seen.name} ({words.side_in_words(view, seen.side)})"
    return [(name, f"strong {livery(view, seen.side)[0]}"), (f": {', '.join(parts)}. ", "")]


def things_at(view: CampaignView, cell: Cell) -> list[Line]:
    """Other sides' armies, and then the hold."""
    hold = words.hold_at(view, cell)
    lines = [sighting_line(view, seen) for seen in view.others() if seen.cell == cell]
    return [*lines, hold_line(view, hold)] if hold else lines


def dossier(view: CampaignView, look: Look, cell: Cell) -> list[Line]:
    lines = things_at(view, cell)
    for seen in view.others():
        if seen.cell == cell and (told := seen.inside):
            food = f"{days(told.hunger)} hungry" if told.hunger else f"food for {days(told.food)}"
            text = f"{told.men} men, morale {told.morale}, {food}."
            lines.append([(f"{seen.name} on day {told.day}, from {told.source}: {text}", "good")])
    if (hold := words.hold_at(view, cell)) and hold.district >= 0:
        tax, crop = (each(view.rules, view.land, hold) for each in (economy.tax, economy.harvest))
        level = economy.production(view.rules, view.land, hold)
        text = f"About {tax:,} coin and {crop:,} sheng a month; workshops of level {level}."
        lines.append([(f"{text} Last word: day {hold.day}.", "")])
    for status in (each for each in view.armies() if each.force.cell == cell):
        force = status.force
        title = f"{force.name}, {count(len(force.squads), 'squad')}"
        about = f"; intelligence {force.wit}, {force.temper}; report {words.age(view, force.day)}"
        lines += [[], [(title, "title"), (about, "")], *condition(view, look, force)]
        lines += orders_lines(view, status, ())
    return lines

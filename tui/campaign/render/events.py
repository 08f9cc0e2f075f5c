"""A campaign's events as sentences, and the dice behind them."""

from collections.abc import Sequence

from tigertally.core.base.grid import Cell
from tigertally.core.campaign.mind.staff import DayLogEntry
from tigertally.core.campaign.protocol import events as ev
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.rules.rolls import Roll, chance

from ...battle.render.words import possessive, subject
from ...common.dice import modifier_spans
from ...toolkit.sheet import Line, fit
from ...toolkit.words import count, percent, upper
from .words import (
    PAUSES,
    army_name,
    at,
    bid_words,
    carrier_title,
    days,
    short,
    side_in_words,
    side_name,
    task_words,
    where,
)

_GOOD = (
    ev.Took, ev.Yielded, ev.Arrived, ev.LineOpened, ev.Informed, ev.DepotFound, ev.RiderTaken,
    ev.Intercepted, ev.Mended,
)  # fmt: skip
_BAD = ev.Starving, ev.Parched, ev.Surrendered, ev.Fell, ev.StoreLost, ev.OfficerLost, ev.Died
_DECISIVE = ev.Took, ev.Fell, ev.Yielded, ev.Surrendered, ev.SideFell, ev.OfficerLost, ev.Burned
_DOINGS = {"dig": "digging", "forage": "foraging", "besiege": "siege"}
_ILLS = {"height": "the thin air"}
_COVER = {"open": "", "camp": " in a fortified camp", "walls": " behind walls"}
_FAILURES = {
    "march": "Each point of failure loses {fumble}% of the day's march.",
    "attack": "Each point of failure loses {fumble}% of the day's march.",
    "dig": "A failure builds half as much.",
}


def _men(number: int) -> str:
    return count(number, "man", "men")


def _of_the_march(view: CampaignView, event: ev.AnyEvent, name: str) -> str | None:
    match event:
        case ev.Played():
            how = "went well" if event.roll.success else "went badly"
            how = "was forestalled by an attack" if event.wasted else how
            return f"{possessive(name)} {_DOINGS.get(event.card, event.card)} {how}"
        case ev.Arrived():
            return f"{name} is {at(view, event.who.cell)}, and awaits orders"
        case ev.Halted():
            return f"{name} is {PAUSES[event.pause]} {at(view, event.who.cell)}"
        case ev.Straggled():
            return f"{possessive(name)} forced march left {_men(event.men)} behind"
        case ev.Sickened():
            return f"{name} has {_men(event.men)} sick from {_ILLS.get(event.cause, event.cause)}"
        case ev.Died():
            return f"{name} lost {_men(event.men)} to {_ILLS.get(event.cause, event.cause)}"
        case ev.Deserted():
            return f"{_men(event.men)} deserted {name}"
    return None


def _of_supply(view: CampaignView, event: ev.AnyEvent, name: str) -> str | None:
    match event:
        case ev.PortersSent():
            who = f"{event.count} of his {carrier_title(view, event.carrier)}"
            return f"{name} sent home {who}, having eaten what they carried"
        case ev.GrainLeft():
            return f"{name} left behind {event.grain:,} sheng that he could not carry"
        case ev.LineCut() if event.at == event.who.cell:
            return f"{name} is shut in, and no grain can reach him"
        case ev.LineCut():
            return f"no carts have reached {name}: his supply line is cut {at(view, event.at)}"
        case ev.LineOpened():
            store = view.staff.holds.get(event.store)
            return f"grain is reaching {name}" + (f" from {short(store.name)}" if store else "")
        case ev.LineRaided():
            return f"raiders took {event.grain:,} sheng from {possessive(name)} carts"
        case ev.StoreLost():
            return f"{short(event.name)}, which fed {name}, is lost, and his men know it"
        case ev.RunningOut():
            return f"{name} has food for only {days(event.days)}"
        case ev.Starving():
            return f"{possessive(name)} grain is gone, and his men are starving"
        case ev.Parched():
            if event.denied:
                return f"the enemy has cut {name} off from water"
            return f"{name} has too little water where he stands"
        case ev.Found():
            there = at(view, event.cells[0])
            return f"{possessive(name)} officers found a hidden {event.secret} {there}"
        case ev.Burned():
            return f"{name} burned {event.grain:,} sheng of grain at {short(event.name)}"
    return None


def _letter(view: CampaignView, letter: ev.Intercepted) -> str:
    head = f"a captured letter of day {letter.written}, from {short(letter.writer)}"
    if letter.text:
        return f'{head}, says "{letter.text}"'
    if letter.tasks:
        tasks = ", then ".join(task_words(view, task) for task in letter.tasks)
        return f"{head}: {letter.name or 'one of his armies'} is to {tasks}"
    if letter.armies:
        return f"{head}, shows that he was {at(view, letter.armies[0].cell)}"
    stores = (f"{short(each.name)} had {each.grain:,} sheng of grain" for each in letter.holds)
    return f"{head}: {next(stores, 'there was nothing to tell')}"


def _of_the_enemy(view: CampaignView, event: ev.AnyEvent, name: str) -> str | None:
    match event:
        case ev.Sighted(enemy=foe):
            whose = f"{foe.name} ({side_in_words(view, foe.side)})"
            return f"{name} sighted {whose}, about {_men(foe.men)}, {at(view, foe.cell)}"
        case ev.Standoff():
            return f"{name} and {event.enemy} are in a standoff {at(view, event.who.cell)}"
        case ev.Informed(inside=told):
            food = f"{days(told.hunger)} without food" if told.hunger else ""
            himself = event.informer == event.army.name
            source = "by his own word" if himself else f"from {event.informer or event.source}"
            return (
                f"{source}: {event.army.name} has {_men(told.men)}, "
                f"morale {told.morale}, {food or f'food for {days(told.food)}'}"
            )
        case ev.DepotFound():
            return f"a secret enemy depot is found: {short(event.name)}"
        case ev.RiderTaken():
            return f"{name} caught an enemy {'scout' if event.scout else 'courier'}"
        case ev.Intercepted():
            return _letter(view, event)
        case ev.ScoutBack():
            found = count(event.found, "enemy army", "enemy armies") if event.found else "no enemy"
            return f"a scout is back from {where(view, event.to)}: {found}"
        case ev.SideFell():
            return f"{subject(side_name(view, event.who.side), 'has', 'have')} fallen"
    return None


def _of_battle(view: CampaignView, event: ev.AnyEvent, name: str) -> str | None:
    match event:
        case ev.Fought():
            verbs = (("was beaten by", "beat off"), ("was thrown back by", "defeated"))
            verb = verbs[event.attacked][event.won]
            ours, theirs = (e.dead + e.captured for e in (event.ours, event.theirs))
            fled = (event.theirs if event.won else event.ours).fled
            name = f"the militia of {name}" if event.who.id in view.staff.holds else name
            return (
                f"{name} {verb} {event.enemy} {at(view, event.at)}: "
                f"{ours} of {_men(event.ours.men)} lost, against {theirs} of {event.theirs.men}"
                + f"; {fled} more of the beaten fled"
                * bool(fled)
            )
        case ev.Regathered():
            return (
                f"{name} regathered {count(event.men, 'fugitive')}; {event.home} went home "
                f"and {event.bandits} turned bandit"
            )
        case ev.Nerve():
            return f"{name} was called on to yield, and holds out"
        case ev.Surrendered():
            why = f" after {days(event.hunger)} without food" if event.hunger else ""
            why += ", having no way to retreat" * (event.roll is None)
            return f"{name} surrendered with {_men(event.men)}{why}"
        case ev.Yielded():
            return f"{event.enemy} surrendered to {name} with {_men(event.men)}"
        case ev.Besieged():
            return f"{name} is besieged by {event.by}"
        case ev.Took():
            grain = f", with {event.grain:,} sheng of grain" * (event.grain > 0)
            if event.roll:
                return f"{short(event.name)} opened its gates to {name}{grain}"
            fought = any(
                isinstance(each := note.event, ev.Fought)
                and (each.day, each.who.id) == (event.day, event.who.id)
                for note in view.staff.log
            )
            unopposed = " unopposed" * (bool(view.staff.log) and not fought)
            return f"{name} took {short(event.name)}{unopposed}{grain}"
        case ev.Fell():
            return f"{name} has fallen to {side_in_words(view, event.to)}"
    return None


def _of_the_army(view: CampaignView, event: ev.AnyEvent, name: str) -> str | None:
    match event:
        case ev.Organised():
            price = f", for {event.coin:,} coin" * bool(event.coin)
            done = "has seen fit to" if event.unasked else "has done as told:"
            return f"{name} {done} {bid_words(view, event.chore)}{price}"
        case ev.Refused():
            return f"{name} could not {bid_words(view, event.chore)}: {event.why}"
        case ev.Detached():
            new = army_name(view, event.army, "a new army")
            return f"{name} detached {new}, to {task_words(view, event.task)}"
        case ev.Joined():
            return f"{possessive(event.name)} army is now one with {possessive(name)}"
        case ev.Slipped() if event.enemy:
            return f"{event.enemy} has left the camp that {name} was besieging"
        case ev.Slipped():
            return f"{name} has lost the trail of the army that he was chasing"
        case ev.Forgot():
            return f"{name} cannot remember so many orders, and has dropped the last {event.orders}"
        case ev.Volunteered(squads=1):
            return f"the first volunteers have joined {name}"
        case ev.Volunteered():
            return f"volunteers have begun a new squad, which makes {event.squads} under {name}"
        case ev.Hindered():
            return f"{event.name} has had to stop work: he needs {event.lacks}"
        case ev.Wounded(laid_up=True):
            return f"{event.name} is laid up with wounds, and can neither work nor lead in battle"
        case ev.Wounded():
            return f"{event.name} is wounded"
        case ev.Mended():
            return f"{event.name} is on his feet again"
        case ev.Dissolved():
            return f"{possessive(name)} army is no more"
        case ev.OfficerLost():
            fate = "has gone over to the enemy" if event.fate == "defected" else f"was {event.fate}"
            return f"{event.name} {fate}" + f"; {event.successor} commands" * bool(event.successor)
        case ev.Accounts():
            unpaid = f"; {_men(event.unpaid)} went unpaid" * bool(event.unpaid)
            return f"taxes {event.taxes:,}, pay {event.pay:,}, treasury {event.coin:,}{unpaid}"
        case ev.Delivered():
            took = f"after {days(event.days)}" if event.days else "at once"
            return f"a letter reached {name} {took}"
        case ev.Posted():
            return f"{name} wrote to {army_name(view, event.to)} on day {event.given}"
        case ev.NotFound():
            return f"a courier could find no trace of {possessive(event.name)} army"
    return None


def sentence(view: CampaignView, event: ev.AnyEvent) -> str:
    name = short(event.who.name)
    if isinstance(event, ev.Message):
        return f'{name} writes: "{event.text}"'
    for teller in (_of_the_march, _of_supply, _of_the_enemy, _of_battle, _of_the_army):
        if told := teller(view, event, name):
            return f"{upper(told)}."
    return f"There is word from {name}."


def ink_of(view: CampaignView, event: ev.AnyEvent) -> str:
    if view.all_seeing:
        return "" if event.weight == "news" else "faint"
    if isinstance(event, ev.Fought | ev.SideFell):
        glad = event.won if isinstance(event, ev.Fought) else event.who.side != view.side
        return "good" if glad else "bad"
    if isinstance(event, ev.Fell) and event.who.side != view.side:
        return ""
    if isinstance(event, _GOOD + _BAD):
        return "good" if isinstance(event, _GOOD) else "bad"
    return "warn" if event.weight == "news" else ""


def news_line(view: CampaignView, note: DayLogEntry) -> Line:
    event = note.event
    return [(f"Day {event.day} ", "faint"), (sentence(view, event), ink_of(view, event))]


def notes_since(view: CampaignView, day: int) -> list[DayLogEntry]:
    return [note for note in view.staff.log if note.heard >= day]


def weightiest(notes: Sequence[DayLogEntry]) -> list[DayLogEntry]:
    """News before asides, and the latest of each first."""
    return sorted(notes, key=lambda note: note.news)[::-1]


def bulletin(view: CampaignView, notes: Sequence[DayLogEntry]) -> list[Line]:
    """The news alone. A battle is told once, and his own with its losses."""
    lines: list[Line] = []
    told = set[tuple[int, Cell, ev.Losses]]()
    for note in sorted(notes, key=lambda note: note.event.who.id != view.staff.me):
        event = note.event
        if isinstance(event, ev.Fought) and (event.day, event.at, event.ours) not in told:
            told.add((event.day, event.at, event.ours))
            lines.append(news_line(view, note))
            lines += battle_lines(view, event) if event.who.id == view.staff.me else ()
    rest = [note for note in notes if note.news and not isinstance(note.event, ev.Fought)]
    rest.sort(key=lambda note: not isinstance(note.event, _DECISIVE))
    once = {sentence(view, note.event): note for note in rest}
    return lines + [news_line(view, note) for note in once.values()]


def roll_of(event: ev.AnyEvent) -> Roll | None:
    roll: Roll | None = getattr(event, "roll", None)
    return roll


def battle_lines(view: CampaignView, event: ev.Fought) -> list[Line]:
    def row(name: str, each: ev.Losses) -> Line:
        numbers = f"{each.men:7}{each.dead:6}{each.captured:9}{each.fled:6}"
        return [(fit(name, 18), "strong"), (numbers, "")]

    defenders = event.enemy if event.attacked else event.who.name
    notes = f"{defenders} stood{_COVER[event.cover] or ' in the open'}"
    notes += f"; it lasted {count(event.turns, 'turn')}."
    notes += f" The road had no room for {_men(event.left_out)}." * bool(event.left_out)
    return [
        [(f"{'':18} fought  dead captured  fled", "faint")],
        row(event.who.name, event.ours),
        row(event.enemy, event.theirs),
        [(notes, "faint")],
    ]


def explain(view: CampaignView, event: ev.AnyEvent) -> list[Line]:
    """The dice and every named modifier. The caller wraps the lines."""
    lines: list[Line] = [[(sentence(view, event), "strong")]]
    if isinstance(event, ev.Fought):
        lines += battle_lines(view, event)
    if roll := roll_of(event):
        odds = percent(chance(view.rules.dice, roll.value, roll.bias))
        verdict = f", {'success' if roll.success else 'failure'} (chance of success {odds})"
        if roll.bias:
            verdict += f", difficulty {roll.bias:+} points" + ", which turned it" * roll.turned
        dice = f"luck {roll.luck} - bad luck {roll.bad} {roll.value:+} = {roll.margin:+}"
        test = "The town's test: " if isinstance(event, ev.Took) else "The test: "
        lines += [[(test, ""), (dice, "strong"), (verdict, "")], modifier_spans(roll.modifiers)]
    if isinstance(event, ev.Played) and event.card in _FAILURES:
        note = _FAILURES[event.card].format(fumble=view.rules.campaign.pace.fumble)
        lines.append([(note, "faint")])
    return lines

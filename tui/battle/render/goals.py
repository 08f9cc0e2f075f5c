"""What wins a battle, and what else the briefing foretells, in words."""

from functools import reduce
from typing import assert_never

from tigertally.core.base.grid import cell_name
from tigertally.core.base.ids import ENEMY, Side
from tigertally.core.battle.formulas.long_day import minutes_of
from tigertally.core.battle.protocol.dispatches import Goal, Objective
from tigertally.core.battle.view.view import View

from ...toolkit.text import Phrase, join_list, tr, tr_data, trn
from .words import side_name, turns


def _either(items: list[str]) -> str:
    return reduce(lambda one, other: tr("{one}, or {other}", one=one, other=other), items)


def _place(objective: Objective) -> str:
    return tr("{place} ({cell})", place=tr_data(objective.name), cell=cell_name(objective.cell))


def goal_words(view: View, goal: Goal) -> str:
    """To follow "to", as in "get 60 men to the bridge (K4) by turn 30"."""
    place = "" if goal.place is None else _place(view.briefing.objectives[goal.place])
    men = trn("{n} man", "{n} men", goal.men)
    match goal.do:
        case "delay":
            enemy = side_name(view, ENEMY[goal.side])
            said = Phrase("keep {enemy} out of {place} until turn {n} ends")
            return said(enemy=enemy, place=place, n=goal.turn)
        case "reach":
            words = tr("get {men} to {place}", men=men, place=place)
        case "escape":
            words = tr("get {men} away by {place}", men=men, place=place)
        case "take":
            words = tr("kill, take or rout {name}", name=goal.name)
        case "protect" if place:
            words = tr("bring {name} safely to {place}", name=goal.name, place=place)
        case "protect":
            words = tr("keep {name} safe to the end", name=goal.name)
        case _:
            assert_never(goal.do)
    return tr("{goal} by turn {n}", goal=words, n=goal.turn) if goal.turn else words


def _ways_to_win(view: View, side: Side) -> list[str]:
    briefing = view.briefing
    ways = [
        tr("hold {place} for {turns}", place=_place(each), turns=turns(each.turns))
        for each in briefing.objectives
        if each.won_by(side)
    ]
    ways += [
        goal_words(view, goal)
        for nth, goal in enumerate(briefing.goals)
        if goal.side == side and not goal.points and view.staff.goals.get(nth) is not False
    ]
    return ways


def goals(view: View) -> list[str]:
    briefing, enemy = view.briefing, side_name(view, ENEMY[view.side])
    skirmish = all(posting.role == "figure" for posting in briefing.army.values())
    wins = [
        tr("strike down every figure of {enemy}", enemy=enemy)
        if skirmish
        else tr("break the army of {enemy}", enemy=enemy),
        *_ways_to_win(view, view.side),
    ]
    losses = [
        tr("the enemy can {goal}", goal=each) for each in _ways_to_win(view, ENEMY[view.side])
    ]
    losses += [
        tr("{name} is killed, taken or routed", name=goal.name)
        for goal in briefing.goals
        if goal.side == view.side and goal.do == "protect" and not goal.points
    ]
    if has_points(view):
        wins.append(tr("have more points when turn {n} ends", n=briefing.turns))
    elif briefing.on_time == view.side:
        wins.append(tr("last out turn {n}", n=briefing.turns))
    elif briefing.on_time:
        losses.append(tr("turn {n} ends", n=briefing.turns))
    if skirmish:
        role = tr("You play {side}.", side=view.office)
    else:
        role = tr("You are {name}.", name=view.office)
        losses.append(tr("only {n}% of your men still stand", n=view.rules.morale.army_breaks))
        losses.append(tr("your commander is caught or killed"))
    found = [role + " " + tr("To win: {ways}.", ways=_either(wins))]
    return [*found, tr("You lose if {ways}.", ways=_either(losses))] if losses else found


def has_points(view: View) -> bool:
    briefing = view.briefing
    return any(o.points for o in briefing.objectives) or any(g.points for g in briefing.goals)


def points_of(view: View, side: Side) -> int:
    """As they would stand if time ran out now. Beacons and goals are known to all."""
    briefing, staff = view.briefing, view.staff
    held = [
        briefing.objectives[n].points for n, each in staff.controls.items() if each.holder == side
    ]
    met = [briefing.goals[n] for n, is_met in staff.goals.items() if is_met]
    return sum(held) + sum(goal.points for goal in met if goal.side == side)


def point_sentences(view: View) -> list[str]:
    briefing, found = view.briefing, []
    for side in (view.side, ENEMY[view.side]) if has_points(view) else ():
        items = [
            (tr("hold {place} at the end", place=_place(each)), each.points)
            for each in briefing.objectives
            if each.points and each.counts_for(side)
        ]
        items += [
            (goal_words(view, g), g.points) for g in briefing.goals if g.side == side and g.points
        ]
        listed = [tr("{n} to {goal}", n=points, goal=words) for words, points in items]
        if listed:
            name = side_name(view, side)
            found.append(tr("Points for {side}: {list}.", side=name, list=join_list(listed)))
    if found and briefing.on_time:
        found.append(tr("{side} wins a tie.", side=side_name(view, briefing.on_time)))
    return found


def foretold(view: View) -> list[str]:
    """The light, the weather, the length of the day, and what is expected."""
    briefing, rules, found = view.briefing, view.rules, []
    for turn, light in briefing.light:
        if light == "dusk":
            found.append(tr("Dusk falls on turn {n}.", n=turn) if turn > 1 else tr("It is dusk."))
        else:
            found.append(tr("Night falls on turn {n}.", n=turn) if turn > 1 else tr("It is night."))
    if weather := view.staff.weather:
        found.append(tr("The weather: {weather}.", weather=tr_data(rules.weather[weather].title)))
    for side, minutes in briefing.under_arms.items():
        if minutes:
            said = Phrase("{side} had stood under arms for {n} minutes when the battle opened.")
            found.append(said(side=side_name(view, side), n=minutes))
    longest = max(briefing.under_arms.values(), default=0)
    if longest + minutes_of(rules, briefing.turns * briefing.turn_rounds) > rules.day.fresh_for:
        said = Phrase(
            "It is a long day. After {weary} minutes men out of shelter lose heart, and after "
            "{thirsty} so do those away from water. {key[battle.until_news]} lets quiet time pass."
        )
        found.append(said(weary=rules.day.fresh_for, thirsty=rules.day.water_for))
    for each in briefing.arrivals:
        if each.turn > view.turn:
            said = Phrase("{name} is due at {cell} on turn {n}, with {men} {troop}.")
            troop, cell = tr_data(rules.troops[each.troop].title), cell_name(each.cell)
            found.append(said(name=each.name, cell=cell, n=each.turn, men=each.men, troop=troop))
    if names := [tr_data(event.name) for event in briefing.foreseen]:
        found.append(tr("Both sides know what may come: {events}.", events=join_list(names)))
    return found

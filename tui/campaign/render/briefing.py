"""What a lord is told: the story and its goals, each morning's business, and how it ended."""

from tigertally.core.campaign.protocol.dispatches import Goal
from tigertally.core.campaign.protocol.sightings import CampaignVerdict
from tigertally.core.campaign.view.agenda import AgendaItem, Matter
from tigertally.core.campaign.view.view import CampaignView

from ...battle.render.words import subject
from ...toolkit.sheet import Line, fit
from ...toolkit.words import count, flowing
from .overlay import livery
from .words import PAUSES, days, short, side_in_words, side_name

# What is the matter, how grave it is, and what might be done about it.
_MATTERS: dict[Matter, tuple[str, str, str]] = {
    "thirst": ("{name} has been short of water for {days}", "bad",
               "Thirst breaks an army in days. On the map, {layer} twice shows the water."),
    "starving": ("{name} has had no food for {days}", "bad",
                 "March to one of your stores, reopen the supply line, or camp and forage."),
    "besieged": ("{name} has been besieged for {days}", "bad",
                 "Its nerve weakens as the days pass. Send an army to drive the besiegers off."),
    "short": ("{name} has food for {days}", "warn",
              "On the map, {layer} shows how far that goes. Turn back, take a store, or forage."),
    "cut": ("{name}'s supply line is cut; he has food for {days}", "warn",
            "Drive off whoever is by the road, guard it, or draw from another store ({order})."),
    "ripe": ("{other}'s men are plainly in a bad way, and {name} has the odds", "good",
             "Attack before he slips away, though his works still count; or wait till he yields."),
    "slipped": ("{other} has left the camp that {name} was besieging", "warn",
                "He has no works now. Attack him in the open, or besiege him where he stops."),
    "halted": ("{name} is {other}", "warn",
               "Attack whoever is in the way, besiege him, or choose another way."),
    "threat": ("{other}, with about {number} men, is near {name}", "warn",
               "Attack, dig in ({camp}) or get away. A fortified camp is worth many men."),
    "design": ("a captured letter sends {other}, with about {number} men, against {name}", "warn",
               "Put an army in it first, or strike at what he leaves behind him."),
    "severed": ("Assistant: {other} is across {name}'s supply line", "warn",
                "Only the carts that had passed will come. Drive him off, or turn back."),
    "stalked": ("Assistant: {other} is on the march with {number} men, not far from {name}", "warn",
                "He is the stronger. Dig in, get behind walls, or bring up another army."),
    "prize": ("take {name}{whose}? Some {days} off, {town[0]} militia, {town[1]:,} coin a month",
              "", "Besiege it with at least as many men. The more, the sooner it yields."),
    "famished": ("Assistant: {name} has no grain", "good",
                 "A town without grain soon opens its gates to a siege."),
    "despair": ("{name}'s morale is down to {number}, and men are deserting", "bad",
                "Food, water and days out of the enemy's reach restore it."),
    "at hand": ("in {days}, {other}", "bad", "Be in place, and dug in ({camp})."),
    "due": ("in {days}, {other}", "warn", "Have your men raised, drilled and in place by then."),
    "coming": ("in {days}, {other}", "", "The days will stop for you as it draws near."),
    "men": ("victory needs {men} more: call for volunteers", "",
            "They come to an officer who calls for them in a village: {officers}, then Actions."),
    "points": ("{name} has {number} upgrade points to spend", "good",
               "Spend them on his sheet ({officers}). Higher attributes open more kinds of work."),
    "remnant": ("{name}'s army is down to {men}", "warn",
                "Have it join another army, or refill it in one of your towns ({muster})."),
    "depot": ("{name} is an enemy's secret depot", "good",
              "Raid it: the army that it feeds loses both its grain and its heart."),
    "debt": ("the month's pay will fall short by {number:,} coin", "warn",
             "Unpaid men lose morale each month. Take a town, earn, or disband ({muster})."),
    "silent": ("nothing has been heard from {name} for {days}", "warn",
               "His couriers may have been caught. Send a scout ({scout}) to where he was."),
    "idle": ("{name} has no orders", "",
             "Send him somewhere with {send}, make camp ({camp}), or trust him with his army "
             "({delegate})."),
    "overdue": ("{number} of {name}'s men have served their year", "",
                "They lose heart each month until rotated, in one of your towns ({muster})."),
    "standoff": ("{name} faces {other}, after {days} before the enemy", "",
                 "Grain and water decide a standoff. Cut his road or water, or raid his store."),
    "coin": ("{name} has men to spare, and you have {number:,} coin", "good",
             "Recruit on the muster screen ({muster})."),
}  # fmt: skip
_ENDINGS = {
    "broken": "The beaten side has too few men left to fight on",
    "objective": "The goal is reached",
    "surrender": "The losers have surrendered",
    "time": "Time has run out",
}
_OF_THE_LOSER = {"broken": "too few men left to fight on", "surrender": "surrendered"}


def item_line(item: AgendaItem) -> Line:
    text, ink, _ = _MATTERS[item.matter]
    other = next((words for pause, words in PAUSES.items() if pause == item.other), item.other)
    text = text.format(
        name=short(item.name), number=item.number, days=days(item.number), other=other,
        men=count(item.number, "man", "men"), town=item.town, whose=f" ({other}'s)" * bool(other),
    )  # fmt: skip
    return [(f"{text[:1].upper()}{text[1:]}.", ink)]


def advice(item: AgendaItem) -> str:
    """With {action} wherever the screen is to put a key."""
    return _MATTERS[item.matter][2]


def _whom(view: CampaignView, side: str) -> str:
    return "you" if side == view.side and not view.all_seeing else side_in_words(view, side)


def _goal(view: CampaignView, goal: Goal) -> str:
    holds = view.staff.holds
    names = [short(holds[id].name) if id in holds else "a hidden place" for id in goal.holds]
    parts = [f"holding {' and '.join(names)}"] if names else []
    if goal.share:
        towns = -(-goal.share * view.briefing.towns // 100)
        parts.append(f"holding {towns} of the {view.briefing.towns} towns")
    parts += [f"having {goal.men} men under arms"] * bool(goal.men)
    if goal.side is None:
        return f"Any side wins by {' and '.join(parts)}."
    return f"Victory goes to {_whom(view, goal.side)} for {' and '.join(parts)}."


def goals(view: CampaignView) -> list[str]:
    briefing = view.briefing
    found = [_goal(view, goal) for goal in briefing.goals]
    if briefing.breaks:
        found.append(f"A side is beaten when only {briefing.breaks}% of its men are left.")
    last = "it is a draw"
    if any(goal.share for goal in briefing.goals):
        last = "whoever holds the most towns wins"
    elif briefing.on_time:
        last = f"victory goes to {_whom(view, briefing.on_time)}"
    return [*found, f"After day {briefing.days}, {last}."]


def story_lines(view: CampaignView) -> list[Line]:
    story: list[Line] = [[(part, "")] for part in flowing(view.briefing.text) if part]
    return [*story, [(" ".join(goals(view)), "warn")]]


def verdict_words(view: CampaignView) -> str:
    assert view.outcome is not None
    verdict = view.outcome.verdict
    if verdict is None:
        return "Defeat. Your cause is lost, and the others fight on."
    result = f"Victory for {side_in_words(view, verdict.winner)}" if verdict.winner else "A draw"
    if verdict.winner and not view.all_seeing:
        result = "Victory" if verdict.winner == view.side else "Defeat"
    return f"{result}. {_how(view, verdict)}."


def _how(view: CampaignView, verdict: CampaignVerdict) -> str:
    holds = view.staff.holds
    goals = [goal for goal in view.briefing.goals if goal.side in (None, verdict.winner)]
    if verdict.ending == "objective" and verdict.winner and len(goals) == 1 and goals[0].holds:
        if names := [holds[id].name for id in goals[0].holds if id in holds]:
            has = subject(side_name(view, verdict.winner), "has", "have")
            return f"{has} taken {' and '.join(names)}"
    others = [side for side in view.briefing.names if side != verdict.winner]
    if verdict.ending in _OF_THE_LOSER and len(others) == 1:
        has = subject(side_name(view, others[0]), "has", "have")
        return f"{has} {_OF_THE_LOSER[verdict.ending]}"
    if verdict.winner not in (None, view.side) and not view.all_seeing:
        wins = subject(side_in_words(view, verdict.winner or ""), "wins", "win")
        return f"{_ENDINGS[verdict.ending]}, and {wins}"
    return _ENDINGS[verdict.ending]


def result_lines(view: CampaignView) -> list[Line]:
    assert view.outcome is not None
    lines: list[Line] = [
        [(verdict_words(view), "title")],
        [],
        [(f"{'':14}  men  raised  dead captured battles  days thirsty, hungry", "faint")],
    ]
    for side, t in view.outcome.tallies.items():
        numbers = f"{t.men:5}{t.recruited:8}{t.dead:6}{t.captured:9}{t.battles:8}"
        numbers += f"{t.parched:14}{t.starved:8}"
        lines.append([(fit(side_name(view, side), 14), livery(view, side)[0]), (numbers, "")])
    if (own := view.outcome.tallies.get(view.side)) and own.delivered:
        delay = f"Your orders took {own.delay / own.delivered:.1f} days to arrive, on average."
        lines += [[], [(delay, "")]]
    return lines

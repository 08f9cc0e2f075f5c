"""Each matter of the morning briefing in words: what it is, how grave, and what to do about it."""

from typing import assert_never

from tigertally.core.campaign.view.agenda import AgendaItem

from ...toolkit.sheet import Line
from ...toolkit.text import tr, tr_data, trn
from .words import days, men, pause_words, short


def item_line(item: AgendaItem) -> Line:
    text, ink, _ = _worded(item)
    return [(text, ink)]


def advice(item: AgendaItem) -> str:
    return _worded(item)[2]


def _date(item: AgendaItem) -> str:
    return trn(
        "In {n} day, {event}.", "In {n} days, {event}.", item.number, event=tr_data(item.other)
    )


def _prize(item: AgendaItem) -> str:
    name, (militia, tax) = short(item.name), item.town
    if item.other:
        question = tr("Take {name} from {side}?", name=name, side=tr_data(item.other))
    else:
        question = tr("Take {name}?", name=name)
    facts = tr(
        "Some {days} off, {militia} militia, {tax:,} coin a month in peace.",
        days=days(item.number),
        militia=militia,
        tax=tax,
    )
    return f"{question} {facts}"


def _worded(item: AgendaItem) -> tuple[str, str, str]:
    """The sentence, its ink and the advice."""
    name, other, n = short(item.name), item.other, item.number
    match item.matter:
        case "thirst":
            return (
                tr("{name} has been short of water for {days}.", name=name, days=days(n)), "bad",
                tr("Thirst breaks an army in days. On the map, {key[war_watch.layer]} twice shows "
                   "the water."),
            )  # fmt: skip
        case "starving":
            return (
                tr("{name} has had no food for {days}.", name=name, days=days(n)), "bad",
                tr("March to one of your stores, reopen the supply line, or camp and forage."),
            )  # fmt: skip
        case "besieged":
            return (
                tr("{name} has been besieged for {days}.", name=name, days=days(n)), "bad",
                tr("Its nerve weakens as the days pass. Send an army to drive the besiegers off."),
            )  # fmt: skip
        case "short":
            return (
                tr("{name} has food for {days}.", name=name, days=days(n)), "warn",
                tr("On the map, {key[war_watch.layer]} shows how far that goes. Turn back, take a "
                   "store, or forage."),
            )  # fmt: skip
        case "cut":
            return (
                tr("{name}'s supply line is cut; he has food for {days}.", name=name, days=days(n)),
                "warn",
                tr("Drive off whoever is by the road, guard it, or draw from another store "
                   "({key[war_orders.order]})."),
            )  # fmt: skip
        case "ripe":
            return (
                tr("{enemy}'s men are plainly in a bad way, and {name} has the odds.",
                   enemy=other, name=name), "good",
                tr("Attack before he slips away, though his works still count; or wait till he "
                   "yields."),
            )  # fmt: skip
        case "slipped":
            return (
                tr("{enemy} has left the camp that {name} was besieging.", enemy=other, name=name),
                "warn",
                tr("He has no works now. Attack him in the open, or besiege him where he stops."),
            )  # fmt: skip
        case "halted":
            assert item.pause is not None
            return (
                tr("{name}: {state}.", name=name, state=pause_words(item.pause)), "warn",
                tr("Attack whoever is in the way, besiege him, or choose another way."),
            )  # fmt: skip
        case "threat":
            return (
                tr("{enemy}, with about {men}, is near {name}.",
                   enemy=other, men=men(n), name=name), "warn",
                tr("Attack, stay dug in ({key[war_orders.camp]}) or get away. A fortified camp is "
                   "worth many men."),
            )  # fmt: skip
        case "unguarded":
            return (
                tr("{enemy}, with about {men}, is near {name}.",
                   enemy=other, men=men(n), name=name), "warn",
                tr("No army of yours is there. Send one, or offer his lord a truce "
                   "({key[war_orders.envoys]})."),
            )  # fmt: skip
        case "petition":
            return (
                tr("{matter}: it waits for your answer.", matter=tr_data(other)), "warn",
                tr("Answer in your court ({key[war_orders.court]}), by day {day}.", day=n),
            )  # fmt: skip
        case "taunted":
            return (
                tr("{name}'s men lose heart under {enemy}'s insults.", name=name, enemy=other),
                "warn",
                tr("Attack, or bear it for some days. See the front: {key[war_orders.fronts]}."),
            )  # fmt: skip
        case "unrest":
            return (
                tr("{name} may revolt: {n}% a month.", name=name, n=n), "warn",
                tr("Send it a governor or magistrates ({key[war_orders.town]}), or keep an army "
                   "in its district."),
            )  # fmt: skip
        case "truce":
            return (
                tr("Your truce with {side} ends in {days}.", side=tr_data(other), days=days(n)), "",
                tr("Renew it ({key[war_orders.envoys]}), or be ready."),
            )  # fmt: skip
        case "hoard":
            return (
                tr("You have {coin:,} coin, and {name} is building nothing.", coin=n, name=name),
                "good", tr("Build there, or search it for an officer: {key[war_orders.town]}."),
            )  # fmt: skip
        case "design":
            return (
                tr("A captured letter sends {enemy}, with about {men}, against {name}.",
                   enemy=other, men=men(n), name=name), "warn",
                tr("Put an army in it first, or strike at what he leaves behind him."),
            )  # fmt: skip
        case "severed":
            return (
                tr("Assistant: {enemy} is across {name}'s supply line.", enemy=other, name=name),
                "warn",
                tr("Only the carts that had passed will come. Drive him off, or turn back."),
            )  # fmt: skip
        case "stalked":
            return (
                tr("Assistant: {enemy} is on the march with {men}, not far from {name}.",
                   enemy=other, men=men(n), name=name), "warn",
                tr("He is the stronger. Dig in, get behind walls, or bring up another army."),
            )  # fmt: skip
        case "prize":
            return (
                _prize(item), "",
                tr("Besiege it with at least as many men. The more, the sooner it yields."),
            )  # fmt: skip
        case "famished":
            return (
                tr("Assistant: {name} has no grain.", name=name), "good",
                tr("A town without grain soon opens its gates to a siege."),
            )  # fmt: skip
        case "despair":
            return (
                tr("{name}'s morale is down to {morale}, and men are deserting.",
                   name=name, morale=n), "bad",
                tr("Food, water and days out of the enemy's reach restore it."),
            )  # fmt: skip
        case "at_hand":
            return _date(item), "bad", tr("Be in place, and dug in ({key[war_orders.camp]}).")
        case "due":
            return _date(item), "warn", tr("Have your men raised, drilled and in place by then.")
        case "coming":
            return _date(item), "", tr("The days will stop for you as it draws near.")
        case "men":
            return (
                tr("Victory needs {men} more: call for volunteers.", men=men(n)), "",
                tr("They come to an officer who calls for them in a village: "
                   "{key[war_orders.officers]}, then Actions."),
            )  # fmt: skip
        case "points":
            return (
                trn("{name} has {n} upgrade point to spend.",
                    "{name} has {n} upgrade points to spend.", n, name=name), "good",
                tr("Spend them on his sheet ({key[war_orders.officers]}). Higher attributes open "
                   "more kinds of work."),
            )  # fmt: skip
        case "remnant":
            return (
                tr("{name}'s army is down to {men}.", name=name, men=men(n)), "warn",
                tr("Have it join another army, or refill it in one of your towns "
                   "({key[war_watch.muster]})."),
            )  # fmt: skip
        case "depot":
            return (
                tr("{name} is an enemy's secret depot.", name=name), "good",
                tr("Raid it: the army that it feeds loses both its grain and its heart."),
            )  # fmt: skip
        case "debt":
            return (
                tr("The month's pay will fall short by {coin:,} coin.", coin=n), "warn",
                tr("Unpaid men lose morale each month. Take a town, earn, or disband "
                   "({key[war_watch.muster]})."),
            )  # fmt: skip
        case "silent":
            return (
                tr("Nothing has been heard from {name} for {days}.", name=name, days=days(n)),
                "warn",
                tr("His couriers may have been caught. Send a scout ({key[war_orders.scout]}) to "
                   "where he was."),
            )  # fmt: skip
        case "idle":
            return (
                tr("{name} has no orders.", name=name), "",
                tr("Send him somewhere with {key[war_orders.send]}, make camp "
                   "({key[war_orders.camp]}), or trust him with his army "
                   "({key[war_orders.delegate]})."),
            )  # fmt: skip
        case "overdue":
            return (
                trn("{n} of {name}'s men has served his year.",
                    "{n} of {name}'s men have served their year.", n, name=name), "",
                tr("They lose heart each month until rotated, in one of your towns "
                   "({key[war_watch.muster]})."),
            )  # fmt: skip
        case "standoff":
            return (
                tr("{name} has been in a standoff for {days}, and faces {enemy}.",
                   name=name, enemy=other, days=days(n)), "",
                tr("Cut his road or water, raid his store, or try a ploy: "
                   "{key[war_orders.fronts]}."),
            )  # fmt: skip
        case "coin":
            return (
                tr("{name} has men to spare, and you have {coin:,} coin.", name=name, coin=n),
                "good", tr("Recruit on the muster screen ({key[war_watch.muster]})."),
            )  # fmt: skip
        case _:
            assert_never(item.matter)

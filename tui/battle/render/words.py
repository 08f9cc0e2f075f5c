"""Names, times and orders in words."""

from tigertally.core.base.grid import cell_name
from tigertally.core.base.ids import UnitId
from tigertally.core.battle.protocol import orders
from tigertally.core.battle.protocol.events import Pause, Who
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view.view import View
from tigertally.core.rules.ruleset import Rules

from ...toolkit.words import count

PAUSES: dict[Pause, str] = {
    "blocked": "held up by others in the way",
    "no-way": "can find no way there",
    "melee": "held in melee",
    "enemy": "dealing with an enemy in sight",
    "charged": "on guard against a charge",
    "waiting": "waiting as ordered",
    "disordered": "in disorder",
    "chasing": "off chasing fugitives",
    "lost": "lost sight of whom it was sent after",
    "pondering": "still puzzling over its order",
    "routed": "in flight",
    "unable": "could not lay the card that you named",
}
_KINDS_OF_MEN = (" men", "smen", "semen", "rmen", "wmen", "dmen", "tmen", "kemen", "hmen")


def duration(view: View, rounds: int) -> str:
    if view.briefing.turn_rounds == 1:
        return count(rounds, "turn")
    seconds = rounds * view.rules.time.round_seconds
    return f"{seconds} s" if seconds < 60 else f"{(seconds + 30) // 60} min"


def age(view: View, round: int) -> str:
    return "now" if round >= view.round else f"{duration(view, view.round - round)} ago"


def kind_of(rules: Rules, unit: Who | Sighting) -> str:
    table = rules.props if unit.role == "prop" else rules.troops
    return table[unit.troop].title if unit.troop in table else unit.troop


def short_name(view: View, unit: Who | Sighting) -> str:
    if posting := view.briefing.army.get(unit.id):
        return posting.name
    known = view.staff.recall(unit.id)
    if known and known.leader and (unit.role == "figure" or view.all_seeing):
        return known.leader.name
    return kind_of(view.rules, unit)


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def is_plural(name: str) -> bool:
    """Of a side or a squad: "Gauls" and "the townsmen", but not "Pyrrhus" or "Wei"."""
    head = name.lower().split(" of ")[0].strip()
    if head.endswith("men"):
        return head.endswith(_KINDS_OF_MEN) or head == "men"
    return head.endswith("s") and not head.endswith(("ss", "us", "is", "as", "os", "'s"))


def subject(name: str, one: str, many: str) -> str:
    """With the verb that agrees with it."""
    return f"{name} {many if is_plural(name) else one}"


def troops_of(name: str, kind: str) -> str:
    """A squad may go by its leader's name, its people's, or one that already says what it is."""
    if kind.endswith(name.lower().split()[-1]) and " " in name:
        return name
    return f"{possessive(name)} {kind}"


def name_of(view: View, unit: Who | Sighting) -> str:
    """As in a sentence: "Li's spears", "enemy horse", "your rider"."""
    kind, short = kind_of(view.rules, unit), short_name(view, unit)
    formed = unit.role in ("squad", "stragglers")
    if posting := view.briefing.army.get(unit.id):
        if posting.role == "squad":
            return troops_of(posting.name, kind) if posting.led else posting.name
        if posting.role == "scout":
            return "the scout" if short.lower() == "scout" else f"scout {short}"
        return short
    owner = "your" if unit.side == view.side else "enemy"
    if view.all_seeing:
        owner = view.briefing.names[unit.side]
    if unit.role == "stragglers" and not view.all_seeing:
        return f"{owner} straggling {kind}" if unit.side == view.side else f"fleeing enemy {kind}"
    if short != kind:
        return f"{troops_of(short, kind)} ({owner})" if formed else short
    return f"{owner} {kind}"


def name_by_id(view: View, id: UnitId) -> str:
    unit = view.staff.recall(id)
    return name_of(view, unit) if unit else "the enemy"


def _attack_words(view: View, id: UnitId, place: str, as_written: bool) -> str:
    """Squads of a kind have one name, so the place tells which."""
    enemy = view.staff.recall(id)
    name = short_name(view, enemy) if enemy else "the enemy"
    if id in view.staff.fates and not as_written:
        return f"go to {place} (was after {name})"
    named = enemy is not None and name != kind_of(view.rules, enemy)
    if enemy and not as_written:
        place = cell_name(enemy.cell)
    return f"attack {name}" + f" at {place}" * (not named)


def task_words(view: View, task: orders.Task, as_written: bool = False) -> str:
    """An attack names where its enemy is thought to be, or `as_written` where he was then."""
    match task:
        case orders.Go() | orders.Scout():
            way = [cell_name(cell) for cell in task.waypoints]
            by = f" by {', '.join(way[:-1])}" if len(way) > 1 else ""
            if isinstance(task, orders.Scout):
                return f"scout {way[-1]}{by} and return"
            if task.enemy:
                return _attack_words(view, task.enemy, way[-1], as_written) + by
            return f"go to {way[-1]}{by}"
        case orders.Follow():
            return f"follow {name_by_id(view, task.friend)}"
        case orders.Pursue():
            return "pursue fugitives"
        case orders.Withdraw():
            return "leave the field"
        case orders.Play():
            card = task.card
            rule = view.rules.cards.get(card.name)
            at = f" at {name_by_id(view, card.target)}" if card.target else ""
            at += f" to {cell_name(card.path[-1])}" if card.path else ""
            how = "".join(f" {word}" for word in (card.formation, card.facing) if word)
            return f"lay {rule.title if rule else card.name}{at}{how}"
        case orders.Lead():
            return f"{task.plan} {cell_name(task.place)} with his squads"
        case orders.Tell():
            return f'"{task.text}"'
    return "hold"


def wait_words(wait: orders.Trigger) -> str:
    if wait.until == "contact":
        return "on contact"
    return f"on turn {wait.number}" if wait.until == "turn" else f"on drum {wait.number}"


def order_words(view: View, order: orders.Order, as_written: bool = False) -> str:
    def title(card: str) -> str:
        return view.rules.cards[card].title

    parts = [task_words(view, order.task, as_written)]
    if order.wait:
        parts[0] = f"{wait_words(order.wait)}, {parts[0]}"
    if order.gait:
        parts[0] += f" ({title(order.gait)})"
    if order.formation or order.facing:
        shape = f"in {view.rules.formations[order.formation].title}" if order.formation else ""
        parts.append(f"{shape} {f'facing {order.facing}' if order.facing else ''}".strip())
    if order.on_sight:
        parts.append(f"on sight {title(order.on_sight)}")
    if order.on_charge:
        parts.append(f"if charged {title(order.on_charge)}")
    return ", ".join(parts)

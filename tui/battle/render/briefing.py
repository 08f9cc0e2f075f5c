"""Standing explanations: the briefing, the legend, reminders and the result."""

from collections import Counter

from tigertally.core.base.grid import cell_name
from tigertally.core.base.ids import ENEMY, SIDES
from tigertally.core.battle.protocol.events import Broke
from tigertally.core.battle.view.assistant import Reminder, Worry
from tigertally.core.battle.view.view import View

from ...toolkit.look import Look
from ...toolkit.sheet import Line, fit
from ...toolkit.words import count, flowing, mid_sentence, upper
from .field_map import terrain_glyph
from .words import name_of, possessive, subject

_WORRIES: dict[Worry, str] = {
    "flanked": "an enemy is off its flank",
    "wavering": "failing in melee; send help",
    "rally": "in flight; ride near and lay Rally",
    "column": "in marching order with the enemy near",
    "empty": "out of ammunition",
    "spent": "spent; let it rest",
    "idle": "has nothing to do",
}
_TALLIES = (
    ("Men at the start", "men"),
    ("Dead", "dead"),
    ("  of them, as fugitives", "dead_fleeing"),
    ("Captured", "captured"),
    ("Left the field", "left"),
    ("Orders given", "orders"),
)


def reminder_line(view: View, reminder: Reminder) -> Line:
    text = f"{upper(name_of(view, reminder.unit))}: {_WORRIES[reminder.worry]}."
    return [("Assistant: ", "key"), (text, "")]


def goals(view: View) -> list[str]:
    briefing = view.briefing
    enemy = mid_sentence(briefing.names[ENEMY[view.side]])
    skirmish = all(posting.role == "figure" for posting in briefing.army.values())
    wins = [
        f"strike down all of {possessive(enemy)} figures"
        if skirmish
        else f"break {possessive(enemy)} army"
    ]
    losses = []
    for objective in briefing.objectives:
        where = f"{objective.name} ({cell_name(objective.cell)})"
        if objective.turns and objective.side != ENEMY[view.side]:
            wins.append(f"hold {where} for {count(objective.turns, 'turn')}")
        if objective.turns and objective.side != view.side:
            holds = subject(enemy, "holds", "hold")
            losses.append(f"{holds} {where} for {count(objective.turns, 'turn')}")
    if briefing.on_time == view.side:
        wins.append(f"last out turn {briefing.turns}")
    elif briefing.on_time:
        losses.append(f"turn {briefing.turns} ends")
    if not skirmish:
        standing = view.rules.morale.army_breaks
        losses += [f"only {standing}% of your men still stand", "your commander is caught"]
    role = "You play" if skirmish else "You are"
    return [f"{role} {view.office}. To win: {', or '.join(wins)}."] + [
        f"You lose if {', or '.join(losses)}."
    ] * bool(losses)


def briefing_lines(view: View) -> list[Line]:
    briefing = view.briefing
    means = next(
        (d.text for d in view.rules.difficulty.values() if d.title == briefing.difficulty.title), ""
    )
    whom = briefing.names[view.side] if view.staff.chief else f"the squads of {view.office}"
    lines: list[Line] = [[(f"You command {whom}.", "strong")], []]
    lines += [line for part in flowing(briefing.text) for line in ([(part, "")], [])][:-1]
    lines += [[], *([(goal, "warn")] for goal in goals(view))]
    for turn, light in briefing.light:
        lines.append(
            [(f"{upper(light)} falls on turn {turn}." if turn > 1 else f"It is {light}.", "")]
        )
    if briefing.turn_rounds == 1:
        return [*lines, [], [("You play every figure yourself, with no couriers.", "faint")]]
    return [*lines, [], [(f"{briefing.difficulty.title}: {means}", "faint")]]


def legend_lines(view: View, look: Look) -> list[Line]:
    rules, glyph = view.rules, look.glyph
    ours, theirs, east = view.side, ENEMY[view.side], look.facings(None)[1]
    letters = ", ".join(f"{t.letter} {t.title}" for t in rules.troops.values() if t.formations)
    shapes = ", ".join(f"{look.facings(name)[1]} {f.title}" for name, f in rules.formations.items())
    marks = [
        (f"1{east}", f"{ours}-unit", "your unit 1 and its facing, seen now; underlined in melee"),
        (f"s{east}", f"{theirs}-unit", f"an enemy: {letters}, f a single figure"),
        ("s?", f"{theirs}-old", "only remembered or reported; the cursor tells how long ago"),
        ("1!", f"{ours}-mark", "stragglers"),
        (glyph["wing-upright"] + " ", f"{ours}-mark", "the wing of a line, barred to the enemy"),
        ("@ ", f"{ours}-unit", "you; K@ is a subordinate commander, & the enemy's, 9o a scout"),
        ("r ", f"{ours}-mark", "a courier; r' is the enemy's"),
        (glyph["objective"] + " ", "objective", "an objective; + shows how far it reaches"),
        (glyph["route"] + glyph["goal"], "preview", "the route to the cursor, not yet ordered"),
        (glyph["goal"] + "1", "draft", "where unit 1 is drafted to go"),
        (
            glyph["goal"] + "1",
            "riding",
            f"the same, still with a rider, whose way is {glyph['hoofprint']}",
        ),
        (
            glyph["goal"] + "1",
            "standing",
            "the same, known to be delivered. The three differ in colour",
        ),
    ]
    lines: list[Line] = [[(text, ink), ("  " + meaning, "")] for text, ink, meaning in marks]
    lines += [[("Formations: " + shapes, "")]] * (not look.ascii)
    signs = "+ draft, r order riding, > marching, x melee, ! paused, ? out of sight, * marked"
    lines.append([(f"In the list: {signs}. The bar is breath.", "")])
    marked = f"Ground marked {' '.join(dict.fromkeys(glyph['heights']))}"
    height = look.higher if look.colours == 256 else marked
    lines += [
        [],
        [(f"{height} is higher. Dim ground is out of sight, and blank is unexplored.", "")],
    ]
    for terrain in rules.terrain.values():
        text, ink = terrain_glyph(look, rules, ord(terrain.symbol))
        facts = [f"{terrain.foot}% time" if terrain.foot else "impassable"]
        facts += ["no horses"] * (terrain.foot > 0 == terrain.horse)
        facts += [f"{terrain.horse}% mounted"] * (0 < terrain.horse != terrain.foot)
        facts += ["blocks sight"] * bool(terrain.screen) + ["hides troops"] * bool(terrain.conceals)
        values = ("cover", terrain.cover), ("defence", terrain.defence), ("melee", terrain.footing)
        facts += [f"{name} {value:+}" for name, value in values if value]
        lines.append(
            [
                (text, f"level0 {ink}"),
                ("  " + fit(terrain.title, 11), ""),
                (", ".join(facts), "faint"),
            ]
        )
    return lines


def verdict_words(view: View) -> tuple[str, str]:
    """A headline and its reason."""
    assert view.outcome is not None
    verdict, names = view.outcome.verdict, view.briefing.names
    if verdict.winner is None:
        return "A draw", "Time ran out." if verdict.ending == "time" else "Both armies gave out."
    winner, loser = names[verdict.winner], names[ENEMY[verdict.winner]]
    place = next((o.name for o in view.briefing.objectives if o.cell == verdict.place), "")
    reason = {
        "broken": f"{loser} broke."
        if view.briefing.turn_rounds > 1
        else f"{subject(loser, 'has', 'have')} no one left.",
        "objective": f"{winner} held {place}.",
        "surrender": f"{loser} surrendered.",
        "withdrawn": f"{loser} left the field.",
        "time": f"{winner} held out to the end.",
    }[verdict.ending]
    if view.all_seeing:
        return subject(winner, "wins", "win"), reason
    return "Victory" if verdict.winner == view.side else "Defeat", reason


def _why_they_broke(view: View) -> list[Line]:
    """Of the beaten side, as far as he saw or was told."""
    assert view.outcome is not None
    winner, causes = view.outcome.verdict.winner, Counter[str]()
    for note in view.staff.log if winner else ():
        if isinstance(event := note.event, Broke) and event.who.side != winner:
            # Those who went with the army, and untested, tell nothing of why it went.
            if event.rolls or event.round != view.staff.knows.broken_at:
                causes.update(dict(event.losses))
    if not (winner and causes.total()):
        return []
    shares = (f"{cause} ({n / causes.total():.0%})" for cause, n in causes.most_common(3))
    loser = possessive(mid_sentence(view.briefing.names[ENEMY[winner]]))
    return [[(f"What broke {loser} squads: {', '.join(shares)}.", "")]]


def result_lines(view: View) -> list[Line]:
    assert view.outcome is not None
    headline, reason = verdict_words(view)
    tallies, names = view.outcome.tallies, view.briefing.names
    turns = count(-(-view.round // view.briefing.turn_rounds), "turn")
    lines: list[Line] = [
        [],
        [
            (f"{headline}. ", "bad" if headline == "Defeat" else "title"),
            (f"{reason} It took {turns}.", ""),
        ],
        *_why_they_broke(view),
        [],
        [(" " * 26, ""), *((fit(names[side], 12), side) for side in SIDES)],
    ]
    skirmish = view.briefing.turn_rounds == 1
    for title, field in _TALLIES[:2] if skirmish else _TALLIES:
        lines.append(
            [(fit(title, 26), "faint"), *((f"{getattr(tallies[s], field):<12}", "") for s in SIDES)]
        )
    if skirmish:
        return [*lines, []]
    seconds = view.rules.time.round_seconds
    delays = [
        f"{t.delay * seconds // t.delivered} s" if t.delivered else "-" for t in tallies.values()
    ]
    return [
        *lines,
        [(fit("Mean delay of an order", 26), "faint"), *((fit(d, 12), "") for d in delays)],
        [],
    ]

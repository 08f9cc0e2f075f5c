"""Standing explanations: the briefing, the legend, reminders and the result."""

from collections import Counter
from collections.abc import Sequence
from typing import assert_never

from tigertally.core.base.ids import ENEMY, SIDES
from tigertally.core.battle.protocol.events import Broke, Loss
from tigertally.core.battle.protocol.sightings import Casualties
from tigertally.core.battle.view.assistant import Reminder, Worry
from tigertally.core.battle.view.standings import Showing, Standings
from tigertally.core.battle.view.view import View
from tigertally.core.rules.battle import Terrain

from ...toolkit.look import Look
from ...toolkit.sheet import Line, shortened, table
from ...toolkit.text import Phrase, join_list, tr, tr_data
from ...toolkit.words import flowing, upper
from .goals import foretold, goal_words, goals, point_sentences, points_of
from .ground import terrain_glyph
from .labels import LOSSES
from .plans import rival_words
from .words import difficulty_name, name_of, side_name, turns

WORRIES: dict[Worry, Phrase] = {
    "flanked": Phrase("{who}: an enemy is off its flank."),
    "wavering": Phrase("{who}: failing in melee; send help."),
    "rally": Phrase("{who}: in flight; ride near and lay Rally."),
    "column": Phrase("{who}: in marching order with the enemy near."),
    "empty": Phrase("{who}: out of ammunition."),
    "spent": Phrase("{who}: spent; let it rest."),
    "idle": Phrase("{who}: has nothing to do."),
}
_LONGEST_NAME = 22  # columns, of a side in the table of the result


def reminder_line(view: View, reminder: Reminder) -> Line:
    text = upper(WORRIES[reminder.worry](who=name_of(view, reminder.unit)))
    return [(tr("Assistant:") + " ", "key"), (text, "")]


def role_words(view: View) -> str:
    army, me = view.briefing.army, view.staff.knows.me
    if view.staff.chief:
        return tr("You command {side}.", side=side_name(view, view.side))
    if army[me].role == "commander":
        return tr("You command the squads of {name}.", name=view.office)
    return tr(
        "You lead one squad. It does as {name} orders, unless you send it elsewhere; if you do, "
        "you will answer for it. In a lull, its card is yours to choose.",
        name=army[army[me].superior].name,
    )


def briefing_lines(view: View) -> list[Line]:
    briefing = view.briefing
    lines: list[Line] = [[(role_words(view), "strong")], []]
    lines += [line for part in flowing(tr_data(briefing.text)) for line in ([(part, "")], [])]
    lines += [[(goal, "warn")] for goal in goals(view)]
    lines += [[(text, "warn")] for text in point_sentences(view)]
    lines += [[(text, "")] for text in foretold(view)]
    if rival := view.staff.rival:
        lines.append([(rival_words(view, rival.temper, rival.intelligence), "")])
    if briefing.hint:
        lines += [
            [],
            [(tr("The plan is yours to make. {key[watching.hint]} gives a hint."), "key")],
        ]
    if briefing.turn_rounds == 1:
        return [*lines, [], [(tr("You play every figure yourself, with no couriers."), "faint")]]
    levels = view.rules.difficulty.values()
    text = next((each.text for each in levels if each.title == briefing.difficulty.title), "")
    level = tr("{name}: {text}", name=difficulty_name(view), text=tr_data(text))
    return [*lines, [], [(level, "faint")]]


def legend_lines(view: View, look: Look) -> list[Line]:
    rules, glyph = view.rules, look.glyph
    ours, theirs, east = view.side, ENEMY[view.side], look.facings(None)[1]
    kinds = join_list(
        f"{t.letter} {tr_data(t.title)}" for t in rules.troops.values() if t.formations
    )
    goal, hoofprint = glyph["goal"] + "1", glyph["hoofprint"]
    marks = [
        (f"1{east}", f"{ours}-unit",
            tr("your unit 1 and its facing, seen now; the arrow is lit in a fight")),
        ("1", f"{ours}-unit nerve-shaken", tr("a squad that is shaken; on yellow, it wavers")),
        (glyph["blows"], "blows", tr("between two who are fighting")),
        (glyph["arrow"] * 2, f"{theirs}-volley", tr("a volley of the last turn")),
        (f"s{east}", f"{theirs}-unit", tr("an enemy: {kinds}, f a single figure", kinds=kinds)),
        ("s?", f"{theirs}-old", tr("only remembered or reported; the cursor tells how long ago")),
        ("1!", f"{ours}-mark", tr("stragglers")),
        (glyph["wing-upright"] + " ", f"{ours}-mark",
            tr("the wing of a line, barred to the enemy")),
        ("@ ", f"{ours}-unit", tr("you; K@ is a subordinate commander, & the enemy's, 9o a scout")),
        ("r ", f"{ours}-mark", tr("a courier; r' is the enemy's")),
        (glyph["objective"] + " ", "objective", tr("an objective; + shows how far it reaches")),
        (glyph["zone"] + " ", "zone", tr("the edge of your zone, on the first turn")),
        (glyph["route"] + glyph["goal"], "preview", tr("the route to the cursor, not yet ordered")),
        (goal, "draft", tr("where unit 1 is drafted to go")),
        (goal, "riding", tr("the same, still with a rider, whose way is {mark}", mark=hoofprint)),
        (goal, "standing", tr("the same, known to be delivered. The three differ in colour")),
    ]  # fmt: skip
    lines: list[Line] = [[(text, ink), ("  " + meaning, "")] for text, ink, meaning in marks]
    arms = join_list(
        f"{look.arm(name, troop.letter)} {tr_data(troop.title)}"
        for name, troop in rules.troops.items()
        if troop.formations
    )
    close = tr(
        "Zoomed in, a counter has its label, arm and facing above, and its men and nerve below: "
        "{steady} steady, {shaken} shaken, {wavering} wavering, or ?3 if last seen 3 turns ago. "
        "An enemy's label is the first letter of his banner. Arms: {arms}.",
        steady=glyph["steady"], shaken=glyph["shaken"], wavering=glyph["wavering"], arms=arms,
    )  # fmt: skip
    lines.append([(close, "")])
    if not look.ascii:
        shapes = (f"{look.facings(n)[1]} {tr_data(f.title)}" for n, f in rules.formations.items())
        lines.append([(tr("Formations: {list}", list=join_list(shapes)), "")])
    signs = tr(
        "In the list: + draft, r order riding, > marching, x melee, = lull, ! paused, "
        "? out of sight, * marked. The bar is morale."
    )
    marked = tr("Ground marked {marks}", marks=" ".join(dict.fromkeys(glyph["heights"])))
    height = tr(
        "{ground} is higher. Dark ground is out of sight, and blank is unexplored.",
        ground=tr("Lighter ground") if look.colours == 256 else marked,
    )
    terrains: list[Line] = []
    for terrain in rules.terrain.values():
        text, ink = terrain_glyph(look, rules, ord(terrain.symbol))
        title = "  " + tr_data(terrain.title)
        terrains.append([(text, f"level {ink}"), (title, ""), (_terrain_facts(terrain), "faint")])
    # Padding would spread the ground's colour beyond its glyph.
    named = zip(terrains, table([each[1:] for each in terrains], 1), strict=True)
    return [*lines, [(signs, "")], [], [(height, "")], *([each[0], *rest] for each, rest in named)]


def _terrain_facts(terrain: Terrain) -> str:
    facts = (
        tr("{n}% time", n=terrain.foot) if terrain.foot else tr("impassable"),
        terrain.foot > 0 == terrain.horse and tr("no horses"),
        0 < terrain.horse != terrain.foot and tr("{n}% mounted", n=terrain.horse),
        terrain.screen and tr("blocks sight"),
        terrain.conceals and tr("hides troops"),
        terrain.cover and tr("cover {n:+}", n=terrain.cover),
        terrain.defence and tr("defence {n:+}", n=terrain.defence),
        terrain.footing and tr("melee {n:+}", n=terrain.footing),
        terrain.tires and tr("tiring"),
        terrain.shelter and tr("shelter"),
        terrain.water and tr("water"),
    )
    return join_list(each for each in facts if each)


def verdict_words(view: View) -> tuple[str, str]:
    """A headline and its reason."""
    assert view.outcome is not None
    verdict = view.outcome.verdict
    if verdict.winner is None:
        timed_out = verdict.ending == "time"
        return tr("A draw"), tr("Time ran out.") if timed_out else tr("Both armies gave out.")
    winner, loser = side_name(view, verdict.winner), side_name(view, ENEMY[verdict.winner])
    match verdict.ending:
        case "broken" if view.briefing.turn_rounds == 1:
            reason = tr("{side} could fight no more.", side=loser)
        case "broken":
            reason = tr("{side} broke.", side=loser)
        case "objective":
            place = next((o.name for o in view.briefing.objectives if o.cell == verdict.place), "")
            reason = tr("{side} held {place}.", side=winner, place=tr_data(place))
        case "surrender":
            reason = tr("{side} surrendered.", side=loser)
        case "withdrawn":
            reason = tr("{side} left the field.", side=loser)
        case "time":
            reason = tr("{side} held out to the end.", side=winner)
        case "goal":
            goal = view.briefing.goals[verdict.goal or 0]
            said = Phrase("{side} did what it had to: {goal}.")
            if goal.side != verdict.winner:
                said = Phrase("{side} failed to {goal}.")
            reason = said(side=side_name(view, goal.side), goal=goal_words(view, goal))
        case "points":
            won, lost = points_of(view, verdict.winner), points_of(view, ENEMY[verdict.winner])
            reason = tr("{side} won on points, {won} to {lost}.", side=winner, won=won, lost=lost)
        case _:
            assert_never(verdict.ending)
    if view.all_seeing:
        return tr("{side} won", side=winner), reason
    return tr("Victory") if verdict.winner == view.side else tr("Defeat"), reason


def _why_they_broke(view: View) -> str:
    """Of the beaten side, as far as he saw or was told."""
    assert view.outcome is not None
    winner, causes = view.outcome.verdict.winner, Counter[Loss]()
    for note in view.staff.log if winner else ():
        if isinstance(event := note.event, Broke) and event.who.side != winner:
            # Those who went with the army, and untested, tell nothing of why it went.
            if "army_collapsed" not in (losses := dict(event.losses)):
                causes.update(losses)
    if not (winner and causes.total()):
        return ""
    shares = (f"{LOSSES[cause]()} ({n / causes.total():.0%})" for cause, n in causes.most_common(3))
    said = Phrase("What broke the squads of {side}, as far as you know: {causes}.")
    if view.all_seeing:
        said = Phrase("What broke the squads of {side}: {causes}.")
    return said(side=side_name(view, ENEMY[winner]), causes=join_list(shares))


def _figures(view: View, tally: Casualties) -> dict[str, object]:
    rows: dict[str, object] = {tr("Men who took part"): tally.men}
    if view.briefing.turn_rounds == 1:
        return rows | {tr("Struck down"): tally.dead}
    seconds = tally.delay * view.rules.time.round_seconds // max(1, tally.delivered)
    return rows | {
        tr("Dead"): tally.dead,
        "  " + tr("of them, as fugitives"): tally.dead_fleeing,
        tr("Captured"): tally.captured,
        tr("Left the field"): tally.left,
        tr("Orders given"): tally.orders,
        tr("Mean delay of an order"): tr("{n} s", n=seconds) if tally.delivered else "-",
    }


def result_lines(view: View, story: Sequence[Line] = (), account: str = "") -> list[Line]:
    assert view.outcome is not None
    headline, reason = verdict_words(view)
    beaten = view.outcome.verdict.winner == ENEMY[view.side] and not view.all_seeing
    took = tr("It took {turns}.", turns=turns(-(-view.round // view.briefing.turn_rounds)))
    sides = [_figures(view, view.outcome.tallies[side]) for side in SIDES]
    names = ((shortened(side_name(view, side), _LONGEST_NAME), side) for side in SIDES)
    rows: list[Line] = [[("", ""), *names]]
    rows += [[(row, "faint"), *((str(each[row]), "") for each in sides)] for row in sides[0]]
    heading = tr("{headline}.", headline=headline) + " ", "bad" if beaten else "title"
    return [
        [heading, (f"{reason} {took}", "")],
        *([[(told, "")]] if (told := f"{account} {_why_they_broke(view)}".strip()) else []),
        [],
        *story,
        *table(rows, 4),
        [],
    ]


def _showing_row(label: str, showing: Showing, ink: str) -> Line:
    result = {1: tr("Victory"), 0: tr("A draw"), -1: tr("Defeat")}[showing.points]
    cells = result, str(showing.turns), f"{showing.lost}%", f"{showing.inflicted}%"
    return [(label, ink), *((each, ink) for each in cells)]


def history_lines(view: View, standings: Standings | None) -> list[Line]:
    """For a battle from history: how it really ended, and how others have done."""
    text = " ".join(tr_data(view.briefing.history).split())
    lines: list[Line] = [[(tr("In history: {text}", text=text), "")], []] if text else []
    if standings is None:
        return lines
    heads = "", "", tr("Turns"), tr("Lost"), tr("Enemy lost")
    rows: list[Line] = [[(each, "faint") for each in heads]]
    record = standings.counts and standings.best == standings.own
    won = standings.own.points > 0
    rows.append(
        _showing_row(tr("You: your best") if record and won else tr("You"), standings.own, "strong")
    )
    if standings.computer:
        rows.append(_showing_row(tr("The computer, in one try"), standings.computer, ""))
    if standings.best and not record:
        rows.append(_showing_row(tr("Your best"), standings.best, ""))
    lines += table(rows, 2)
    if not standings.counts:
        lines.append([(tr("A game with rewinds or other rules is not kept as a best."), "faint")])
    return [*lines, []]

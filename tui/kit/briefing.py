"""The kit's first page: the story, how each side wins, and what happens by itself."""

from collections.abc import Iterator

from tigertally.core.base.ids import SIDES, Side
from tigertally.core.battle.scenario.schema import BattleScenario, EventEntry
from tigertally.core.battle.view.table_setup import TableSetup

from ..battle.render.goals import goals, point_sentences
from ..battle.render.labels import FACINGS, LIGHTS
from ..toolkit.text import join_list, tr, tr_data, trn
from ..toolkit.words import SIDE_NAMES, flowing
from .content import Section, sentences


def army_name(scenario: BattleScenario, side: Side) -> str:
    return tr("{name} ({side})", name=tr_data(scenario.army(side).name), side=SIDE_NAMES[side]())


def briefing(setup: TableSetup) -> list[Section]:
    scenario = setup.scenario
    found = [Section("", " ".join(flowing(tr_data(scenario.texts[1]))))]
    for side in SIDES:
        army = scenario.army(side)
        text = sentences(
            *flowing(tr_data(army.briefing)),
            *goals(setup.views[side]),
            tr("Your home edge is the {way}.", way=FACINGS[army.home]()),
            army.zone
            and tr(
                "Before the first turn you may place again, in secret, any units that stand "
                "between {first} and {last}.",
                first=army.zone[0],
                last=army.zone[1],
            ),
            army.under_arms
            and tr(
                "Your men have stood under arms for {n} minutes; the rosters allow for it.",
                n=army.under_arms,
            ),
        )
        found.append(Section(army_name(scenario, side), text))
    found.append(Section(tr("The course of the game"), sentences(*_course(setup))))
    found += [Section(tr_data(each.name), _event(setup, each)) for each in scenario.events]
    return [each for each in found if each.text]


def _course(setup: TableSetup) -> Iterator[str]:
    scenario = setup.scenario
    yield trn("It lasts at most {n} turn.", "It lasts at most {n} turns.", scenario.turns)
    yield "" if scenario.on_time else tr("If nobody has won by then, it is a draw.")
    yield from point_sentences(setup.views["red"])
    for each in scenario.objectives:
        place = tr_data(each.name)
        yield tr("The outline round {cell} marks {place}.", cell=each.at, place=place)
        if each.camp:
            yield tr("It is the camp of {side}.", side=army_name(scenario, each.camp))
    if scenario.objectives:
        yield tr(
            "A side holds a place while it alone has someone fighting fit there. Count each turn "
            "that ends so, and start again if it is lost or shared."
        )
    yield tr("Dusk falls on turn {n}.", n=scenario.dusk) if scenario.dusk else ""
    yield tr("Night falls on turn {n}.", n=scenario.night) if scenario.night else ""
    if scenario.weather:
        title = setup.rules.weather[scenario.weather].title
        yield tr("The weather: {weather}.", weather=tr_data(title))
    for side in SIDES:
        for squad in scenario.army(side).squads:
            if squad.arrives:
                yield tr("{name} arrives as turn {n} opens.", name=squad.name, n=squad.arrives)


def _event(setup: TableSetup, event: EventEntry) -> str:
    scenario = setup.scenario
    whose = army_name(scenario, event.side) if event.side else ""
    who = army_name(scenario, event.by) if event.by else tr("either side")
    conditions = [
        event.turn and tr("turn {n} has come", n=event.turn),
        event.at
        and tr("{side} has been within {n} of {cell}", side=who, n=event.radius, cell=event.at),
        event.lost and tr("{name} is lost", name=event.lost),
        event.losses and tr("{side} has lost {n}% of its men", side=whose, n=event.losses),
        event.after and tr("{event} has happened", event=tr_data(event.after)),
    ]
    when = join_list((str(each) for each in conditions if each), "and") or tr("the game has begun")
    whom = join_list(event.whom, "and") or whose
    return sentences(
        tr("Once, as the first turn opens in which {conditions}.", conditions=when),
        event.delay and trn("It acts {n} turn later.", "It acts {n} turns later.", event.delay),
        *flowing(tr_data(event.message)),
        event.arrive and tr("These arrive: {names}.", names=join_list(event.arrive, "and")),
        event.defect and tr("These change sides: {names}.", names=join_list(event.defect, "and")),
        event.morale and tr("Morale {n:+} for {whom}.", n=event.morale, whom=whom),
        event.light and tr("The light is now: {light}.", light=LIGHTS[event.light]()),
        event.weather
        and tr(
            "The weather: {weather}.", weather=tr_data(setup.rules.weather[event.weather].title)
        ),
    )

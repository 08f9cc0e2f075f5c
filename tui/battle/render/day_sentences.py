"""The events of the day at large as sentences: weather, goals, arrivals and tidings."""

from typing import assert_never

from tigertally.core.base.grid import cell_name
from tigertally.core.battle.protocol import events as ev
from tigertally.core.battle.view.view import View

from ...toolkit.text import Phrase, tr, tr_data, trn
from .goals import goal_words
from .plans import rival_words
from .words import name_of, side_name


def day_sentence(view: View, event: ev.OfTheDay) -> str:
    cell = cell_name(event.who.cell)
    match event:
        case ev.WeatherChanged():
            weather = tr_data(view.rules.weather[event.weather].title)
            return tr("The weather has turned: {weather}.", weather=weather)
        case ev.GoalSettled():
            said = Phrase("{side} can no longer {goal}.")
            if event.met:
                said = Phrase("{side} has met a goal: to {goal}.")
            goal = view.briefing.goals[event.index]
            return said(side=side_name(view, goal.side), goal=goal_words(view, goal))
        case ev.Announced():
            return " ".join(tr_data(event.text).split())
        case ev.Reinforced():
            who = name_of(view, event.who)
            men = trn("{n} man", "{n} men", event.men)
            if event.defected:
                return tr("{who} came over to you at {cell}: {men}.", who=who, cell=cell, men=men)
            return tr("{who} came on to the field at {cell}: {men}.", who=who, cell=cell, men=men)
        case ev.Wearied():
            if event.thirsty:
                return tr("{who} are faint with thirst.", who=name_of(view, event.who))
            return tr("{who} are worn out with standing under arms.", who=name_of(view, event.who))
        case ev.Scouted():
            return rival_words(view, event.temper, event.intelligence)
        case _:
            assert_never(event)

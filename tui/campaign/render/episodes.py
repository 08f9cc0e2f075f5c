"""An episode in words: its text, what each choice risks and brings, and what came of one."""

import re
from collections.abc import Mapping

from msgspec.structs import asdict, replace

from tigertally.core.campaign.mind.standings import towns_held
from tigertally.core.campaign.protocol.careers import Names, Result
from tigertally.core.campaign.protocol.episode_checks import test_modifiers
from tigertally.core.campaign.view.aims import Option, life_of
from tigertally.core.campaign.view.life_story import outcome_of
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.characters.requirements import all_of
from tigertally.core.rules.careers import Outcome, Step
from tigertally.core.rules.odds import chance
from tigertally.core.rules.ruleset import Rules
from tigertally.core.rules.throws import value_of

from ...characters.words import attribute_name, goods_words
from ...common.dice import modifier_name
from ...toolkit.sheet import Line
from ...toolkit.text import Phrase, join_list, tr, tr_data, tr_name, trn
from ...toolkit.words import percent, upper
from .words import short, side_name

_STEPS: dict[Step, Phrase] = {
    "enlist": Phrase("you join the army"),
    "leave": Phrase("you are alone again"),
    "desert": Phrase("you leave your lord, with your men"),
    "defect": Phrase("you change sides"),
    "raise_band": Phrase("you lead a band"),
    "promote": Phrase("promotion"),
    "demote": Phrase("you lose a rank"),
    "break_away": Phrase("you are a lord, at war with your own"),
    "win_town": Phrase("you are a lord"),
    "open_gates": Phrase("the town is betrayed"),
    "maim": Phrase("you are maimed"),
    "retire": Phrase("this life ends"),
    "ruin": Phrase("ruin: this life ends"),
    "execute": Phrase("death"),
}


def filled(text: str, names: Names, sides: Mapping[str, str]) -> str:
    """Nothing but the plain names is replaced, since a text may come from anyone's file."""
    words = {key: tr_name(str(value)) for key, value in asdict(names).items() if value}
    words["place"] = short(names.place)
    words |= {key: tr_data(sides.get(getattr(names, key), "")) for key in ("side", "rival")}
    nobody = {"rival": tr("the enemy"), "lord": tr("your lord")}

    def word(found: re.Match[str]) -> str:
        return str(words.get(found[1]) or nobody.get(found[1], tr("someone")))

    return upper(re.sub(r"\{(\w+)\}", word, tr_data(text)))


def in_his_life(view: CampaignView, text: str, option: Option | None = None) -> str:
    names = life_of(view).career.names
    if option and option.choose.side:
        names = replace(names, rival=option.choose.side)
    if option and (town := view.staff.holds.get(option.choose.town)):
        names = replace(names, place=town.name)
    return filled(text, names, view.briefing.names)


def effects(rules: Rules, outcome: Outcome, serving: bool = True) -> list[str]:
    found = [_STEPS[outcome.does]()] if outcome.does in _STEPS else []
    if outcome.then:
        found.append(tr_data(rules.careers.episodes[outcome.then].title).lower())
    lost_all = outcome.coin <= -rules.lives.creation.worth * 10
    counts = [
        (tr("merit"), outcome.merit),
        (tr("favour"), outcome.favour * serving),
        (tr("coin"), 0 if lost_all else outcome.coin),
        (tr("men"), outcome.men),
        (tr("morale"), outcome.morale),
        *((tr_data(rules.lives.traits[name].title), n) for name, n in outcome.known.items()),
    ]
    found += [tr("{what} {n:+}", what=what, n=n) for what, n in counts if n]
    found += [tr("all your coin")] * lost_all + [tr("grain")] * bool(outcome.grain)
    if outcome.wounds:
        found.append(trn("{n} wound", "{n} wounds", outcome.wounds))
    found += [tr("a sworn brother")] * (outcome.friend > 0) + [tr("an enemy")] * (outcome.foe > 0)
    found += [tr("a brother lost")] * (outcome.friend < 0) + [tr("a feud ends")] * (outcome.foe < 0)
    if outcome.learns:
        found.append(tr_data(rules.lives.knowledge[outcome.learns].title))
    return found + goods_words(rules, outcome.goods)


def risk_words(view: CampaignView, option: Option) -> str:
    """For the choice's own row."""
    choice = option.choice
    if option.lacks:
        return ""
    if choice.fight:
        return tr("a fight")
    if choice.test:
        odds = chance(view.rules.dice, value_of(test_modifiers(life_of(view), choice)))
        return f"{attribute_name(choice.test)} {percent(odds)}"
    return ""


def _about_the_lord(view: CampaignView, side: str) -> str:
    said = trn("{side} has {n} town.", "{side} has {n} towns.", towns_held(view.staff)[side],
        side=side_name(view, side))  # fmt: skip
    for lord, other in view.briefing.feuds:
        if lord == side:
            said += " " + tr("Its old enemy is {side}.", side=side_name(view, other))
    return f"{said} {tr('They are outlaws.')}" if side in view.briefing.outlaws else said


def option_lines(view: CampaignView, option: Option) -> list[Line]:
    rules, choice, lines = view.rules, option.choice, list[Line]()
    serving = bool(life_of(view).career.lord)
    if option.lacks:
        lines.append([(tr("Needs {lacks}.", lacks=all_of(option.lacks)), "bad")])
    if option.choose.side:
        lines.append([(_about_the_lord(view, option.choose.side), "")])
    if choice.success.does == "enlist" and not life_of(view).men:
        lines.append([(tr("With no men of your own, you begin as a soldier."), "warn")])
    if choice.fight:
        fight = rules.careers.fights[choice.fight]
        ours = 1 + len(fight.allies) + len(life_of(view).career.sworn) * (not fight.alone)
        odds = tr("{ours} against {theirs}.", ours=ours, theirs=len(fight.foes))
        if fight.troops:
            odds = tr("Your own men, against {n} for each ten of them.", n=round(fight.odds / 10))
        stake = tr("You may be killed.") if fight.deadly else tr("Nobody dies.")
        lines.append([(f"{odds} ", ""), (stake, "warn" if fight.deadly else "")])
    won, lost = (join_list(effects(rules, o, serving)) for o in (choice.success, choice.failure))
    if choice.fight or choice.test:
        lines.append([(tr("If it goes well: {gain}.", gain=won or tr("nothing more")), "good")])
        lines.append([(tr("If not: {loss}.", loss=lost or tr("nothing is lost")), "warn")])
    elif won:
        lines.append([(upper(tr("{clause}.", clause=won)), "")])
    return lines


def result_lines(view: CampaignView, result: Result) -> list[Line]:
    outcome = outcome_of(view.rules, result.episode, result.choice, result.success)
    text = filled(outcome.text, result.names, view.briefing.names)
    lines: list[Line] = [[(text, "scene" if result.success else "warn")]]
    told = effects(view.rules, replace(outcome, does="nothing", then=None), bool(result.names.side))
    if roll := result.roll:
        parts = [f"{points:+} {modifier_name(code)}" for code, points in roll.modifiers if points]
        dice = tr("rolled {luck} - {bad}", luck=roll.luck, bad=roll.bad)
        told.insert(0, " ".join((dice, *parts)))
    return [*lines, [(upper(join_list(told)), "faint")]] if told else lines

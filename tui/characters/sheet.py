"""The lines of a character's sheet."""

from tigertally.core.characters import growth, service
from tigertally.core.characters.character import Character
from tigertally.core.characters.health import ailment, laid_up, life_of
from tigertally.core.characters.market import capacity_of, load_of
from tigertally.core.rules.profile import COMPONENTS, ENERGIES, MEANS
from tigertally.core.rules.ruleset import Rules

from ..toolkit.sheet import Line
from ..toolkit.text import join_list, tr, tr_data, trc, trn
from .layout import fact
from .words import action_title, goods_words, skill_title, trait_name


def work_words(rules: Rules, him: Character) -> str:
    title = action_title(rules, him.assignment)
    if him.free:
        return tr("{work} (his choice)", work=title) if him.assignment else tr("His own choice")
    return title


def health_lines(rules: Rules, him: Character) -> list[Line]:
    life, ailing = life_of(rules, him), ailment(rules, him)
    health = [
        tr("life {left}/{most}", left=max(0, life - him.wounds), most=life),
        tr("condition {n}", n=him.condition),
    ]
    if laid_up(rules, him):
        health.append(tr("laid up"))
    elif ailing:
        health.append(tr("ailing"))
    loyalty = [str(him.loyalty), tr_data(rules.lives.natures[him.nature].title)]
    if risk := service.defection_risk(rules, him):
        loyalty.append(tr("{n}% a day to defect", n=risk))
    return [
        fact(tr("Health"), join_list(health), "bad" if him.hurt or ailing else ""),
        fact(tr("Loyalty"), join_list(loyalty), "bad" if risk else ""),
    ]


def standing_lines(rules: Rules, him: Character) -> list[Line]:
    """His level, his reputation and his rank."""
    point = rules.lives.growth.point
    level = tr(
        "{level}, from work ({earned}/{point} to the next)",
        level=growth.level_of(rules, him),
        earned=him.experience % point,
        point=point,
    )
    fame = "0"
    if him.reputation:
        fame = tr(
            "{n}: +{haste}% experience, +{draw}% recruits",
            n=him.reputation,
            haste=growth.haste_of(rules, him),
            draw=growth.draw_of(rules, him),
        )
    known = [f"{tr_data(rules.lives.traits[name].title)} {n}" for name, n in him.known.items() if n]
    leader = [
        tr("level {n} in battle", n=growth.rank_of(rules, him)),
        tr_data(rules.tempers[him.temper].title),
        *(tr_data(rules.skills[name].title) for name in him.squad_skills),
    ]
    to_learn = [("; " + tr("a skill to learn"), "good")] if growth.skills_open(rules, him) else []
    return [
        fact(tr("Level"), level),
        fact(tr("Reputation"), fame),
        *([fact(tr("Known for"), join_list(known))] if known else []),
        fact(tr("Leader"), join_list(leader), "", *to_learn),
    ]


def _trade_words(rules: Rules, him: Character) -> str:
    if not him.trade:
        return trc("trade", "none")
    return tr(
        "{trade}: Efficiency {efficiency} (+{output}%), Quality {quality} (+{bonus})",
        trade=skill_title(rules, him.trade),
        efficiency=him.efficiency,
        output=growth.efficiency_bonus(rules, him),
        quality=him.quality,
        bonus=growth.quality_bonus(rules, him),
    )


def _skill_words(rules: Rules, him: Character, name: str) -> str:
    skill, talent = (
        f"{skill_title(rules, name)} {him.skills[name]}",
        growth.talent_in(rules, him, name),
    )
    return f"{skill} (+{talent})" if talent else skill


def sheet_lines(rules: Rules, him: Character) -> list[Line]:
    """All but his attributes, health and work."""
    best_first = sorted(him.skills, key=lambda name: -him.skills[name])
    skills = join_list(_skill_words(rules, him, name) for name in best_first)
    scores = [(name, him.profile.score(name)) for name in (*COMPONENTS, *MEANS, *ENERGIES)]
    profile = join_list(f"{trait_name(name)} {score:+}" for name, score in scores if score)
    wits = trn(
        "keeps up {upkeep}% of training; grasps {n} step of an order",
        "keeps up {upkeep}% of training; grasps {n} steps of an order",
        service.steps_grasped(rules, him),
        upkeep=service.upkeep_of(rules, him),
    )
    load = tr("{load}/{most} kg", load=load_of(rules, him), most=capacity_of(rules, him))
    knows = join_list(tr_data(rules.lives.knowledge[name].title) for name in him.knowledge)
    return [
        *standing_lines(rules, him),
        fact(tr("Wits"), wits),
        fact(tr("Trade"), _trade_words(rules, him)),
        fact(tr("Pack"), join_list([load, *goods_words(rules, him.inventory)])),
        fact(tr("Knows"), knows or tr("nothing rare")),
        fact(tr("Skills"), skills or trc("skills", "none yet")),
        fact(tr("Profile"), profile or trc("profile", "average")),
    ]

"""What a player is told at the start and the end: the story, its goals, and the result."""

from collections.abc import Sequence
from typing import assert_never

from tigertally.core.campaign.mind.standings import towns_to_win
from tigertally.core.campaign.protocol.dispatches import Goal
from tigertally.core.campaign.protocol.sightings import CampaignVerdict
from tigertally.core.campaign.view.life_story import story_of
from tigertally.core.campaign.view.view import CampaignView

from ...toolkit.sheet import Line
from ...toolkit.text import join_list, tr, tr_data, trc, trn
from ...toolkit.words import flowing
from .biography import summary
from .figures import figures_table
from .overlay import side_ink
from .words import men, short, side_name

_RESULT_WIDTH = 72


def _is_his(view: CampaignView, side: str) -> bool:
    return side == view.side and not view.all_seeing


def _goal(view: CampaignView, goal: Goal) -> str:
    holds, feats = view.staff.holds, []
    if names := [
        short(holds[id].name) if id in holds else tr("a hidden place") for id in goal.holds
    ]:
        feats.append(tr("holding {places}", places=join_list(names, "and")))
    if goal.share:
        towns, needed = view.briefing.towns, towns_to_win(view.briefing, goal)
        feats.append(
            trn(
                "holding {needed} of {n} town",
                "holding {needed} of the {n} towns",
                towns,
                needed=needed,
            )
        )
    if goal.men:
        feats.append(tr("having {men} under arms", men=men(goal.men)))
    feat = join_list(feats, "and")
    if goal.side is None:
        return tr("Any side wins by {feat}.", feat=feat)
    if _is_his(view, goal.side):
        return tr("Victory goes to you for {feat}.", feat=feat)
    return tr("{side} will win by {feat}.", side=side_name(view, goal.side), feat=feat)


def _at_the_last_day(view: CampaignView) -> str:
    day, side = view.briefing.days, view.briefing.on_time
    if any(goal.share for goal in view.briefing.goals):
        return tr("After day {day}, whoever holds the most towns wins.", day=day)
    if not side:
        return tr("After day {day}, it is a draw.", day=day)
    if _is_his(view, side):
        return tr("After day {day}, victory goes to you.", day=day)
    return tr(
        "{side} will win if day {day} passes with no victor.", day=day, side=side_name(view, side)
    )


def goals(view: CampaignView) -> list[str]:
    found = [_goal(view, goal) for goal in view.briefing.goals]
    if share := view.briefing.breaks:
        found.append(tr("A side is beaten when only {share}% of its men are left.", share=share))
    return [*found, _at_the_last_day(view)]


def story_lines(view: CampaignView) -> list[Line]:
    story: list[Line] = [[(part, "")] for part in flowing(tr_data(view.briefing.text)) if part]
    story += [
        [
            (
                tr(
                    "{side} has an old quarrel with {other}.",
                    side=side_name(view, a),
                    other=side_name(view, b),
                ),
                "",
            )
        ]
        for a, b in view.briefing.feuds
    ]
    return [*story, [(" ".join(goals(view)), "warn")]]


def verdict_sentences(view: CampaignView) -> list[str]:
    """The result, and then its cause."""
    assert view.outcome is not None
    verdict = view.outcome.verdict
    if view.life:
        return [tr("This life is over."), f"{summary(view.rules, story_of(view))}."]
    if verdict is None:
        return [tr("Defeat."), tr("Your cause is lost, and the others fight on.")]
    if not verdict.winner:
        return [tr("A draw."), _cause(view, verdict)]
    victory = tr("Victory for {side}.", side=side_name(view, verdict.winner))
    if view.all_seeing:
        return [victory, _cause(view, verdict)]
    if verdict.winner == view.side:
        return [tr("Victory."), _cause(view, verdict)]
    plain = len(view.briefing.names) == 2
    return [tr("Defeat."), _cause(view, verdict), *([] if plain else [victory])]


def verdict_words(view: CampaignView) -> str:
    return " ".join(verdict_sentences(view))


def _cause(view: CampaignView, verdict: CampaignVerdict) -> str:
    losers = [side_name(view, side) for side in view.briefing.names if side != verdict.winner]
    match verdict.ending:
        case "objective":
            holds = view.staff.holds
            met = [goal for goal in view.briefing.goals if goal.side in (None, verdict.winner)]
            names = [holds[id].name for id in met[0].holds if id in holds] if len(met) == 1 else []
            if verdict.winner and names:
                side = side_name(view, verdict.winner)
                return tr("{side} took {places}.", side=side, places=join_list(names, "and"))
            if verdict.winner:
                return tr("{side} has reached its goal.", side=side_name(view, verdict.winner))
            return tr("The goal is reached.")
        case "broken":
            if len(losers) == 1:
                return tr("{side} had too few men left to fight on.", side=losers[0])
            return tr("The beaten side has too few men left to fight on.")
        case "surrender":
            if len(losers) == 1:
                return tr("{side} surrendered.", side=losers[0])
            return tr("The losers have surrendered.")
        case "time":
            return tr("Time has run out.")
        case "life":
            return tr("The life is over, and the war goes on.")
        case _:
            assert_never(verdict.ending)


def result_lines(
    view: CampaignView, width: int = _RESULT_WIDTH, story: Sequence[Line] = ()
) -> list[Line]:
    assert view.outcome is not None
    headings = [
        trc("result", "men"), trc("result", "raised"), trc("result", "dead"),
        trc("result", "yielded"), trc("result", "battles"), trc("result", "days thirsty"),
        trc("result", "hungry"),
    ]  # fmt: skip
    rows = [
        (
            (side_name(view, side), side_ink(view, side)),
            [t.men, t.recruited, t.dead, t.captured, t.battles, t.parched, t.starved],
        )
        for side, t in view.outcome.tallies.items()
    ]
    lines: list[Line] = [
        [(verdict_words(view), "title")],
        [],
        *story,
        *figures_table(headings, rows, width),
    ]
    if (own := view.outcome.tallies.get(view.side)) and own.delivered:
        delay = own.delay / own.delivered
        lines += [
            [],
            [(tr("Your orders took {days:.1f} days to arrive, on average.", days=delay), "")],
        ]
    return lines

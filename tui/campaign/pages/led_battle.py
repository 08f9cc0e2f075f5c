"""A campaign's battle, led in person: the offer to lead it, and the way back to the map."""

from collections.abc import Callable

from tigertally.core.base.grid import distance
from tigertally.core.battle.view.session import BattleSession
from tigertally.core.battle.view.view import View as BattleView
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.characters.health import laid_up

from ...battle.pages.battle import BattlePage
from ...battle.render.briefing import role_words
from ...battle.render.goals import goals
from ...toolkit.keys import KeyAction
from ...toolkit.page import Page, Part
from ...toolkit.sheet import Line
from ...toolkit.text import Phrase, tr, tr_data, trn
from .order_forms import ActionList, entry

_NEAR = 3  # cells
_OFFICERS = Phrase("The computer leads your side, by the same rules, and you are told how it went.")
_HAND_OVER = Phrase("Hand over, or look at the campaign's map")
_FOOTERS = {"battle": "led battle", "battle_over": "led_over", "seat_over": "led_seat_over"}


class LedBattleControls(Part):
    def __init__(self, page: BattlePage, hand_over: Callable[[], None]) -> None:
        self._page, self._hand_over = page, hand_over
        page.end_advice = Phrase(
            "{key[list.close]} to look over the field, and then {key[battle.commit]} for the "
            "campaign."
        )

    def guide(self) -> list[str]:
        return [tr("{key[battle.leave]} hands the rest of the battle to your officers.")]

    def relabel(self, action: KeyAction) -> KeyAction:
        return action._replace(help=_HAND_OVER.text) if action.name == "leave" else action

    def footer_name(self, name: str) -> str:
        return _FOOTERS.get(name, name)

    def intercept(self, action: str) -> bool:
        if self._page.view.outcome and action in ("commit", "until_news", "one_round", "leave"):
            self._hand_over()
            return True
        return False

    def do_leave(self) -> None:
        page = self._page
        if page.barred():
            page.do_close()
            return
        waits = tr("The battle waits. {key[war_orders.commit]} goes back.")
        page.stage.open(ActionList(tr("Leave the field?"), [
            entry("m", tr("Look at the campaign's map"), [[(waits, "")]], page.do_close),
            entry("c", tr("Hand the rest to your officers"), _explained(), self._hand_over),
        ]))  # fmt: skip


def battle_page(
    session: BattleSession, leave: Callable[[], None], replay: Callable[[int], None] | None
) -> Page:
    def finish() -> None:
        page.do_close()
        leave()

    page = BattlePage(session)
    page.replay_turn = replay
    page.add(LedBattleControls(page, finish))
    return page


def _explained() -> list[Line]:
    return [[(_OFFICERS(), "")]]


def _numbers(campaign: CampaignView, battle: BattleView) -> str:
    status = campaign.staff.statuses[campaign.staff.me]
    force, commander = status.force, status.commander
    if (leader := battle.briefing.army.get(battle.staff.knows.me)) and leader.name != force.name:
        if other := next((s for s in campaign.armies() if s.force.name == leader.name), None):
            force, commander = other.force, other.commander
    come = sum(unit.men for unit in battle.army() if unit.role == "squad")
    seen = sum(foe.men for foe in campaign.decision_context().foes_near(force.cell, _NEAR))
    seen += sum(
        max(0, hold.militia)
        for hold in campaign.holds()
        if hold.side != force.side and distance(hold.cell, force.cell) <= 1
    )
    said = [trn("Your army has {n} man.", "Your army has {n} men.", force.fit)]
    if force.id != campaign.staff.me:
        said = [
            tr(
                "{name} has {n} men. You may lead one such battle a day.",
                name=force.name,
                n=force.fit,
            )
        ]
    if come < force.fit and not battle.round:
        said.append(tr("The road admits only {n}.", n=come))
    if seen:
        said.append(tr("About {n} of theirs were seen within a few km.", n=seen))
    else:
        said.append(tr("Theirs are uncounted."))
    if commander and laid_up(campaign.rules, commander):
        said.append(tr("{name} is laid up, and a deputy leads.", name=commander.name))
    return " ".join(said)


def _offer_of_a_part(view: BattleView, lead: Callable[[], None], leave: Callable[[], None]) -> Page:
    """To a man who fights by hand, or with a few men, or under another's orders."""
    alone = view.briefing.turn_rounds == 1 or view.staff.chief
    told: list[Line] = [[(tr_data(view.briefing.text) if alone else role_words(view), "strong")]]
    computer = tr("The computer plays you, by the same rules, and you may be killed all the same.")
    return ActionList(tr("Battle! {title}", title=tr_data(view.briefing.title)), [
        entry("l", tr("Fight it yourself"), told, lead),
        entry("c", tr("Leave it to the computer"), [[(computer, "")]], leave),
    ])  # fmt: skip


def offer(
    session: BattleSession,
    lead: Callable[[], None],
    leave: Callable[[], None],
    campaign: CampaignView,
) -> Page:
    view = session.view()
    if campaign.life and (campaign.life.career.fight or not view.staff.chief):
        return _offer_of_a_part(view, lead, leave)
    outlook: list[Line] = [
        [(_numbers(campaign, view), "strong")],
        [(" ".join(goals(view)), "")],
    ]
    return ActionList(tr("Battle! {title}", title=tr_data(view.briefing.title)), [
        entry("l", tr("Lead it in person"), outlook, lead),
        entry("c", tr("Leave it to your officers"), _explained(), leave),
    ])  # fmt: skip

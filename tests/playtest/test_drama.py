from support.campaign_cases import CampaignCase, army, country
from support.matches import begin, built
from support.stage import paddock

from tigertally.core.playtest.drama import LeadTracker, campaign_lead, drama_of


def test_a_lead_changes_hands_only_when_it_is_clear():
    drama = drama_of([0, 6, -4, 7, -25, -3, 8, 30], True, 11, {"red": 18})
    assert (drama.lead_changes, drama.comeback, drama.settled) == (2, True, 7)
    assert drama.decisions == {"red": 2}  # in the nine turns before the pursuit


def test_a_win_from_behind_at_the_last_is_a_change_and_a_draw_is_never_settled():
    late = drama_of([10, 10, 10], False, 4, {})
    assert (late.lead_changes, late.comeback, late.settled) == (1, False, 4)
    draw = drama_of([30, -30], None, 2, {})
    assert (draw.lead_changes, draw.comeback, draw.settled) == (1, False, None)


def test_the_lead_is_the_morale_that_stands_between_an_army_and_breaking():
    match = begin(built(paddock()))
    tracker = LeadTracker(match.rules, match.game.world)
    tracker.end_turn()
    # One of blue's two squads loses half its morale: a quarter of the army, and half its margin.
    blue = [u for u in match.game.world.units.values() if u.side == "blue" and u.role == "squad"]
    blue[0].morale //= 2
    tracker.end_turn()
    assert tracker.leads == [0, 50]


def test_a_campaigns_lead_is_in_men_left_or_in_towns():
    case = CampaignCase(country(), [army(5)], [army(70, 8)])
    del case.blue[0].squads[:2]
    assert campaign_lead(case.world, "red") == 25
    holds = {"red": [{"at": 5}], "blue": [{"at": 50}, {"at": 70}]}
    land = country(towns=(5, 25, 50, 70))
    case = CampaignCase(land, [army(5)], [army(70)], holds, towns="all", goals=[{"share": 100}])
    assert campaign_lead(case.world, "red") == 25 - 50

"""What a trusted commander does with his squads and his officers."""

from support.campaign_cases import ROW, CampaignCase, army, country

from tigertally.core.campaign.protocol import events
from tigertally.core.campaign.protocol import orders as o

LAND = country(towns=[10])
HOME = {"red": [{"at": 10, "grain": 90_000}]}


def trusted(*armies, coin=0, levy=0):
    case = CampaignCase(LAND, [army(0, 0), *armies], holds=HOME, coin=coin)
    case.hold(10).levy = levy
    case.days()
    return case.order(case.red[1], o.Entrust(at=(10, ROW))), case.red[1]


def test_sergeants_of_a_large_army_follow_an_officer_and_orphans_are_attached_again():
    case, force = trusted(army(10, 8, officers=[{"character": "zhang-he"}]))
    case.days(5)
    leader = force.squads[0]
    # Eight squads are two more than he can send to.
    assert [squad.follows for squad in force.squads].count(leader.id) == 2
    case.game.ctx.lose(force, leader, leader.men, "dead")
    case.game.ctx.close_ranks(force)
    assert not any(squad.follows for squad in force.squads)
    case.days(4)
    (leader,) = [squad for squad in force.squads if squad.leader]
    assert [squad.follows for squad in force.squads].count(leader.id) == 1


def test_an_officer_for_whom_there_is_no_squad_serves_in_the_ranks():
    case, force = trusted(army(10, 1, officers=[{"character": "zhang-he"}, {}, {}]))
    first, second, third = force.officers
    case.days(5)
    (squad,) = force.squads
    assert (case.hold(10).governor, squad.leader, squad.named) == (third, first, (second,))


def test_too_great_an_army_makes_up_a_small_one_before_it_becomes_two():
    case, force = trusted(army(10, 10), army(11, 2))
    case.days(2)
    assert (len(force.squads), len(case.red[2].squads)) == (6, 6)
    assert not case.events(events.Detached)


def test_half_a_levy_fills_out_half_a_seasoned_squad_but_not_a_raw_one():
    idle = {"free": False}  # and of no name, so that no volunteers come
    for pool, men in ((50, [30, 15]), (30, [30])):
        seasoned = army(10, 1, each={"experience": pool}, baggage={"porters": 20}, commander=idle)
        case, force = trusted(seasoned, coin=10_000, levy=15)
        case.days(3)
        assert [squad.men for squad in force.squads] == men


def test_after_two_months_unpaid_a_squad_is_sent_home():
    case, force = trusted(army(10, 9))  # two months' taxes are less than one of its pay
    case.days(59)
    assert len(force.squads) == 9
    case.days()
    assert len(force.squads) == 8


def test_an_officer_too_slow_to_lead_is_put_in_a_better_mans_ranks():
    officers = [{"character": "zhang-he"}, {"character": "tatouin"}]
    case, force = trusted(army(10, 2, officers=officers))
    able, slow = force.officers
    for squad, id in zip(force.squads, force.officers, strict=True):
        squad.leader = id
    case.days(4)
    assert [(squad.leader, squad.named) for squad in force.squads] == [(able, (slow,)), (0, ())]


def test_after_three_days_without_carts_he_draws_from_the_other_side():
    depots = {"red": [{"at": x, "kind": "depot", "grain": 90_000} for x in (0, 75)]}
    ours, theirs = army(30, baggage={"camels": 20}), army(12, baggage={"camels": 30})
    case = CampaignCase(country(), [ours], [theirs], holds=depots, level="mortal")
    case.order(case.red[0], o.Entrust(at=(30, ROW))).days(4)  # the break is a day up the line
    assert (case.red[0].supply.store, case.red[0].supply.days) == (case.hold(0).id, 3)
    case.days()
    assert case.red[0].supply.store == case.hold(75).id
    assert case.red[0].supply.grain

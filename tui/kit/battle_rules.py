"""The rules of a battle, worded for two players with no referee. The tables have the rest."""

from tigertally.core.battle.view.table_setup import TableSetup
from tigertally.core.rules.ruleset import Rules

from ..toolkit.text import tr
from .common_rules import distance_rule, order_rule, sight_rule, test_rule
from .content import Section, sentences


def battle_rules(setup: TableSetup) -> list[Section]:
    """For the one page."""
    rules = setup.rules
    return [
        test_rule(rules),
        Section(
            tr("Chances and fractions"),
            tr(
                "For a chance, throw two ten-sided dice as 00 to 99: it comes off if they are "
                "under it. Hits, morale and breath that come to a fraction have that chance of "
                "being rounded up: 1.41 is 2 on a throw under 41, and else 1."
            ),
        ),
        Section(tr("A round"), _round(rules)),
        Section(tr("Cards"), sentences(_cards(), order_rule(rules))),
        Section(tr("Moving"), _moving(rules)),
        Section(tr("Melee"), _melee(rules)),
        Section(tr("Hits"), _hits(rules)),
        Section(tr("Bouts and lulls"), _lulls(rules)),
        Section(tr("Nerve"), _nerve(rules)),
        Section(tr("Distance and sight"), sentences(distance_rule(), _sides(), sight_rule(setup))),
    ]


def _round(rules: Rules) -> str:
    return tr(
        "A turn is {n} rounds, and opens with the commanders' cards. In each round: (1) lay cards; "
        "(2) turn them over, pay and throw for all; (3) resolve them; (4) fight each melee; (5) "
        "test nerve; (6) strike at fugitives and lone men; (7) lower each wait and disorder by 1. "
        "As a turn ends, also see to bouts, lulls and objectives. You lay every unit's cards "
        "yourself, with no couriers.",
        n=rules.time.turn_rounds,
    )


def _cards() -> str:
    return tr(
        "A unit whose wait is 0 may lay a card from its roster, face down with its chit under it; "
        "one card can cover several chits. Note its target or path in secret. A squad that is "
        "disordered or in a bout lays none, and a spent one none that costs breath. Pay, throw, "
        "and set its wait. A new card ends the old stance, and so does standing idle in one that "
        "only hinders. A card is wasted if its squad has been attacked or disordered by its "
        "moment, or its target has gone out of reach."
    )


def _moving(rules: Rules) -> str:
    movement, stacking = rules.movement, rules.stacking
    return tr(
        "A moving card goes on in each round of its wait, keeping its throw. Each round it gains "
        "its pace, times the card's share, in points; {winded}% of that if winded. Each step "
        "costs the points in the ground's key, and {climb} for each metre climbed. Points left "
        "over are kept while it marches on. A squad turns to face its step, unless it can move "
        "only forward: then it takes the three cells ahead. It cannot enter an enemy's wing, slip "
        "diagonally between two barriers, or pass through men unless all come to {passage} or "
        "fewer. It stops when it comes beside an enemy squad, or either comes beside the other's "
        "wing, and a bout begins.",
        winded=movement.winded_pace, climb=movement.climb, passage=stacking.passage,
    )  # fmt: skip


def _melee(rules: Rules) -> str:
    melee, breath = rules.melee, rules.breath
    level = {
        "both": tr("If still level, both hit."),
        "die": tr("If still level, the higher luck die does."),
    }.get(rules.dice.ties) or tr("If still level, nobody does.")
    return sentences(
        tr(
            "In each round of a bout, each pair throws: its own Melee, less the other's Guard, "
            "plus the melee table. The higher success wins, and at equal margins the higher "
            "Speed."
        ),
        level,
        tr(
            "Read the winner's hits from his side's table of squads. They are {charge}% for a "
            "charge in the round that it lands, or for a squad that was set to meet it; the loser "
            "then suffers the shock and tests against disorder. They are {horse}% for horse among "
            "shooters on foot in the open. A squad that fights several has for each only that "
            "one's share of all their men. A margin of {push} pushes the loser back a cell, "
            "unless he fights several, is on a wall or cannot move; the winner may follow unless "
            "braced. Last, each squad loses {toil}% of a breath for each blow of each man in its "
            "front, and then regains {rest:g}% for each point of strength of each man behind.",
            charge=melee.charge_hits, horse=melee.ridden_down, push=melee.push_margin,
            toil=breath.melee, rest=breath.rear_rest / 10,
        ),
    )  # fmt: skip


def _hits(rules: Rules) -> str:
    melee = rules.melee
    return tr(
        "Hits first cost morale, by the morale table. Then each has a chance to wound: {front}% "
        "from the front, {flanked}% from flank or rear, or {spent}% once the squad has less "
        "breath than men. Armour has its chance to save. A hit that does not wound takes 1 "
        "breath. A wound takes the weapon's life and breath from one man, who is the leader at "
        "his formation's chance. A man with no life dies, and takes his share of the breath with "
        "him.",
        front=melee.wound, flanked=melee.wound_flanked, spent=melee.wound_spent,
    )  # fmt: skip


def _lulls(rules: Rules) -> str:
    bout = rules.bout
    return tr(
        "A bout ends with the turn that holds its round {rounds}, or round {joining} after another "
        "squad joins. All in that fight then lose their stances and rest for {lull} rounds, in "
        "which they may only form, wheel or be relieved. Each lays a lull card face down. As the "
        "lull ends, each regains {breath}% of a breath for each point of each man's strength, and "
        "{morale} morale unless outnumbered. Turn the cards over, pay and throw, each against the "
        "enemy most nearly in front: {edge:+} for a card that beats his, and {beaten:+} for one "
        "that his beats. The higher success has its success, and any other card its failure. A new "
        "bout begins. A fresh enemy ends a lull at once, with no rest.",
        rounds=bout.rounds, joining=bout.joining, lull=bout.lull * rules.time.turn_rounds,
        breath=bout.breath, morale=bout.morale, edge=bout.edge, beaten=-bout.beaten,
    )  # fmt: skip


def _nerve(rules: Rules) -> str:
    morale = rules.morale
    return tr(
        "Below {steady} morale a squad is shaken, and below {shaken} it wavers. A wavering squad "
        "that has lost morale in this round throws its first Nerve, plus the nerve table. If that "
        "fails it throws its second, and adds the first margin if that was below 0. If both fail "
        "it breaks: its men become stragglers, or surrender if encircled or with no cell to flee "
        "to. Otherwise a wavering squad has a {desertion}% chance each round to lose a deserter. "
        "A test against disorder is the same two throws. An army breaks when no more than "
        "{breaks}% of its men stand in squads, or its commander is lost.",
        steady=morale.steady, shaken=morale.shaken, desertion=morale.desertion,
        breaks=morale.army_breaks,
    )  # fmt: skip


def _sides() -> str:
    return tr(
        "An enemy is to a squad's front if he is ahead of it, and at least as far ahead as he is "
        "aside from it or its wing. He is to its rear if farther behind than aside, and else on "
        "its flank."
    )


def rarer_rules(setup: TableSetup) -> list[Section]:
    """For the pages of tables."""
    rules, scenario = setup.rules, setup.scenario
    minutes = scenario.turns * rules.time.turn_rounds * rules.time.round_seconds // 60
    longest = minutes + max(scenario.red.under_arms, scenario.blue.under_arms)
    found = [
        Section(tr("Volleys"), _volleys(rules)),
        Section(tr("Commanders' cards"), _commanders(rules)),
        Section(tr("Stragglers"), _stragglers(rules)),
        Section(tr("Rallying"), _rallying(rules)),
        Section(tr("Lone men"), _lone_men(rules)),
        Section(tr("Encircled, desperate and ambushed"), _straits(rules)),
        Section(tr("Experience"), _experience(rules)),
    ]
    if longest > min(rules.day.fresh_for, rules.day.water_for):
        found.append(Section(tr("A long day"), _long_day(rules)))
    return found


def _volleys(rules: Rules) -> str:
    shooting = rules.shooting
    return tr(
        "Throw the card's value when it is laid, less the target's Guard, plus the shooting table. "
        "A success hits the roster's rate, times the shots, times the margin {base:+}; for fewer "
        "men, in proportion. Each hit has a {wound}% chance to wound for each life that the weapon "
        "takes. Hit or miss, the shots are spent.",
        base=shooting.hit_base, wound=shooting.wound,
    )  # fmt: skip


def _commanders(rules: Rules) -> str:
    command = rules.command
    return tr(
        "As a turn opens each commander may lay one, face down. If they are within {rival} cells, "
        "the two have the same edge as in a lull, and a card that beats the other and has the "
        "higher success foils it. A failure harms him only with an enemy squad within {danger} "
        "cells. His roster says what breath he regains each turn.",
        rival=command.rival, danger=command.danger,
    )  # fmt: skip


def _stragglers(rules: Rules) -> str:
    rout = rules.rout
    return tr(
        "A broken squad waits {scatter}, and splits into bands of up to {band}. Routed men and "
        "deserters make for their home edge at {pace}% of their troop's pace, and leave the game "
        "there. A squad that routed friends run into tests against disorder. Each round a free "
        "squad in good order strikes the largest enemy band beside it, once for each {men} men or "
        "part. The fugitive escapes at {escape}%, plus his ground and the light, plus {each} for "
        "each point by which his pace passes {pace}% of the pursuer's troop's, or less if it falls "
        "short. Else he is lost: taken alive at {alive}%. A band with no way home, or on foot and "
        "caught by horse in the open, first has a {give_up}% chance to give up. Laggards and "
        "pickets rejoin a squad that stands still beside them. After an army breaks, all its "
        "squads do, and {turns} more turns of pursuit are played.",
        scatter=rout.scatter, band=rules.stacking.stragglers + 1, pace=rout.pace,
        men=rout.men_per_blow, escape=rout.escape, each=rout.escape_per_pace, alive=rout.captured,
        give_up=rout.give_up, turns=rout.pursuit_turns,
    )  # fmt: skip


def _rallying(rules: Rules) -> str:
    rout = rules.rout
    return tr(
        "A routed leader's band may lay a rally too. Add the leader's level; {danger:+} with an "
        "enemy squad within {near} cells; and for the nearest routed band, -1 for each {rounds} "
        "rounds since it broke and each {cells} cells that it has run. A success halts all bands "
        "within {reach} cells but deserters. If their own leader and at least {men} men are among "
        "them, they are a squad again, with {morale} morale.",
        danger=-rout.rally_danger_penalty, near=rout.rally_danger, rounds=rout.rally_rounds,
        cells=rout.rally_cells, reach=rout.rally_reach, men=rout.least_men,
        morale=rout.rallied_morale,
    )  # fmt: skip


def _lone_men(rules: Rules) -> str:
    return tr(
        "A commander, scout or figure beside a free enemy squad, with no squad of his own beside "
        "him, escapes at {escape}% plus the light. Otherwise he is lost, but a commander loses a "
        "life instead while he has another. Each round a scout finds a hidden enemy within {reach} "
        "cells and in his view at {finds}%.",
        escape=rules.post.escape, reach=rules.sight.scouting_reach, finds=rules.sight.scouting,
    )  # fmt: skip


def _straits(rules: Rules) -> str:
    morale = rules.morale
    return tr(
        "A squad is encircled if at least {squads} enemy squads within {reach} cells hold its way "
        "home, and leave no more than {gap} neighbouring points of the eight open; a friend beyond "
        "them opens his point. A squad in a bout is desperate if impassable ground within {depth} "
        "cells closes all three ways to its rear: it feels {share}% of any loss of morale, and "
        "never deserts. A squad is ambushed by a charge or a volley from an enemy who did not show "
        "when he laid it, and tests against disorder; one in marching order is disordered at once.",
        squads=morale.ring_squads, reach=morale.ring_reach, gap=morale.ring_gap,
        depth=morale.desperate_depth, share=morale.desperate_loss,
    )  # fmt: skip


def _experience(rules: Rules) -> str:
    leaders, (novice, middle, best) = rules.leaders, rules.melee.training
    return tr(
        "The rosters' values have each squad's training in them. Play it as fixed, or add {win} "
        "to the squad's experience for each exchange won: at {trained} a man it is trained, and "
        "at {veteran} veteran, for {novice:+}, {middle:+} and {best:+} on its tests as novice, "
        "trained and veteran. When a leader falls, a man from the ranks leads at level 0.",
        win=leaders.win_experience, trained=leaders.training[0], veteran=leaders.training[1],
        novice=novice, middle=middle, best=best,
    )  # fmt: skip


def _long_day(rules: Rules) -> str:
    day = rules.day
    return tr(
        "Reckon it every {spell} turns; a round is {seconds} seconds. After {fresh} minutes under "
        "arms, a squad out of shelter loses {weary} morale an hour, and {burden} more for each "
        "point by which its armour hinders. After {water} minutes, one that is not within {reach} "
        "cells of water loses {thirst} an hour too. The weather multiplies both, and its own camp "
        "spares it both. Each point also takes {breath}% of its breath. None of this comes back, "
        "or takes morale or the share of breath below {least}.",
        spell=day.spell, seconds=rules.time.round_seconds, fresh=day.fresh_for, weary=day.weariness,
        burden=day.burdened, water=day.water_for, reach=day.water_reach, thirst=day.thirst,
        breath=day.breath, least=day.least,
    )  # fmt: skip

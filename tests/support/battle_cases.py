"""The casebook's table: a position drawn in ASCII, cards or orders, and dice that do as told.

In a picture a to e are red, at home in the west, and v to z are blue; @ and & are their
commanders. Any other symbol is ground. A letter is twenty plain men unless the case says otherwise.
Commanders who are not drawn wait far to the south, with one squad if their army has none.

Plain men have +1 in every test but shooting, act every round and walk a cell a round. Unforced
dice show 3 and 3, so their cards succeed by 1 and their melees are even.
"""

from functools import cache

import msgspec

from tigertally.core.base.dice import Dice
from tigertally.core.base.grid import cell_name, parse_cell, straight_line
from tigertally.core.base.ids import SIDES, opaque
from tigertally.core.battle.formulas.modifiers import card_modifiers, melee_modifiers
from tigertally.core.battle.formulas.resolved import resolved
from tigertally.core.battle.game.game import BattleGame
from tigertally.core.battle.game.setup import against_the_computer, muster
from tigertally.core.battle.protocol.cards import Card, Spend
from tigertally.core.battle.protocol.events import Played
from tigertally.core.battle.protocol.orders import Command, Go, Hold, Order, Play
from tigertally.core.battle.referee import figures
from tigertally.core.battle.referee import round as referee
from tigertally.core.battle.referee.context import RoundContext
from tigertally.core.battle.scenario.checks import scenario_faults
from tigertally.core.battle.scenario.schema import BattleScenario, rows_of
from tigertally.core.battle.view.view import View
from tigertally.core.battle.world.perception import BattleScene, exactly
from tigertally.core.battle.world.roster import set_pools
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.rules.throws import value_of

BEST, WORST = (6, 1), (1, 6)
RED, BLUE = "abcde@", "vwxyz&"
MARGIN = 14  # rows of grass below a battle's picture

PLAIN = (
    'weapons.stick={title="stick", damage=2, weight=0, blows=1}',
    'formations.crowd={title="crowd", text="", attack=[0,0,0], defence=[0,0,0], frontage=10,'
    " pace=[100,100,100], leader_share=0}",
    'troops.men={title="men", letter="m", profile={}, pace=10, weapon="stick", armour="none",'
    " strength=5, agility=10, intelligence=6,"
    ' formations=["crowd","line","column","wedge","square","ring"]}',
)

# The tunable numbers that cases are worked out from, so that balancing the game breaks none.
# With them a full front rank lands margin + 2 hits, and so do twenty bows.
PINNED = {
    "movement": "straight=10 diagonal=14 climb=1 carry=3 load_step=8 load_pace=10 most_load=2"
    " winded_pace=80",
    "stacking": "passage_men=10",
    "sight": "far=110 ranks=30 eye=2 rounding=5 revealed=5 scouting=40 scouting_reach=8",
    "post": "earshot=3 drum=45 riders=4 first_order=3 further_order=1 arrival=70 escape=50"
    " captured=50 search=10 report_gap=15",
    "leaders": "levels=[10,30,60,100,160] training=[20,60] experience=30 win_experience=1"
    " rout_experience=10 men_base=8 men_per_intelligence=3 waypoints_base=1 quick_wit=4"
    " intelligence_per_follower=3 disorder=6 intelligence_per_round=3 life=1",
    "breath": "winded=50 spent=20 winded_penalty=1 spent_penalty=2 rest=10 rear_rest=0 melee=0",
    "melee": "training=[-1,0,1] height=2 height_bonus=1 numbers=200 disordered=2 desperate=1"
    " joint_men=10 hit_base=2 hit_scale=50 charge_hits=200 breath_per_blow=45 push_margin=20"
    " wound=2 wound_flanked=10 wound_spent=12 charge_checked=1 full_men=20 ridden_down=400"
    " under_way=2",
    # A bout that never ends, for the cases that are not about lulls.
    "bout": "rounds=1000 joining=3 lull=1 breath=10 morale=2 press_on=50 edge=2 beaten=1"
    " outguessed=4 experience=2 wit=0",
    "command": "rival=20 danger=4 recovery=1 strength_per_breath=10",
    "shooting": "long_range=60 long_penalty=1 into_melee=2 open_side=1 hit_base=2 hit_scale=2000"
    " wound=5 least_men=20",
    "morale": "start=80 steady=55 shaken=30 nerve=0 nerve_step=100 commander_near=5"
    " commander_bonus=1 hits=[100,200,300] missile_hits=100 death=3 charged=6 ambushed=12"
    " leader_fell=12 trampled=6 friend_broke=8 enemy_broke=6 witness=6 camp_lost=35"
    " officer_lost=15 duel=10 desperate_depth=3 desperate_loss=50 desperate_nerve=2"
    " yielding_loss=50 desertion=10 army_breaks=0",
    "rout": "pace=200 scatter=1 escape=60 escape_per_pace=1 men_per_blow=10 captured=25"
    " rally_reach=5 rally_rounds=4 rally_cells=6 rally_danger=4 rally_danger_penalty=3"
    " rallied_morale=40 least_men=5 pursuit_turns=3 give_up=50",
    "figures": "perception_step=2",
    "doctrine": "alarm=8 column_beyond=18 patience=2 chase=9 shy=4 drawn=6 lure_rounds=10"
    " baited=15 ground_worth=2 breath_worth=2 relieve_by=20",
    "light.dusk": "sight=12 shooting=-1 nerve=-1 escape=10",
    "light.night": "sight=4 shooting=-2 nerve=-2 escape=25",
    "terrain.road": "foot=90",
    "terrain.woods": "foot=200 horse=300 cover=2 defence=1 screen=8 conceals=2 escape=20",
    "terrain.ford": "foot=200 footing=-1",
    "terrain.wall": "foot=600 cover=2 defence=2 screen=4 platform=4",
    "cards.hurry": "bonus=0 rounds=2 exertion=25",
    "cards.charge": "bonus=0 rounds=2 exertion=50 success.1.pace=200 success.1.shock=2",
    "cards.brace": "bonus=0 rounds=1",
    "cards.form": "rounds=2",
    "cards.wheel": "rounds=1",
    "cards.shoot": "bonus=1 rounds=1",
    "cards.snap": "bonus=-1",
    "cards.rest": "rounds=3 success.1.morale=1",
    "cards.rally": "bonus=0 rounds=1",
    "cards.give-way": "bonus=0 rounds=1 success.1.pace=100",
    "cards.feign": "bonus=0 rounds=3 intelligence=4 success.1.pace=100",
    "cards.joint-attack": "bonus=0 intelligence=4 success.1.pace=100",
    "cards.joint-defence": "bonus=0 intelligence=4",
    "cards.stealth": "bonus=0",
    "cards.detach": "success.1.men=5",
    "cards.press": "bonus=0 exertion=50 success.2.morale=3 favours.higher_ground=1",
    "cards.stand": "bonus=0 exertion=0",
    "cards.give-ground": "bonus=0 success.1.morale=5 success.2.cells=1",
    "cards.feint": "bonus=0 success.2.morale=3 failure.1.morale=2",
    "cards.break-off": "bonus=0 success.1.cells=3",
    "cards.relieve": "bonus=0",
    "cards.steady": "bonus=0 reach=3 exertion=100 success.1.morale=4",
    "cards.lead": "bonus=0 reach=3 exertion=100 success.1.bonus=2 success.1.rounds=20",
    "cards.read": "bonus=0 reach=14 exertion=100 success.1.leaders=2",
    "cards.false-signal": "bonus=0 reach=14 exertion=100 success.1.rounds=5",
    "cards.champion": "bonus=0 reach=4 exertion=200 success.1.morale=6 success.1.bonus=2",
    "cards.mark": "bonus=0 reach=8 exertion=100",
    "stances.driving": "attack=1 defence=0",
    "stances.firm": "attack=1 defence=1",
    "stances.braced": "attack=0 defence=0 against_charge=2 exposed=2",
    "stances.hidden": "conceals=2",
    "armour.light": "weight=8",
    "armour.heavy": "weight=18",
    "missiles.bow": "range=10 damage=2 force=100 weight=3 ammunition=40 skill=[-2,0,2]"
    " hasty_shots=2 exertion=10",
    "missiles.crossbow": "range=18 force=100 weight=6 skill=[0,0,1] pierces=1 span_exertion=5",
    "missiles.catapult": "range=26 weight=11 assembly=10 packing=8 span=3 aim=[2,2,2]",
    "tools.packing-gear": "weight=4 saves=4",
    "troops.rider": "pace=50",
    "troops.runner": "pace=30",
}


@cache
def rules_with(*settings):
    pins = [f"{table}.{pin}" for table, pins in PINNED.items() for pin in pins.split()]
    return load_rules(settings=[*PLAIN, *pins, *settings])


def squad(**entry):
    """Takes a scenario file's keys, and `on` for the ground beneath."""
    return "squads", {"troop": "men", "men": 20} | entry


def standing(card, **entry):
    """A squad that holds, and lays this card in every lull."""
    return squad(order={"do": "hold", "on_lull": card}, **entry)


def fight(picture="av", *settings, **units):
    """Bouts of two turns in which nobody is hit: the first lull is rounds 10 to 14.

    Every card of a lull has +1.
    """
    case = Case(picture, "bout.rounds=8", "troops.men.agility=9", *settings, **units)
    for name in set(picture) & set(case.ids):
        case.force(name, melee=WORST)
    return case


def figure(profile=None, **entry):
    return "figures", {"troop": "men", "profile": profile or {}} | entry


def prop(kind):
    return "props", {"kind": kind}


def scout(**entry):
    return "scouts", entry


def officer(**entry):
    return "officers", entry


def card(name, to=None, at=None, facing=None, formation=None, **energies):
    """A card that goes straight `to` a cell, or is aimed `at` a letter."""

    def lay(case, unit):
        target = case[at] if at else None
        goal = parse_cell(to) if to else target and target.cell
        path = tuple(straight_line(unit.cell, goal)) if goal else ()
        return Card(name, path, target and target.id, facing, formation, Spend(**energies))

    return lay


def go(*waypoints, enemy=None):
    return Go(tuple(parse_cell(name) for name in waypoints), enemy)


def blow(leader=99, wound=99, save=99):
    """A hit's three percentile dice: on the leader, wounding, and stopped by armour."""
    return leader + 100 * wound + 10_000 * save


class LoadedDice(Dice):
    """Left alone, nothing unlikely happens, fractions are dropped, and lone men get through."""

    def __init__(self, seed):
        super().__init__(seed)
        self.forced = {}

    def pair(self, round, actor, purpose, nth=0):
        forced = self.forced.get((actor, purpose), (3, 3))
        return forced[nth] if isinstance(forced, list) else forced

    def below(self, limit, round, actor, purpose, nth=0):
        forced = self.forced.get((actor, purpose))
        if purpose == "hit":
            return (blow() if forced is None else forced) + 1_000_000 * nth
        if forced is not None:
            return forced
        if purpose == "tie":
            return super().below(limit, round, actor, purpose, nth)
        return 0 if purpose in ("arrival", "escape") else limit - 1


def _armies(rows, units):
    """Lifts the letters off the picture."""
    armies = {
        "red": {"name": "Red", "home": "west", "knows_ground": True},
        "blue": {"name": "Blue", "home": "east", "knows_ground": True},
    }
    drawn = sorted((symbol, x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row))
    for symbol, x, y in drawn:
        if symbol not in RED + BLUE:
            continue
        army, rows[y][x] = armies["red" if symbol in RED else "blue"], "."
        if symbol in "@&":
            army["commander"] = {"name": symbol, "at": cell_name((x, y))}
            continue
        kind, entry = units.pop(symbol, squad())
        entry = entry | {"at": cell_name((x, y))} | ({} if kind == "props" else {"name": symbol})
        rows[y][x] = entry.pop("on", ".")
        army.setdefault(kind, []).append(entry)
    return armies


def scenario_of(picture, height="", red=None, blue=None, **keys):
    """Keys are the letters' units, and whatever else a scenario file may say."""
    rows = [list(row) for row in rows_of(picture)]
    armies = _armies(rows, keys)
    width, depth = len(rows[0]), len(rows)
    if any("squads" in army for army in armies.values()):
        width, depth = max(width, MARGIN), depth + MARGIN
        for army, name, x in ((armies["red"], "@", 0), (armies["blue"], "&", width - 1)):
            army.setdefault("commander", {"name": name, "at": cell_name((x, depth - 1))})
            army.setdefault("squads", [squad(name="reserve", at=cell_name((x, depth - 2)))[1]])

    def filled(rows):
        rows = ["".join(row) for row in rows] + [""] * (depth - len(rows))
        return "\n".join(row.ljust(width, ".") for row in rows)

    ground = {"ground": filled(rows), "height": filled(rows_of(height))}
    sides = {"red": armies["red"] | (red or {}), "blue": armies["blue"] | (blue or {})}
    return msgspec.convert({"title": "A case", "map": ground} | sides | keys, BattleScenario)


def faults(picture, *settings, **keys):
    """Why the rules refuse a position."""
    found = scenario_faults(rules_with(*settings), scenario_of(picture, **keys))
    return "\n".join(str(text) for _, text in found)


class Case:
    """Red is the player. `lay` puts cards before the referee; `order` and `run` use the leaders."""

    def __init__(self, picture, *settings, difficulty="god", seed=1, **keys):
        self.rules, scenario = rules_with(*settings), scenario_of(picture, **keys)
        assert scenario_faults(self.rules, scenario) == []
        means = against_the_computer(self.rules, scenario, "red", difficulty)
        self.state = muster(self.rules, scenario, seed, means)
        self.world, self.dice, self.events = self.state.world, LoadedDice(seed), []
        self.ids = {
            name: opaque(seed, side, name)
            for side, names in zip(SIDES, (RED, BLUE), strict=True)
            for name in names
        }
        props = {unit.cell: id for id, unit in self.world.units.items() if unit.role == "prop"}
        for y, row in enumerate(rows_of(picture)):
            self.ids |= {name: props[x, y] for x, name in enumerate(row) if (x, y) in props}
        figures.count_foes(self.field())
        self._game = None

    def __getitem__(self, name):
        return self.world.units[self.ids[name]]

    def __contains__(self, name):
        return self.ids[name] in self.world.units

    def field(self):
        return RoundContext(self.rules, self.world, self.dice)

    def force(self, who, **dice):
        """By purpose, until forced again: a pair, a list of pairs for a retry, or a percentile."""
        id = self.ids[who] if isinstance(who, str) else who.id
        self.dice.forced |= {(id, purpose): forced for purpose, forced in dice.items()}
        return self

    def set_breath(self, name, breath):
        for index, man in enumerate(self[name].men):
            set_pools(self[name], index, man.life, breath)
        return self

    def lay(self, **cards):
        """One round in which only these cards are laid."""
        return self.play({self.ids[name]: each for name, each in cards.items()})

    def play(self, cards):
        units, field = self.world.units, self.field()
        laid = {
            id: (card(each) if isinstance(each, str) else each)(self, units[id])
            for id, each in cards.items()
        }
        referee.play(field, laid, BattleScene(self.rules, self.world).true)
        referee.prepare(field)
        self.events += field.events
        self._game = None
        return self

    def repeat(self, rounds, **cards):
        """The same cards are offered each round, and laid whenever the wait is over."""
        for _ in range(rounds):
            self.lay(**cards)
        return self

    def rout(self, name):
        """A round in which a squad's nerve fails."""
        self[name].morale, self[name].rattled = 0, True
        return self.force(name, nerve=WORST).lay()

    @property
    def game(self):
        self._game = self._game or BattleGame(self.rules, self.state, self.dice)
        return self._game

    def command(self, names, task=None, **manner):
        return Command(tuple(self.ids[name] for name in names), Order(task or Hold(), **manner))

    def order(self, names, task=None, **manner):
        side = "red" if names[0] in RED else "blue"
        self.game.give({side: [self.command(names, task, **manner)]})
        return self

    def name(self, who, card, at=None, **manner):
        """His commander names a card."""
        return self.order(who, Play(Card(card, target=self.ids[at] if at else None)), **manner)

    def run(self, rounds):
        for _ in range(rounds):
            self.events += self.game.play_round()
        return self

    def view(self, side="red"):
        return View(self.rules, self.game.headquarters(side))

    def at(self, name):
        return cell_name(self[name].cell)

    def see(self, name):
        return exactly(resolved(self.rules), self.world, self[name])

    def sees(self, name, other):
        seen = BattleScene(self.rules, self.world).own_eyes(self.see(name))
        return self.ids[other] in [each.id for each in seen.enemies + seen.friends]

    def pools(self, name):
        """A figure's life and breath."""
        return self[name].men[0].life, self[name].men[0].breath

    def units(self, role, side="red"):
        return [u for u in self.world.units.values() if (u.role, u.side) == (role, side)]

    def tally(self, side):
        return self.world.sides[side].tally

    def all(self, kind, name=None):
        found = [event for event in self.events if type(event) is kind]
        return [event for event in found if name is None or event.who.id == self.ids[name]]

    def last(self, kind, name=None):
        return self.all(kind, name)[-1]

    def ladder(self):
        """Whose cards were turned over, in order."""
        names = {id: name for name, id in self.ids.items()}
        return "".join(names[event.who.id] for event in self.all(Played))

    def value(self, name, card, at=None):
        target = self.see(at) if at else None
        return value_of(card_modifiers(self.rules, card, self.see(name), target, self.world.light))

    def melee_value(self, name, foe):
        return value_of(melee_modifiers(self.rules, self.see(name), self.see(foe)))

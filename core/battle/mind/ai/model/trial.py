"""Plays many pairs of plans forward at once, a turn or more at a step, with no dice.

An array for squads is indexed [side, squad, trial], with the general's own side first. One for
pairs is [side, squad, enemy squad, trial]. `[::-1]` turns either round to the enemy's.
"""

import numpy as np

from .board import CELL, Array, lengths
from .forces import Forces
from .matchups import BASE_LOSS, WIDEST, blow_table, shot_table
from .scripts import Scripts
from .stakes import Stakes

_CONTACT = 15
_AT_HAND = 30  # within which a leader acts without an order
_NEAR = 45  # within which a squad is next in the line
_ROUND_A_FLANK, _ROUND_A_LINE = 30, 90  # the way from an enemy's front to his open side
_NEVER = 1 << 14
_ABREAST, _ALL_ROUND = 2, 3  # squads that can get at one: to its front alone, and in all
_IN_A_FIGHT = 75  # percent of their pace that squads make once they must wheel and form
_SHOOTING = 6  # times as long, for a step in which nothing happens but shooting
_EARLY = 8  # steps of a single turn
_IN_COLUMN = 1200  # and to be caught on the way to somewhere else
_RAGGED = 1200  # hundredths of morale that it costs to walk up to men who stand ready


class Trials:
    def __init__(self, forces: Forces, scripts: Scripts, stakes: Stakes) -> None:
        self.forces, self.scripts, self.stakes = forces, scripts, stakes
        self.board, self.net, self.rules = forces.board, forces.board.net, forces.rules
        shape = _, size, count = scripts.x.shape
        self.x: Array = scripts.x.copy()
        self.y: Array = scripts.y.copy()
        self.morale: Array = np.broadcast_to(forces.morale, shape).copy()
        self.standing: Array = np.broadcast_to(forces.men > 0, shape).copy()
        self.shots: Array = np.broadcast_to(forces.shots, shape).copy()
        self.contact: Array = np.repeat(forces.contact, count, axis=3)
        self.at_flank: Array = np.repeat(forces.at_flank, count, axis=3)
        self.leg: Array = np.zeros(shape, np.intp)
        self.moved: Array = np.broadcast_to(forces.moving, shape).copy()
        self.alerted: Array = np.zeros(shape, np.bool_)
        self.marching: Array = np.zeros(shape, np.bool_)
        self.shown: Array = ~scripts.hides
        self.circling: Array = np.zeros(shape, np.int16)
        self.cued: Array = np.zeros(shape, np.bool_)
        self.turn: Array = np.zeros(count, np.int16)
        self.span: Array = np.ones(count, np.int16)
        # Flat indices: of each squad; of the first of its enemies; and of its pair with him.
        self.me: Array = np.arange(2 * size * count).reshape(shape)
        self.trial, self.size, self.count = self.me % count, size, count
        self.first_foe: Array = (1 - self.me // (size * count)) * size * count + self.trial
        self.first_pair: Array = self.me // count * size * count + self.trial
        self.names: Array = np.arange(size, dtype=np.int32)[:, None]

    def run(self, steps: int) -> Array:
        """The prospect of each trial, for the first side."""
        for step in range(steps):
            self._look()
            target, has_target = self._choose_targets()
            self._meet(target, has_target)
            self._move(target, has_target)
            busy = self._fight()
            shooting = self._shoot()
            self.morale -= self.scripts.wear * self.span * (self.morale > self.forces.least)
            self._break()
            self.turn += self.span
            if self.stakes.judge(self.x, self.y, self.standing, self.morale, self.turn, self.span):
                break
            self._set_pace(1 if step < _EARLY else 2, busy, shooting)
        return self.stakes.prospects(self.standing, self.morale)

    def _look(self) -> None:
        net, x, y = self.net, self.x, self.y
        self.spot: Array = y // CELL * np.intp(self.board.width) + x // CELL
        gap = lengths(x[0, :, None] - x[1], y[0, :, None] - y[1])
        self.gap: Array = np.stack([gap, gap.swapaxes(0, 1)])
        self.way: Array = self.gap
        if not net.is_plain:
            self.node: Array = net.node.take(self.spot)
            way = gap + net.detour.take(self.node[0, :, None] * net.count + self.node[1])
            self.way = np.stack([way, way.swapaxes(0, 1)])
        self.foes: Array = self.contact.sum(2, dtype=np.int16)
        self.engaged: Array = self.foes > 0
        self.present: Array = self.standing & (self.turn >= self.forces.arrives)
        self.free: Array = self.present & ~self.engaged & (self.turn >= self.scripts.ready)
        self.shoots: Array = self.shots > 0
        self._give_cues()

    def _give_cues(self) -> None:
        scripts = self.scripts
        joined = (self.engaged & ~self.forces.mounted).any(1, keepdims=True)
        if scripts.waits_for_enemy:
            nearest = np.where(self.present[::-1, None], self.gap, _NEVER).min(2)
            close = nearest <= scripts.spring
            lurks = scripts.hides & scripts.attacks
            sprung = 2 * (close & lurks).sum(1) > lurks.sum(1)
            self.cued |= np.where(lurks, sprung[:, None], close)
        self.cued |= (joined & scripts.on_contact) | (self.turn >= scripts.cue)
        self.loose: Array = self.cued & scripts.attacks & (self.leg >= scripts.post_leg)
        hidden = scripts.hides & (self.leg >= scripts.post_leg) & ~self.moved & ~self.engaged
        self.visible: Array = self.present & (self.shown | ~hidden)
        self.shown |= self.engaged

    def _choose_targets(self) -> tuple[Array, Array]:
        """The flat index of each squad's pair with its target, and whether it has one."""
        forces, scripts = self.forces, self.scripts
        held, crowd = self.engaged[::-1, None], self.foes[::-1, None]
        reach = np.where(self.loose, _NEVER, scripts.reach)[:, :, None]
        reach = np.where(held, np.maximum(reach, scripts.help[:, :, None]), reach)
        cost = self.way + np.where(held, forces.flank_cost, forces.front_cost)
        cost += (crowd > 1) * forces.crowding
        wanted = self.names == scripts.prey[:, :, None]
        fit = self.visible[::-1, None] & (self.way < _NEVER // 4)
        fit &= wanted | ((self.way <= reach) & (held | forces.willing))
        cost -= wanted * scripts.preference[:, :, None]
        best = np.where(fit, cost.astype(np.int32) << 8 | self.names, 1 << 30).min(2)
        found = self.free & (best < 1 << 30)
        # One who was not already going for the enemy must wait for a rider.
        told, self.alerted = self.alerted | (best >> 8 <= _AT_HAND), found
        return best & 255, found & (told | (self.loose & (self.turn <= scripts.ready)))

    def _meet(self, target: Array, has_target: Array) -> None:
        """Those who can reach their man in this step come to blows with him."""
        forces, count = self.forces, self.count
        self.foe: Array = self.first_foe + target * count
        pair = self.first_pair + target * count
        slowing = self.board.costs.take(self.spot + forces.costs_at)
        percent = np.where(self.engaged.any((0, 1)), np.int32(_IN_A_FIGHT), 100)
        self.stride: Array = forces.stride * self.span * percent // slowing
        closes = has_target & ~self.shoots
        self.mutual: Array = closes.take(self.foe) & (self.foe.take(self.foe) == self.me)
        self.apart: Array = self.way.take(pair)
        his_stride = self.stride.take(self.foe)
        # One who is going somewhere else, and is as quick, is not caught from behind.
        gets_away = self.moved.take(self.foe) & ~self.mutual & (4 * his_stride > 5 * self.stride)
        gets_away |= (forces.keeps_away & self.shoots & ~self.engaged).take(self.foe)
        spare = (
            np.where(gets_away, 0, self.stride) + his_stride * self.mutual + _CONTACT - self.apart
        )
        near = np.flatnonzero(closes & (spare >= 0))
        if near.size:
            self._close(near, pair.take(near), spare.take(near))

    def _close(self, me: Array, pair: Array, spare: Array) -> None:
        forces, count, size = self.forces, self.count, self.size
        foe = self.foe.take(me)
        back = self.first_pair.take(foe) + me // count % size * count
        held = self.engaged.take(foe)
        flank = np.zeros(len(me), np.bool_)
        if held.any():
            # All of the attacker's side, by their distance from the target.
            others = self.first_pair.take(foe)[:, None] + np.arange(size) * count
            allies = self.first_foe.take(foe)[:, None] + np.arange(size) * count
            holder = allies[np.arange(len(me)), self.contact.take(others).argmax(1)]
            to_holder = lengths(
                self.x.take(me) - self.x.take(holder), self.y.take(me) - self.y.take(holder)
            )
            line = ((self.gap.take(others) <= _NEAR) & self.engaged.take(allies)).sum(1)
            spot = self.spot.take(foe)
            shut = self.board.narrow.take(spot) | forces.backed.take(
                spot + forces.backed_at.take(foe // count)
            )
            behind = to_holder > self.gap.take(pair)
            round_him = np.where(
                behind | shut, 0, np.where(line > 2, _ROUND_A_LINE, _ROUND_A_FLANK)
            )
            done = self.circling.take(me) + spare
            room = self.foes.take(foe) < np.where(shut & ~behind, _ABREAST, _ALL_ROUND)
            arrived = ~held | ((done >= round_him) & room)
            self.circling.put(me, np.where(arrived, 0, done))
            flank = held & (behind | ~shut)
            me, foe, pair, back, flank, held = (
                a[arrived] for a in (me, foe, pair, back, flank, held)
            )
        unseen = ~self.shown.take(me) & self.scripts.hides.take(me)
        self.contact.put(pair, True)
        self.contact.put(back, True)
        self.at_flank.put(pair, flank | unseen)
        self.at_flank.put(back, False)
        braced = forces.braces.take(foe // count) & ~self.moved.take(foe) & ~held
        in_column = self.marching.take(foe) & ~held
        shock = forces.charge.take(pair // count) * ~braced // (1 + self.mutual.take(me))
        shock = shock + in_column * _IN_COLUMN + unseen * self._surprise(foe)
        np.subtract.at(self.morale.reshape(-1), foe, shock)
        waited = ~self.moved.take(foe) & ~held & ~self.shoots.take(foe)
        own = self.marching.take(me) * _IN_COLUMN + waited * self.moved.take(me) * _RAGGED
        np.subtract.at(self.morale.reshape(-1), me, own)

    def _surprise(self, victim: Array) -> Array:
        morale = self.rules.morale
        lost: Array = 100 * (morale.ambushed + morale.ambushed_unready * self.moved.take(victim))
        return lost

    def _move(self, target: Array, has_target: Array) -> None:
        forces, scripts, net, x, y = self.forces, self.scripts, self.net, self.x, self.y
        legs = self.leg * x.size + self.me
        to_x, to_y = scripts.legs_x.take(legs), scripts.legs_y.take(legs)
        if scripts.keep_abreast:
            line = scripts.in_line & self.standing
            squads = np.maximum(1, line.sum(1, keepdims=True))
            follows = scripts.abreast & (self.leg >= scripts.post_leg) & line.any(1, keepdims=True)
            to_x = np.where(
                follows, (x * line).sum(1, keepdims=True) // squads + scripts.aside_x, to_x
            )
            to_y = np.where(
                follows, (y * line).sum(1, keepdims=True) // squads + scripts.aside_y, to_y
            )
        to_x = np.where(has_target, x.take(self.foe), to_x).clip(0, forces.right)
        to_y = np.where(has_target, y.take(self.foe), to_y).clip(0, forces.bottom)
        dx, dy = to_x - x, to_y - y
        length = lengths(dx, dy)
        wanted = length - has_target * np.where(self.shoots, forces.range * 3 // 4, _CONTACT)
        wanted >>= self.mutual & has_target & ~self.shoots
        waits = self.alerted & ~has_target
        step = np.minimum(self.stride, wanted) * (self.free & ~waits & (wanted > CELL // 2))
        step -= (
            self.stride
            * (has_target & self.shoots & forces.keeps_away & (2 * wanted < -forces.range // 3))
            // 2
        )
        share = (step << 8) // np.maximum(1, length)
        # Halves go towards zero, so that no direction is favoured.
        new_x = x + np.sign(dx * share) * (np.abs(dx * share) >> 8)
        new_y = y + np.sign(dy * share) * (np.abs(dy * share) >> 8)
        reached = length <= step + _CONTACT
        if not net.is_plain:
            goal = net.node.take(to_y // CELL * np.intp(self.board.width) + to_x // CELL)
            ways = self.node * net.count + goal
            detour = net.detour.take(ways)
            winds = (detour > 0) & (step > 0) & (length + detour > step + _CONTACT)
            hops = ((self.stride + net.side // 2) // net.side).clip(1, len(net.hops)) - 1
            node = net.hops.take(hops * net.count**2 + ways)
            new_x, new_y = (
                np.where(winds, net.x.take(node), new_x),
                np.where(winds, net.y.take(node), new_y),
            )
            reached &= ~winds
        self.x = new_x.clip(0, forces.right).astype(np.int16)
        self.y = new_y.clip(0, forces.bottom).astype(np.int16)
        self.moved = step > CELL
        self.stirs: Array = (self.moved | waits) & ~(
            forces.keeps_away & self.shoots & (wanted < forces.range)
        )
        self.marching = self.moved & ~has_target & ~reached & ~forces.mounted & ~scripts.abreast
        goes_on = (self.leg < scripts.post_leg) | (self.cued & (self.leg < scripts.last_leg))
        self.leg += self.free & ~has_target & reached & goes_on

    def _fight(self) -> Array:
        """Returns whether anyone moved or fought, for each trial."""
        forces, board, count, size = self.forces, self.board, self.count, self.size
        pair = np.flatnonzero(self.contact)
        self.foes = self.contact.sum(2, dtype=np.int16)
        self.engaged = self.foes > 0
        if pair.size:
            squad, trial = pair // (size * count), pair % count
            me = squad * count + trial
            foe = self.first_foe.take(me) + pair // count % size * count
            back = self.first_pair.take(foe) + squad % size * count
            spot = self.y // CELL * np.intp(board.width) + self.x // CELL
            mine, his, foes = spot.take(me), spot.take(foe), self.foes.take(me)
            # One who has a single foe turns to face him.
            strikes = self.at_flank.take(pair) & (self.foes.take(foe) > 1)
            struck = self.at_flank.take(back) & (foes > 1)
            case = np.where(strikes, 1, 2 * struck) * forces.charge.size + pair // count
            desperate = forces.backed.take(mine + forces.backed_at.take(squad))
            melee = self.rules.melee
            value = forces.values.take(case) + forces.outnumbered.take(foes, mode="clip")
            value += (
                board.footing.take(mine) - board.defence.take(his) + desperate * melee.desperate
            )
            value += (
                board.metres.take(mine) - board.metres.take(his) >= melee.height
            ) * melee.height_bonus
            value = value.clip(-WIDEST, WIDEST) + WIDEST
            against = value[np.searchsorted(pair, back)]
            dealt = forces.weights.take(case) * blow_table(self.rules)[value, against] // 1000
            dealt = (dealt + BASE_LOSS) * self.span.take(trial) // foes
            felt = np.where(
                desperate[np.searchsorted(pair, back)], self.rules.morale.desperate_loss, 100
            )
            np.subtract.at(self.morale.reshape(-1), foe, dealt * felt // 100)
        busy: Array = (self.engaged | self.stirs).any((0, 1))
        return busy

    def _shoot(self) -> Array:
        """Returns whether anyone shot, for each trial."""
        forces, board, count, shooting = self.forces, self.board, self.count, self.rules.shooting
        able = self.shoots & self.present & ~self.engaged & (~self.moved | forces.keeps_away)
        able &= self.cued | ~self.scripts.hides
        if not able.any():
            return np.zeros(count, np.bool_)
        fit = self.visible[::-1, None] & (self.gap <= forces.range[:, :, None])
        rank = (self.gap + self.engaged[::-1, None] * np.int32(1000)) << 8 | self.names
        best = np.where(fit, rank, 1 << 30).min(2)
        able &= best < 1 << 30
        me = np.flatnonzero(able)
        offset = (best.take(me) & 255) * count
        foe, pair = self.first_foe.take(me) + offset, self.first_pair.take(me) + offset
        squad, span = me // count, self.span.take(me % count)
        value = forces.shot_values.take(pair // count) - board.cover.take(self.spot.take(foe))
        value -= self.engaged.take(foe) * shooting.into_melee
        far = self.gap.take(pair) * 100 > forces.range.take(squad) * np.int32(shooting.long_range)
        value = (value - far * shooting.long_penalty).clip(-WIDEST, WIDEST) + WIDEST
        dealt = forces.shot_weights.take(pair // count) * shot_table(self.rules).take(value) // 1000
        unseen = ~self.shown.take(me)
        np.subtract.at(self.morale.reshape(-1), foe, dealt * span + unseen * self._surprise(foe))
        self.shots.put(me, self.shots.take(me) - forces.shots_a_turn.take(squad) * span)
        self.shown.put(me, True)
        fired: Array = able.sum((0, 1)) > 0
        return fired

    def _break(self) -> None:
        morale = self.rules.morale
        broken = self.standing & (self.morale < self.forces.breaks_at)
        if not broken.any():
            return
        x, y, witness = self.x, self.y, morale.witness * CELL
        beside = lengths(x[:, :, None] - x[:, None], y[:, :, None] - y[:, None]) <= witness
        self.morale -= (beside & broken[:, None]).sum(2) * self.forces.panic
        self.morale += (
            ((self.gap <= witness) & broken[::-1, None]).sum(2) * 100 * morale.enemy_broke
        )
        self.standing &= ~broken
        self.contact &= self.standing[:, :, None] & self.standing[::-1, None]

    def _set_pace(self, turns: int, busy: Array, shooting: Array) -> None:
        """Where nothing stirs, the clock runs on to the next thing that is due."""
        due = np.maximum(self.forces.arrives, self.scripts.ready)
        due = np.minimum(
            np.where(due >= self.turn, due, _NEVER), np.where(self.cued, _NEVER, self.scripts.cue)
        )
        quiet = np.minimum(due.min((0, 1)), self.stakes.turns) - self.turn
        quiet = np.where(shooting, np.minimum(quiet, _SHOOTING * turns), quiet)
        self.span = np.where(busy, turns, np.maximum(1, quiet)).astype(np.int16)

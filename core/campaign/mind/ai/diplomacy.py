"""A computer lord's envoys, and his answers to others'. Each answer has its reason."""

from ...protocol.decrees import Decree, Denounce, Envoy, Reason, Terms
from ...protocol.petitions import Petition
from .rivals import Rivals

Motives = list[tuple[Reason, int]]  # each is for agreeing if it is above 0
_VASSAL, _TRIBUTARY = 30, 60  # percent of our might, below which he is asked to submit, or to pay
_LAST_STRAW = -35  # goodwill
_CUNNING = 6  # Mental, from which he thinks of a forgery


def weigh(rivals: Rivals, asked: Petition) -> tuple[bool, Reason]:
    """Whether he agrees, and what counted for most."""
    if not rivals.needed or (len(rivals.others) < 2 and asked.kind != "submission"):
        return False, "to_the_end"
    if asked.against in rivals.staff.treaties:
        return False, "bound"
    motives = _feelings(rivals, asked) + _interests(rivals, asked)
    agrees = sum([points for _, points in motives]) > 0
    reason, points = max(motives, key=lambda each: each[1] if agrees else -each[1])
    return agrees, reason if points else "no_quarrel"


def _standing(points: int) -> tuple[Reason, int]:
    return "strong" if points > 0 else "weak", points


def _feelings(rivals: Rivals, asked: Petition) -> Motives:
    ctx, staff = rivals.ctx, rivals.staff
    repute, goodwill = staff.repute.get(asked.side, 0) // 2, staff.goodwill.get(asked.side, 0) // 2
    bold = ctx.rules.tempers[ctx.me.temper].boldness
    gift = min(50, 25 * asked.price // max(100, rivals.income())) * (asked.kind != "tribute")
    return [
        ("honest" if repute > 0 else "faithless", repute),
        ("grateful" if goodwill > 0 else "grudge", goodwill),
        (
            "proud" if bold > 0 else "peaceable",
            -bold * (3 if asked.kind in ("truce", "alliance") else 7),
        ),
        ("gift", gift),
    ]


def _interests(rivals: Rivals, asked: Petition) -> Motives:
    side, leader, ratio = asked.side, rivals.overmighty(), rivals.ratio(asked.side)
    pressed = rivals.presses(side) > rivals.men() // 2
    busy = any(rivals.presses(each) for each in rivals.foes() if each != side)
    if asked.kind == "submission":
        few = len(rivals.towns[rivals.side]) <= 2
        return [
            ("proud", -90), _standing(min(70, (ratio - 100) // 5)),
            ("cornered", 35 * pressed + 15 * few + 15 * busy),
        ]  # fmt: skip
    found: Motives = [
        ("overmighty", -50 * (leader == side and not pressed)),
        ("winning", -30 * (rivals.is_attacked(side) and ratio < 120)),
    ]
    if asked.kind == "tribute":
        fear = max(-30, min(45, (ratio - 100) // 4))
        return [*found, ("proud", -40), _standing(fear), ("cornered", 30 * pressed + 20 * busy)]
    found.append(_standing(max(-20, min(25, (ratio - 80) // 4))))
    if asked.kind == "truce":
        common = leader not in ("", side, rivals.side)
        alone = rivals.foes() == [side] and not pressed
        return [
            *found,
            ("busy", 25 * busy),
            ("common_foe", 30 * common),
            ("no_quarrel", -10 * alone),
        ]
    third = asked.against
    threat = 55 * (leader == third) + 30 * bool(rivals.presses(third))
    threat += 15 * (third in rivals.neighbours) - rivals.staff.goodwill.get(third, 0) // 2
    return [*found, ("common_foe" if threat > 0 else "no_quarrel", threat), ("no_quarrel", -20)]


def propose(rivals: Rivals) -> list[Decree]:
    """At most one envoy at a time, and any treaty that he will no longer keep."""
    if not rivals.needed:
        return []
    found: list[Decree] = [Denounce(side) for side in _faithless_to(rivals)[:1]]
    issued = [each.decree for each in rivals.staff.issued if _is_fresh(rivals, each.day)]
    asked = [each.to for each in issued if isinstance(each, Envoy)]
    found += [envoy for envoy in _envoys(rivals) if envoy.to not in asked]
    return found[:1]


def _is_fresh(rivals: Rivals, day: int) -> bool:
    return rivals.ctx.today - day < rivals.ctx.rules.statecraft.lords.envoy_gap


def _faithless_to(rivals: Rivals) -> list[str]:
    """One who is about to win, one who plots, and for a bold man one who is easy prey."""
    ctx, staff = rivals.ctx, rivals.staff
    bold = ctx.rules.tempers[ctx.me.temper].boldness > 0 and not rivals.foes()
    return [
        side
        for side in rivals.others
        if side in staff.treaties
        if len(rivals.towns[side]) * 10 >= rivals.needed * 8 + 10 * (side not in rivals.neighbours)
        or staff.goodwill.get(side, 0) <= _LAST_STRAW
        or (bold and side in rivals.neighbours and rivals.ratio(side) < _TRIBUTARY)
    ]


def _envoys(rivals: Rivals) -> list[Envoy]:
    """The most wanted first."""
    ctx, staff, leader, foes = rivals.ctx, rivals.staff, rivals.overmighty(), rivals.foes()
    found = [Envoy(side, "submission") for side in foes if rivals.ratio(side) < _VASSAL]
    if len(rivals.others) < 2:
        return found
    if leader and staff.at_war(leader):
        for side in sorted(rivals.others, key=lambda each: each not in foes):
            allied = side in staff.treaties and staff.treaties[side].against
            if side != leader and not allied:
                found.append(Envoy(side, "alliance", 0, leader))
    price = ctx.rules.statecraft.envoys.forgery_price
    for league in staff.leagues if ctx.me.wit >= _CUNNING and staff.coin > 3 * price else ():
        if league.against == rivals.side and league.until > ctx.today:
            found.append(Envoy(league.sides[1], "forgery", 0, league.sides[0]))
    # He wants one war at a time: with the neighbour whom he is attacking, or else the weakest.
    prey = min(
        foes, key=lambda s: (s != leader, not rivals.is_attacked(s), rivals.ratio(s)), default=""
    )
    for side in sorted(foes, key=lambda each: -rivals.presses(each)):
        ratio, losing = rivals.ratio(side), rivals.presses(side) > rivals.men()
        if side != prey or losing:
            terms: Terms = "tribute" if ratio < _TRIBUTARY else "truce"
            gift = min(staff.coin // 4, rivals.income()) * (losing or ratio < 80)
            found.append(Envoy(side, terms, gift * (terms == "truce")))
    return found

"""How the battle stands, in words: each army's nerve, each fight, and what needs deciding."""

from typing import assert_never

from tigertally.core.base.ids import ENEMY, Side
from tigertally.core.battle.mind.army_nerve import nerve_of
from tigertally.core.battle.protocol.orders import Play
from tigertally.core.battle.view import decisions
from tigertally.core.battle.view.fights import Cause, Fight
from tigertally.core.battle.view.matters import Matter
from tigertally.core.battle.view.view import View

from ...toolkit.look import Look
from ...toolkit.sheet import Line, leading_spans, pad, shortened, width_of
from ...toolkit.text import Phrase, join_list, tr, tr_data, trc, trn
from ...toolkit.words import upper
from .banners import banner_letter
from .panel import Drafted
from .words import brief_name, duration, name_of, side_name

# What is against the loser: for a narrow list, and in full.
CAUSES: dict[Cause, tuple[Phrase, Phrase]] = {
    "flanked": (Phrase("flank"), Phrase("taken in the flank")),
    "outnumbered": (Phrase("odds"), Phrase("outnumbered")),
    "disordered": (Phrase("disorder"), Phrase("in disorder")),
    "nerve": (Phrase("nerve"), Phrase("losing heart")),
    "footing": (Phrase("footing"), Phrase("on bad footing")),
    "downhill": (Phrase("slope"), Phrase("fighting uphill")),
    "cover": (Phrase("cover"), Phrase("against cover")),
    "led": (Phrase("led"), Phrase("facing a commander")),
    "winded": (Phrase("winded"), Phrase("out of breath")),
    "fewer": (Phrase("numbers"), Phrase("too few")),
    "formation": (Phrase("ranks"), Phrase("in a weaker formation")),
    "troops": (Phrase("troops"), Phrase("outmatched")),
}
_LEADS = {
    1: (Phrase("winning"), "good"),
    0: (Phrase("even"), "faint"),
    -1: (Phrase("LOSING"), "bad"),
}
# The least nerve, in percent, for each word.
_ARMY_STATES = (
    (70, Phrase("steady"), "good"),
    (40, Phrase("pressed"), "warn"),
    (1, Phrase("near rout"), "bad"),
    (0, Phrase("broken"), "bad"),
)
_DECISIONS = (
    ("lull", False, Phrase("{key[battle.lull]} card for squad {squads}")),
    ("lull", True, Phrase("{key[battle.lull]} card for squad {squads} by rider")),
    ("free", False, Phrase("{key[battle.urgent]} free squad {squads}")),
)
_LONGEST_NAME = 12


def army_lines(view: View, look: Look, width: int) -> list[Line]:
    """A bar for each army, which empties as it nears breaking."""

    def label(side: Side) -> str:
        name = shortened(side_name(view, side), _LONGEST_NAME)
        if view.all_seeing:
            return name
        return tr("You") if side == view.side else name

    sides = view.side, ENEMY[view.side]
    left = max(width_of(label(side)) for side in sides) + 1
    right = max(width_of(word()) for _, word, _ in _ARMY_STATES) + 2
    lines: list[Line] = []
    for side in sides:
        nerve = nerve_of(view.rules, view.staff, side)
        _, word, ink = next(each for each in _ARMY_STATES if nerve >= each[0])
        guessed = side != view.side and view.briefing.difficulty.eyes != "heaven"
        state = f" {word()}{'?' * guessed}", ink if side == view.side else ""
        if guessed and not view.staff.met:
            state = " " + trc("army", "unseen"), "faint"
        bar = look.bar(nerve, max(1, min(30, width - left - right - 1)), f"{side}-mark")
        lines.append([(" " + pad(label(side), left), side), *bar, state])
    return lines


def _time(view: View, fight: Fight) -> str:
    return duration(view, fight.turns * view.briefing.turn_rounds) if fight.turns else ""


def fight_line(view: View, fight: Fight, width: int) -> Line:
    """Whole parts are left out at its end, if it is too long."""
    posting, (word, ink) = view.briefing.army[fight.unit.id], _LEADS[fight.lead]
    roomy = width >= 44
    foe = brief_name(view, fight.foes[0]) if fight.foes else "?"
    others = "".join(banner_letter(view, each.id) for each in fight.foes[1:2])
    foe = pad(shortened(foe, 8) + (f"+{others}" if others else ""), 8)
    line = [
        (f" {posting.label} ", "key"),
        (f"{trc('against', 'v')} {foe} ", ENEMY[view.side]),
        (pad(word(), 7), ink) if fight.foes else (trc("fight", "unknown"), "faint"),
    ]
    if fight.turns:
        line.append(
            (
                f" {_time(view, fight):>6}" if roomy else " " + tr("{n:>2}min", n=fight.turns),
                "strong",
            )
        )
    if fight.cause:
        brief, full = (each() for each in CAUSES[fight.cause])
        room = width - width_of("".join(text for text, _ in line)) - 1
        line.append((" " + (full if width_of(full) <= room and fight.lead < 0 else brief), ""))
    return leading_spans(line, width)


def fight_sentence(view: View, fight: Fight) -> str:
    who = name_of(view, fight.unit)
    if not fight.foes:
        return upper(tr("{who}: in a fight, with whom you do not know.", who=who))
    fields = {"who": who, "foe": name_of(view, fight.foes[0]), "time": _time(view, fight)}
    if not fight.turns:
        said = Phrase("{who} and {foe} are locked, with no end in sight.")
    elif not fight.cause:
        said = Phrase("{who} and {foe} are even; one will break in about {time}.")
    elif fight.lead > 0:
        said = Phrase("{who} should break {foe}, {cause}, in about {time}.")
    else:
        said = Phrase("{who}, {cause}, will break in about {time}.")
    return upper(said(**fields, cause=CAUSES[fight.cause][1]() if fight.cause else ""))


def matter_sentence(view: View, matter: Matter) -> str:
    """What is the matter, and what can be done about it."""
    who = name_of(view, matter.unit) if matter.unit else ""
    match matter.kind:
        case "count":
            return trn(
                "The enemy wins in {n} turn unless a squad of yours enters {place}.",
                "The enemy wins in {n} turns unless a squad of yours enters {place}.",
                matter.turns,
                place=tr_data(matter.place),
            )
        case "hunted":
            return tr("An enemy squad is close to you. Ride behind a squad of your own.")
        case "failing":
            assert matter.fight is not None
            helps = tr("Send help, or relieve it ({key[battle.relieve]}).")
            return f"{fight_sentence(view, matter.fight)} {helps}"
        case "lull":
            return upper(tr("{who}: {key[battle.lull]} picks its card for the lull.", who=who))
        case "free":
            said = Phrase("{who}: free. Send it at the flank of an enemy who is held.")
            return upper(said(who=who))
        case _:
            assert_never(matter.kind)


def danger_line(view: View, matters: list[Matter]) -> Line:
    worst = next((each for each in matters if each.kind not in ("lull", "free")), None)
    return [(tr("Danger:") + " ", "bad"), (matter_sentence(view, worst), "")] if worst else ()


def to_decide(view: View, matters: list[Matter], drafted: Drafted) -> Line:
    """The lulls that he can reach and has not answered, his free squads, and his own card."""
    army, parts = view.briefing.army, list[str]()
    units = [(m.kind, m.by_rider, m.unit.id) for m in matters if m.unit]
    for kind, by_rider, said in _DECISIONS:
        ids = [id for *matter, id in units if matter == [kind, by_rider] and id not in drafted]
        if ids:
            parts.append(said(squads=join_list(army[id].label for id in ids)))
    laid = any(type(order.task) is Play for order in drafted.get(view.staff.knows.me, ()))
    if (
        view.staff.first_melee is not None
        and not (laid or view.staff.knows.broken)
        and decisions.own_cards(view)
    ):
        parts.append(tr("{key[battle.own_card]} your own card"))
    return [(tr("To decide:") + " ", "title"), ("; ".join(parts), "key")] if parts else ()

"""How a computer lord answers what is put before him."""

from ....base.dice import draw
from ....rules.statecraft import Choice
from ...protocol.decrees import Answer, Reason
from ...protocol.petitions import Petition
from . import diplomacy
from .rivals import Rivals

_WHIM = 8  # points by which his mood moves each choice


def answer(rivals: Rivals, petition: Petition, treats: bool = True) -> Answer:
    ctx = rivals.ctx
    choices = ctx.rules.statecraft.petition(petition.kind).choices
    open = {n: c for n, c in choices.items() if petition.price * c.cost <= 100 * ctx.staff.coin}
    if petition.kind in ("truce", "alliance", "tribute", "submission"):
        reason: Reason = "proud"
        agrees = False
        if treats:
            agrees, reason = diplomacy.weigh(rivals, petition)
        wanted = [name for name, each in open.items() if (each.does == "accept") == agrees]
        return Answer(petition.id, (wanted or [*open])[0], reason)

    def worth(name: str) -> int:
        whim = draw(petition.id, ctx.today, ctx.me.id, name) % _WHIM
        return (
            _by_its_numbers(rivals, petition, open[name])
            + _by_its_outcome(rivals, petition, open[name])
            + whim
        )

    return Answer(petition.id, max(open, key=worth))


def _by_its_numbers(rivals: Rivals, petition: Petition, choice: Choice) -> int:
    """A headstrong lord does not see why he should buy what is owed to him."""
    ctx = rivals.ctx
    temper = ctx.rules.tempers[ctx.me.temper]
    dear = 40 * petition.price * choice.cost // 100 // max(200, ctx.staff.coin)
    hearts = (choice.loyalty + choice.rival) // 2 * _listens(rivals)
    return (
        hearts
        + choice.court
        + choice.repute // (2 + max(0, temper.boldness))
        + choice.peace // 3
        - dear
    )


def _listens(rivals: Rivals) -> int:
    return -1 if rivals.ctx.rules.tempers[rivals.ctx.me.temper].reserve == 0 else 1


def _by_its_outcome(rivals: Rivals, petition: Petition, choice: Choice) -> int:
    ctx, man = rivals.ctx, petition.subject
    if man is None:
        return 0
    needed = 6 if len(ctx.me.officers) < 3 else 0
    able = man.mental + 2 * man.level
    pliancy = ctx.rules.lives.natures[man.nature].pliancy
    if choice.does == "win_over":
        return needed + able // 2 + (100 - man.loyalty) // 10
    if choice.does == "ransom":
        return 6 + 20 * petition.price // max(400, ctx.staff.coin)
    if choice.does == "kill":
        bold = ctx.rules.tempers[ctx.me.temper].boldness
        return able // 2 + 2 * bold - ctx.staff.goodwill.get(petition.side, 0) // 3
    if choice.does == "hire" or choice.does == "accept":
        return needed + able
    if choice.does == "promote":
        return able * _listens(rivals)
    if choice.does == "open_gates":
        return 2 * man.mental - 12
    return (pliancy - 100) // 8 if choice.does == "come_over" else 0

"""What a leader says of his own squad, when the news comes by his runner."""

from tigertally.core.base.grid import cell_name
from tigertally.core.battle.protocol import events as ev
from tigertally.core.battle.view.view import View

from ...toolkit.text import Phrase, tr, trn
from .words import name_of

_ENGAGED = (
    Phrase("We are at blows with {foe}, at {cell}."),
    Phrase("We have {foe} on our flank, at {cell}!"),
    Phrase("We have {foe} at our backs, at {cell}!"),
)
_PAUSES: dict[ev.Pause, Phrase] = {
    "blocked": Phrase("Others are in our way at {cell}."),
    "no-way": Phrase("I can find no way on from {cell}."),
    "enemy": Phrase("There is an enemy before us at {cell}. I must deal with him first."),
    "charged": Phrase("They are coming at us. We stand on guard at {cell}."),
    "chasing": Phrase("They run, and I am going after them!"),
    "lost": Phrase("I am at {cell}, and cannot find whom you sent me after."),
    "not-drawn": Phrase("We ran, but they would not follow."),
    "puzzled": Phrase("We have halted at {cell}. Was that signal yours?"),
    "unable": Phrase("I could not do as you asked."),
}


def in_his_words(view: View, event: ev.AnyEvent, speaker: int) -> str | None:
    """None for what he would only pass on."""
    cell = cell_name(event.who.cell)
    if isinstance(event, ev.Sighted):
        return tr("I have seen {who} at {cell}.", who=name_of(view, event.who), cell=cell)
    if event.who.id != speaker:
        return None
    match event:
        case ev.Engaged():
            return _ENGAGED[event.aspect](foe=name_of(view, event.foe), cell=cell)
        case ev.Wavering():
            return tr("The men waver. Send help to {cell}, or we are lost!", cell=cell)
        case ev.Ambushed():
            return tr("An ambush, at {cell}!", cell=cell)
        case ev.UnderShot():
            return tr("We are under arrows at {cell}.", cell=cell)
        case ev.Arrived():
            return tr("We are at {cell}, and await your word.", cell=cell)
        case ev.Rallied():
            return trn(
                "I have {n} man back in the ranks, at {cell}.",
                "I have {n} men back in the ranks, at {cell}.",
                event.men,
                cell=cell,
            )
        case ev.LeaderFell() if event.successor:
            return tr(
                "{name} is down. {successor} leads us.", name=event.name, successor=event.successor
            )
        case ev.Wearied():
            return tr("The men are parched.") if event.thirsty else tr("The men are worn out.")
        case ev.BrokeOff():
            return tr("We have got clear, to {cell}.", cell=cell)
        case ev.Paused() if event.reason in _PAUSES:
            return _PAUSES[event.reason](cell=cell)
        case _:
            return None

"""Two cards that met, drawn side by side: face down, then turned over with their dice."""

from itertools import groupby
from typing import NamedTuple

from tigertally.core.base.grid import distance
from tigertally.core.base.ids import Side
from tigertally.core.battle.protocol import events as ev
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view.fights import Fight
from tigertally.core.battle.view.view import View
from tigertally.core.rules.rolls import Roll

from ...toolkit.sheet import Box, Line, Sheet, paragraphs, shortened, width_of
from ...toolkit.text import tr, tr_name, trc
from .callouts import fresh_events
from .sentences import sentence
from .words import brief_name, card_title

CARD_ROWS = 4
_WIDEST = 21  # of a card
_BESIDE = 70  # columns, from which the sentence goes beside the cards and not beneath


class Face(NamedTuple):
    side: Side
    name: str
    title: str | None  # None while it lies face down
    roll: Roll | None = None
    won: bool = False


class Contest(NamedTuple):
    """His own side's card comes first."""

    faces: tuple[Face, Face]
    text: str
    round: int = 0
    margin: int = 0

    def face_down(self) -> "Contest":
        one, other = (Face(each.side, each.name, None) for each in self.faces)
        return Contest((one, other), "", self.round, self.margin)


def _face(view: View, who: ev.Who | Sighting, title: str | None, roll: Roll | None = None) -> Face:
    posting = view.briefing.army.get(who.id)
    name = f"{posting.label} {tr_name(posting.name)}" if posting else brief_name(view, who)
    return Face(who.side, name, title, roll)


def _contest(view: View, first: Face, second: Face, won: bool, text: str, round: int) -> Contest:
    faces = first._replace(won=won), second
    ours_first = faces if first.side == view.side else (faces[1], faces[0])
    return Contest(ours_first, text, round, first.roll.margin if first.roll else 0)


def _opposed(view: View, event: ev.AnyEvent) -> Contest | None:
    """Of an event that has both rolls in it."""
    if isinstance(event, ev.Showdown) and not event.aside:
        titles, won = (card_title(view, event.card), card_title(view, event.foe_card)), event.won
    elif isinstance(event, ev.Challenged):
        titles, won = (tr_name(event.name), tr_name(event.foe_name)), event.won
    elif isinstance(event, ev.Clash) and event.charge:
        charge, won = trc("card", "Charge"), True
        landed = event.charge == "landed"
        titles = (charge, trc("card", "Caught")) if landed else (trc("card", "Brace"), charge)
    else:
        return None
    first = _face(view, event.who, titles[0], event.roll)
    second = _face(view, event.foe, titles[1], event.foe_roll)
    return _contest(view, first, second, won, sentence(view, event), event.round)


def _crossed(view: View, events: list[ev.AnyEvent]) -> list[Contest]:
    """Of one round: the two commanders' cards, or those of two figures who stand face to face."""
    laid = [
        event
        for event in events
        if isinstance(event, ev.Commanded | ev.Played)
        if isinstance(event, ev.Commanded) or event.who.role == "figure"
        if not view.rules.cards[event.card].routine
    ]
    for nth, first in enumerate(laid):
        for second in laid[nth + 1 :]:
            near = isinstance(first, ev.Commanded) or distance(first.who.cell, second.who.cell) < 2
            if near and type(first) is type(second) and first.who.side != second.who.side:
                one, other = (
                    _face(view, each.who, card_title(view, each.card), each.roll)
                    for each in (first, second)
                )
                won = first.roll.success and not first.wasted
                return [_contest(view, one, other, won, sentence(view, first), first.round)]
    return []


def contests(view: View) -> list[Contest]:
    """Of the last turn, by round, and then the higher margin first."""
    events = sorted(fresh_events(view), key=lambda event: event.round)
    found = [contest for event in events if (contest := _opposed(view, event))]
    for _, of_a_round in groupby(events, lambda event: event.round):
        found += _crossed(view, list(of_a_round))
    return sorted(found, key=lambda each: (each.round, -each.margin))


def in_the_lull(view: View, fight: Fight, named: str | None) -> Contest:
    """Both lie face down, unless he has named his own squad's."""
    ours = _face(view, fight.unit, card_title(view, named) if named else None)
    text = tr("In the lull both lay a card. They are turned over as the turn ends.")
    return Contest((ours, _face(view, fight.foes[0], None)), text)


def _card_lines(sheet: Sheet, face: Face, width: int) -> list[Line]:
    if face.title is None:
        return [[(sheet.look.glyph["card-back"] * width, f"{face.side}-wing")]] * 2
    title: Line = [(" " + shortened(face.title, width - 1), "strong" if face.won else "")]
    if (roll := face.roll) is None:
        return [title, []]
    dice, margin = f" {roll.luck}-{roll.bad}{roll.value:+} = ", f"{roll.margin:+}"
    if width_of(labelled := " " + tr("dice") + dice) + len(margin) <= width:
        dice = labelled
    return [title, [(dice, "faint"), (margin, "key" if face.won else "faint")]]


def _draw_card(sheet: Sheet, x: int, y: int, width: int, face: Face) -> None:
    """The winner's has a heavy edge."""
    glyph, ink = sheet.look.glyph, f"{face.side}-mark" if face.won else f"{face.side}-wing"
    heavy = "heavy-" * face.won
    corners, across, upright = (glyph[heavy + name] for name in ("corners", "across", "upright"))
    sheet.put(x, y, corners[0] + across * (width - 2) + corners[1], ink)
    sheet.put(x + 1, y, f" {shortened(face.name, width - 4)} ", face.side)
    for row, line in enumerate(_card_lines(sheet, face, width - 2), y + 1):
        sheet.put(x, row, upright, ink)
        sheet.line(x + 1, row, line, width - 2)
        sheet.put(x + width - 1, row, upright, ink)
    sheet.put(x, y + CARD_ROWS - 1, corners[2] + across * (width - 2) + corners[3], ink)


def draw_contest(sheet: Sheet, box: Box, contest: Contest) -> None:
    sheet.lines(box, [])
    beside = box.width >= _BESIDE
    width = min(_WIDEST, (box.width // 2 if beside else box.width - 1) // 2)
    for nth, face in enumerate(contest.faces):
        _draw_card(sheet, box.x + nth * (width + 1), box.y, width, face)
    if beside:
        left = 2 * width + 3
        room = Box(box.x + left, box.y + 1, box.width - left, box.height - 1)
    else:
        room = box._replace(y=box.y + CARD_ROWS, height=box.height - CARD_ROWS)
    if width_of(contest.text):
        sheet.lines(room, paragraphs(contest.text, room.width)[: room.height])

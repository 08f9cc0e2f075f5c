"""A turn as it is shown: round by round, with its cards turned over as they are reached."""

from typing import NamedTuple

from tigertally.core.battle.view.view import View

from ..render.contests import Contest, contests

_ROUND, _FACE_DOWN, _TURNED = 0.11, 0.3, 0.9  # seconds
_MOST_CONTESTS = 3  # in a turn; the others are on the ladder


class Frame(NamedTuple):
    view: View
    seconds: float
    contest: Contest | None = None
    face_down: bool = False  # as are the cards of its last round, on the ladder


def frames_of(rounds: list[View], last: View) -> list[Frame]:
    """`rounds` are how the turn looked after each round but the last."""
    every = contests(last)
    widest = sorted(every, key=lambda each: -each.margin)[:_MOST_CONTESTS]
    frames: list[Frame] = []
    for view in (*rounds, last):
        for contest in (each for each in every if each in widest and each.round == view.round - 1):
            before = frames[-1].view if frames else view
            frames.append(Frame(before, _FACE_DOWN, contest.face_down(), before is view))
            frames.append(Frame(view, _TURNED, contest))
        if view is not last and (not frames or frames[-1].view is not view):
            frames.append(Frame(view, _ROUND))
    return frames

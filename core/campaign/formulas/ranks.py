"""Moves men into and out of a campaign's squads, keeping the count and the experience pool true."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from ...rules.ruleset import Rules
from ...rules.troops import Kit
from .forces import Cohort, Squad


def refile(squad: Squad, files: Iterable[Cohort]) -> None:
    squad.files = tuple([file for file in files if file.men])
    squad.men = sum([file.men for file in squad.files])
    squad.sick = min(squad.sick, squad.men)
    squad.behind = min(squad.behind, squad.men - squad.sick)


def take(
    squad: Squad, count: int, only: Callable[[Cohort], bool] | None = None
) -> tuple[list[Cohort], int]:
    """Men leave from the rear, with their share of the pool. The remainder stays with the rest."""
    kept: list[Cohort] = []
    taken: list[Cohort] = []
    for file in reversed(squad.files):
        going = min(count, file.men) if only is None or only(file) else 0
        count -= going
        taken += [replace(file, men=going)] if going else []
        kept.append(replace(file, men=file.men - going) if going else file)
    share = squad.experience * sum(file.men for file in taken) // max(1, squad.men)
    squad.experience -= share
    refile(squad, reversed(kept))
    return taken[::-1], share


def add(squad: Squad, files: Iterable[Cohort], experience: int, morale: int) -> None:
    """The newcomers' experience joins the pool, and their morale is averaged in."""
    before = squad.men
    refile(squad, (*squad.files, *files))
    squad.experience += experience
    if squad.men:
        squad.morale = (squad.morale * before + morale * (squad.men - before)) // squad.men


def singly(files: Iterable[Cohort]) -> Iterator[Cohort]:
    for file in files:
        yield from [replace(file, men=1) if file.men > 1 else file] * file.men


def counted(files: Iterable[Cohort]) -> list[Cohort]:
    """Men who differ only by their numbers become one file."""
    alike: dict[Cohort, int] = {}
    for file in files:
        key = replace(file, men=0, number=0)
        alike[key] = alike.get(key, 0) + file.men
    return [replace(file, men=men) for file, men in alike.items()]


def usual_kit(squad: Squad) -> Kit:
    if len(squad.files) == 1:
        return squad.files[0].kit
    kits: dict[Kit, int] = {}
    for file in squad.files:
        kits[file.kit] = kits.get(file.kit, 0) + file.men
    return max(kits, key=kits.__getitem__)


def hurt(squad: Squad) -> int:
    """The men who have lost life."""
    men = 0
    for file in squad.files:
        if file.hurt:
            men += file.men
    return men


def is_overdue(rules: Rules, file: Cohort, day: int) -> bool:
    return day - file.enlisted >= rules.campaign.calendar.year


def overdue(rules: Rules, squad: Squad, day: int) -> int:
    return sum([file.men for file in squad.files if is_overdue(rules, file, day)])

"""Beginning and reopening a shared game. Each kind of game has its entry here."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from secrets import randbits, token_hex
from tempfile import TemporaryDirectory
from typing import NamedTuple

from msgspec.json import encode

from ..base.errors import BadInput, unknown
from ..base.ids import ENEMY, SIDES
from ..base.messages import located, message
from ..battle.scenario.quick_names import with_seed
from ..files import folders
from ..files.rules.loading import changed_rules, shipped_rules
from ..files.rules.rule_values import plain_of
from ..files.scenarios.battles import load_scenario, names_a_campaign
from ..files.scenarios.campaigns import load_campaign
from ..match.battle.match import BattleMatch
from ..match.campaign.match import CampaignMatch
from ..match.saved_match import SCENARIO_SETTINGS
from ..rules.ruleset import Rules
from ..saves.save_file import SaveFile, Setup
from .battle.shared_battle import SharedBattle, seats_of
from .campaign.seats import opening_officers
from .campaign.shared_campaign import SharedCampaign
from .shared_game import SEATING, Seating, SharedGame

KINDS: dict[str, Callable[[Path], SharedBattle | SharedCampaign]] = {
    "battle": SharedBattle,
    "campaign": SharedCampaign,
}


class GameRequest(NamedTuple):
    """A new game, as it was asked for."""

    scenario: str
    rules: Rules
    variant: str | None = None
    seed: int | None = None
    levels: Mapping[str, str] = {}  # difficulties by side; under "" for any side not named
    computer: tuple[str, ...] = ()  # sides
    people: tuple[str, ...] = ()  # seats beyond the sides, such as subordinates
    settings: Sequence[str] = ()  # KEY=VALUE, to lay over the scenario's file


class UnsavedGame(NamedTuple):
    players: tuple[str, ...]
    save_to: Callable[[Path, bool], None]


def _battle(request: GameRequest, seed: int) -> UnsavedGame:
    rules, usual = request.rules, request.levels.get("", "mortal")
    # A generated field has a seed of its own, since its title or its ground could give it away.
    name = with_seed(request.scenario, randbits(20) if request.seed is None else seed)
    scenario = load_scenario(rules, name, request.variant, request.settings)
    for side in (*request.computer, *filter(None, request.levels)):
        if side not in SIDES:
            raise BadInput(unknown("side", side, SIDES))
    levels: dict[str, str] = {side: request.levels.get(side, usual) for side in SIDES}
    for side in SIDES:
        alone = side in request.computer and ENEMY[side] not in request.computer
        if alone and side not in request.levels and levels[ENEMY[side]] in rules.difficulty:
            levels[side] = rules.difficulty[levels[ENEMY[side]]].enemy
    sides = [side for side in SIDES if side not in request.computer]
    first, bots = [*sides, "red"][0], dict.fromkeys(request.computer, "ai")
    setup = Setup(name, scenario.title, seed, first, levels[first], request.variant, bots, levels)
    match = BattleMatch.begin(rules, scenario, setup)
    return _unsaved(request, match, sides, seats_of(match))


def _campaign(request: GameRequest, seed: int) -> UnsavedGame:
    """Of more than two sides, people have the lives or the first two, or those that were named."""
    loaded = load_campaign(request.rules, request.scenario, request.variant, request.settings)
    everyone = list(loaded.scenario.sides)
    for side in (*request.computer, *filter(None, request.levels)):
        if side not in everyone:
            raise BadInput(unknown("side", side, everyone))
    named = [side for side in everyone if side in request.people]
    usual = (loaded.scenario.lives or everyone[:2]) if len(named) < 2 else []
    sides = [s for s in everyone if s in (*usual, *named) and s not in request.computer]
    first = [*sides, *everyone][0]
    levels = {
        side: request.levels.get(side, request.levels.get("", "mortal"))
        for side in dict.fromkeys((first, *sides, *filter(None, request.levels)))
    }
    bots = {side: "ai" for side in everyone if side not in sides}
    title, variant = loaded.scenario.title, request.variant
    setup = Setup(request.scenario, title, seed, first, levels[first], variant, bots, levels)
    match = CampaignMatch.begin(request.rules, loaded, setup)
    return _unsaved(request, match, sides, [*everyone, *opening_officers(loaded, match.game)])


def _unsaved(
    request: GameRequest,
    match: BattleMatch | CampaignMatch,
    sides: Sequence[str],
    seats: Collection[str],
) -> UnsavedGame:
    for seat in request.people:
        if seat not in seats:
            raise BadInput(unknown("seat", seat, seats))
        if seat in request.computer:
            raise BadInput(message("table.seat_twice", seat=seat))

    def save_to(path: Path, overwrite: bool) -> None:
        match.scenario_settings = tuple(request.settings)
        match.save_to(path, overwrite)
        assert match.save is not None
        match.save.close()

    return UnsavedGame(tuple(dict.fromkeys([*sides, *request.people])), save_to)


def begin(
    request: GameRequest,
    path: Path | None,
    overwrite: bool = False,
    hotseat: bool = False,
    last_check: Callable[[], None] = lambda: None,
) -> tuple[SharedGame, Seating]:
    """No file is made until the request, and then `last_check`, have been found good."""
    # A unit's id is a hash of the seed, so a short seed could be found by trying them all.
    seed = randbits(63) if request.seed is None else request.seed
    unsaved = (_campaign if names_a_campaign(request.scenario) else _battle)(request, seed)
    if not unsaved.players:
        raise BadInput(message("table.no_people"))
    last_check()
    path = path or folders.fresh_save(request.scenario)
    unsaved.save_to(path, overwrite)
    game, seating = _open(path), Seating(unsaved.players, token_hex(16), hotseat)
    game.save.keep_fact(SEATING, seating)
    return game, seating


def begin_in_memory(request: GameRequest) -> tuple[SharedGame, Seating]:
    """It can be read, but not played until its save has been given a file with `save_as`."""
    try:
        with TemporaryDirectory(prefix="tigertally-") as folder:
            return begin(request, Path(folder, "game"))
    except OSError as error:
        raise BadInput(message("table.no_temporary_folder", cause=error.strerror)) from None


def began_as(path: Path, request: GameRequest) -> bool:
    """Whether it is the save of a shared game that this request could have begun."""
    with closing(SaveFile.open(path)) as save:
        setup, shared = save.setup(), save.fact(SEATING, Seating) is not None
        first_rules = save.rules(save.steps()[0])
        settings = save.fact(SCENARIO_SETTINGS, tuple[str, ...]) or ()
    levels = {side or setup.side: request.levels[side] for side in sorted(request.levels)}
    return (
        shared
        and request.scenario in (setup.scenario, setup.scenario.rpartition(":")[0])
        and request.seed in (None, setup.seed)
        and request.variant == setup.variant
        and (not request.settings or tuple(request.settings) == settings)
        and levels.items() <= setup.levels.items()
        and (request.rules is shipped_rules() or encode(request.rules) == encode(first_rules))
    )


def _open(path: Path) -> SharedBattle | SharedCampaign:
    with closing(SaveFile.open(path)) as save:
        kind = save.kind()
    if kind not in KINDS:
        raise BadInput(located(path, unknown("kind_of_game", kind, KINDS)))
    return KINDS[kind](path)


def reopen(
    path: Path,
    rule_file: Path | None = None,
    settings: Sequence[str] = (),
    draft: Rules | None = None,
) -> tuple[SharedGame, Seating]:
    """A solo game can be shared too: its player has the only seat until others are added.
    Changes to its rules, or else a whole `draft` of them, wait for the umpire."""
    game = _open(path)
    game.match.draft_rules = changed_rules(plain_of(game.match.rules), rule_file, settings) or draft
    seating = game.save.fact(SEATING, Seating)
    return game, seating or Seating((game.save.setup().side,), token_hex(16))

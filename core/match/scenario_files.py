"""The scenario editor's files and trial games, on this machine."""

import os
import re
from contextlib import suppress
from pathlib import Path
from secrets import randbelow

import tomli_w

from ..base.errors import BadInput
from ..base.ids import ENEMY, Side
from ..base.messages import Message, message
from ..battle.scenario.quick_names import is_quick
from ..files.scenarios import drafts
from ..files.scenarios.battles import checked, find_scenario, read_scenario, shipped_scenarios
from ..files.scenarios.differences import variant_between
from ..files.toml import decoding, reader
from ..files.writing import write_text
from ..frontend.scenario_editing import Plain, SaveConflict
from ..rules.ruleset import Rules
from ..rules.schema import Fault
from ..saves.save_file import Setup
from .battle.match import BattleMatch
from .battle.session import LocalBattleSession

_SEEDS = 1_000_000


class ScenarioFiles:
    def __init__(self, rules: Rules, name: str) -> None:
        self.rules = rules
        self.remark: Message | None = None
        self.file: str | None = None
        self._on_disk: str | None = None
        if is_quick(name) or decoding.spelt(name, shipped_scenarios()):
            self._origin = reader.fold(name)
            self.suggestion = "my-" + re.sub(r"\W+", "-", name.lower()).strip("-") + ".toml"
        else:
            self.file = self.suggestion = str(_file_named(name))
            self._origin = os.path.realpath(self.file)
        if self.file and not os.path.lexists(self.file):
            title = re.sub(r"[_-]+", " ", Path(self.file).stem).capitalize()
            plain, source = drafts.new_scenario(title), reader.Source(self.file, "")
            self.remark = message("match.new_scenario", file=self.file)
        else:
            plain, source = read_scenario(name)
            self._on_disk = source.text
        self._opened_text = source.text
        self.opened = drafts.draft_of(rules, plain, source)

    def tidied(self, plain: Plain) -> Plain:
        return drafts.tidied(plain)

    def faults(self, plain: Plain) -> list[Fault]:
        return drafts.draft_faults(self.rules, plain)

    def varied(self, plain: Plain, variant: str) -> Plain:
        source = reader.Source(f"variants.{variant}", "")
        return drafts.draft_of(self.rules, drafts.with_variant(plain, variant), source)

    def difference(self, before: Plain, after: Plain) -> Plain:
        return variant_between(drafts.unvaried(before), drafts.unvaried(after))

    def trial(
        self, plain: Plain, side: Side, difficulty: str, seed: int | None, variant: str | None
    ) -> LocalBattleSession:
        plain = self.varied(plain, variant) if variant else plain
        scenario = checked(self.rules, drafts.unvaried(plain), reader.Source(plain["title"], ""))
        seed = randbelow(_SEEDS) if seed is None else seed
        name = self.file or self._origin
        setup = Setup(name, scenario.title, seed, side, difficulty, variant, {ENEMY[side]: "ai"})
        return LocalBattleSession(BattleMatch.begin(self.rules, scenario, setup))

    def save(self, plain: Plain, file: str, overwrite: bool = False) -> None:
        from ..files.toml.rewriting import rewritten, write_toml

        # Through a link, so that the link is not replaced by a copy.
        path = Path(os.path.realpath(os.path.expanduser(file)))
        own = str(path) == self._origin
        if not own and path in [each.resolve() for each in shipped_scenarios().values()]:
            raise BadInput(message("match.shipped_scenario", file=file))
        if os.path.lexists(path) and not os.path.isdir(path) and not overwrite:
            if not own or self._on_disk is None:
                raise SaveConflict(message("match.file_exists", file=file))
            if _text_of(path) != self._on_disk:
                raise SaveConflict(message("match.file_changed", file=file))
        # From the text as it was opened, so that what is undone gets its comments back.
        written = rewritten(self._opened_text, plain, drafts.tidied)
        write_toml(path, written, overwrite=True)
        self.keep(None)
        self.file, self._origin, self._on_disk = file, str(path), written

    def keep(self, plain: Plain | None) -> None:
        path = drafts.recovery_path(self._origin)
        if plain is None:
            with suppress(OSError):
                path.unlink()
            return
        with suppress(OSError):  # the write that follows says why
            path.parent.mkdir(parents=True, exist_ok=True)
        # This runs at every stroke, for which tomlkit is too slow. The comments stay in the file.
        write_text(path, tomli_w.dumps(plain, multiline_strings=True), overwrite=True)

    def recovered(self) -> Plain | None:
        path = drafts.recovery_path(self._origin)
        if not os.path.lexists(path):
            return None
        source = reader.read(path)
        plain = drafts.draft_of(self.rules, reader.parse(source), source)
        return None if plain == self.opened else plain


def _file_named(name: str) -> Path:
    try:
        path = find_scenario(name)
    except BadInput as error:
        raise BadInput(*error.messages, message("match.name_a_toml")) from None
    if not os.path.isdir(path.parent):
        raise BadInput(message("match.no_folder", path=path, folder=path.parent))
    return path


def _text_of(path: Path) -> str | None:
    with suppress(BadInput):
        return reader.read(path).text
    return None

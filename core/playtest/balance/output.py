"""Writes what `balance` chose as a rule file, as a variant of the scenario, or as both."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from ...files.folders import fresh_finding
from ...files.rules.rule_values import changes_in, write_changes
from ...files.scenarios.new_variant import write_with_variant
from ...files.scenarios.settings import split_settings
from ...files.writing import insist_on_writing
from ..changed_trial import with_settings
from ..findings import Balance
from ..record import Trial
from .question import BalanceQuestion

_VARIANT = "balanced"


def _rules_beside(path: Path) -> Path:
    return path.with_name(f"{path.stem}-rules.toml")


def check_output(question: BalanceQuestion, path: Path, overwrite: bool) -> None:
    """Refuses now what could not be written once the games are played."""
    trial, settings = question.trial, question.settings([each.low for each in question.ranges])
    of_rules, own = split_settings(settings, trial.kind == "campaign")
    insist_on_writing(path, overwrite)
    if own and (of_rules or changes_in(trial.rules)):
        insist_on_writing(_rules_beside(path), overwrite)


def written(trial: Trial, found: Balance, path: Path | None, overwrite: bool) -> Balance:
    """Without a path, it goes under a new name in the user's folder."""
    settings = [f"{key}={value}" for key, value in found.values.items()]
    changed, setup = with_settings(trial, settings), trial.setup
    path = path or fresh_finding(f"{Path(setup.scenario).stem}-{_VARIANT}", ".toml")
    if changed.scenario_settings == trial.scenario_settings:
        write_changes(path, changed.rules, overwrite)
        flags = ["--variant", setup.variant] if setup.variant else []
        flags += [word for each in trial.scenario_settings for word in ("--set", each)]
        command = _playing([setup.scenario, *flags, "--rules", str(path)])
        return replace(found, file=str(path), command=command)
    name = write_with_variant(
        path, setup.scenario, setup.variant, changed.scenario_settings, _VARIANT,
        found.sentence.english, overwrite,
    )  # fmt: skip
    words, rules_file = [str(path), "--variant", name], None
    if changes_in(changed.rules):
        write_changes(_rules_beside(path), changed.rules, overwrite)
        words += ["--rules", rules_file := str(_rules_beside(path))]
    return replace(found, file=str(path), rules_file=rules_file, command=_playing(words))


def _playing(words: Sequence[str]) -> str:
    return shlex.join(["tigertally", "play", *words])

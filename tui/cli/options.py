"""The arguments and options that several commands share."""

import json
from collections.abc import Callable, Iterable, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from ..toolkit.text import tr
from .exit_message import printable

_Command = TypeVar("_Command", bound=Callable[..., None])
_LEVELS = "god", "wizard", "mortal", "saint"


def help_text(*paragraphs: str, example: str) -> str:
    return "\n\n".join((*paragraphs, tr("Example: {command}", command=f"tigertally {example}")))


def described(*paragraphs: str, example: str) -> Callable[[_Command], _Command]:
    """Gives a command its --help. Typer reads the docstring, which gettext cannot reach."""

    def describe(command: _Command) -> _Command:
        command.__doc__ = help_text(*paragraphs, example=example)
        return command

    return describe


def _shipped(folder: str, incomplete: str) -> list[str]:
    names = (each.name for each in (files("tigertally.data") / folder).iterdir())
    tomls = (name.removesuffix(".toml") for name in names if name.endswith(".toml"))
    return sorted(name for name in tomls if name.startswith(incomplete))


def scenario_names(incomplete: str) -> list[str]:
    """For the shell's Tab. It reads no file, and with no match the shell offers files itself."""
    generated = ["quick"] if "quick".startswith(incomplete) else []
    return sorted(_shipped("scenarios", incomplete) + generated)


def save_names(incomplete: str) -> list[str]:
    from tigertally.core.files.folders import SUFFIX, saves_folder

    names = (path.stem for path in saves_folder().glob(f"*{SUFFIX}"))
    return sorted(name for name in names if name.startswith(incomplete))


def character_names(incomplete: str) -> list[str]:
    return _shipped("characters", incomplete)


def rule_keys(incomplete: str) -> list[str]:
    """As far as the next dot, since there are well over a thousand."""
    from tigertally.core.files.rules.loading import load_rules
    from tigertally.core.files.rules.rule_values import values_of

    depth = incomplete.count(".") + 1
    keys = (".".join(path[:depth]) + "." * (len(path) > depth) for path in values_of(load_rules()))
    return sorted({key for key in keys if key.startswith(incomplete)})


def _level_names(incomplete: str) -> list[str]:
    return [name for name in _LEVELS if name.startswith(incomplete)]


def _save_named(path: Path) -> Path:
    from tigertally.core.files.folders import save_named

    return save_named(path)


ScenarioArgument = Annotated[
    str,
    typer.Argument(
        metavar="SCENARIO",
        help=tr("A shipped name, or the path of a TOML file."),
        autocompletion=scenario_names,
    ),
]
SaveArgument = Annotated[
    Path,
    typer.Argument(
        metavar="SAVE",
        help=tr("A saved game, by its path or name."),
        callback=_save_named,
        autocompletion=save_names,
    ),
]
RulesOption = Annotated[
    Path | None,
    typer.Option("--rules", metavar="FILE", help=tr("A TOML file with only the values to change.")),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help=tr("Change one value of the rules, or of a new game's scenario. Repeatable."),
        autocompletion=rule_keys,
    ),
]
VariantOption = Annotated[
    str | None, typer.Option("--variant", metavar="NAME", help=tr("A variant of the scenario."))
]
DifficultyOption = Annotated[
    str,
    typer.Option(
        "--difficulty",
        metavar="LEVEL",
        parser=str.lower,
        help=tr("god, wizard, mortal or saint."),
        autocompletion=_level_names,
    ),
]
LevelsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--difficulty",
        metavar="[SIDE=]LEVEL",
        help=tr("god, wizard, mortal (the default) or saint. Repeatable, for each person's own."),
        autocompletion=_level_names,
    ),
]
SeatOption = Annotated[
    list[str] | None,
    typer.Option("--seat", metavar="NAME", help=tr("A person plays this subordinate. Repeatable.")),
]
SeedOption = Annotated[
    int | None, typer.Option(min=0, max=2**63 - 1, help=tr("The same seed gives the same dice."))
]
SaveOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help=tr("Save here instead of the usual folder."))
]
JsonOption = Annotated[bool, typer.Option("--json", help=tr("Print one JSON document instead."))]
OverwriteOption = Annotated[
    bool, typer.Option("--overwrite", help=tr("Replace the file if it exists."))
]
CharacterOption = Annotated[
    str | None,
    typer.Option(
        "--character",
        metavar="NAME_OR_FILE",
        help=tr("Play this character: as lord, as commander, or as the first figure."),
        autocompletion=character_names,
    ),
]
AsciiOption = Annotated[bool, typer.Option("--ascii", help=tr("Draw with ASCII characters only."))]


def names_in(values: list[str] | None) -> tuple[str, ...]:
    """Given one at a time, or with commas between."""
    names = (name.strip().lower() for value in values or () for name in value.split(","))
    return tuple(filter(None, names))


def pairs_in(values: list[str] | None) -> list[tuple[str, str]]:
    """Of NAME=VALUE. A value alone has no name."""
    parts = [value.partition("=") for value in values or ()]
    return [(a.strip().lower(), b.strip()) if equals else ("", a.strip()) for a, equals, b in parts]


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))


def print_table(rows: Iterable[Sequence[str]]) -> None:
    from ..toolkit.sheet import table

    for line in table([[(cell, "") for cell in row] for row in rows]):
        print(printable("".join(text for text, _ in line).rstrip()))

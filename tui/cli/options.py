"""The arguments and options that several commands share."""

import json
from pathlib import Path
from typing import Annotated

import typer

ScenarioArgument = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A shipped name, or the path of a TOML file.")
]
SaveArgument = Annotated[Path, typer.Argument(metavar="SAVE", help="A saved game.")]
RulesOption = Annotated[
    Path | None,
    typer.Option("--rules", metavar="FILE", help="A TOML file with only the values to change."),
]
SetOption = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Change one rule value. Repeatable."),
]
VariantOption = Annotated[
    str | None, typer.Option("--variant", metavar="NAME", help="A variant of the scenario.")
]
DifficultyOption = Annotated[
    str,
    typer.Option(
        "--difficulty", metavar="LEVEL", parser=str.lower, help="god, wizard, mortal or saint."
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON document instead.")]
OverwriteOption = Annotated[
    bool, typer.Option("--overwrite", help="Replace the file if it exists.")
]
AsciiOption = Annotated[bool, typer.Option("--ascii", help="Draw with ASCII characters only.")]


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2))

"""The command that shows and checks a player's settings."""

from pathlib import Path
from typing import Annotated

import typer

from tigertally.core.base.errors import BadInput

from ..toolkit.text import tr, tr_data
from .options import JsonOption, described, print_json


@described(
    tr("Show your settings and where they are kept. F2 changes them on any screen."),
    example="settings --keys",
)
def settings(
    file: Annotated[
        Path | None,
        typer.Argument(metavar="[FILE]", help=tr("Check this one instead of your own.")),
    ] = None,
    keys: Annotated[
        bool,
        typer.Option("--keys", help=tr("List every action and its keys, as the file has them.")),
    ] = False,
    json: JsonOption = False,
) -> None:
    import msgspec

    from ..toolkit.bindings import sections
    from ..toolkit.keys import section_with
    from ..toolkit.settings import load_settings, settings_file

    if file and not file.exists():
        raise BadInput(tr("{path}: no such file", path=file))
    chosen = load_settings(file or settings_file())
    values = msgspec.structs.asdict(chosen)
    every = {name: section_with(name, chosen.keys) for name in sections()}
    if keys:
        values["keys"] = {name: {a.name: a.keys for a in each} for name, each in every.items()}
    if json:
        print_json(values)
        return

    def spelt(value: object) -> str:
        return msgspec.json.format(msgspec.json.encode(value), indent=0).decode()

    print(f"# {file or settings_file()}")
    bound = values.pop("keys")
    for name, value in values.items():
        if value is None:
            print("#", tr("{setting} follows the locale", setting=name))
        else:
            print(f"{name} = {spelt(value)}")
    for section in bound:
        print(f"\n[keys.{section}]  # {tr_data(sections()[section]['title'])}")
        for action in every[section]:
            if action.name in bound[section]:
                print(f"{action.name} = {spelt(action.keys)}  # {tr_data(action.help)}")

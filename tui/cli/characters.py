"""The command that lists, shows, creates and tries out characters."""

import os
import time
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tigertally.core.base.errors import BadInput

from ..toolkit.text import Phrase, tr, tr_data
from ..toolkit.widths import unambiguous
from .exit_message import program
from .options import (
    AsciiOption,
    JsonOption,
    OverwriteOption,
    RulesOption,
    SetOption,
    character_names,
    described,
    print_json,
)
from .screens import show

if TYPE_CHECKING:
    from tigertally.core.characters.character import Character
    from tigertally.core.match.character_sandbox import Location
    from tigertally.core.rules.ruleset import Rules

_COMRADES = 3
_WIDEST = 200  # columns of a file's own text in the list
LOCATION_NAMES: "dict[Location, Phrase]" = {
    "garrison": Phrase("A garrison town"),
    "village": Phrase("A village in the woods"),
    "capital": Phrase("The capital"),
    "camp": Phrase("A camp in the hills, facing the enemy"),
}


def register(app: typer.Typer) -> None:
    app.command()(character)


@described(
    tr("A character's sheet, with what he lacks for each action. With no name, lists them all."),
    example="character tatouin --json",
)
def character(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="NAME_OR_FILE",
            help=tr("A character's name, or a TOML file."),
            autocompletion=character_names,
        ),
    ] = None,
    new: Annotated[
        bool, typer.Option("--new", help=tr("Create one, and save him in FILE or among your own."))
    ] = False,
    live: Annotated[
        bool, typer.Option("--live", help=tr("Try out his life, with no war and nothing saved."))
    ] = False,
    growth: Annotated[
        bool, typer.Option("--growth", help=tr("Show how he grows in a year."))
    ] = False,
    seed: Annotated[int, typer.Option(metavar="N", help=tr("For --live and --growth."))] = 1,
    overwrite: OverwriteOption = False,
    rules: RulesOption = None,
    set_: SetOption = None,
    json: JsonOption = False,
    ascii: AsciiOption = False,
) -> None:
    from tigertally.core.characters.schema import character_of
    from tigertally.core.files.characters import load_character_file
    from tigertally.core.files.rules.loading import load_rules
    from tigertally.core.match.character_sandbox import growth_curve

    from ..characters import printing

    if new + live + growth > 1 or (json and (new or live)):
        raise BadInput(
            tr("give only one of --new, --live and --growth; the first two have no --json")
        )
    ruleset = load_rules(rules, set_ or ())
    if new:
        return _create(ruleset, Path(name).expanduser() if name else None, overwrite, ascii)
    if name is None:
        if live or growth:
            raise BadInput(tr("name a character, such as tatouin"))
        return _list(ruleset, json, ascii)
    file = load_character_file(ruleset, name)
    him = character_of(ruleset, file)
    if live:
        _live(ruleset, him, seed, ascii)
    elif growth:
        months = [printing.month_of(ruleset, *month) for month in growth_curve(ruleset, him, seed)]
        print_json(months) if json else _print(printing.curve_text(ruleset, him, months), ascii)
    elif json:
        print_json(printing.sheet_document(ruleset, him, file))
    else:
        _print(printing.sheet_text(ruleset, him, file.about), ascii)
    return None


def _print(text: str, ascii: bool) -> None:
    print(unambiguous(text) if ascii else text)


def _list(rules: "Rules", json: bool, ascii: bool) -> None:
    from tigertally.core.files.characters import known_characters, load_character_file

    from ..toolkit.sheet import shortened, table

    found, lines = [], []
    for name, path in known_characters().items():
        try:
            file = load_character_file(rules, str(path))
            title, about = f"{file.name} {file.native or ''}".strip(), file.about
            shown = title, tr_data(about)
        except BadInput as error:
            title, about = "(cannot be read)", error.problems[0]
            shown = tr("(cannot be read)"), str(error.messages[0])
        found.append({"name": name, "title": title, "about": about, "path": str(path)})
        lines.append([(shortened(text, _WIDEST), "") for text in (name, *shown)])
    if json:
        print_json(found)
    else:
        for line in table(lines):
            _print("".join(text for text, _ in line).rstrip(), ascii)


def _create(rules: "Rules", path: Path | None, overwrite: bool, ascii: bool) -> None:
    from tigertally.core.files.characters import ready_made, save_character

    from ..characters.creation_page import CreationPage

    # Refused now, and not after he has been made.
    if path and os.path.lexists(path) and not overwrite:
        raise BadInput(
            tr("{path}: already exists; name another file, or add --overwrite", path=path)
        )
    if path and not os.path.isdir(path.parent):
        raise BadInput(tr("{path}: there is no folder {folder}", path=path, folder=path.parent))
    saved: list[Path] = []

    def keep(him: "Character") -> None:
        saved.append(save_character(rules, him, path, overwrite))

    sequel = Phrase("{key[list.choose]} saves him as he is, and leaves this screen at once.")
    try:
        show(ascii, CreationPage(rules, keep, ready_made(rules), time.time_ns(), sequel=sequel))
    finally:
        for file in saved:
            command = f"{program()} character {path or file.stem} --live"
            print(tr("Saved in {path}. Try: {command}", path=file, command=command))


def _live(rules: "Rules", him: "Character", seed: int, ascii: bool) -> None:
    from tigertally.core.characters.creation import generate
    from tigertally.core.match.character_sandbox import CharacterSandbox

    from ..characters.officer_page import OfficerPage

    sandbox = CharacterSandbox(
        rules, [him, *(generate(rules, seed, n) for n in range(_COMRADES))], seed
    )
    journeys = {name: partial(sandbox.go, where) for where, name in LOCATION_NAMES.items()}
    show(ascii, OfficerPage(sandbox, pass_day=sandbox.pass_day, journeys=journeys))

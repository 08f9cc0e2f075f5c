"""The command that lists, shows, creates and tries out characters."""

import os
import time
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tigertally.core.base.errors import BadInput

from ..toolkit.widths import unambiguous
from .exit_message import program
from .options import (
    AsciiOption,
    JsonOption,
    OverwriteOption,
    RulesOption,
    SetOption,
    character_names,
    print_json,
)
from .screens import show

if TYPE_CHECKING:
    from tigertally.core.characters.character import Character
    from tigertally.core.rules.ruleset import Rules

_COMRADES = 3


def register(app: typer.Typer) -> None:
    app.command()(character)


def character(
    name: Annotated[
        str | None,
        typer.Argument(
            metavar="NAME_OR_FILE",
            help="A character's name, or a TOML file.",
            autocompletion=character_names,
        ),
    ] = None,
    new: Annotated[
        bool, typer.Option("--new", help="Create one, and save him in FILE or among your own.")
    ] = False,
    live: Annotated[
        bool, typer.Option("--live", help="Try out his life, with no war and nothing saved.")
    ] = False,
    growth: Annotated[bool, typer.Option("--growth", help="Show how he grows in a year.")] = False,
    seed: Annotated[int, typer.Option(metavar="N", help="For --live and --growth.")] = 1,
    overwrite: OverwriteOption = False,
    rules: RulesOption = None,
    set_: SetOption = None,
    json: JsonOption = False,
    ascii: AsciiOption = False,
) -> None:
    """A character's sheet, with what he lacks for each action. With no name, lists them all.

    Example: tigertally character tatouin --json
    """
    from tigertally.core.characters.schema import character_of
    from tigertally.core.files.characters import load_papers
    from tigertally.core.files.rules.loading import load_rules
    from tigertally.core.match.character_sandbox import growth_curve

    from ..characters import printing

    if new + live + growth > 1 or (json and (new or live)):
        raise BadInput("give only one of --new, --live and --growth; the first two have no --json")
    book = load_rules(rules, set_ or ())
    if new:
        return _create(book, Path(name).expanduser() if name else None, overwrite, ascii)
    if name is None:
        if live or growth:
            raise BadInput("name a character, such as tatouin")
        return _list(book, json, ascii)
    papers = load_papers(book, name)
    him = character_of(book, papers)
    if live:
        _live(book, him, seed, ascii)
    elif growth:
        months = [printing.month_of(book, *month) for month in growth_curve(book, him, seed)]
        print_json(months) if json else _print(printing.curve_text(book, him, months), ascii)
    elif json:
        print_json(printing.sheet_document(book, him, papers))
    else:
        _print(printing.sheet_text(book, him, papers.about), ascii)
    return None


def _print(text: str, ascii: bool) -> None:
    print(unambiguous(text) if ascii else text)


def _list(rules: "Rules", json: bool, ascii: bool) -> None:
    from tigertally.core.files.characters import known_characters, load_papers

    from ..toolkit.sheet import fit

    found = []
    for name, path in known_characters().items():
        try:
            papers = load_papers(rules, str(path))
            title, about = f"{papers.name} {papers.native or ''}".strip(), papers.about
        except BadInput as error:
            title, about = "(cannot be read)", error.problems[0]
        found.append({"name": name, "title": title, "about": about, "path": str(path)})
    if json:
        print_json(found)
    else:
        for each in found:
            about = fit(each["about"], 200).rstrip()
            name = fit(each["name"], max(13, len(each["name"])))
            _print(f"{name} {fit(each['title'], 20)} {about}", ascii)


def _create(rules: "Rules", path: Path | None, overwrite: bool, ascii: bool) -> None:
    from tigertally.core.files.characters import ready_made, save_character

    from ..characters.creation_page import CreationPage

    # Refused now, and not after he has been made.
    if path and os.path.lexists(path) and not overwrite:
        raise BadInput(f"{path}: already exists; name another file, or add --overwrite")
    if path and not os.path.isdir(path.parent):
        raise BadInput(f"{path}: there is no folder {path.parent}")
    saved: list[Path] = []

    def keep(him: "Character") -> None:
        saved.append(save_character(rules, him, path, overwrite))

    try:
        show(ascii, CreationPage(rules, keep, ready_made(rules), time.time_ns()))
    finally:
        for file in saved:
            print(f"Saved in {file}. Try: {program()} character {path or file.stem} --live")


def _live(rules: "Rules", him: "Character", seed: int, ascii: bool) -> None:
    from tigertally.core.characters.creation import generate
    from tigertally.core.match.character_sandbox import HAUNTS, CharacterSandbox

    from ..characters.officer_page import OfficerPage

    sandbox = CharacterSandbox(
        rules, [him, *(generate(rules, seed, n) for n in range(_COMRADES))], seed
    )
    journeys = {haunt: partial(sandbox.go, haunt) for haunt in HAUNTS}
    show(ascii, OfficerPage(sandbox, pass_day=sandbox.pass_day, journeys=journeys))

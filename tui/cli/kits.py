"""`print`: a kit for the table."""

import sys
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Annotated

import typer

from tigertally.core.base.errors import BadInput, unknown
from tigertally.core.base.messages import located

from ..toolkit.text import tr, trn
from .exit_message import printable
from .options import (
    JsonOption,
    OverwriteOption,
    RulesOption,
    ScenarioArgument,
    SetOption,
    VariantOption,
    described,
    print_json,
)

if TYPE_CHECKING:
    from tigertally.core.playtest.record import Trial

    from ..kit.kit import PrintedKit

_PAPERS = "a4", "letter"
_PACKAGES = "fpdf", "font_source_sans_pro", "pylopdf_fonts_zh_cn"
_BATTLE_CELL, _SKIRMISH_CELL = 15, 17  # millimetres


def prepare_kit(
    trial: "Trial",
    path: Path,
    overwrite: bool,
    paper: str,
    cell: int | None = None,
    fonts: Sequence[Path] = (),
) -> Callable[[Callable[[int, int], None], Event], "PrintedKit"]:
    """Checks everything, and returns the work. A kit that is stopped replaces no file."""
    from tigertally.core.files.extras import lacking
    from tigertally.core.files.reading import reading
    from tigertally.core.files.writing import insist_on_writing, write_bytes
    from tigertally.core.match.battle.match import BattleMatch
    from tigertally.core.match.battle.table_setup import table_setup
    from tigertally.core.playtest.request import begun

    if not isinstance(match := begun(trial), BattleMatch):
        raise BadInput(
            tr("{name}: only a battle or a skirmish can be printed", name=trial.setup.scenario)
        )
    if paper.lower() not in _PAPERS:
        raise BadInput(located("--paper", unknown("size", paper, _PAPERS)))
    if not all(map(find_spec, _PACKAGES)):
        raise lacking("print", tr("printing a kit"))
    insist_on_writing(path, overwrite)
    for font in fonts:
        with reading(font):
            pass
    from ..kit.kit import Kit

    size = cell or (_SKIRMISH_CELL if match.scenario.skirmish else _BATTLE_CELL)
    kit = Kit(table_setup(match), trial.label, paper.lower(), size, fonts)

    def work(progress: Callable[[int, int], None], stop: Event) -> "PrintedKit":
        printed = kit.printed(progress, stop)
        if printed.partial and path.exists():
            return printed._replace(pages=0, parts={})
        write_bytes(path, printed.data, overwrite)
        return printed

    return work


@described(
    tr("Make a PDF kit for playing a battle at a table, from the rules as they stand."),
    tr(
        "It has the rules, tables, rosters, counters, cards with their backs, and the map to scale."
    ),
    example="print duel --out duel.pdf",
)
def print_kit(
    scenario: ScenarioArgument,
    out: Annotated[Path, typer.Option("--out", metavar="FILE", help=tr("The PDF to write."))],
    paper: Annotated[
        str, typer.Option("--paper", metavar="SIZE", help=tr("a4, or letter."))
    ] = _PAPERS[0],
    cell: Annotated[
        int | None,
        typer.Option(
            "--cell", metavar="MM", min=10, max=50,
            help=tr("A cell's width: 15 mm unless told, or 17 in a skirmish."),
        ),
    ] = None,
    fonts: Annotated[
        list[Path] | None,
        typer.Option(
            "--font", metavar="FILE",
            help=tr("A font for letters that are not Latin, Greek, Cyrillic or Chinese."),
        ),
    ] = None,
    variant: VariantOption = None,
    rules: RulesOption = None,
    settings: SetOption = None,
    overwrite: OverwriteOption = False,
    json: JsonOption = False,
) -> None:  # fmt: skip
    from tigertally.core.playtest.request import TrialRequest

    from .progress import INTERRUPTED, ctrl_c, progress_bar

    trial = TrialRequest(scenario, rules, settings or (), variant).trial()
    work = prepare_kit(trial, out, overwrite, paper, cell, fonts or ())
    with ctrl_c() as stop, progress_bar(tr("Parts:")) as bar:
        kit = work(bar.progress, stop)
    if kit.unprintable:
        said = tr("No font has these letters; --font gives one: {letters}", letters=kit.unprintable)
        print(printable(said), file=sys.stderr)
    if json:
        facts = {"pages": kit.pages, "parts": kit.parts, "unprintable": kit.unprintable}
        print_json({"file": str(out) if kit.pages else None, **facts, "partial": kit.partial})
    elif not kit.pages:
        print(printable(tr("Stopped, and {path} is left as it was.", path=out)))
    elif kit.partial:
        said = trn(
            "Stopped: {path} has the first page.",
            "Stopped: {path} has the first {n} pages.",
            kit.pages,
            path=out,
        )
        print(printable(said))
    else:
        said = trn(
            "The kit is in {path}: {n} page.",
            "The kit is in {path}: {n} pages.",
            kit.pages,
            path=out,
        )
        print(printable(said))
    if kit.partial:
        raise typer.Exit(INTERRUPTED)

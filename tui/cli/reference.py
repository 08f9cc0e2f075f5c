"""The commands that answer a question and leave."""

from pathlib import Path
from typing import Annotated

import typer

from tigertally.core.base.errors import BadInput

from ..toolkit.text import tr
from .options import JsonOption, RulesOption, SaveArgument, SetOption, described, print_json


@described(
    tr("Say where a saved game stands. Works while it is being played."),
    example="inspect ford-1.tally --json",
)
def inspect(save: SaveArgument, json: JsonOption = False) -> None:
    from tigertally.core.saves.save_file import FORMAT, SaveFile

    opened = SaveFile.open(save)
    with opened.held_still() as head:
        setup = opened.setup()
        opened.read(head, "state", len)
    facts = {
        "format": FORMAT,
        "kind": opened.kind(),
        "scenario": setup.scenario,
        "turn": head.turn,
        "over": head.over,
        "hash": head.hash,
        "title": setup.title,
        "side": setup.side,
        "difficulty": setup.difficulty,
    }
    if json:
        print_json(facts)
    else:
        facts["over"] = "yes" if head.over else "no"
        print("\n".join(f"{name:11}{value!r}".replace("'", "") for name, value in facts.items()))


@described(tr("List the shipped scenarios."), example="scenarios --json")
def scenarios(json: JsonOption = False) -> None:
    from tigertally.core.files.scenarios.battles import list_scenarios

    found = list_scenarios()
    if json:
        print_json(
            [{"name": s.name, "kind": s.kind, "title": s.title, "path": str(s.path)} for s in found]
        )
    else:
        print("\n".join(f"{each.name:12}{each.kind:10}{each.title}" for each in found))


@described(
    tr("Validate scenarios and rule files, reporting every problem at once."),
    tr("A goal that is met at the start, or can never be met, gets a warning."),
    example="check my-battle.toml house-rules.toml",
)
def check(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE...", help=tr("Scenarios or rule files."))
    ],
    rules: RulesOption = None,
    set_: SetOption = None,
    json: JsonOption = False,
) -> None:
    from tigertally.core.files.check import check_file
    from tigertally.core.files.rules.loading import load_rules
    from tigertally.core.files.toml.reader import noting

    book, results = load_rules(rules, set_ or ()), []
    problems: list[str] = []
    for path in files:
        summary, faults, warnings = "", list[str](), list[str]()
        with noting(faults):
            summary = check_file(book, path, warnings)
        problems += faults
        found = {"summary": summary, "problems": faults, "warnings": warnings}
        results.append({"path": str(path), "ok": not faults} | found)
        if not (json or faults):
            print(f"{path}: ok, {summary}", *(f"warning: {each}" for each in warnings), sep="\n")
    if json:
        print_json(results)
    if problems:
        raise BadInput(*problems)


@described(
    tr("The exact odds of d6 - d6 + VALUE, alone or in a duel."), example="odds 3 --against -1"
)
def odds(
    value: Annotated[
        int, typer.Argument(metavar="VALUE", min=-100, max=100, help=tr("Of the test."))
    ],
    against: Annotated[
        int | None,
        typer.Option(metavar="VALUE", min=-100, max=100, help=tr("The opponent's value.")),
    ] = None,
    rules: RulesOption = None,
    set_: SetOption = None,
    json: JsonOption = False,
) -> None:
    from tigertally.core.files.rules.loading import load_rules
    from tigertally.core.rules.rolls import chance, duel_odds

    dice = load_rules(rules, set_ or ()).dice
    found = {"success": chance(dice, value)}
    if against is not None:
        found |= duel_odds(dice, value, against)._asdict()
    if json:
        print_json({name: float(share) for name, share in found.items()})
        return
    for name, share in found.items():
        out_of = 36 if name == "success" else 36 * 36
        print(f"{name.replace('_', ' '):10}{float(share):7.1%}  {share * out_of} in {out_of}")

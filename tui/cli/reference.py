"""The commands that answer a question and leave."""

from pathlib import Path
from typing import Annotated

import typer

from tigertally.core.base.errors import BadInput
from tigertally.core.base.messages import Message, Text, verbatim

from ..toolkit.text import tr, tr_data
from .options import (
    JsonOption,
    RulesOption,
    SaveArgument,
    SetOption,
    described,
    print_json,
    print_table,
)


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
        return
    print_table([
        (tr("format"), str(FORMAT)),
        (tr("kind"), _kind_name(opened.kind())),
        (tr("scenario"), setup.scenario),
        (tr("turn"), str(head.turn)),
        (tr("over"), tr("yes") if head.over else tr("no")),
        (tr("hash"), head.hash),
        (tr("title"), tr_data(setup.title)),
        (tr("side"), setup.side),
        (tr("difficulty"), setup.difficulty),
    ])  # fmt: skip


def _kind_name(kind: str) -> str:
    return tr("campaign") if kind == "campaign" else tr("battle")


@described(tr("List the shipped scenarios."), example="scenarios --json")
def scenarios(json: JsonOption = False) -> None:
    from tigertally.core.files.scenarios.battles import list_scenarios

    found = list_scenarios()
    if json:
        print_json(
            [{"name": s.name, "kind": s.kind, "title": s.title, "path": str(s.path)} for s in found]
        )
    else:
        print_table((each.name, _kind_name(each.kind), tr_data(each.title)) for each in found)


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

    ruleset, results = load_rules(rules, set_ or ()), []
    problems: list[Text] = []
    for path in files:
        summary, faults, warnings = verbatim(""), list[Text](), list[Message]()
        with noting(faults):
            summary = check_file(ruleset, path, warnings)
        problems += faults
        results.append({
            "path": str(path), "ok": not faults, "summary": summary.english,
            "problems": BadInput(*faults).problems, "warnings": [each.english for each in warnings],
        })  # fmt: skip
        if not (json or faults):
            print(tr("{path}: ok, {summary}", path=path, summary=summary))
            for each in warnings:
                print(tr("warning: {warning}", warning=each))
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
    from tigertally.core.rules.odds import chance, duel_odds

    dice = load_rules(rules, set_ or ()).dice
    found = {"success": chance(dice, value)}
    if against is not None:
        found |= duel_odds(dice, value, against)._asdict()
    if json:
        print_json({name: float(share) for name, share in found.items()})
        return
    outcomes = {
        "success": tr("success"),
        "wins": tr("wins"),
        "loses": tr("loses"),
        "ties": tr("ties"),
        "both_fail": tr("both fail"),
    }
    rows = []
    for name, share in found.items():
        rolls = 36 if name == "success" else 36 * 36
        ways = tr("{ways} in {rolls}", ways=share * rolls, rolls=rolls)
        rows.append((outcomes[name], f"{float(share):6.1%}", ways))
    print_table(rows)

"""`supply`: how far an army can march on what its porters carry."""

from typing import Annotated

import typer

from ..toolkit.text import join_list, tr, trn
from .options import JsonOption, RulesOption, SetOption, described, print_json

_MOST_LISTED = 6


@described(
    tr("March an army along a level, watered road until its grain is gone."),
    example="supply --porters 2",
)
def supply(
    porters: Annotated[
        float, typer.Option(metavar="N", help=tr("For each soldier; it may be 0 or a fraction."))
    ] = 1,
    rules: RulesOption = None,
    set_: SetOption = None,
    json: JsonOption = False,
) -> None:
    from tigertally.core.files.rules.loading import load_rules
    from tigertally.core.playtest.porter_range import marching_range

    found = marching_range(load_rules(rules, set_ or ()), porters)
    if json:
        print_json({
            "porters": porters, "days_one_way": found.days_one_way,
            "days_out_if_returning": found.days_out_if_returning, "km_one_way": found.km_one_way,
        })  # fmt: skip
        return
    soldiers = trn("{n:,} soldier", "{n:,} soldiers", found.soldiers)
    carriers = trn("{n:,} porter", "{n:,} porters", found.porters)
    print(tr("{soldiers} and {porters}, fully laden.", soldiers=soldiers, porters=carriers))
    print(
        tr(
            "Days with food, one way: {days} ({km} km)",
            days=found.days_one_way,
            km=found.km_one_way,
        )
    )
    print(tr("Days out, if they must come home fed: {days}", days=found.days_out_if_returning))
    if sent := [tr("{n:,} on day {day}", n=n, day=day) for day, n in found.sent_home]:
        listed = join_list(sent[:_MOST_LISTED])
        if len(sent) > _MOST_LISTED:
            print(tr("Porters sent home: {list}, and so on", list=listed))
        else:
            print(tr("Porters sent home: {list}", list=listed))

"""`supply`: how far an army can march on what its porters carry."""

from typing import Annotated

import typer

from ..toolkit.text import tr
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
    print(f"{found.soldiers} soldiers and {found.porters:,} porters, fully laden.")
    print(f"Days with food, one way: {found.days_one_way} ({found.km_one_way} km)")
    print(f"Days out, if they must come home fed: {found.days_out_if_returning}")
    if sent := [f"{count:,} on day {day}" for day, count in found.sent_home]:
        more = ", and so on" * (len(sent) > _MOST_LISTED)
        print(f"Porters sent home: {', '.join(sent[:_MOST_LISTED])}{more}")

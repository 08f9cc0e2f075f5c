"""The command that opens the scenario editor."""

from tigertally.core.base.errors import BadInput

from ..toolkit.text import tr
from .options import AsciiOption, RulesOption, ScenarioArgument, SetOption, described
from .screens import show


@described(
    tr("Draw a scenario, try it at once, and save it as TOML."),
    tr(
        "A file that does not exist yet starts a new scenario. A shipped or quick one is saved "
        "under a name that you give."
    ),
    example="edit ambush.toml",
)
def edit(
    scenario: ScenarioArgument,
    rules: RulesOption = None,
    set_: SetOption = None,
    ascii: AsciiOption = False,
) -> None:
    from tigertally.core.files.rules.loading import load_rules
    from tigertally.core.files.scenarios.battles import find_scenario, names_a_campaign
    from tigertally.core.match.scenario_files import ScenarioFiles

    from ..editor.editor import ScenarioEditor

    if names_a_campaign(scenario):
        raise BadInput(
            tr(
                "{scenario}: this is a campaign, and the editor draws battles; change "
                "{path} or a copy of it in a text editor, and try it with "
                "tigertally check. For its map there is tigertally map edit",
                scenario=scenario,
                path=find_scenario(scenario),
            )
        )
    show(ascii, ScenarioEditor(ScenarioFiles(load_rules(rules, set_ or ()), scenario)))

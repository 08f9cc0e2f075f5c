"""The command that opens the scenario editor."""

from tigertally.core.base.errors import BadInput

from .options import AsciiOption, RulesOption, ScenarioArgument, SetOption
from .playing import show


def edit(
    scenario: ScenarioArgument,
    rules: RulesOption = None,
    set_: SetOption = None,
    ascii: AsciiOption = False,
) -> None:
    """Draw a scenario, try it at once, and save it as TOML.

    A file that does not exist yet starts a new scenario. A shipped or quick one is saved under
    a name that you give.

    Example: tigertally edit ambush.toml
    """
    from tigertally.core.files.rules.loading import load_rules
    from tigertally.core.files.scenarios.battles import find_scenario, names_a_campaign
    from tigertally.core.match.scenario_files import ScenarioFiles

    from ..editor.editor import ScenarioEditor

    if names_a_campaign(scenario):
        raise BadInput(
            f"{scenario}: this is a campaign, and the editor draws battles; change "
            f"{find_scenario(scenario)} or a copy of it in a text editor, and try it with "
            "tigertally check. For its map there is tigertally map edit"
        )
    show(ascii, ScenarioEditor(ScenarioFiles(load_rules(rules, set_ or ()), scenario)))

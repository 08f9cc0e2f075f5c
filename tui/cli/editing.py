"""The command that opens the scenario editor."""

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
    from tigertally.core.store.rulebooks import load_rules
    from tigertally.core.table.workshop import HomeWorkshop

    from ..screens.editor.editor import Editor

    show(ascii, Editor(HomeWorkshop(load_rules(rules, set_ or ()), scenario)))

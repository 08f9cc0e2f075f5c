"""The scenario editor on a stage."""

from pathlib import Path

from support.stage import Stage

from tigertally.core.battle.scenario.schema import rows_of
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.files.scenarios.battles import load_scenario
from tigertally.core.match.scenario_files import ScenarioFiles
from tigertally.tui.editor.editor import ScenarioEditor

RULES = load_rules()


class EditorStage(Stage):
    """A new scenario is 22x14, with Zhang at C7, Li at F7, Ji at Q7 and Xiang at T7."""

    def __init__(self, name="new.toml", text=None, **options):
        if text is not None:
            Path(name).write_text(text, encoding="utf-8")
        self.editor = ScenarioEditor(ScenarioFiles(RULES, name))
        super().__init__(self.editor, **options)

    @property
    def plain(self):
        return self.editor.draft.plain

    def layer(self, name="ground"):
        return rows_of(self.plain["map"].get(name, ""))

    def row(self, words):
        """Goes to the row of the open list that begins with these words."""
        texts = ["".join(text for text, _ in row.line) for row in self.top.shown()]
        number = next(n for n, text in enumerate(texts) if text.startswith(words))
        for key in ["home", *["down"] * number]:
            self.top.press(key)
        return self

    def pick(self, *rows):
        for words in rows:
            self.row(words).press("enter")
        return self

    def answer(self, text):
        self.press("ctrl+u").top.paste(text)
        return self.press("enter")

    def saved(self, variant=None):
        self.press("W")
        return load_scenario(RULES, self.editor.draft.files.file, variant)

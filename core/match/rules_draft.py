"""A draft of the rules, kept beside a running game until it is adopted."""

from pathlib import Path
from typing import Any

from ..base.messages import Message, message
from ..files.rules import rule_values
from ..files.rules.loading import checked, load_rules, shipped_rules
from ..files.rules.meanings import meaning_of
from ..files.rules.rule_values import as_toml, settings_for, values_of
from ..files.toml.changes import edited, value_from
from ..files.toml.reader import Source
from ..rules.ruleset import Rules
from ..seat.bench import RulePair, RuleValue
from .saved_match import SavedMatch


class RulesDraft:
    def __init__(
        self, match: SavedMatch[Any, Any], file: Path | None, draft: Rules | None = None
    ) -> None:
        self._match, self.file = match, file
        match.draft_rules = draft or match.draft_rules

    @property
    def _draft(self) -> Rules:
        return self._match.draft_rules or self._match.rules

    def values(self) -> list[RuleValue]:
        live, shipped = values_of(self._match.rules), rule_values.shipped_values()
        draft = values_of(self._draft)
        return [
            RuleValue(
                ".".join(path), as_toml(draft.get(path)), as_toml(live.get(path)),
                as_toml(shipped.get(path)), meaning_of(path),
                self._match.read_at_muster(".".join(path)),
            )
            for path in draft | live
        ]  # fmt: skip

    def pending(self) -> list[RuleValue]:
        values = self.values() if self._match.draft_rules else []
        return [each for each in values if each.draft != each.live]

    def set(self, key: str, text: str) -> None:
        base = rule_values.plain_of(self._draft)
        plain = edited(base, key.split("."), value_from(text), key)
        self._match.draft_rules = checked(plain, Source("rules", ""), base)

    def discard(self) -> None:
        self._match.draft_rules = None

    def changes(self) -> Message:
        none = message("save.no_value")
        changes = [
            message("save.rule_change", key=each.key, old=each.live or none, new=each.draft or none)
            for each in self.pending()
        ]
        return message("save.rule_changes", changes=changes)

    def adopt(self) -> None:
        self._match.adopt(self._draft, self.changes())
        self._match.draft_rules = None

    def write(self, path: Path, overwrite: bool) -> int:
        rule_values.write_changes(path, self._draft, overwrite)
        self.file = path
        return len(rule_values.changes_in(self._draft))

    def load(self, path: Path) -> None:
        self._match.draft_rules, self.file = load_rules(path), path

    def pairing(self) -> RulePair:
        """The draft against the rules that the game began with, or else against the shipped."""
        save, setup = self._match.save, self._match.setup
        base = save.rules(save.steps()[0]) if save else self._match.rules
        if settings_for(base) == settings_for(self._draft):
            base = shipped_rules()
        return RulePair(
            setup.scenario, setup.variant, setup.difficulty, self._match.batch_scenario, base,
            self._draft, settings_for(base), settings_for(self._draft),
            self._match.scenario_settings, setup.seed, setup.side,
        )  # fmt: skip

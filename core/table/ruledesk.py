"""A draft of the rules, kept beside a running game until it is adopted."""

from collections.abc import Callable
from pathlib import Path

from ..game.refit import read_at_muster
from ..rules.book import Rules
from ..seat.bench import Pairing, Value
from ..store import rulevalues
from ..store.changes import edited, value_from
from ..store.meanings import meaning_of
from ..store.rulebooks import checked, load_rules, shipped_rules
from ..store.rulevalues import as_toml, settings_for, values_of
from ..store.text import Source
from .campaign.match import WarMatch
from .match import Match


class RuleDesk:
    def __init__(
        self,
        match: Match | WarMatch,
        file: Path | None,
        draft: Rules | None = None,
        at_muster: Callable[[str], bool] = read_at_muster,
    ) -> None:
        self._at_muster = at_muster
        self._match, self.file = match, file
        match.draft_rules = draft or match.draft_rules

    @property
    def _draft(self) -> Rules:
        return self._match.draft_rules or self._match.rules

    def values(self) -> list[Value]:
        live, shipped = values_of(self._match.rules), rulevalues.shipped_values()
        draft = values_of(self._draft)
        return [
            Value(
                ".".join(path), as_toml(draft.get(path)), as_toml(live.get(path)),
                as_toml(shipped.get(path)), meaning_of(path),
                self._at_muster(".".join(path)),
            )
            for path in draft | live
        ]  # fmt: skip

    def pending(self) -> list[Value]:
        values = self.values() if self._match.draft_rules else []
        return [each for each in values if each.draft != each.live]

    def set(self, key: str, text: str) -> None:
        base = rulevalues.plain_of(self._draft)
        plain = edited(base, key.split("."), value_from(text), key)
        self._match.draft_rules = checked(plain, Source("rules", ""), base)

    def discard(self) -> None:
        self._match.draft_rules = None

    def changes(self) -> str:
        return "; ".join(
            f"{each.key}: {each.live or 'none'} to {each.draft or 'none'}"
            for each in self.pending()
        )

    def adopt(self) -> None:
        self._match.adopt(self._draft, self.changes())
        self._match.draft_rules = None

    def write(self, path: Path, overwrite: bool) -> int:
        rulevalues.write_changes(path, self._draft, overwrite)
        self.file = path
        return len(rulevalues.changes_in(self._draft))

    def load(self, path: Path) -> None:
        self._match.draft_rules, self.file = load_rules(path), path

    def pairing(self) -> Pairing:
        """The draft against the rules that the game began with, or else against the shipped."""
        match = self._match
        scenario = match.script if isinstance(match, WarMatch) else match.scenario
        save, setup = self._match.save, self._match.setup
        base = save.rules(save.steps()[0]) if save else self._match.rules
        if settings_for(base) == settings_for(self._draft):
            base = shipped_rules()
        return Pairing(
            setup.scenario, setup.variant, setup.difficulty, scenario, base,
            self._draft, settings_for(base), settings_for(self._draft),
        )  # fmt: skip

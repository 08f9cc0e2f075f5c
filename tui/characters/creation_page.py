"""Making a character: the points are spent, and the page shows at once what they open."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import structs

from tigertally.core.base.errors import BadInput
from tigertally.core.characters.character import Attributes, Character
from tigertally.core.characters.chronicle import tidied
from tigertally.core.characters.creation import generate, newcomer
from tigertally.core.characters.market import capacity_of
from tigertally.core.characters.service import upkeep_of
from tigertally.core.rules.characters import ATTRIBUTES
from tigertally.core.rules.profile import COMPONENTS, MEANS, most_breath, most_life, profile_faults
from tigertally.core.rules.ruleset import Rules

from ..toolkit.dialogues import Chooser, Prompt, Row, confirm
from ..toolkit.keys import KeyAction
from ..toolkit.list_detail import ListDetailPage
from ..toolkit.sheet import Line, Sheet, fit
from ..toolkit.words import count, flowing, upper
from .sheet import MEANINGS, fact, full_name, next_tier_lines, within_reach
from .words import tier_name

_LONGEST_NAME = 60
_UNUSED = 2_000_000  # past the numbers by which a campaign makes its own officers
_TEXTS = {"name": "Name", "native": "Own script"}
_TRAITS = (*COMPONENTS, *MEANS)


class CreationPage(ListDetailPage):
    title = "A new character"
    sections = ("creation", "panes")
    share = 38

    def __init__(
        self,
        rules: Rules,
        done: Callable[[Character], None],
        ready: Mapping[str, Character] | None = None,
        seed: int = 1,
        story: str = "",
    ) -> None:
        """`done` may raise BadInput, and then the page stays. `ready` are offered as they are."""
        super().__init__()
        self.rules, self._done, self._ready, self._seed = rules, done, ready or {}, seed
        self.him = newcomer(rules, "", Attributes(*[1] * len(ATTRIBUTES)))
        self.said: Line = ()
        self._rolled, self._story = 0, story

    @property
    def spare(self) -> int:
        return self.rules.lives.creation.points - sum(self.him.attributes)

    def guide(self) -> list[str]:
        creation = self.rules.lives.creation
        return [
            f"Share {creation.points} points among six attributes, each from 1 to {creation.most}. "
            "Actions open by tiers; in play, a high score costs most to raise."
        ]

    def paint(self, sheet: Sheet) -> None:
        points = f" {sheet.look.glyph['dot']} {count(self.spare, 'point')} to spend"
        sheet.line(0, 0, [(f" {self.title}", "bar-key"), (points, "bar")], sheet.width, "bar")
        self.paint_panes(sheet, 1, self.said or [(self.guide()[0], "faint")])

    def press(self, key: str) -> None:
        self.said = ()
        super().press(key)

    def rows(self, width: int) -> Sequence[Row]:
        rules, him, glyph = self.rules, self.him, self.stage.look.glyph

        def dial(name: str, value: str, after: str = "") -> Row:
            line = [
                (fit(name.title(), 11), "faint" if name in _TRAITS else ""),
                (f"{glyph['less']} ", "key"), (value, "strong"), (f" {glyph['more']} ", "key"),
                (after, ""),
            ]  # fmt: skip
            return Row(line, name)

        scores = zip(ATTRIBUTES, him.attributes, strict=True)
        return [
            *(
                Row(
                    [
                        (fit(label, 11), ""),
                        (getattr(him, key) or self.worded("({name})"), "strong"),
                    ],
                    key,
                )
                for key, label in _TEXTS.items()
            ),
            *(dial(name, f"{score:2}", tier_name(rules, score)) for name, score in scores),
            dial("temper", rules.tempers[him.temper].title),
            dial("nature", rules.lives.natures[him.nature].title),
            *(dial(n, f"{s:+}" if (s := him.profile.score(n)) else " 0") for n in _TRAITS),
        ]

    def detail(self, value: str) -> Sequence[Line]:
        rules, him = self.rules, self.him
        if value == "name" and self._story:
            return [[("What lies before him", "title")], *([(p, "")] for p in flowing(self._story))]
        reach, actions = within_reach(rules, him.attributes), rules.lives.actions
        limits = rules.profiles
        pools = f"life {most_life(limits, him.profile)}, breath {most_breath(limits, him.profile)}"
        return [
            *self._about(value),
            [],
            fact("In war", f"{pools}, keeps up {upkeep_of(rules, him)}% of his men's training"),
            fact("Carries", f"{capacity_of(rules, him)} kg"),
            [],
            [(f"Within his reach: {len(reach)} of {len(actions)} actions", "title")],
            [(upper(", ".join(actions[name].title.lower() for name in reach)) + ".", "")],
        ]  # fmt: skip

    def _about(self, value: str) -> list[Line]:
        rules, him = self.rules, self.him
        for name in ATTRIBUTES:
            if name == value:
                return [[(MEANINGS[name], "")], *next_tier_lines(rules, him.attributes, name)]
        most = rules.profiles.most_altered
        text = {
            "name": "What he is called on the map and in the chronicle.",
            "native": "His name in its own script, if it has one.",
            "temper": f"How he fights. {rules.tempers[him.temper].text}",
            "nature": f"How his loyalty moves. {rules.lives.natures[him.nature].text}",
        }.get(
            value,
            f"His profile, for tests in single combat: at most {most} may differ from 0. "
            "The first four add to his life, and the rest to his breath.",
        )
        return [[(text, "")]]

    def _refuse(self, cause: str) -> None:
        self.said = [(upper(f"{cause}."), "bad")]

    def _turn(self, step: int) -> None:
        rules, him, value = self.rules, self.him, self.in_hand()
        if value in ATTRIBUTES:
            self._spend(value, step)
        elif value in _TRAITS:
            score = max(-1, min(1, him.profile.score(value) + step))
            profile = structs.replace(him.profile, **{value: score})
            if faults := profile_faults(rules.profiles, profile):
                self._refuse(faults[0])
            else:
                him.profile = profile
        elif value not in _TEXTS:
            names = list(rules.tempers if value == "temper" else rules.lives.natures)
            setattr(him, value, names[(names.index(getattr(him, value)) + step) % len(names)])

    def _spend(self, name: str, step: int) -> None:
        rules, him, most = self.rules, self.him, self.rules.lives.creation.most
        score, before = him.attributes.score(name) + step, within_reach(rules, him.attributes)
        if not 1 <= score <= most:
            return self._refuse(f"an attribute starts from 1 to {most}")
        if step > self.spare:
            return self._refuse("no points are left: lower another attribute first")
        him.attributes = him.attributes._replace(**{name: score})
        changed = set(before) ^ set(within_reach(rules, him.attributes))
        if titles := [a.title.lower() for n, a in rules.lives.actions.items() if n in changed]:
            verb, ink = ("Opens", "good") if step > 0 else ("Closes", "warn")
            self.said = [(f"{verb}: {', '.join(titles)}.", ink)]
        return None

    def do_more(self) -> None:
        self._turn(1)

    def do_less(self) -> None:
        self._turn(-1)

    def do_name(self) -> None:
        key = "native" if self.in_hand() == "native" else "name"

        def accept(text: str) -> str | None:
            if len(text) > _LONGEST_NAME:
                return f"That is {len(text)} characters long; the limit is {_LONGEST_NAME}."
            setattr(self.him, key, tidied(text))
            return None

        self.stage.open(Prompt(_TEXTS[key], getattr(self.him, key), accept))

    def do_roll(self) -> None:
        self._rolled += 1
        self.him = generate(self.rules, self._seed, _UNUSED + self._rolled)
        self.him.free = False

    def do_ready(self) -> None:
        rows = [
            Row([(fit(full_name(him), 22), "strong"), (f"{sum(him.attributes)} points", "")], him)
            for him in self._ready.values()
        ]
        self.stage.open(Chooser("Take a ready-made officer instead", rows, self._finish))

    def do_finish(self) -> None:
        if not self.him.name:
            self.index = 0
            self._refuse(self.worded("he needs a name: press {name}"))
        elif self.spare:
            self._refuse(f"{count(self.spare, 'point')} still to spend")
        else:
            self._finish(self.him)

    def _finish(self, him: Character) -> None:
        try:
            self._done(him.copy())
        except BadInput as error:
            self._refuse(str(error))
        else:
            self.stage.dismiss(self)

    def _leave(self, leave: Callable[[], None]) -> None:
        if self.him.name or max(self.him.attributes) > 1:
            self.stage.open(confirm("He is not saved", "Leave, and lose him", leave))
        else:
            leave()

    def do_close(self) -> None:
        self._leave(super().do_close)

    def actions(self) -> list[KeyAction]:
        asks = "Quit, asking first if he would be lost"
        return [a._replace(help=asks) if a.name == "quit" else a for a in super().actions()]

    def do_quit(self) -> None:
        self._leave(super().do_quit)

"""Making a character: the points are spent, and the page shows at once what they open."""

from collections.abc import Callable, Mapping, Sequence

from msgspec import structs

from tigertally.core.base.errors import BadInput
from tigertally.core.base.messages import Text
from tigertally.core.characters.character import Attributes, Character
from tigertally.core.characters.chronicle import tidied
from tigertally.core.characters.creation import generate, newcomer
from tigertally.core.characters.market import capacity_of
from tigertally.core.characters.requirements import within_reach
from tigertally.core.characters.service import upkeep_of
from tigertally.core.rules.characters import ATTRIBUTES
from tigertally.core.rules.profile import COMPONENTS, MEANS, most_breath, most_life, profile_faults
from tigertally.core.rules.ruleset import Rules

from ..toolkit.dialogues import Chooser, Prompt, Row, confirm
from ..toolkit.keys import KeyAction
from ..toolkit.list_detail import ListDetailPage
from ..toolkit.sheet import Line, Sheet, pad, table, width_of
from ..toolkit.text import Phrase, join_list, tr, tr_data, trn
from ..toolkit.words import flowing
from .explanations import attribute_lines
from .layout import aligned, fact
from .words import (
    action_title,
    as_sentence,
    attribute_name,
    full_name,
    tier_name,
    trait_name,
)

_LONGEST_NAME = 60
_UNUSED = 2_000_000  # past the numbers by which a campaign makes its own officers
_TEXTS = {"name": Phrase("Name"), "native": Phrase("Own script")}
_TRAITS = (*COMPONENTS, *MEANS)
_PLAY_BEGINS = Phrase("{key[list.choose]} takes him as he is, and the campaign begins at once.")


class _ReadyMade(Chooser):
    def __init__(
        self, rows: Sequence[Row], chosen: Callable[[Character], None], sequel: Phrase
    ) -> None:
        super().__init__(tr("Take a ready-made officer instead"), rows, chosen)
        self._sequel = sequel

    def detail(self, value: Character) -> Sequence[Line]:
        return [[(self._sequel(), "warn")]]


class CreationPage(ListDetailPage):
    title = Phrase("A new character")
    sections = ("creation", "panes")
    share = 38

    def __init__(
        self,
        rules: Rules,
        done: Callable[[Character], None],
        ready: Mapping[str, Character] | None = None,
        seed: int = 1,
        story: Text = "",
        sequel: Phrase = _PLAY_BEGINS,
    ) -> None:
        """`done` may raise BadInput, and then the page stays. `ready` are offered as they are.

        `sequel` tells what `done` will do, for the list of those.
        """
        super().__init__()
        self.rules, self._done, self._ready, self._seed = rules, done, ready or {}, seed
        self.him = newcomer(rules, "", Attributes(*[1] * len(ATTRIBUTES)))
        self.said: Line = ()
        self._rolled, self._story, self._sequel = 0, story, sequel

    @property
    def spare(self) -> int:
        return self.rules.lives.creation.points - sum(self.him.attributes)

    def guide(self) -> list[str]:
        creation = self.rules.lives.creation
        return [
            tr(
                "Share {points} points among six attributes, each from 1 to {most}. "
                "Actions open by tiers; in play, a high score costs most to raise.",
                points=creation.points,
                most=creation.most,
            )
        ]

    def paint(self, sheet: Sheet) -> None:
        points = trn("{n} point to spend", "{n} points to spend", self.spare)
        header = [(f" {self.title}", "bar-key"), (f" {sheet.look.glyph['dot']} {points}", "bar")]
        sheet.line(0, 0, header, sheet.width, "bar")
        self.paint_panes(sheet, 1, self.said or [(self.guide()[0], "faint")])

    def press(self, key: str) -> None:
        self.said = ()
        super().press(key)

    def rows(self, width: int) -> Sequence[Row]:
        rules, him, glyph = self.rules, self.him, self.stage.look.glyph

        def dial(label: str, value: str, after: str = "", ink: str = "") -> Line:
            less, more = (f"{glyph['less']} ", "key"), (f" {glyph['more']} ", "key")
            return [(label, ink), less, (value, "strong"), more, (after, "")]

        unnamed = f"({self.key_for('name')})"
        lines: dict[str, Line] = {
            key: [(label(), ""), (getattr(him, key) or unnamed, "strong")]
            for key, label in _TEXTS.items()
        }
        for name, score in zip(ATTRIBUTES, him.attributes, strict=True):
            lines[name] = dial(attribute_name(name), f"{score:2}", tier_name(rules, score))
        lines["temper"] = dial(tr("Temper"), tr_data(rules.tempers[him.temper].title))
        lines["nature"] = dial(tr("Nature"), tr_data(rules.lives.natures[him.nature].title))
        for trait in _TRAITS:
            score = him.profile.score(trait)
            lines[trait] = dial(trait_name(trait), f"{score:+}" if score else " 0", ink="faint")
        column = max(width_of(line[0][0]) for line in lines.values()) + 1
        return [
            Row([(pad(label, column), ink), *rest], key)
            for key, ((label, ink), *rest) in lines.items()
        ]

    def detail(self, value: str) -> Sequence[Line]:
        rules, him = self.rules, self.him
        if value == "name" and self._story:
            story = [[(each, "")] for each in flowing(tr_data(self._story))]
            return [[(tr("What lies before him"), "title")], *story]
        reach = within_reach(rules, him.attributes)
        in_war = tr(
            "life {life}, breath {breath}, keeps up {upkeep}% of his men's training",
            life=most_life(rules.profiles, him.profile),
            breath=most_breath(rules.profiles, him.profile),
            upkeep=upkeep_of(rules, him),
        )
        heading = trn(
            "Within his reach: {some} of {n} action",
            "Within his reach: {some} of {n} actions",
            len(rules.lives.actions),
            some=len(reach),
        )
        return aligned([
            *self._about(value),
            [],
            fact(tr("In war"), in_war),
            fact(tr("Carries"), tr("{n} kg", n=capacity_of(rules, him))),
            [],
            [(heading, "title")],
            [(as_sentence(join_list(action_title(rules, name) for name in reach)), "")],
        ])  # fmt: skip

    def _about(self, value: str) -> list[Line]:
        rules, him = self.rules, self.him
        for name in ATTRIBUTES:
            if name == value:
                return attribute_lines(rules, him.attributes, name)
        if value in _TRAITS:
            text = tr(
                "His profile, for tests in single combat: at most {most} may differ from 0. "
                "The first four add to his life, and the rest to his breath.",
                most=rules.profiles.most_altered,
            )
            return [[(text, "")]]
        temper, nature = rules.tempers[him.temper], rules.lives.natures[him.nature]
        sentences = {
            "name": [tr("What he is called on the map and in the chronicle.")],
            "native": [tr("His name in its own script, if it has one.")],
            "temper": [tr("How he fights."), tr_data(temper.text)],
            "nature": [tr("How his loyalty moves."), tr_data(nature.text)],
        }
        return [[(" ".join(sentences[value]), "")]]

    def _refuse(self, cause: str) -> None:
        self.said = [(cause, "bad")]

    def _turn(self, step: int) -> None:
        rules, him, value = self.rules, self.him, self.selection()
        if value in ATTRIBUTES:
            self._spend(value, step)
        elif value in _TRAITS:
            score = max(-1, min(1, him.profile.score(value) + step))
            profile = structs.replace(him.profile, **{value: score})
            if faults := profile_faults(rules.profiles, profile):
                self._refuse(as_sentence(faults[0]))
            else:
                him.profile = profile
        elif value not in _TEXTS:
            names = list(rules.tempers if value == "temper" else rules.lives.natures)
            setattr(him, value, names[(names.index(getattr(him, value)) + step) % len(names)])

    def _spend(self, name: str, step: int) -> None:
        rules, him, most = self.rules, self.him, self.rules.lives.creation.most
        score, before = him.attributes.score(name) + step, within_reach(rules, him.attributes)
        if not 1 <= score <= most:
            return self._refuse(tr("An attribute starts from 1 to {most}.", most=most))
        if step > self.spare:
            return self._refuse(tr("No points are left: lower another attribute first."))
        him.attributes = him.attributes._replace(**{name: score})
        changed = set(before) ^ set(within_reach(rules, him.attributes))
        titles = join_list(action_title(rules, n) for n in rules.lives.actions if n in changed)
        if titles and step > 0:
            self.said = [(tr("Opens: {actions}.", actions=titles), "good")]
        elif titles:
            self.said = [(tr("Closes: {actions}.", actions=titles), "warn")]
        return None

    def do_more(self) -> None:
        self._turn(1)

    def do_less(self) -> None:
        self._turn(-1)

    def do_name(self) -> None:
        key = "native" if self.selection() == "native" else "name"

        def accept(text: str) -> str | None:
            if len(text) > _LONGEST_NAME:
                return tr(
                    "That is {n} characters long; the limit is {most}.",
                    n=len(text),
                    most=_LONGEST_NAME,
                )
            setattr(self.him, key, tidied(text))
            return None

        self.stage.open(Prompt(_TEXTS[key](), getattr(self.him, key), accept))

    def do_roll(self) -> None:
        self._rolled += 1
        self.him = generate(self.rules, self._seed, _UNUSED + self._rolled)
        self.him.free = False

    def do_ready(self) -> None:
        ready = self._ready.values()
        lines = [
            [(full_name(him), "strong"), (trn("{n} point", "{n} points", sum(him.attributes)), "")]
            for him in ready
        ]
        rows = [*map(Row, table(lines), ready)]
        self.stage.open(_ReadyMade(rows, self._finish, self._sequel))

    def do_finish(self) -> None:
        if not self.him.name:
            self.index = 0
            self._refuse(tr("He needs a name: press {key[creation.name]}."))
        elif self.spare:
            self._refuse(trn("{n} point still to spend.", "{n} points still to spend.", self.spare))
        else:
            self._finish(self.him)

    def _finish(self, him: Character) -> None:
        try:
            self._done(him.copy())
        except BadInput as error:
            self._refuse(as_sentence(error))
        else:
            self.stage.dismiss(self)

    def _leave(self, leave: Callable[[], None]) -> None:
        if self.him.name or max(self.him.attributes) > 1:
            self.stage.open(confirm(tr("He is not saved"), tr("Leave, and lose him"), leave))
        else:
            leave()

    def do_close(self) -> None:
        self._leave(super().do_close)

    def actions(self) -> list[KeyAction]:
        asks = tr("Quit, asking first if he would be lost")
        return [a._replace(help=asks) if a.name == "quit" else a for a in super().actions()]

    def do_quit(self) -> None:
        self._leave(super().do_quit)

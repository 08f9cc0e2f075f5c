"""From the menu to a life: who he is, and in which land; or else the roll of past lives."""

from collections.abc import Callable, Sequence
from secrets import randbelow
from typing import Any

from tigertally.core.base.errors import BadInput
from tigertally.core.campaign.scenario.provinces import SEEDS
from tigertally.core.campaign.view.life_story import LifeStory
from tigertally.core.characters.character import Character
from tigertally.core.characters.creation import gifted
from tigertally.core.frontend.lobby import Lobby
from tigertally.core.rules.characters import ATTRIBUTES

from ..campaign.pages.episode import BiographyPage
from ..campaign.render.biography import biography, summary
from ..characters.creation_page import CreationPage
from ..characters.words import attribute_name, full_name
from ..toolkit.dialogues import Chooser, Prompt, Row, problem_box
from ..toolkit.form import Form, FormField, Option
from ..toolkit.page import Page
from ..toolkit.sheet import Line
from ..toolkit.text import join_list, tr, tr_data

Answers = dict[str, Any]


def _man_field(lobby: Lobby) -> FormField:
    men = []
    for name, gift in lobby.rules.careers.gifts.items():
        scores = zip(ATTRIBUTES, gift.attributes, strict=True)
        told = join_list(f"{attribute_name(each)} {score}" for each, score in scores)
        men.append(Option(tr_data(gift.title), name, f"{tr_data(gift.text)} {told}."))
    own = tr("Share out his points yourself, or take a ready-made or retired man.")
    return FormField("gift", tr("You are"), [*men, Option(tr("a man of my own"), None, own)])


def land_field() -> FormField:
    text = tr("A land's number gives its towns, its lords and their quarrels, but not the dice.")
    lands = [Option(tr("a new one"), False, text), Option(tr("by its number"), True, text)]
    return FormField("numbered", tr("Land"), lands)


def life_form(
    lobby: Lobby, begin: Callable[[Character, Answers], None], fields: Sequence[FormField] = ()
) -> Page:
    """`begin` may raise BadInput."""

    def make_him(got: Answers) -> None:
        seed = randbelow(SEEDS)
        if got["gift"] is None:
            page = CreationPage(lobby.rules, lambda him: begin(him, got), lobby.characters(), seed)
            form.stage.open(page)
            return
        try:
            begin(gifted(lobby.rules, got["gift"], seed), got)
        except BadInput as error:
            form.stage.open(problem_box(tr("It cannot be opened"), error))

    def accept(got: Answers) -> None:
        def numbered(text: str) -> str | None:
            if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= SEEDS):
                return tr("A land's number is from 1 to {most}.", most=SEEDS)
            make_him(got | {"land": int(text)})
            return None

        if got.get("numbered"):
            form.stage.open(Prompt(tr("The land's number"), "", numbered))
        else:
            make_him(got)

    form = Form(tr("A life"), [_man_field(lobby), *fields], accept)
    return form


class PastLivesPage(Chooser):
    detail_rows = 3

    def __init__(self, lobby: Lobby, lives: Sequence[LifeStory], new: Callable[[], None]) -> None:
        rows = [Row([("n  ", "key"), (tr("A new life"), "")], None, "n")]
        rows += [
            Row([(f"   {full_name(e.him)}  ", ""), (summary(lobby.rules, e), "faint")], e)
            for e in lives
        ]
        super().__init__(tr("Lives"), rows)
        self._lobby, self._new = lobby, new

    def detail(self, value: LifeStory | None) -> Sequence[Line]:
        return [[(biography(self._lobby.rules, value)[-1], "")]] if value else []

    def choose(self, value: LifeStory | None) -> None:
        if value:
            self.stage.open(BiographyPage(self._lobby.rules, value, self._lobby.write))
        else:
            self.do_close()
            self._new()

"""The lists and forms that lead from the main menu to a game."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from tigertally.core.base.errors import BadInput
from tigertally.core.base.grid import Cell
from tigertally.core.battle.view.session import BattleSession
from tigertally.core.frontend.lobby import Lobby, ScenarioOffer

from ..toolkit.dialogues import Chooser, Row, problem_box
from ..toolkit.form import Form, FormField, Option
from ..toolkit.page import Page
from ..toolkit.sheet import Line
from ..toolkit.text import Phrase, tr, tr_data, tr_name, trc
from ..toolkit.words import SIDE_NAMES
from .scenario_list import ScenarioList, summary

if TYPE_CHECKING:
    from tigertally.core.campaign.view.session import CampaignSession
    from tigertally.core.characters.character import Character

Session: TypeAlias = "BattleSession | CampaignSession"
Answers = dict[str, Any]

LIFE = "rise"
_SEEDS = 99
SIZES = {
    "small": Phrase("small"),
    "medium": Phrase("medium"),
    "large": Phrase("large"),
    "huge": Phrase("huge"),
}
GROUNDS = {
    "mixed": Phrase("mixed"),
    "plain": Phrase("plain"),
    "hills": Phrase("hills"),
    "woods": Phrase("woods"),
    "river": Phrase("river"),
}


class _OfferList(Chooser):
    detail_rows = 4

    def detail(self, value: ScenarioOffer) -> Sequence[Line]:
        return [[(summary(value), "faint")]]


class GameStarter:
    def __init__(self, menu: Page, lobby: Lobby, page_for: Callable[[Session], Page]) -> None:
        self._menu, self._lobby, self._page_for = menu, lobby, page_for

    def _open(self, page: Page) -> None:
        self._menu.stage.open(page)

    def play(self, start: Callable[..., Session], *arguments: object) -> None:
        try:
            self._open(self._page_for(start(*arguments)))
        except BadInput as error:
            self._open(problem_box(tr("It cannot be opened"), error))

    def _list(
        self, title: str, offers: list[ScenarioOffer], chosen: Callable[[ScenarioOffer], None]
    ) -> None:
        self._open(_OfferList(title, [Row([(tr_data(o.title), "")], o) for o in offers], chosen))

    def scenarios(self, offers: list[ScenarioOffer]) -> None:
        self._open(ScenarioList(tr("Scenarios"), self._lobby, offers, self.battle))

    def campaigns(self) -> None:
        lobby = self._lobby
        self._open(ScenarioList(tr("Campaigns"), lobby, lobby.campaigns(), self._campaign))

    def saves(self, saves: list[ScenarioOffer]) -> None:
        self._list(tr("Saved games"), saves, self.resume)

    def resume(self, save: ScenarioOffer) -> None:
        self.play(self._lobby.resume, save.name)

    def maps(self) -> None:
        self._list(tr("Maps"), self._lobby.maps(), lambda map: self._open(self.viewer(map.name)))

    def _difficulty_field(self) -> FormField:
        levels = [
            Option(tr_data(level.title), name, tr_data(level.text))
            for name, level in self._lobby.rules.difficulty.items()
        ]
        usual = self._menu.stage.settings.difficulty
        return FormField.at("difficulty", tr("Difficulty"), levels, usual)

    def _seat_fields(self) -> list[FormField]:
        text = tr("The computer plays the other side.")
        sides = [Option(name(), side, text) for side, name in SIDE_NAMES.items()]
        return [self._difficulty_field(), FormField("side", tr("Side"), sides)]

    def _size_field(self) -> FormField:
        text = tr("How many squads a side.")
        sizes = [Option(SIZES[size](), size, text) for size in self._lobby.quick_choices()[0]]
        return FormField("size", tr("Size"), sizes)

    def _army_field(self) -> FormField:
        fair = Option(tr("a fair one"), False, tr("The same troops as the enemy has."))
        own = Option(tr("buy my own"), True, tr("Spend as many points as he has."))
        return FormField("buy", tr("Army"), [fair, own])

    def _start(self, name: str, got: Answers) -> None:
        chosen = got["difficulty"], got["side"], got.get("seed"), got.get("character")
        self.play(self._lobby.start, name, *chosen)

    def _start_quick(self, ground: str, got: Answers) -> None:
        name = f"quick:{got['size']}:{ground}"
        if not got["buy"]:
            self._start(name, got)
            return
        from .army_shop import ArmyShop

        def fight(army: str) -> None:
            self._start(f"{name}:{got['side']}={army}", got)

        size = self._lobby.quick_choices()[0][got["size"]]
        self._open(ArmyShop(self._lobby.rules, size, fight))

    def battle(self, offer: ScenarioOffer) -> None:
        start = partial(self._start, offer.name)
        text = tr("He takes the place of your commander, or of your first figure.")
        people = [Option(tr("as written"), None, tr("The scenario's own man."))]
        people += [
            Option(tr_name(him.name), key, text) for key, him in self._lobby.characters().items()
        ]
        fields = [*self._seat_fields(), FormField("character", tr("Character"), people)]
        self._open(Form(tr_data(offer.title), fields, start))

    def hot_seat(self, battles: list[ScenarioOffer], page_for: Callable[[str, str], Page]) -> None:
        def set_up(offer: ScenarioOffer) -> None:
            def start(got: Answers) -> None:
                self._open(page_for(offer.name, got["difficulty"]))

            self._open(Form(tr_data(offer.title), [self._difficulty_field()], start))

        lobby = self._lobby
        self._open(ScenarioList(tr("Hot seat"), lobby, battles + lobby.campaigns(), set_up))

    def lives(self) -> None:
        from .new_life import PastLivesPage

        if past := self._lobby.past_lives():
            self._open(PastLivesPage(self._lobby, past, partial(self._life, LIFE, "red")))
        else:
            self._life(LIFE, "red")

    def _life(self, name: str, side: str) -> None:
        from .new_life import land_field, life_form

        def begin(him: "Character", got: Answers) -> None:
            land = [f"province.seed={got['land']}"] if "land" in got else []
            session = self._lobby.start_campaign(name, got["difficulty"], side, None, him, land)
            self._open(self._page_for(session))

        self._open(life_form(self._lobby, begin, [land_field(), self._difficulty_field()]))

    def _campaign(self, offer: ScenarioOffer) -> None:
        lobby, choices = self._lobby, self._lobby.choices(offer.name)
        if choices.life:
            self._life(offer.name, choices.life)
            return

        def start(got: Answers) -> None:
            def begin(lord: "Character | None" = None) -> None:
                chosen = offer.name, got["difficulty"], got["side"], got.get("variant"), lord
                self.play(lobby.start_campaign, *chosen)

            if choices.create:
                from ..characters.creation_page import CreationPage

                own = next(side.briefing for side in choices.sides if side.name == got["side"])
                story = f"{tr_data(offer.briefing)}\n\n{tr_data(own)}"
                self._open(CreationPage(lobby.rules, begin, lobby.characters(), story=story))
            else:
                begin()

        def options(offers: list[ScenarioOffer], otherwise: str = "") -> list[Option]:
            return [Option(tr_data(o.title), o.name, summary(o) or otherwise) for o in offers]

        sides = options(choices.sides, tr("The computer plays the others."))
        fields = [self._difficulty_field(), FormField("side", tr("Side"), sides)]
        if choices.variants:
            variants = [Option(tr("standard"), None), *options(choices.variants)]
            fields.append(FormField("variant", tr("Variant"), variants))
        self._open(Form(tr_data(offer.title), fields, start))

    def viewer(self, name: str, battle: Answers | None = None) -> Page:
        """With a battle already set up, the map is only for choosing its ground."""
        # Most games never open a map, and these take time to load.
        from ..maps.viewer import BattlefieldPicker, MapViewer

        land = self._lobby.land(name)

        def fight(cell: Cell) -> None:
            start = partial(self._start_quick, "{},{}@{}".format(*land.latlon(cell), name))
            if battle:
                start(battle)
            else:
                fields = [self._size_field(), *self._seat_fields(), self._army_field()]
                self._open(Form(tr("Quick battle here"), fields, start))

        return (BattlefieldPicker if battle else MapViewer)(land, self._lobby.rules.marching, fight)

    def quick_battle(self) -> None:
        def start(got: Answers) -> None:
            if isinstance(got["ground"], ScenarioOffer):
                self._open(self.viewer(got["ground"].name, got))
            else:
                self._start_quick(got["ground"], got)

        same = tr("The same size, ground and seed give the same battle.")
        seeds = [Option(trc("seed", "any"), None, same)]
        seeds += [Option(str(n), n, same) for n in range(1, _SEEDS + 1)]
        made_up, real = tr("What lies between the armies."), tr("You will choose it on the map.")
        grounds = [Option(GROUNDS[n](), n, made_up) for n in self._lobby.quick_choices()[1]]
        grounds += [
            Option(tr("a place in {map}", map=tr_data(offer.title)), offer, real)
            for offer in self._lobby.maps()
        ]
        fields = [
            self._size_field(),
            FormField("ground", tr("Ground"), grounds),
            FormField("seed", tr("Seed"), seeds),
        ]
        self._open(
            Form(tr("Quick battle"), [*fields, *self._seat_fields(), self._army_field()], start)
        )

"""The main menu, and choosing a battle or a campaign."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any

from tigertally.core.base.errors import BadInput
from tigertally.core.base.grid import Cell
from tigertally.core.base.ids import SIDES
from tigertally.core.battle.view.session import BattleSession
from tigertally.core.campaign.view import session as war
from tigertally.core.characters.character import Character
from tigertally.core.frontend.lobby import Lobby, ScenarioOffer

from ..battle.pages.battle import BattlePage
from ..battle.pages.tutorial import TUTORIAL, TUTORIAL_LEVEL
from ..toolkit.dialogues import Chooser, Reader, Row
from ..toolkit.form import Form, FormField, Option
from ..toolkit.keys import KeyAction
from ..toolkit.page import Page
from ..toolkit.sheet import Box, Line, Sheet, fit
from ..toolkit.words import flowing

_BANNER = (
    r"  _____ _                  _____     _ _        ",
    r" |_   _(_)__ _ ___ _ _    |_   _|_ _| | |_  _   ",
    r"   | | | / _` / -_) '_|     | |/ _` | | | || |  ",
    r"   |_| |_\__, \___|_|       |_|\__,_|_|_|\_, |  ",
    r"         |___/                           |__/   ",
)
_MOTTO = "You know what you see and are told. Your orders take time."
_SEEDS = 99
_LEARN = (
    "New here? Learn by doing, in ten minutes: an order, the cards, a courier, a stale report and "
    "the reserve."
)


def _plain_page(session: BattleSession | war.CampaignSession) -> Page:
    if not isinstance(session, war.CampaignSession):
        return BattlePage(session)
    from ..campaign.pages.campaign import CampaignPage

    return CampaignPage(session)


class MainMenu(Chooser):
    floats = False
    detail_rows = 3
    width = 66

    def __init__(
        self,
        lobby: Lobby,
        table: Callable[[BattleSession | war.CampaignSession], Page] = _plain_page,
        hot_seat: Callable[[str, str], Page] | None = None,
    ) -> None:
        """`hot_seat` begins a scenario at a difficulty, with people on every side."""
        super().__init__("Main menu")
        self.lobby, self.table, self._hot_seat = lobby, table, hot_seat

    # Read only when the menu shows, since a battle often opens straight over it.
    @cached_property
    def offers(self) -> list[ScenarioOffer]:
        return [offer for offer in self.lobby.scenarios() if offer.name != TUTORIAL]

    @cached_property
    def saves(self) -> list[ScenarioOffer]:
        return self.lobby.saves()

    def uncovered(self) -> None:
        self.__dict__.pop("saves", None)

    def paint(self, sheet: Sheet) -> None:
        """Under a smaller box, the edges of this one would show as litter."""
        if self.stage.pages[-1] is self:
            super().paint(sheet)

    def rows(self, width: int) -> Sequence[Row]:
        first, saves = self.offers[0], self.saves
        entries: list[tuple[str, str, str, Callable[[], None]]] = [
            ("p", f"Play {first.title}", first.briefing, partial(self._set_up, first)),
            (
                "b",
                "Quick battle",
                "A new field and two armies, by size, ground and seed; or at a real place.",
                self._quick,
            ),
            (
                "s",
                "Scenarios",
                "Four from history, a siege, a duel, a raid and more.",
                self._scenarios,
            ),
            (
                "a",
                "Campaign",
                "Days, grain and water on the real map: three wars from history, or your own.",
                lambda: self._list("Campaigns", self.lobby.campaigns(), self._set_up_campaign),
            ),
            ("m", "Maps", "Look over real country, and measure an army's marches.", self._maps),
        ]
        if self._hot_seat:
            text = "Play each other by turns at this screen, with a curtain between."
            entries.insert(-1, ("h", "Hot seat", text, self._share))
        learn = partial(self._sit, partial(self.lobby.start, TUTORIAL, TUTORIAL_LEVEL, "red", None))
        entries.insert(len(entries) if saves else 0, ("t", "Tutorial", _LEARN, learn))
        if saves:
            resume = partial(self._sit, partial(self.lobby.resume, saves[0].name))
            last = "Look back at the last game" if saves[0].over else "Continue"
            told = f"{saves[0].title}\n{saves[0].briefing}"
            entries.insert(1 if saves[0].over else 0, ("c", last, told, resume))
            entries.append(
                ("g", "Saved games", "Every game is saved at every commit.", self._saves)
            )
        entries.append(
            (
                "o",
                "Settings",
                "Theme, characters, animation, difficulty and keys.",
                self.do_settings,
            )
        )
        entries.append(("q", "Quit", "", self.do_quit))
        return [
            Row([(f"{key}  ", "key"), (title, "")], (text, action), key)
            for key, title, text, action in entries
        ]

    def detail(self, value: tuple[str, Callable[[], None]]) -> Sequence[Line]:
        return [[(part, "faint")] for part in value[0].split("\n")]

    def choose(self, value: tuple[str, Callable[[], None]]) -> None:
        value[1]()

    def open_box(self, sheet: Sheet, rows: int) -> Box:
        spare = sheet.height - rows - 3
        heading = (*_BANNER, _MOTTO, "")[:spare] if spare > len(_BANNER) else ()
        top = max(0, (spare - len(heading)) // 2)
        for y, line in enumerate(heading, top):
            sheet.put(
                max(0, (sheet.width - len(line)) // 2),
                y,
                line,
                "faint" if line is _MOTTO else "title",
            )
        y, width = top + len(heading), min(self.width, sheet.width)
        box = Box((sheet.width - width) // 2, y, width, min(rows + 2, sheet.height - y - 1))
        inside = sheet.frame(box, self.title)
        self.paint_footer(sheet)
        return inside

    def footer_actions(self) -> list[KeyAction]:
        step = KeyAction("down", ("up/down",), "select", "")
        return [step, *(each for each in super().footer_actions() if each.name != "close")]

    def do_close(self) -> None:
        """There is nowhere further back, and a stray Esc should not quit."""

    def _sit(self, seat: Callable[[], BattleSession | war.CampaignSession]) -> None:
        try:
            self.stage.open(self.table(seat()))
        except BadInput as error:
            self.stage.open(
                Reader("It cannot be opened", [[(line, "")] for line in error.problems])
            )

    def _list(
        self, title: str, offers: list[ScenarioOffer], chosen: Callable[[ScenarioOffer], None]
    ) -> None:
        self.stage.open(
            _ScenarioList(title, [Row([(fit(o.title, 66), "")], o) for o in offers], chosen)
        )

    def _scenarios(self) -> None:
        self._list("Scenarios", self.offers, self._set_up)

    def _saves(self) -> None:
        self._list(
            "Saved games", self.saves, lambda o: self._sit(partial(self.lobby.resume, o.name))
        )

    def _seat_fields(self) -> list[FormField]:
        levels = [Option(d.title, name, d.text) for name, d in self.lobby.rules.difficulty.items()]
        sides = [Option(side, side, "The computer plays the other side.") for side in SIDES]
        return [
            FormField.at("difficulty", "Difficulty", levels, self.stage.settings.difficulty),
            FormField("side", "Side", sides),
        ]

    def _set_up(self, offer: ScenarioOffer) -> None:
        def start(got: dict[str, Any]) -> None:
            self._sit(partial(self.lobby.start, offer.name, got["difficulty"], got["side"], None))

        self.stage.open(Form(offer.title, self._seat_fields(), start))

    def _share(self) -> None:
        def set_up(offer: ScenarioOffer) -> None:
            def start(got: dict[str, Any]) -> None:
                assert self._hot_seat is not None
                self.stage.open(self._hot_seat(offer.name, got["difficulty"]))

            self.stage.open(Form(offer.title, self._seat_fields()[:1], start))

        self._list("Hot seat", self.offers + self.lobby.campaigns(), set_up)

    def _set_up_campaign(self, offer: ScenarioOffer) -> None:
        choices = self.lobby.choices(offer.name)

        def start(got: dict[str, Any]) -> None:
            def begin(lord: Character | None = None) -> None:
                chosen = offer.name, got["difficulty"], got["side"], got.get("variant"), lord
                self._sit(partial(self.lobby.start_campaign, *chosen))

            if choices.create:
                from ..characters.creation_page import CreationPage

                own = next(side.briefing for side in choices.sides if side.name == got["side"])
                story = f"{offer.briefing}\n\n{own}"
                rules, ready = self.lobby.rules, self.lobby.characters()
                self.stage.open(CreationPage(rules, begin, ready, story=story))
            else:
                begin()

        def options(offers: list[ScenarioOffer], otherwise: str = "") -> list[Option]:
            return [Option(o.title, o.name, flowing(o.briefing)[0] or otherwise) for o in offers]

        sides = options(choices.sides, "The computer plays the others.")
        fields = [self._seat_fields()[0], FormField("side", "Side", sides)]
        if choices.variants:
            fields.append(
                FormField(
                    "variant", "Variant", [Option("as it was", None), *options(choices.variants)]
                )
            )
        self.stage.open(Form(offer.title, fields, start))

    def _maps(self) -> None:
        self._list(
            "Maps", self.lobby.maps(), lambda offer: self.stage.open(self.viewer(offer.name))
        )

    def viewer(self, name: str, battle: dict[str, Any] | None = None) -> Page:
        """With a battle already set up, the map is only for choosing its ground."""
        # Most games never open a map, and these take time to load.
        from ..maps.viewer import BattlefieldPicker, MapViewer

        land = self.lobby.land(name)

        def fight(cell: Cell) -> None:
            ground = "{},{}@{}".format(*land.latlon(cell), name)
            if battle:
                self._fight(battle, ground)
            else:
                fields = [self._size_field(), *self._seat_fields()]
                self.stage.open(Form("Quick battle here", fields, lambda f: self._fight(f, ground)))

        return (BattlefieldPicker if battle else MapViewer)(land, self.lobby.rules.marching, fight)

    def _fight(self, got: dict[str, Any], ground: str) -> None:
        name = f"quick:{got['size']}:{ground}"
        self._sit(partial(self.lobby.start, name, got["difficulty"], got["side"], got.get("seed")))

    def _size_field(self) -> FormField:
        sizes = self.lobby.quick_choices()[0]
        return FormField(
            "size", "Size", [Option(size, size, "How many squads a side.") for size in sizes]
        )

    def _quick(self) -> None:
        def start(got: dict[str, Any]) -> None:
            if isinstance(got["ground"], ScenarioOffer):
                self.stage.open(self.viewer(got["ground"].name, got))
            else:
                self._fight(got, got["ground"])

        text = "The same size, ground and seed give the same battle."
        seeds = [
            Option("any", None, text),
            *(Option(str(n), n, text) for n in range(1, _SEEDS + 1)),
        ]
        made_up = self.lobby.quick_choices()[1]
        grounds = [
            *(Option(ground, ground, "What lies between the armies.") for ground in made_up),
            *(
                Option(f"a place in {offer.title}", offer, "You will choose it on the map.")
                for offer in self.lobby.maps()
            ),
        ]
        fields = [
            self._size_field(),
            FormField("ground", "Ground", grounds),
            FormField("seed", "Seed", seeds),
        ]
        self.stage.open(Form("Quick battle", fields + self._seat_fields(), start))


class _ScenarioList(Chooser):
    detail_rows = 4

    def detail(self, value: ScenarioOffer) -> Sequence[Line]:
        return [[(part, "faint")] for part in flowing(value.briefing)]

"""The main menu, and choosing a battle or a campaign."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any

from tigertally.core.base.errors import BadInput
from tigertally.core.base.grid import Cell
from tigertally.core.base.ids import SIDES
from tigertally.core.lives.character import Character
from tigertally.core.seat.campaign import chair as war
from tigertally.core.seat.chair import Chair
from tigertally.core.seat.lobby import Lobby, Offer

from ..render.sheet import Box, Line, Sheet, fit
from ..render.words import flowing
from ..widgets.keys import Action
from .battle import Battle
from .dialogues import Chooser, Reader, Row
from .form import Field, Form, Option
from .page import Page
from .tutor import TUTORIAL, TUTORIAL_LEVEL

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


def _plain_page(chair: Chair | war.Chair) -> Page:
    if not isinstance(chair, war.Chair):
        return Battle(chair)
    from .campaign.page import CampaignPage

    return CampaignPage(chair)


class Menu(Chooser):
    floats = False
    detail_rows = 3
    width = 66

    def __init__(
        self,
        lobby: Lobby,
        table: Callable[[Chair | war.Chair], Page] = _plain_page,
        hot_seat: Callable[[str, str], Page] | None = None,
    ) -> None:
        """`hot_seat` begins a scenario at a difficulty, with people on every side."""
        super().__init__("Main menu")
        self.lobby, self.table, self._hot_seat = lobby, table, hot_seat

    # Read only when the menu shows, since a battle often opens straight over it.
    @cached_property
    def offers(self) -> list[Offer]:
        return [offer for offer in self.lobby.scenarios() if offer.name != TUTORIAL]

    @cached_property
    def saves(self) -> list[Offer]:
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

    def footer_actions(self) -> list[Action]:
        step = Action("down", ("up/down",), "select", "")
        return [step, *(each for each in super().footer_actions() if each.name != "close")]

    def do_close(self) -> None:
        """There is nowhere further back, and a stray Esc should not quit."""

    def _sit(self, seat: Callable[[], Chair | war.Chair]) -> None:
        try:
            self.stage.open(self.table(seat()))
        except BadInput as error:
            self.stage.open(
                Reader("It cannot be opened", [[(line, "")] for line in error.problems])
            )

    def _list(self, title: str, offers: list[Offer], chosen: Callable[[Offer], None]) -> None:
        self.stage.open(_Offers(title, [Row([(fit(o.title, 66), "")], o) for o in offers], chosen))

    def _scenarios(self) -> None:
        self._list("Scenarios", self.offers, self._set_up)

    def _saves(self) -> None:
        self._list(
            "Saved games", self.saves, lambda o: self._sit(partial(self.lobby.resume, o.name))
        )

    def _seat_fields(self) -> list[Field]:
        levels = [Option(d.title, name, d.text) for name, d in self.lobby.rules.difficulty.items()]
        sides = [Option(side, side, "The computer plays the other side.") for side in SIDES]
        return [
            Field.at("Difficulty", levels, self.stage.settings.difficulty),
            Field("Side", sides),
        ]

    def _set_up(self, offer: Offer) -> None:
        def start(got: dict[str, Any]) -> None:
            self._sit(partial(self.lobby.start, offer.name, got["Difficulty"], got["Side"], None))

        self.stage.open(Form(offer.title, self._seat_fields(), start))

    def _share(self) -> None:
        def set_up(offer: Offer) -> None:
            def start(got: dict[str, Any]) -> None:
                assert self._hot_seat is not None
                self.stage.open(self._hot_seat(offer.name, got["Difficulty"]))

            self.stage.open(Form(offer.title, self._seat_fields()[:1], start))

        self._list("Hot seat", self.offers + self.lobby.campaigns(), set_up)

    def _set_up_campaign(self, offer: Offer) -> None:
        choices = self.lobby.choices(offer.name)

        def start(got: dict[str, Any]) -> None:
            def begin(lord: Character | None = None) -> None:
                chosen = offer.name, got["Difficulty"], got["Side"], got.get("Variant"), lord
                self._sit(partial(self.lobby.start_campaign, *chosen))

            if choices.create:
                from .officer.creation import Creation

                own = next(side.briefing for side in choices.sides if side.name == got["Side"])
                story = f"{offer.briefing}\n\n{own}"
                rules, ready = self.lobby.rules, self.lobby.characters()
                self.stage.open(Creation(rules, begin, ready, story=story))
            else:
                begin()

        def options(offers: list[Offer], otherwise: str = "") -> list[Option]:
            return [Option(o.title, o.name, flowing(o.briefing)[0] or otherwise) for o in offers]

        sides = options(choices.sides, "The computer plays the others.")
        fields = [self._seat_fields()[0], Field("Side", sides)]
        if choices.variants:
            fields.append(Field("Variant", [Option("as it was", None), *options(choices.variants)]))
        self.stage.open(Form(offer.title, fields, start))

    def _maps(self) -> None:
        self._list(
            "Maps", self.lobby.maps(), lambda offer: self.stage.open(self.viewer(offer.name))
        )

    def viewer(self, name: str, battle: dict[str, Any] | None = None) -> Page:
        """With a battle already set up, the map is only for choosing its ground."""
        # Most games never open a map, and these take time to load.
        from .landviewer import LandPicker, LandViewer

        land = self.lobby.land(name)

        def fight(cell: Cell) -> None:
            ground = "{},{}@{}".format(*land.latlon(cell), name)
            if battle:
                self._fight(battle, ground)
            else:
                fields = [self._size_field(), *self._seat_fields()]
                self.stage.open(Form("Quick battle here", fields, lambda f: self._fight(f, ground)))

        return (LandPicker if battle else LandViewer)(land, self.lobby.rules.marching, fight)

    def _fight(self, got: dict[str, Any], ground: str) -> None:
        name = f"quick:{got['Size']}:{ground}"
        self._sit(partial(self.lobby.start, name, got["Difficulty"], got["Side"], got.get("Seed")))

    def _size_field(self) -> Field:
        sizes = self.lobby.quick_choices()[0]
        return Field("Size", [Option(size, size, "How many squads a side.") for size in sizes])

    def _quick(self) -> None:
        def start(got: dict[str, Any]) -> None:
            if isinstance(got["Ground"], Offer):
                self.stage.open(self.viewer(got["Ground"].name, got))
            else:
                self._fight(got, got["Ground"])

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
        fields = [self._size_field(), Field("Ground", grounds), Field("Seed", seeds)]
        self.stage.open(Form("Quick battle", fields + self._seat_fields(), start))


class _Offers(Chooser):
    detail_rows = 4

    def detail(self, value: Offer) -> Sequence[Line]:
        return [[(part, "faint")] for part in flowing(value.briefing)]

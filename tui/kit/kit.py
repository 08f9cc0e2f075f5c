"""Puts a kit together, part by part."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from threading import Event
from typing import NamedTuple

from tigertally.core.base.errors import BadInput
from tigertally.core.base.ids import SIDES, Side
from tigertally.core.battle.view.table_setup import TableSetup

from ..toolkit.text import tr, tr_data
from . import map_pages, text_pages
from .battle_rules import battle_rules, rarer_rules
from .briefing import army_name, briefing
from .card_faces import card_faces
from .content import Section, sentences
from .cut_outs import CARDS_A_PAGE, card_pages, counter_pages
from .document import Document
from .figure_rules import champion_rules, skirmish_rules
from .rosters import roster_of, squad_table
from .tables import battle_tables, ground_key, prop_table, sky_table

MOST_MAP_PAGES = 300
_OVERVIEW = 95  # millimetres high, at most


class PrintedKit(NamedTuple):
    data: bytes
    pages: int
    parts: dict[str, list[int]]  # the first and last page of each
    unprintable: str  # letters that no font had
    partial: bool


class Kit:
    def __init__(
        self, setup: TableSetup, changes: str, paper: str, cell: float, fonts: Sequence[Path] = ()
    ) -> None:
        """`changes` says how it differs from the shipped game. It refuses too large a map."""
        self._setup, self._changes, self._cell = setup, changes, cell
        self._pdf = Document(tr_data(setup.scenario.texts[0]), paper, fonts)
        self._tiling = map_pages.tiling(self._pdf, setup, cell)
        if (n := len(self._tiling.tiles)) > MOST_MAP_PAGES:
            said = tr(
                "the map would take {n} pages, and at most {most} are printed; give a smaller "
                "--cell",
                n=n, most=MOST_MAP_PAGES,
            )  # fmt: skip
            raise BadInput(said)

    def printed(self, progress: Callable[[int, int], None], stop: Event) -> PrintedKit:
        """If it is stopped, it has the pages that were finished."""
        pdf, setup, faces = self._pdf, self._setup, card_faces(self._setup)
        sheets = [faces[n : n + CARDS_A_PAGE] for n in range(0, len(faces), CARDS_A_PAGE)]
        steps: list[tuple[str, Callable[[], None]]] = [
            ("briefing", self._briefing),
            ("rules", self._rules),
            ("tables", self._tables),
            *(("rosters", partial(self._rosters, side)) for side in SIDES),
            ("counters", partial(counter_pages, pdf, setup, self._cell)),
            *(("cards", partial(card_pages, pdf, setup, sheet)) for sheet in sheets),
            *(
                ("map", partial(map_pages.map_page, pdf, setup, self._tiling, nth, self._cell))
                for nth in range(len(self._tiling.tiles))
            ),
        ]
        parts: dict[str, list[int]] = {}
        for done, (part, draw) in enumerate(steps, 1):
            first = pdf.pages_count + 1
            draw()
            parts[part] = [parts.get(part, [first])[0], pdf.pages_count]
            progress(done, len(steps))
            if stop.is_set():
                break
        unprintable = "".join(sorted(pdf.unprintable))
        return PrintedKit(
            bytes(pdf.output()), pdf.pages_count, parts, unprintable, done < len(steps)
        )

    def _briefing(self) -> None:
        pdf, setup = self._pdf, self._setup
        pdf.begin_page(pdf.kit_title)
        map_pages.overview(pdf, setup, self._tiling, _OVERVIEW)
        making = sentences(
            tr(
                "Print at 100%. Each page of cards is followed by its backs: print those on both "
                "sides, turning on the long edge, or paste them together. Trim the map's pages and "
                "lay them as the thin lines above show. Set each counter on its mark. You need "
                "pencils, and two six-sided dice of different colours."
            ),
            not setup.scenario.skirmish and tr("You need two ten-sided dice as well."),
            self._changes and tr("Printed with: {changes}", changes=self._changes),
        )
        text_pages.columns(pdf, [*briefing(setup), Section(tr("Making the kit"), making)], 9.5)

    def _rules(self) -> None:
        self._pdf.begin_page(tr("The rules"))
        rules = skirmish_rules if self._setup.scenario.skirmish else battle_rules
        text_pages.columns(self._pdf, rules(self._setup))

    def _tables(self) -> None:
        pdf, setup = self._pdf, self._setup
        pdf.begin_page(tr("Tables"))
        battle = [] if setup.scenario.skirmish else battle_tables(setup)
        for table in (*battle, ground_key(setup), sky_table(setup), *prop_table(setup)):
            text_pages.table(pdf, table)
        if battle:
            figures = champion_rules(setup.rules) if setup.has("figure") else []
            text_pages.columns(pdf, [*rarer_rules(setup), *figures], 8.5)

    def _rosters(self, side: Side) -> None:
        pdf, setup = self._pdf, self._setup
        pdf.begin_page(tr("Rosters: {army}", army=army_name(setup.scenario, side)))
        for piece in setup.of(side):
            text_pages.roster(pdf, side, roster_of(setup.rules, piece))
        if setup.scenario.army(side).squads:
            text_pages.table(pdf, squad_table(setup, side))

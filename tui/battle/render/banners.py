"""Names for enemy squads, from the beasts on their banners, in the order that he met them."""

from tigertally.core.base.ids import UnitId
from tigertally.core.battle.view.view import View

from ...toolkit.search import folded
from ...toolkit.text import Phrase

# Each with the letter that stands for it on a counter.
BANNERS = (
    ("b", Phrase("Bear")), ("c", Phrase("Crane")), ("d", Phrase("Dragon")), ("e", Phrase("Eagle")),
    ("f", Phrase("Fox")), ("g", Phrase("Goose")), ("h", Phrase("Hawk")), ("j", Phrase("Jackal")),
    ("k", Phrase("Kite")), ("m", Phrase("Magpie")), ("p", Phrase("Panther")),
    ("q", Phrase("Quail")), ("s", Phrase("Snake")), ("t", Phrase("Tiger")), ("v", Phrase("Viper")),
    ("w", Phrase("Wolf")),
)  # fmt: skip


def banner_of(view: View, id: UnitId) -> str | None:
    """None for one whom he has only heard rumour of."""
    if (met := view.staff.met.get(id)) is None:
        return None
    again, nth = divmod(met.nth, len(BANNERS))
    letter, beast = BANNERS[nth][0], BANNERS[nth][1]()
    # Where the beast does not begin with its letter, the name shows both.
    name = beast if folded(beast).startswith(letter) else letter + beast
    return name + (f" {again + 1}" if again else "")


def banner_letter(view: View, id: UnitId) -> str:
    met = view.staff.met.get(id)
    return BANNERS[met.nth % len(BANNERS)][0] if met else "?"

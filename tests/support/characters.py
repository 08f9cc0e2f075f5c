"""Characters, places and loaded dice for the cases."""

from msgspec import structs

from tigertally.core.base.dice import Dice
from tigertally.core.characters.character import Attributes, Surroundings
from tigertally.core.characters.chronicle import Chronicle
from tigertally.core.characters.creation import newcomer
from tigertally.core.characters.execution import OrderContext, apply, refusal
from tigertally.core.characters.requirements import missing
from tigertally.core.files.rules.loading import load_rules

RULES = load_rules()
# A place with no name has the usual prices.
TOWN = Surroundings("town", market=2, water=True, troops=30, wounded=9, shelter="tent", fed=True)
WOODS = Surroundings("field", ground="woods", shelter="tent", fed=True)
WIN, LOSE, DISASTER = (5, 2), (2, 4), (1, 6)


class Loaded(Dice):
    """Throws these pairs in turn each day, and rounds every fraction down."""

    def __init__(self, *pairs):
        super().__init__(0)
        self.pairs = pairs or [WIN]

    def pair(self, round, actor, purpose, nth=0):
        return self.pairs[nth % len(self.pairs)]

    def below(self, limit, round, actor, purpose, nth=0):
        return 0


def man(**values):
    """Easy in everything, unless told."""
    scores = Attributes(*(values.pop(name, 5) for name in Attributes._fields))
    return structs.replace(newcomer(RULES, values.pop("name", "Li"), scores), **values)


def at(setting=TOWN, today=1, id=1, side="red", seat=None, chronicle=None, rules=RULES):
    chronicle = Chronicle() if chronicle is None else chronicle
    return OrderContext(rules, today, id, side, seat or side, setting, chronicle)


def obey(him, order, *pairs, **context):
    return apply(at(**context), him, order, Loaded(*pairs))


def refused(context, him, order):
    """The refusal in English, or None."""
    cause = refusal(context, him, order)
    return cause and cause.english


def lacks(*arguments):
    return [each.english for each in missing(*arguments)]

"""Two players at a table, with nothing but a kit's pages and the dice that the program threw.

Every number is read from the text of the PDF, and every step is one that its rules page gives.
"""

import re
from dataclasses import dataclass, field
from itertools import groupby

import pypdfium2

SCORES = "Body", "Instincts", "Heart", "Mind", "Perception", "Action", "Desire", "Resistance"


def pages_of(path):
    pdf = pypdfium2.PdfDocument(path)
    texts = (page.get_textpage().get_text_range() for page in pdf)
    return [" ".join(text.replace("\ufffe", "-").split()) for text in texts]


def number(pattern, text, otherwise=None):
    found = re.search(pattern, text)
    assert found or otherwise is not None, f"{pattern} is not on the page"
    return int(found[1]) if found else otherwise


def roster(pages, name):
    return re.search(rf"\b{name}: (.*?) Wait 0", " ".join(p for p in pages if "Rosters" in p))[1]


def card_text(pages, title):
    cards = " ".join(page for page in pages if page.startswith("Cards") and "Test:" in page)
    return re.search(rf"\b{title} (?:(?!Success).)*?(Test: .*?Success: .*?)(?= Test:|$)", cards)[1]


@dataclass
class Figure:
    text: str
    life: int
    breath: int
    printed: dict
    now: dict
    changes: dict = field(default_factory=dict)  # by score: the points, and the rounds left


class SkirmishTable:
    """For figures who stand beside each other, and strike, daunt, pass or rouse themselves."""

    def __init__(self, pages, names):
        self.pages, self.rules, self.figures = pages, pages[1], {}
        for name in names:
            text = roster(pages, name)
            scores = {score: number(rf"{score} ([+-]?\d)", text) for score in SCORES}
            pools = number(r"Life (\d+)", text), number(r"Breath (\d+)", text)
            self.figures[name] = Figure(text, *pools, scores, dict(scores))
        self.levels = {
            int(level): (int(life), int(breath))
            for level, life, breath in re.findall(r"(\d): (\d)/(\d)", self.rules)
        }

    def play_round(self, laid, tie_die):
        """By name: the card's title, its target, the Power, Speed and Precision, and the dice."""
        margins = {name: self._pay_and_throw(name, *each) for name, each in laid.items()}

        def place(name):
            acts = margins[name] > 0 or re.search(f"{laid[name][0]} routine", " ".join(self.pages))
            return bool(acts), margins[name], laid[name][2][1]

        landed = set()
        for (acts, *_), level in groupby(sorted(laid, key=place, reverse=True), place):
            level = sorted(level, key=tie_die.get, reverse=True)
            for name in [
                each for each in level if not self._wasted(each, laid, acts, landed, level)
            ]:
                self._act(name, *laid[name][:3], acts, landed)
        self._end_round()
        return margins

    def _pay_and_throw(self, name, title, target, energies, dice):
        me, card = self.figures[name], card_text(self.pages, title)
        me.breath -= sum(energies) * number(r"and (\d) for each point of Energy", self.rules)
        value = number(rf"{title} ([+-]?\d)", me.text.split("Cards")[1]) + energies[2]
        component, means = re.search(r"Test: (\w+) \+ (\w+)", card).groups()
        if component == "Weapon":
            component = re.search(r"Weapon: .*?\((\w+)", me.text)[1]
        value += sum(me.now[score] - me.printed[score] for score in (component, means))
        if target:
            foe = self.figures[target]
            value -= foe.now["Resistance"] + number(r"Armour (\d)", foe.text) * (
                component == "Body"
            )
        return dice[0] - dice[1] + value

    def _wasted(self, name, laid, acts, landed, level):
        target = laid[name][1]
        if not self.figures[name].life or (target and not self.figures[target].life):
            return True
        both_strike = target in level and laid[target][1] == name
        return bool(target and acts and ((target, name) in landed or both_strike))

    def _act(self, name, title, target, energies, acts, landed):
        me, card = self.figures[name], card_text(self.pages, title)
        success, _, failure = card.split("Success: ")[1].partition("Failure: ")
        effect = (success if acts else failure).split(".")[0]
        if effect.startswith("A blow"):
            level = number(r"level (\d)", effect, 0) or number(r"Weapon: .*?level (\d)", me.text)
            life, breath = self.levels[min(len(self.levels), level + energies[0])]
            self._lose(self.figures[target], max(life, self.levels[level][0]), breath)
            landed.add((name, target))
        elif effect.startswith("Lose"):
            self._lose(me, number(r"(\d) life", effect, 0), number(r"(\d) breath", effect, 0))
        elif effect.startswith("Recover"):
            gain = number(r"to regain (\d) breath", self.rules) + me.now["Desire"]
            me.breath = max(me.breath, min(me.breath + gain, self._greatest(me)[1]))
        elif change := re.match(r"(\w+) ([+-]\d), for (\d+) rounds", effect):
            me.changes[change[1]] = int(change[2]), int(change[3])
        else:
            assert not effect, effect

    def _lose(self, figure, life, breath):
        figure.life, figure.breath = max(0, figure.life - life), max(0, figure.breath - breath)

    def _greatest(self, figure):
        scores = [figure.now[score] for score in SCORES]
        life, breath = (number(rf"his {k} ([+-]\d)", self.rules) for k in ("Components", "Means"))
        return sum(scores[:4]) + life, sum(scores[4:]) + breath

    def _end_round(self):
        most = number(r"No score passes (\d)", self.rules)
        for each in self.figures.values():
            each.now = dict(each.printed)
            for score, (points, rounds) in each.changes.items():
                each.now[score] = min(most, each.printed[score] + points * (rounds > 0))
                each.changes[score] = points, rounds - 1
            life, breath = self._greatest(each)
            self._lose(each, each.life > life, each.breath > breath)


@dataclass
class Squad:
    text: str
    row: list  # of the table of squads: pace, front, blows, hits by margin, and each more
    men: int
    morale: int
    breath: int


class MeleeTable:
    """For two squads that meet front to front. `chance(name, what)` is a throw of 00 to 99."""

    def __init__(self, pages, formations):
        self.pages, self.rules, self.formations, self.squads = pages, pages[1], formations, {}
        self.tables = " ".join(page for page in pages if page.startswith("Tables"))
        for name, formation in formations.items():
            text, page = roster(pages, name), next(p for p in pages if f"{name}: " in p)
            row = re.search(rf"table of squads.*? {formation} ((?:[\d.]+ ){{12}})", page)[1].split()
            pools = (
                number(rf"{pool} (\d+)", text.split("Cards")[1])
                for pool in ("Men", "Morale", "Breath")
            )
            self.squads[name] = Squad(text, list(map(float, row)), *pools)

    def _formation(self, name):
        """Its attack, defence and drill, to the front and for trained men."""
        three = r"([+-]?\d) / ([+-]?\d) / [+-]?\d "
        found = re.search(f"{self.formations[name]} {three * 3}", self.tables)
        return int(found[1]), int(found[3]), int(found[6])

    def value(self, name, foe):
        me, him = self.squads[name], self.squads[foe]
        (attack, _, drill), (_, defence, his_drill) = self._formation(name), self._formation(foe)
        value = number(r"Melee ([+-]?\d)", me.text) - number(r"Guard (\d)", him.text)
        if me.breath < number(r"Winded below (\d+)", me.text):
            value += number(r"Winded / spent (-\d)", self.tables)
        return value + attack + drill - defence - his_drill

    def fight_round(self, dice, chance):
        def rounded(amount, name, what):
            return int(amount) + (chance(name, what) < round(100 * (amount % 1), 6))

        one, other = self.squads
        margins = {
            name: dice[name][0] - dice[name][1] + self.value(name, foe)
            for name, foe in ((one, other), (other, one))
        }
        loser, winner = sorted(margins, key=margins.get)
        if margins[winner] > max(0, margins[loser]):
            hits = rounded(self.squads[winner].row[2 + margins[winner]], loser, "hits")
            each = float(re.search(r"Each hit: front / flank / rear \* ([\d.]+)", self.tables)[1])
            self.squads[loser].morale -= rounded(hits * each, loser, "morale")
            self.squads[loser].breath -= hits
        toil = number(r"loses (\d+)% of a breath for each blow", self.rules) / 100
        rest = float(re.search(r"then regains ([\d.]+)%", self.rules)[1]) / 100
        for name, squad in self.squads.items():
            _, front, blows = squad.row[:3]
            full, strength = (
                number(r"Breath (\d+)", squad.text),
                number(r"strength (\d+)", squad.text),
            )
            squad.breath -= rounded(front * blows * toil, name, "toil")
            regained = rounded((squad.men - front) * strength * rest, name, "rest")
            squad.breath = min(full, squad.breath + regained)
        return margins

"""Draws a province from a seed, and seats a campaign's lords in it."""

from msgspec.structs import replace

from ...base.dice import draw
from ...base.grid import Cell, distance
from ...maps.campaign_map import CampaignMap
from .schema import CampaignScenario, HoldingEntry, LoadedCampaign, SideEntry

SEEDS = 100_000
_NEAR = 50  # cells
_TWO_TOWNS = 3  # towns for each lord, from which each starts with two


def districts_of(land: CampaignMap, towns: int, seed: int) -> list[int]:
    """Grown from a well-peopled one, towards the near and the rich."""
    regions = land.regions
    rich = sorted(range(len(regions)), key=lambda n: -regions[n].households)

    def plenty(district: int) -> int:
        seat, near = _seat(land, district), regions[district].neighbours
        around = [regions[n].households for n in near if distance(_seat(land, n), seat) <= _NEAR]
        return regions[district].households + sum(around)

    hearts = sorted(rich, key=plenty, reverse=True)
    found = [hearts[draw(seed, 0, 0, "province") % max(1, len(hearts) // 3)]]
    centre, usual = _seat(land, found[0]), regions[rich[len(rich) // 2]].households

    def remoteness(district: int) -> int:
        poor = regions[district].households * 2 < usual
        return distance(_seat(land, district), centre) * (3 if poor else 2)

    while len(found) < towns:
        beside = {each for n in found for each in regions[n].neighbours}.difference(found)
        found.append(min(sorted(beside or {*rich}.difference(found)), key=remoteness))
    return found


def _seat(land: CampaignMap, district: int) -> Cell:
    return land.places[land.regions[district].seat].cell


def _capitals(land: CampaignMap, districts: list[int], lords: int, seed: int) -> list[int]:
    """Among the richer, as far apart as may be, and dealt out by lot."""
    richer = sorted(districts, key=lambda n: -land.regions[n].households)[: lords + lords // 2 + 1]
    found = richer[:1]

    def room(district: int) -> int:
        return min(distance(_seat(land, district), _seat(land, other)) for other in found)

    while len(found) < lords:
        found.append(max(richer, key=room))
    return sorted(found, key=lambda district: draw(seed, 0, district, "capital"))


def with_its_lords(scenario: CampaignScenario) -> CampaignScenario:
    """A province has room for only the first few."""
    if scenario.province is None:
        return scenario
    left_out = scenario.lords[scenario.province.lords :]
    return replace(scenario, sides={s: e for s, e in scenario.sides.items() if s not in left_out})


def seated(loaded: LoadedCampaign, dice_seed: int) -> LoadedCampaign:
    """The province's own seed is drawn one way from the dice's, so it can be told to anyone."""
    scenario, land = loaded.scenario, loaded.land
    if scenario.province is None:
        return loaded
    seed = scenario.province.seed or draw(dice_seed, 0, 0, "land") % SEEDS + 1
    districts = districts_of(land, scenario.province.towns, seed)
    capitals = _capitals(land, districts, len(scenario.lords), seed)
    free, sides = [each for each in districts if each not in capitals], dict[str, SideEntry]()

    def hold(cell: Cell) -> HoldingEntry:
        return HoldingEntry(at="{},{}".format(*land.latlon(cell)))

    # The lord with the poorest capital has the first choice of a second town.
    seats = dict(zip(scenario.lords, capitals, strict=True))
    for side in sorted(seats, key=lambda each: land.regions[seats[each]].households):
        cells, entry = [_seat(land, seats[side])], scenario.sides[side]
        if len(districts) >= _TWO_TOWNS * len(seats):
            free.sort(key=lambda district: distance(_seat(land, district), cells[0]))
            cells.append(_seat(land, free.pop(0)))
        armies = tuple(replace(army, at=hold(cells[0]).at, orders=()) for army in entry.armies)
        sides[side] = replace(
            entry, briefing="", aim=None, holds=(*map(hold, cells),), armies=armies
        )
    for nth, side in enumerate(scenario.lives):
        home, entry = districts[draw(seed, 0, nth, "home") % len(districts)], scenario.sides[side]
        alone = replace(entry.armies[0], at=hold(_seat(land, home)).at)
        sides[side] = replace(entry, armies=(alone,))
    cells = [_seat(land, district) for district in free]
    cells += [
        place.cell
        for place in land.places
        if place.kind == "pass" and land.region.item(place.cell[1], place.cell[0]) in districts
    ]
    placed = replace(
        scenario, province=replace(scenario.province, seed=seed), towns="listed",
        sides={side: sides[side] for side in scenario.sides}, neutral=(*map(hold, cells),),
    )  # fmt: skip
    return loaded._replace(scenario=placed)

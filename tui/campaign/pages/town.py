"""What a lord can have done in a town of his, or ask of another's."""

from tigertally.core.campaign.formulas import economy
from tigertally.core.campaign.formulas.forces import Holding
from tigertally.core.campaign.protocol import decrees as d
from tigertally.core.campaign.protocol.decree_checks import buildable

from ...toolkit.dialogues import Row
from ...toolkit.form import FormField, Option
from ...toolkit.page import Page
from ...toolkit.text import tr, tr_data
from ...toolkit.words import upper
from ..render import dossier, words
from .decree_forms import DecreeForm, DecreeSink, decree_entry, reinforce_form
from .order_forms import entry
from .petition import HeadedList

_PURCHASES = 500, 1000, 2000, 5000, 10_000, 200  # coin


def town_page(sink: DecreeSink, hold: Holding) -> Page:
    own = hold.side == sink.view.side
    page = HeadedList(words.short(hold.name), _own(sink, hold) if own else _summons(sink, hold))
    page.heading, page.detail_rows = dossier.town_lines(sink.view, hold), 3
    page.empty = tr("Only the seat of a district can build, or raise men.")
    return page


def _own(sink: DecreeSink, hold: Holding) -> list[Row]:
    view, rows = sink.view, list[Row]()
    if hold.district < 0:
        return rows
    for number, name in enumerate(buildable(view.rules), 1):
        rule = view.rules.statecraft.buildings[name]
        took = tr(
            "It takes {days}.", days=words.days(economy.building_days(view.rules, hold, name))
        )
        text = " ".join(
            filter(None, (tr_data(rule.text), dossier.building_gains(view, hold, name), took))
        )
        key = str(number) * (number < 10)
        rows.append(
            decree_entry(sink, key, upper(tr_data(rule.title)), text, d.Build(hold.id, name))
        )
    rate = economy.grain_for_a_coin(view.rules, view.armies()[0].force.season)
    text = tr("A coin now buys {n} sheng. It is cheapest after the harvest.", n=rate)
    rows.append(
        entry(
            "g",
            tr("Buy grain..."),
            [[(text, "")]],
            lambda: sink.stage.open(_grain_form(sink, hold, rate)),
        )
    )
    found = tr("One is found about half the time: oftener in a great town, and for a good name.")
    rows.append(decree_entry(sink, "s", tr("Search for an able man"), found, d.Search(hold.id)))
    form = reinforce_form(sink, [hold], [status.force for status in view.armies()])
    text = tr("Squads are raised here, and march to join it.")
    rows.append(
        entry("m", tr("Send men to an army..."), [[(text, "")]], lambda: sink.stage.open(form))
    )
    lord = view.armies()[0]
    for officer in () if hold.governor else lord.people:
        if officer.id in lord.force.officers:
            mental = officer.character.attributes.mental
            title = tr(
                "Send {name} (Mental {n}) to govern it", name=officer.character.name, n=mental
            )
            gain = view.rules.statecraft.court.governor * mental
            text = tr("{n}% more tax there, quicker building, and no revolt.", n=gain)
            rows.append(decree_entry(sink, "", title, text, d.SendOfficer(officer.id, hold.id)))
    return rows


def _grain_form(sink: DecreeSink, hold: Holding, rate: int) -> Page:
    room = max(0, economy.granary(sink.view.rules, sink.view.land, hold) - hold.grain)
    text = tr("Its store has room for {n:,} sheng more.", n=room)
    sums = [Option(tr("{n:,} sheng", n=coin * rate), coin, text) for coin in _PURCHASES]
    fields = [FormField("coin", tr("Buy"), sums)]
    return DecreeForm(sink, tr("Buy grain"), fields, lambda got: d.BuyGrain(hold.id, got["coin"]))


def _summons(sink: DecreeSink, hold: Holding) -> list[Row]:
    values = sink.view.rules.statecraft.envoys
    text = tr(
        "It may open its gates, and keep its peace: likelier with a great army within {far}, a "
        "good name, unrest or gold, and hardly ever with a garrison. Gold is paid only if it does.",
        far=words.km(values.summons_reach),
    )
    return [
        decree_entry(sink, str(n + 1), tr("Summon it"), text, d.Summon(hold.id, n * values.bribe))
        for n in range(4)
    ]

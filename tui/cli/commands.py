"""Every command."""

from . import (
    batches,
    bench,
    characters,
    editing,
    hosting,
    kits,
    maps,
    playing,
    published_results,
    reference,
    searches,
    settings,
    supply,
)
from .root import menu_and

app = menu_and(
    playing.play,
    playing.resume,
    bench.replay,
    bench.report,
    bench.rules,
    reference.inspect,
    reference.scenarios,
    reference.check,
    editing.edit,
    batches.sim,
    batches.compare,
    batches.sweep,
    searches.exploit,
    searches.matters,
    published_results.figures,
    supply.supply,
    settings.settings,
)
# So that a negative value is not taken for an option.
for command in (searches.balance, reference.odds):
    app.command(context_settings={"ignore_unknown_options": True})(command)
app.command("print")(kits.print_kit)
app.command()(hosting.host)
app.command()(hosting.join)
for part in (maps, characters):
    part.register(app)

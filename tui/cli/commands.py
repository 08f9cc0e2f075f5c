"""Every command."""

from . import (
    batches,
    bench,
    characters,
    editing,
    hosting,
    maps,
    playing,
    published_results,
    reference,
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
    published_results.figures,
    supply.supply,
    settings.settings,
)
# So that a negative value is not taken for an option.
app.command(context_settings={"ignore_unknown_options": True})(reference.odds)
app.command()(hosting.host)
app.command()(hosting.join)
for part in (maps, characters):
    part.register(app)

"""Runs the comparisons that the screens ask for."""

from collections.abc import Callable
from threading import Event
from typing import TYPE_CHECKING, Any

from tigertally.core.playtest.results import Comparison
from tigertally.core.seat.bench import RulePair

if TYPE_CHECKING:
    from tigertally.core.playtest.record import Trial


def _trial(pairing: RulePair, changed: bool) -> "Trial":
    from tigertally.core.playtest.record import Trial, player_of, sides_of, title_of
    from tigertally.core.playtest.request import USUAL_BOT, USUAL_DIFFICULTY
    from tigertally.core.saves.save_file import Setup

    settings = pairing.changed_settings if changed else pairing.base_settings
    flags = [word for setting in settings for word in ("--set", setting)]
    flags += ["--variant", pairing.variant] if pairing.variant else []
    flags += ["--difficulty", pairing.difficulty] if pairing.difficulty != USUAL_DIFFICULTY else []
    bots = dict.fromkeys(sides_of(pairing.scenario), USUAL_BOT)
    title, rules = title_of(pairing.scenario), pairing.changed if changed else pairing.base
    setup = Setup(
        pairing.name, title, 0, player_of(bots), pairing.difficulty, pairing.variant, bots
    )
    return Trial(rules, pairing.scenario, setup, " ".join(flags), (pairing.name, *flags))


class LocalComparisons:
    def compare(
        self, pairing: RulePair, games: int, progress: Callable[[int, int], None], stop: Event
    ) -> Comparison:
        from tigertally.core.playtest.batch import run_batches
        from tigertally.core.playtest.comparison import compare

        trials = [_trial(pairing, changed) for changed in (False, True)]
        return compare(*run_batches(trials, range(1, games + 1), progress=progress, stop=stop))

    def keep(self, pairing: RulePair, changed: bool, seed: int) -> Any:
        from tigertally.core.files.folders import fresh_save
        from tigertally.core.files.rules.loading import shipped_rules
        from tigertally.core.match.campaign.match import CampaignMatch
        from tigertally.core.match.lobby import LocalLobby
        from tigertally.core.playtest.play_game import play_out

        path = fresh_save(f"seed-{seed}-{'changed' if changed else 'old'}-rules")
        trial, lobby = _trial(pairing, changed), LocalLobby(shipped_rules())
        play_out(trial, seed, path)
        return (
            lobby.reopen(path)
            if trial.kind == "battle"
            else lobby.campaign_session(CampaignMatch.resume(path))
        )

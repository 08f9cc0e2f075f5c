"""Plays the games that the screens' bench asks for."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, assert_never

from tigertally.core.playtest.results import Comparison
from tigertally.core.seat.bench import RulePair

from .exit_message import note_save

if TYPE_CHECKING:
    from tigertally.core.playtest.batch import GameRunner
    from tigertally.core.playtest.record import Trial

    from ..reports.background_work import Oversight
    from ..reports.bench_runner import Answer, Question


def _trial(pairing: RulePair, changed: bool = True) -> "Trial":
    from tigertally.core.playtest.record import Trial, player_of, sides_of, title_of
    from tigertally.core.playtest.request import USUAL_BOT, USUAL_DIFFICULTY
    from tigertally.core.saves.save_file import Setup

    settings = pairing.changed_settings if changed else pairing.base_settings
    flags = [word for each in (*settings, *pairing.scenario_settings) for word in ("--set", each)]
    flags += ["--variant", pairing.variant] if pairing.variant else []
    flags += ["--difficulty", pairing.difficulty] if pairing.difficulty != USUAL_DIFFICULTY else []
    bots = dict.fromkeys(sides_of(pairing.scenario), USUAL_BOT)
    title, rules = title_of(pairing.scenario), pairing.changed if changed else pairing.base
    setup = Setup(
        pairing.name, title, 0, player_of(bots), pairing.difficulty, pairing.variant, bots
    )
    trial = Trial(rules, pairing.scenario, setup, "", (pairing.name,), pairing.scenario_settings)
    return trial.with_flags(*flags)


@contextmanager
def _running(oversight: "Oversight") -> Iterator["GameRunner"]:
    from tigertally.core.playtest.batch import GameRunner

    progress, tell, stop = oversight
    with GameRunner(progress=progress, tell=tell, stop=stop) as runner:
        yield runner
    if runner.lost:
        raise runner.lost


def _job_for(trial: "Trial", question: "Question") -> Callable[["GameRunner"], "Answer"]:
    from tigertally.core.playtest import jobs
    from tigertally.core.playtest.changed_trial import with_settings

    games, side, words = question.games, question.side, question.words
    match question.tool:
        case "sim":
            job: jobs.Job[Any] = jobs.sim_job(trial, range(1, games + 1))
        case "sweep":
            campaign = trial.kind == "campaign"
            job = jobs.sweep_job(
                partial(with_settings, trial), campaign, words, range(1, games + 1)
            )
        case "balance":
            job = jobs.balance_job(trial, words, side, question.measure, question.target, games)
        case "exploit":
            job = jobs.exploit_job(trial, side, games)
        case "matters":
            job = jobs.matters_job(trial, side, question.measure, games)
        case _:
            assert_never(question.tool)
    return lambda runner: job(runner).found


class LocalComparisons:
    def compare(self, pairing: RulePair, games: int, oversight: "Oversight") -> Comparison:
        from tigertally.core.playtest.until_sure import compare_until_sure

        with _running(oversight) as runner:
            base, changed = _trial(pairing, False), _trial(pairing)
            return compare_until_sure(runner, base, changed, range(1, games + 1))[1]

    def keep(self, pairing: RulePair, changed: bool, seed: int) -> Any:
        from tigertally.core.files.folders import fresh_save
        from tigertally.core.playtest.play_game import play_out

        path = fresh_save(f"seed-{seed}-{'changed' if changed else 'old'}-rules")
        play_out(_trial(pairing, changed), seed, path)
        return self.reopen(pairing, path)

    def reopen(self, pairing: RulePair, save: Path) -> Any:
        from tigertally.core.files.rules.loading import shipped_rules
        from tigertally.core.match.lobby import LocalLobby

        lobby = LocalLobby(shipped_rules())
        return (
            lobby.reopen(save) if _trial(pairing).kind == "battle" else lobby.reopen_campaign(save)
        )

    def sides(self, pairing: RulePair) -> list[str]:
        return list(_trial(pairing).sides)

    def prepare(self, pairing: RulePair, question: "Question") -> Callable[["Oversight"], "Answer"]:
        job = _job_for(_trial(pairing), question)

        def answer(oversight: "Oversight") -> "Answer":
            with _running(oversight) as runner:
                return job(runner)

        return answer

    def prepare_kit(
        self, pairing: RulePair, paper: str, path: Path, overwrite: bool
    ) -> Callable[["Oversight"], int]:
        from .kits import prepare_kit

        job = prepare_kit(_trial(pairing), path, overwrite, paper)
        return lambda oversight: job(oversight.progress, oversight.stop).pages

    def begin_again(self, pairing: RulePair, settings: Sequence[str]) -> Any:
        from msgspec.structs import replace

        from tigertally.core.match.battle.match import BattleMatch
        from tigertally.core.match.lobby import LocalLobby
        from tigertally.core.playtest.changed_trial import with_settings
        from tigertally.core.playtest.request import begun

        trial = with_settings(_trial(pairing), settings)
        bots = {side: bot for side, bot in trial.setup.bots.items() if side != pairing.side}
        setup = replace(trial.setup, seed=pairing.seed, side=pairing.side, bots=bots)
        match, lobby = begun(trial._replace(setup=setup)), LocalLobby(trial.rules)
        session = (
            lobby.save_battle(match)
            if isinstance(match, BattleMatch)
            else lobby.save_campaign(match)
        )
        note_save(match.save)
        return session

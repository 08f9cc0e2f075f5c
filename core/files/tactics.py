"""Tactic files. They are data: all that one can name is a bot that is built in."""

from os.path import expanduser
from pathlib import Path

import msgspec

from ..base.errors import BadInput
from ..base.messages import message
from ..battle.view.bots import is_spelt_out
from ..battle.view.tactics import FORMAT, Tactic, tactic_faults
from ..rules.ruleset import Rules
from .toml import decoding, reader
from .toml.reader import Plain, Source
from .writing import write_text

_LONGEST = 4000  # characters of one that is spelt out


def names_a_tactic(bot: str) -> bool:
    """A built-in bot's name has no dot or slash, and module:name has a colon."""
    is_a_file = bot.lower().endswith(".toml") or (":" not in bot and ("/" in bot or "." in bot))
    return is_a_file or is_spelt_out(bot)


def read_tactic(rules: Rules, bot: str) -> Tactic:
    """From the file of that name, or from the name itself if it spells the tactic out."""
    if not is_spelt_out(bot):
        source = reader.read(Path(expanduser(bot)))
        return checked_tactic(rules, reader.parse(source), source)
    try:
        plain = msgspec.json.decode(bot[:_LONGEST], type=dict)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise BadInput(message("tactics.not_json", cause=error)) from None
    return checked_tactic(rules, plain, Source("--bot", ""))


def checked_tactic(rules: Rules, plain: Plain, source: Source) -> Tactic:
    decoding.refuse_newer(plain, source, FORMAT)
    tactic = decoding.decode(plain, Tactic, source)
    if faults := list(tactic_faults(rules, tactic)):
        raise source.refuse(faults)
    return tactic


def write_tactic(path: Path, tactic: Tactic, about: str) -> None:
    import tomli_w

    comment = "".join(char if char.isprintable() else " " for char in about)
    plain = {"format": FORMAT, "kind": tactic.kind} | msgspec.to_builtins(tactic)
    write_text(path, f"# {comment}\n{tomli_w.dumps(plain)}", overwrite=False)

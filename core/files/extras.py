"""The optional parts of an installation, and the line that adds one."""

import re
import shlex
import sys
from importlib.metadata import requires
from importlib.util import find_spec

from ..base.errors import BadInput
from ..base.messages import Text, message


def lacking(extra: str, purpose: Text) -> BadInput:
    """The line names the extra's own packages, so it works wherever the game came from."""
    listed = (each.partition(";") for each in requires("tigertally") or ())
    packages = [name.strip() for name, _, when in listed if re.search(rf"\b{extra}\b", when)]
    pip = [sys.executable, "-m", "pip", "install"]
    # An environment that uv has made holds no pip.
    installer = pip if find_spec("pip") else ["uv", "pip", "install", "--python", sys.executable]
    line = shlex.join([*installer, *packages])
    return BadInput(message("file.needs_extra", purpose=purpose, extra=extra, line=line))

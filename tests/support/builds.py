"""For the few tests that only one build of the engine can run."""

import pytest

from tigertally.core.base import compiled


def skip_if_compiled():
    """Call it before patching the engine: compiled code would never see the patch."""
    if compiled.engine == "compiled":
        pytest.skip("compiled code cannot be patched")

"""pyproject.toml has all else. With TIGERTALLY_COMPILE=1, this compiles the engine too."""

import os
import sys
import tomllib
from pathlib import Path

from setuptools import Distribution, setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).resolve().parent


class BuildAndCompile(build_py):
    def run(self) -> None:
        super().run()
        sys.path.insert(0, str(ROOT))
        from compiler.build import compile_engine

        copy = Path(self.build_lib, "tigertally", "core")
        compile_engine(ROOT / "core" if self.editable_mode else copy)


class WithBinaries(Distribution):
    def has_ext_modules(self) -> bool:
        return True


if os.environ.get("TIGERTALLY_COMPILE") == "1":
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    # mypyc needs the types of what the engine imports.
    needs = project["optional-dependencies"]["compile"] + project["dependencies"]
    setup(cmdclass={"build_py": BuildAndCompile}, distclass=WithBinaries, setup_requires=needs)
else:
    setup()

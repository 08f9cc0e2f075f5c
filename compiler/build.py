"""Compiles the engine into core/_compiled/. `./run build` and setup.py both come here."""

import ast
import os
import re
import runpy
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, redirect_stdout
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from mypyc.build import mypycify
from setuptools import Distribution
from setuptools.command.build_ext import build_ext

from .native_records import make_native

ROOT = Path(__file__).resolve().parents[1]
_LAYERS = "formulas", "protocol", "world", "mind", "referee", "game"
ENGINE = (
    "base/dice.py", "base/grid.py", "base/ids.py", "rules/throws.py",
    "maps/marching.py", "maps/pathfinding.py", "characters/*.py",
    *(f"{game}/{layer}/**/*.py" for game in ("battle", "campaign") for layer in _LAYERS),
)  # fmt: skip
# The dice rely on integers that wrap round. Hidden functions call each other directly.
_C_FLAGS = "-fwrapv", "-fvisibility=hidden", "-fno-plt"
_LOADER = runpy.run_path(str(ROOT / "core" / "base" / "compiled.py"))


def compile_engine(core: Path) -> None:
    """From the source in that folder, which may be a copy on its way into a wheel."""
    folder = core.resolve() / _LOADER["FOLDER"]
    with TemporaryDirectory() as scratch:
        staged = Path(scratch, "tigertally", "core")
        shutil.copytree(core, staged, ignore=shutil.ignore_patterns("__pycache__", folder.name))
        (staged.parent / "__init__.py").touch()
        checksum = _LOADER["source_checksum"](str(staged))
        with chdir(scratch):
            _build(_translate(_prepare(staged.relative_to(scratch))))
        built = Path(scratch, "lib", "tigertally", "core")
        shutil.rmtree(folder, ignore_errors=True)
        shutil.copytree(built / folder.name, folder)
        shutil.copytree(built, folder, dirs_exist_ok=True, ignore=lambda *_: [folder.name])
    # Last, so that half a build is never loaded.
    (folder / _LOADER["CHECKSUM_FILE"]).write_text(checksum, "ascii")


def _prepare(core: Path) -> list[Path]:
    paths = sorted({path for pattern in ENGINE for path in core.glob(pattern)})
    modules = {path: ast.parse(path.read_bytes()) for path in paths if path.name != "__init__.py"}
    modules = {path: module for path, module in modules.items() if not _uses_structs(module)}
    make_native(list(modules.values()))
    for module in modules.values():
        _mark_constants(module)
    for path, module in modules.items():
        path.write_text(ast.unparse(module), "utf-8")
    return list(modules)


def _mark_constants(module: ast.Module) -> None:
    """mypyc looks up any other global by its name, at every use."""
    body: list[ast.stmt] = [module.body[0], *ast.parse("import typing as _typing").body]
    for node in module.body[1:]:
        match node:
            case ast.Assign([ast.Name(name)], value) if name.isupper() and len(name) > 1:
                body += ast.parse(f"{name}: _typing.Final = {ast.unparse(value)}").body
            case ast.AnnAssign(ast.Name(name), kind, ast.expr() as value) if name.isupper():
                final = f"_typing.Final[{ast.unparse(kind)}]"
                body += ast.parse(f"{name}: {final} = {ast.unparse(value)}").body
            case _:
                body.append(node)
    module.body = body


def _uses_structs(module: ast.Module) -> bool:
    """msgspec reads a Struct's annotations, which compiling would lose."""
    return any(
        isinstance(node, ast.ClassDef)
        and any(re.search("Struct|Data|Entry|Protocol", ast.unparse(each)) for each in node.bases)
        for node in module.body
    )


class _ParallelBuild(build_ext):
    """setuptools takes one extension's files in turn, and nearly all of ours are in one."""

    def build_extensions(self) -> None:
        one_by_one = self.compiler.compile

        def side_by_side(sources: list[str], **options: Any) -> list[str]:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                objects = pool.map(lambda source: one_by_one([source], **options), sources)
                return [path for each in objects for path in each]

        self.compiler.compile = side_by_side
        super().build_extensions()


def _translate(paths: list[Path]) -> list[Any]:
    """Into C extensions. mypyc warns of every generator expression, so is heard only on failure."""
    options = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
    messages = StringIO()
    try:
        with redirect_stdout(messages):
            return mypycify(
                [*options, *map(str, paths)],
                opt_level=os.environ.get("MYPYC_OPT_LEVEL", "2"),
                debug_level="0",
                multi_file=True,
                group_name=f"tigertally.core.{_LOADER['FOLDER']}.engine",
            )
    except SystemExit:
        print(messages.getvalue(), file=sys.stderr)
        raise


def _build(extensions: list[Any]) -> None:
    for each in extensions:
        each.extra_compile_args = [*each.extra_compile_args, *_C_FLAGS]
        # mypyc puts its headers in the folder of a dotted group, and then does not look there.
        each.include_dirs.append(str(Path("build", "tigertally", "core", _LOADER["FOLDER"])))
    command = _ParallelBuild(Distribution({"ext_modules": extensions}))
    command.build_lib, command.build_temp, command.parallel = "lib", "temp", os.cpu_count()
    command.ensure_finalized()
    command.run()


if __name__ == "__main__":
    print("Compiling the engine, which takes some minutes ...", file=sys.stderr)
    compile_engine(ROOT / "core")
    print("Done. After any change to core/, the plain source runs until you build again.")

"""How a benchmark measures and reports."""

import os
import subprocess
import sys
import time
from typing import NamedTuple

_KB = 1024 if sys.platform == "darwin" else 1  # macOS gives the peak in bytes, Linux in kilobytes


class Figure(NamedTuple):
    name: str
    value: float
    unit: str = ""
    most: float | None = None
    least: float | None = None

    @property
    def missed(self):
        too_much = self.most is not None and self.value > self.most
        return too_much or (self.least is not None and self.value < self.least)

    def __str__(self):
        bounds = ("at most", self.most), ("at least", self.least)
        target = ", ".join(f"{words} {bound:,g}" for words, bound in bounds if bound is not None)
        verdict = f"target {target}: {'MISSED' if self.missed else 'met'}" if target else ""
        value = f"{self.value:,.0f}" if self.value % 1 == 0 else f"{self.value:,.2f}"
        return f"  {self.name:52}{value:>10} {self.unit:7}{verdict}".rstrip()


def report(title, *figures):
    """Prints every figure, and then fails if any missed its target."""
    print("", title, *figures, sep="\n")
    assert not [figure.name for figure in figures if figure.missed]


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    output: str


# A process's peak starts from its parent's size, so a small parent has to stand in for pytest.
_MEASURE = (
    "import os, sys; child = os.posix_spawn(sys.argv[2], sys.argv[2:], os.environ); "
    "_, status, used = os.wait4(child, 0); "
    "open(sys.argv[1], 'w').write(f'{used.ru_utime + used.ru_stime} {used.ru_maxrss}'); "
    "sys.exit(os.waitstatus_to_exitcode(status))"
)


def measured(record, *command):
    """The command, made to leave its CPU time and peak memory in a file for `used`."""
    return sys.executable, "-S", "-c", _MEASURE, os.fspath(record), *map(str, command)


def used(record):
    cpu_seconds, peak = map(float, record.read_text().split())
    return cpu_seconds, peak / _KB / 1024


def cost_of(folder, *command):
    record, start = folder / "used", time.perf_counter()
    done = subprocess.run(measured(record, *command), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return Cost(time.perf_counter() - start, *used(record), done.stdout)

"""Timing whole processes, and what every benchmark is given."""

import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Words = Sequence[str | Path]


@dataclass
class Bench:
    programs: Path
    scratch: Path
    say: Callable[[str], None]
    extra_reports: bool
    given: Path | None  # The user's own input, for the benchmarks that can take one.

    @property
    def kiln(self) -> Path:
        return self.programs / "kiln"


@dataclass
class Cost:
    seconds: float
    mebibytes: float  # The peak of the largest process.

    def __str__(self) -> str:
        return f"{self.seconds * 1000:,.1f} ms and {self.mebibytes:.0f} MiB"


def run(command: Words, folder: Path | None = None) -> Cost:
    """GNU time reads the memory, since a child of this process would start with this one's peak."""
    with tempfile.NamedTemporaryFile("r") as report:
        start = time.perf_counter()
        subprocess.run(["time", "-f%M", "-o", report.name, *command], cwd=folder, stdout=subprocess.DEVNULL, check=True)
        return Cost(time.perf_counter() - start, int(report.read()) / 1024)


def in_turns(rounds: int, *contenders: Callable[[], Cost]) -> list[Cost]:
    """The median cost of each. They take turns, so that a slow moment of the machine slows all."""
    samples = [[contender() for contender in contenders] for _ in range(rounds)]
    return [
        Cost(
            statistics.median(cost.seconds for cost in costs),
            statistics.median(cost.mebibytes for cost in costs),
        )
        for costs in zip(*samples)
    ]

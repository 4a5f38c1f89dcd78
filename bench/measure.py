"""How a benchmark times its contenders and reports their times."""

import resource
import shlex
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
    """What every benchmark is given."""

    programs: Path
    scratch: Path
    say: Callable[[str], None]
    extra_reports: bool
    given: Path | None  # The user's own input, for the benchmarks that can take one.

    @property
    def kiln(self) -> Path:
        return self.programs / "kiln"

    def name_peer(self, package: str, use: str | Words) -> None:
        """Prints the version of the peer's Debian package, and how the peer is used."""
        version = subprocess.check_output(["dpkg-query", "--show", "--showformat=${Version}", package], text=True)
        self.say(f"peer: {package} {version}, {use if isinstance(use, str) else shlex.join(map(str, use))}")


@dataclass
class Cost:
    """The cost of one run."""

    seconds: float
    mebibytes: float = 0  # The peak of the largest process, if it was measured.
    processor_seconds: float = 0

    def on_the_processor(self) -> "Cost":
        """Returns the same run, judged by the processor time of all its processes."""
        return Cost(self.processor_seconds)


@dataclass
class Timing:
    """Several runs of one contender. It prints as the median, with half the distance between the quartiles."""

    runs: Sequence[Cost]

    @property
    def seconds(self) -> float:
        return statistics.median(it.seconds for it in self.runs)

    @property
    def mebibytes(self) -> float:
        return statistics.median(it.mebibytes for it in self.runs)

    def __str__(self) -> str:
        low, median, high = statistics.quantiles((it.seconds for it in self.runs), method="inclusive")
        unit, size = next((it for it in (("s", 1), ("ms", 1e-3), ("µs", 1e-6)) if median >= it[1] * 0.9995), ("ns", 1e-9))
        memory = f", {self.mebibytes:.0f} MiB" if self.mebibytes else ""
        return f"{median / size:.3g} {unit} ±{(high - low) / 2 / median:.0%}{memory}"


def run(command: Words, folder: Path | None = None) -> Cost:
    """GNU time reads the memory, since a child of this process would start with this one's peak."""

    def processor_seconds() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    with tempfile.NamedTemporaryFile("r") as report:
        used, start = processor_seconds(), time.perf_counter()
        subprocess.run(["time", "-f%M", "-o", report.name, *command], cwd=folder, stdout=subprocess.DEVNULL, check=True)
        return Cost(time.perf_counter() - start, int(report.read()) / 1024, processor_seconds() - used)


def in_turns(rounds: int, *contenders: Callable[[], Cost]) -> list[Timing]:
    """The contenders take turns, so that a slow moment of the machine slows them all."""
    return [Timing(runs) for runs in zip(*([contender() for contender in contenders] for _ in range(rounds)))]


def timings_from(command: Words, folder: Path | None = None) -> list[Timing]:
    """Runs a program that times its own contenders with turns.hpp."""
    lines = subprocess.check_output(command, cwd=folder, text=True).splitlines()
    return [Timing([Cost(float(word)) for word in line.split()]) for line in lines]

"""The build tool that runs the peers. scripts/bench prefers conda-forge's, which is newer than Debian 12's."""

import os
import subprocess

from measure import Bench

CORES = len(os.sched_getaffinity(0))
JOBS = f"-j{CORES}"
NINJA = [os.environ.get("KILN_BENCH_NINJA", "ninja"), JOBS, "--quiet"]


def name_ninja(bench: Bench, use: str) -> None:
    version = subprocess.check_output([NINJA[0], "--version"], text=True).strip()
    bench.say(f"peer: ninja {version} {' '.join(NINJA[1:])}, {use}")

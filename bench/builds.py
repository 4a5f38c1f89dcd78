"""Whole builds of many small meshes, beside ninja."""

import os
import time
from pathlib import Path

from measure import Bench, Cost, Timing, in_turns, run
from ninja import JOBS, NINJA, name_ninja


def cube(size: int) -> str:
    corners = (f"{{{size * (i & 1)}, {i >> 1 & 1}, {i >> 2}}}" for i in range(8))
    vertices = ", ".join(f"{{position = {corner}}}" for corner in corners)
    indices = "0,2,1, 1,2,3, 4,5,6, 5,7,6, 0,1,4, 1,5,4, 2,6,3, 3,6,7, 0,4,2, 2,4,6, 1,3,5, 3,7,5"
    return f"return {{vertices = {{{vertices}}}, indices = {{{indices}}}}}\n"


class Project:
    """Each mesh is listed by name, in a manifest and in a ninja file that copies it."""

    def __init__(self, bench: Bench, count: int) -> None:
        self.bench = bench
        self.folder = bench.scratch / str(count)
        self.paths = [f"Meshes/set{i // 100}/mesh{i}.mesh" for i in range(count)]
        self.round = 0
        for number, path in enumerate(self.paths):
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / path).write_text(cube(number + 1))
        entries = "".join(f'  "{path}",\n' for path in self.paths)
        (self.folder / "AssetsToBuild.lua").write_text(f"return {{ meshes = {{\n{entries}}} }}\n")
        edges = "".join(f"build copies/{path}: copy {path}\n" for path in self.paths)
        rule = "builddir = copies\nrule copy\n  command = cp $in $out\n"
        (self.folder / "build.ninja").write_text(rule + edges)

    def kiln(self) -> Cost:
        return run([self.bench.kiln, "build", JOBS], self.folder)

    def ninja(self) -> Cost:
        return run(NINJA, self.folder)

    def set_aside(self, name: str) -> None:
        """Moved, since ext4 is slow to make files for a while after many were deleted."""
        self.round += 1
        if (self.folder / name).exists():
            (self.folder / name).rename(self.bench.scratch / f"old {len(self.paths)} {self.round}")
        os.sync()

    def cold_kiln(self) -> Cost:
        self.set_aside("built")
        cost = self.kiln()
        self.require_all_in(self.folder / "built/opengl/data")
        return cost

    def cold_ninja(self) -> Cost:
        self.set_aside("copies")
        cost = self.ninja()
        self.require_all_in(self.folder / "copies/Meshes")
        return cost

    def require_all_in(self, folder: Path) -> None:
        if sum(len(files) for _, _, files in os.walk(folder)) != len(self.paths):
            raise RuntimeError(f"{folder} lacks some files")

    def with_nothing_to_do(self, rounds: int) -> list[Timing]:
        # The build after a cold one hashes the outputs, which were too new to trust.
        for _ in range(2):
            self.ninja()
            self.kiln()
            time.sleep(0.1)
        os.sync()
        return in_turns(rounds, self.ninja, self.kiln)


def noop_vs_ninja(bench: Bench) -> float:
    name_ninja(bench, "with a rule that copies each file")
    ninja, kiln = Project(bench, 10_000).with_nothing_to_do(31)
    bench.say(f"10,000 assets: ninja {ninja}; kiln {kiln}")
    if bench.extra_reports:
        bench.say("100,000 assets: ninja {}; kiln {}".format(*Project(bench, 100_000).with_nothing_to_do(7)))
    return ninja.seconds / kiln.seconds


def cold_vs_ninja(bench: Bench) -> float:
    """Kiln also cooks each mesh, where ninja only copies it."""
    name_ninja(bench, "starting cp for each file")
    project = Project(bench, 10_000)
    ninja, kiln = in_turns(5, project.cold_ninja, project.cold_kiln)
    bench.say(f"10,000 assets: ninja {ninja}; kiln {kiln}")
    return ninja.seconds / kiln.seconds

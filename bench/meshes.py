"""Loading and cooking a Lua mesh."""

import math
from pathlib import Path
from typing import NamedTuple

from measure import Bench, Timing, in_turns, run, timings_from
from model_files import terrain_arrays

# Lua is at its fastest if it neither collects garbage nor frees its tables at the end.
LUA = ["lua5.4", "-e", 'collectgarbage("stop") dofile("a.lua") os.exit(true)']


def write_helix(path: Path, rings: int, sides: int) -> None:
    """As an exporter writes a tube: positions only, and each quad with its own four corners."""

    def corner(ring: int, side: int) -> str:
        turn, around = 10 * math.pi * ring / rings, 2 * math.pi * (side % sides) / sides
        reach = 4 + 0.5 * math.cos(around)
        height = 12 * ring / rings - 6 + 0.5 * math.sin(around)
        x, z = reach * math.sin(turn), reach * math.cos(turn)
        return f"\t{{position = {{{x:.6f}, {height:.6f}, {z:.6f}}}}},\n"

    with path.open("w") as file:
        file.write("return {\nvertices = {\n")
        for ring in range(rings):
            for side in range(sides):
                file.write(corner(ring, side) + corner(ring + 1, side))
                file.write(corner(ring + 1, side + 1) + corner(ring, side + 1))
        file.write("},\nindices = {\n")
        for at in range(0, 4 * rings * sides, 4):
            file.write(f"\t{at}, {at + 1}, {at + 2}, {at}, {at + 2}, {at + 3},\n")
        file.write("},\n}\n")


def write_terrain_as_lua(path: Path, side: int) -> None:
    """Its vertices are shared between quads, and each has a position and a normal."""
    positions, normals, indices = terrain_arrays(side)
    vertex = "\t{ position = { %.6f, %.6f, %.6f }, normal = { %.4f, %.4f, %.4f } },\n"
    with path.open("w") as file:
        file.write("return {\nvertices = {\n")
        file.writelines(vertex % (*positions[at : at + 3], *normals[at : at + 3]) for at in range(0, len(positions), 3))
        file.write("},\nindices = {\n")
        file.writelines("\t%d, %d, %d,\n" % tuple(indices[at : at + 3]) for at in range(0, len(indices), 3))
        file.write("},\n}\n")


class Loads(NamedTuple):
    lua: Timing
    checked: Timing
    bare: Timing
    through_c: Timing


def time_loads(bench: Bench, optimize: str = "true") -> Loads:
    lua, native = bench.scratch / "helix.lua", bench.scratch / "helix.kmesh"
    write_helix(lua, 150, 8)
    run([bench.kiln, "cook", "mesh", lua, native, "--set", f"optimize={optimize}"])
    loads = Loads(*timings_from([bench.programs / "kiln-bench-load", lua, native]))
    bench.say(f"optimize = {optimize}: Lua has {lua.stat().st_size:,} bytes, and the built file {native.stat().st_size:,}")
    bench.say("Lua {}; checked load {}; bare read {}; through C {}".format(*loads))
    return loads


def load_vs_lua(bench: Bench) -> float:
    """Cooking welds the helix to a quarter of its vertices. The extra report gives Kiln as many as Lua loads."""
    bench.name_peer("liblua5.4-dev", "with no library opened and its garbage collector stopped")
    if bench.extra_reports:
        unwelded = time_loads(bench, "false")
        bench.say(f"without welding, the ratio is {unwelded.lua.seconds / unwelded.checked.seconds:,.0f}")
    loads = time_loads(bench)
    return loads.lua.seconds / loads.checked.seconds


def load_vs_read(bench: Bench) -> float:
    loads = time_loads(bench)
    return loads.checked.seconds / loads.bare.seconds


def c_vs_cpp(bench: Bench) -> float:
    loads = time_loads(bench)
    return loads.through_c.seconds / loads.checked.seconds


def cook_vs_lua(bench: Bench) -> float:
    """Kiln also checks every number and index, and writes a file. Lua only builds its tables."""
    bench.name_peer("lua5.4", LUA)
    source, ratios = bench.scratch / "a.lua", []
    for name in "helix", "terrain":
        write_helix(source, 10_000, 25) if name == "helix" else write_terrain_as_lua(source, 1000)
        lua, kiln = in_turns(
            7,
            lambda: run(LUA, bench.scratch),
            lambda: run([bench.kiln, "cook", "mesh", "a.lua", "a.kmesh", "--set", "optimize=false"], bench.scratch),
        )
        ratios.append(lua.seconds / kiln.seconds)
        bench.say(f"{name}, {source.stat().st_size:,} bytes: Lua {lua}; kiln cook {kiln} ({ratios[-1]:.1f})")
        bench.say(f"memory: {kiln.mebibytes / lua.mebibytes:.2f} of Lua's (target: 0.5 or less)")
    return min(ratios)

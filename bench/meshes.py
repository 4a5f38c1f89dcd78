"""Loading and cooking a Lua mesh."""

import math
import subprocess
from pathlib import Path

from measure import Bench, in_turns, run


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


def time_loads(bench: Bench) -> list[float]:
    lua, classic, native = (bench.scratch / f"helix.{kind}" for kind in ("lua", "bin", "kmesh"))
    write_helix(lua, 150, 8)
    run([bench.kiln, "cook", "mesh", lua, native])
    run([bench.kiln, "cook", "mesh", lua, classic, "--format", "classic"])
    sizes = [path.stat().st_size for path in (lua, classic, native)]
    bench.say("helix: Lua {:,} bytes, classic {:,}, native {:,}".format(*sizes))
    output = subprocess.check_output([bench.programs / "kiln-bench-load", lua, native])
    seconds = [float(word) for word in output.split()]
    microseconds = (time * 1e6 for time in seconds)
    bench.say("Lua {:,.0f} us, checked load {:.2f} us, bare read {:.2f} us, through C {:.2f} us".format(*microseconds))
    return seconds


def load_vs_lua(bench: Bench) -> float:
    lua, checked, *_ = time_loads(bench)
    return lua / checked


def load_vs_read(bench: Bench) -> float:
    _, checked, bare, _ = time_loads(bench)
    return checked / bare


def c_vs_cpp(bench: Bench) -> float:
    _, checked, _, through_c = time_loads(bench)
    return through_c / checked


def cook_vs_lua(bench: Bench) -> float:
    source, output = bench.scratch / "million.lua", bench.scratch / "million.kmesh"
    write_helix(source, 10_000, 25)
    lua, kiln = in_turns(
        7,
        lambda: run(["lua5.4", source]),
        lambda: run([bench.kiln, "cook", "mesh", source, output, "--set", "optimize=false"]),
    )
    bench.say(f"{source.stat().st_size:,} bytes: lua5.4 {lua}; kiln cook {kiln}")
    bench.say(f"memory: {kiln.mebibytes / lua.mebibytes:.2f} of Lua's (target: 0.5 or less)")
    return lua.seconds / kiln.seconds

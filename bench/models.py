"""Importing, shrinking and loading models, beside gltfpack and tinygltf."""

import json
import os
import subprocess
from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from measure import Bench, Cost, in_turns, run, timings_from
from meshes import write_helix
from model_files import largest_test_models, read_glb, write_terrain
from ninja import NINJA, name_ninja

# This gltfpack is WebAssembly, so it serves for sizes and not for times.
CURRENT_GLTFPACK = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "kiln/npm/gltfpack-1.3.0/cli.js"


def misses_per_triangle(indices: Sequence[int]) -> float:
    """In a first-in, first-out cache of 16 vertices."""
    entered: dict[int, int] = {}
    misses = 0
    for index in indices:
        if misses - entered.get(index, -17) > 16:
            entered[index] = misses
            misses += 1
    return 3 * misses / len(indices)


def facts_of(bench: Bench, mesh: Path) -> Any:
    return json.loads(subprocess.check_output([bench.kiln, "inspect", mesh, "--json"]))


def indices_of_glb(path: Path) -> Sequence[int]:
    model, buffer = read_glb(path)
    accessor = model["accessors"][model["meshes"][0]["primitives"][0]["indices"]]
    start = model["bufferViews"][accessor["bufferView"]].get("byteOffset", 0) + accessor.get("byteOffset", 0)
    return array("I", buffer[start : start + 4 * accessor["count"]])


def import_vs_gltfpack(bench: Bench) -> float:
    bench.name_peer("gltfpack", "-noq")
    glb, obj, theirs, ours = (bench.scratch / name for name in ("a.glb", "a.obj", "out.glb", "a.kmesh"))
    write_terrain(glb, obj, 1000)
    ratios = []
    for source in (obj, glb):
        peer, kiln = in_turns(
            5,
            lambda: run(["gltfpack", "-noq", "-i", source, "-o", theirs]),
            lambda: run([bench.kiln, "cook", "mesh", source, ours]),
        )
        own_indices = array("I", ours.read_bytes()[48:][: 4 * facts_of(bench, ours)["index_count"]])
        misses = misses_per_triangle(indices_of_glb(theirs)), misses_per_triangle(own_indices)
        bench.say(f"{source.suffix}: gltfpack {peer}, {misses[0]:.3f} misses a triangle; kiln {kiln}, {misses[1]:.3f}")
        ratios.append(peer.seconds / kiln.seconds)
    return min(ratios)


def lods_vs_gltfpack(bench: Bench) -> float:
    """gltfpack makes one level in a run, so ninja runs it on every core. Only Kiln measures each level's error."""
    bench.name_peer("gltfpack", "-noq -si SHARE, for the shares 1, 0.5, 0.25 and 0.125")
    name_ninja(bench, "to run it")
    terrain, ours, shares = bench.scratch / "a.glb", bench.scratch / "a.kmesh", ("0.5", "0.25", "0.125")
    write_terrain(terrain, None, 1000)
    edges = "".join(f"build {share}.glb: simplify a.glb\n  share = {share}\n" for share in (*shares, "1"))
    (bench.scratch / "build.ninja").write_text("rule simplify\n  command = gltfpack -noq -si $share -i $in -o $out\n" + edges)

    def every_level() -> Cost:
        terrain.touch()
        return run(NINJA, bench.scratch)

    peer, kiln = in_turns(5, every_level, lambda: run([bench.kiln, "cook", "mesh", terrain, ours, "--set", "lods=3"]))
    counts = [len(indices_of_glb(bench.scratch / f"{share}.glb")) // 3 for share in shares]
    own_counts = [level["index_count"] // 3 for level in facts_of(bench, ours)["lods"][1:]]
    if len(own_counts) != 3 or any(own > 1.01 * other for own, other in zip(own_counts, counts)):
        raise RuntimeError(f"Kiln's levels have {own_counts} triangles, and gltfpack's {counts}")
    bench.say(f"gltfpack {peer}, {counts} triangles; kiln {kiln}, {own_counts}")
    return peer.seconds / kiln.seconds


def smallest_sizes(bench: Bench, source: Path) -> tuple[int, int]:
    """Both keep every attribute, with 14 bits for a position, 8 for a normal and 12 or more for a uv."""
    theirs, ours = bench.scratch / "out.glb", bench.scratch / "out.kmesh"
    run(["node", CURRENT_GLTFPACK, "-cz", "-i", source, "-o", theirs])
    run([bench.kiln, "cook", "mesh", source, ours, "--set", "quantize=true", "--set", "compress=true"])
    sizes = ours.stat().st_size, len(subprocess.check_output(["zstd", "-19", "-c", theirs]))

    facts = facts_of(bench, ours)
    step = max(b - a for a, b in zip(facts["bounds"]["min"], facts["bounds"]["max"])) / 16383
    peer_step = max(node["scale"][0] for node in read_glb(theirs)[0]["nodes"] if "mesh" in node)
    if step > 1.001 * peer_step:
        raise RuntimeError(f"Kiln's grid of {step} is coarser than gltfpack's of {peer_step}")
    bench.say(f"{source.stem}, {facts['triangle_count']:,} triangles: kiln {sizes[0]:,} bytes, gltfpack {sizes[1]:,}")
    return sizes


def size_vs_gltfpack(bench: Bench) -> float:
    bench.say(f"peer: {CURRENT_GLTFPACK.parent.name} from npm, -cz")
    bench.name_peer("zstd", "-19")
    terrain = bench.scratch / "terrain.glb"
    write_terrain(terrain, None, 1000)
    sizes = (smallest_sizes(bench, model) for model in (terrain, *largest_test_models(bench.scratch)))
    return max(ours / theirs for ours, theirs in sizes)


def size_vs_lua(bench: Bench) -> float:
    lua, native = bench.scratch / "helix.lua", bench.scratch / "helix.kmesh"
    write_helix(lua, 150, 8)
    run([bench.kiln, "cook", "mesh", lua, native, "--set", "compress=true"])
    bench.say(f"Lua {lua.stat().st_size:,} bytes, compressed {native.stat().st_size:,}")
    return lua.stat().st_size / native.stat().st_size


def load_vs_gltf(bench: Bench) -> float:
    bench.name_peer("libtinygltf-dev", "with no image decoded")
    terrain, native = bench.scratch / "terrain.glb", bench.scratch / "a.kmesh"
    write_terrain(terrain, None, 1000)
    ratios = []
    for glb in (terrain, *largest_test_models(bench.scratch)):
        run([bench.kiln, "cook", "mesh", glb, native])
        peer, own, bare = timings_from([bench.programs / "kiln-bench-load-gltf", glb, native])
        ratios.append(peer.seconds / own.seconds)
        bench.say(f"{glb.stem}: tinygltf {peer}; checked load {own} ({ratios[-1]:.1f}); a bare read of the GLB {bare}")
    return min(ratios)

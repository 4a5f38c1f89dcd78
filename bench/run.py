"""Runs Kiln and its peers in turn, and prints each ratio."""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import animation
import builds
import cache
import game
import growth
import imports
import meshes
import models
import packs
import pages
import shaders
import textures
import watch
from measure import Bench

BENCHMARKS: dict[str, tuple[Callable[[Bench], float], str]] = {
    "load_vs_lua": (meshes.load_vs_lua, "1000 or more"),
    "load_vs_read": (meshes.load_vs_read, "1.25 or less"),
    "c_vs_cpp": (meshes.c_vs_cpp, "1.05 or less"),
    "cook_vs_lua": (meshes.cook_vs_lua, "15 or more"),
    "noop_vs_ninja": (builds.noop_vs_ninja, "3 or more"),
    "cold_vs_ninja": (builds.cold_vs_ninja, "25 or more"),
    "game_vs_tools": (game.game_vs_tools, "1 or more"),
    "shaders_vs_tools": (shaders.shaders_vs_tools, "10 or more"),
    "import_vs_gltfpack": (models.import_vs_gltfpack, "2 or more"),
    "lods_vs_gltfpack": (models.lods_vs_gltfpack, "1.5 or more"),
    "size_vs_gltfpack": (models.size_vs_gltfpack, "0.95 or less"),
    "size_vs_lua": (models.size_vs_lua, "24 or more"),
    "load_vs_gltf": (models.load_vs_gltf, "3 or more"),
    "clip_size": (animation.clip_size, "250,000 bytes or less"),
    "pose_vs_plain": (animation.pose_vs_plain, "6 or more"),
    "model_vs_gltf": (animation.model_vs_gltf, "30 or more"),
    "bc7_vs_stb": (textures.bc7_vs_stb, "1 or more, at 45.6 dB"),
    "bc7_high_vs_stb": (textures.bc7_high_vs_stb, "0.08 or more, at 46.7 dB"),
    "texture_vs_nvcompress": (textures.texture_vs_nvcompress, "2 or more"),
    "font_vs_freetype": (pages.font_vs_freetype, "50 or more"),
    "atlas_vs_stb": (pages.atlas_vs_stb, "0.97 or less"),
    "pack_vs_loose": (packs.pack_vs_loose, "15 or more"),
    "watch_vs_ninja": (watch.watch_vs_ninja, "3 or more"),
    "cache_vs_cook": (cache.cache_vs_cook, "10 or more"),
    "targets_vs_one": (imports.targets_vs_one, "1.15 or less"),
    "edit_vs_clean": (imports.edit_vs_clean, "0.1 or less"),
    "tenfold_input": (growth.tenfold_input, "13 or less"),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument("--json", action="store_true", help="print only the ratios, as JSON")
    parser.add_argument("--input", type=Path, metavar="PATH", help="a GLB to use as the animated character, or a folder of PNG images for the textures")
    parser.add_argument("--programs", type=Path, required=True, help=argparse.SUPPRESS)
    arguments = parser.parse_intermixed_args()
    for name in set(arguments.names) - set(BENCHMARKS):
        parser.error(f"there is no benchmark '{name}'; choose from {', '.join(BENCHMARKS)}")
    stream = sys.stderr if arguments.json else sys.stdout

    def say(line: str) -> None:
        print("  " + line, file=stream, flush=True)

    ratios = {}
    for name in arguments.names or BENCHMARKS:
        benchmark, target = BENCHMARKS[name]
        print(name, file=stream, flush=True)
        with tempfile.TemporaryDirectory(prefix="kiln-bench-") as scratch:
            bench = Bench(arguments.programs.resolve(), Path(scratch), say, not arguments.json, arguments.input)
            ratios[name] = round(benchmark(bench), 3)
        say(f"ratio: {ratios[name]:.2f} (target: {target})")
    if arguments.json:
        print(json.dumps(ratios))


if __name__ == "__main__":
    main()

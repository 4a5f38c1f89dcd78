"""A whole game's content, beside a drawer of converters that ninja runs.

Each converter does the nearest thing that it can to Kiln's work. Nothing converts the fonts and the atlas on that side,
gltfpack leaves a model's image as a PNG, and nothing compiles the HLSL on either side.
"""

import itertools
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import growth
import pages
import shaders
import textures
from character import write_character
from measure import Bench, Cost, Words, in_turns, run
from model_files import write_terrain
from ninja import JOBS, NINJA, name_ninja

TARGETS = ["opengl", "d3d11"]
MANIFEST = """return {
  settings = { targets = { "opengl", "d3d11" }, shaders = { code = "source" } },
  models = { "character*.glb" },
  meshes = { { path = "prop*.glb", quantize = true } },
  textures = { "RGB*.png" },
  shaders = { "*.vert", "*.frag" },
  sounds = { "step*.wav", { path = "music*.wav", encoding = "ogg" } },
  fonts = { "*.ttf" },
  atlases = { "sprites/a.atlas" },
}"""

# For each pattern of sources: the converter's command, and the extension that it writes.
CONVERTERS = {
    "character*.glb": ("gltfpack -noq -kn -i $in -o $out", ".glb"),
    "prop*.glb": ("gltfpack -i $in -o $out", ".glb"),
    "RGB[0-9]*.png": ("nvcompress -silent -fast -bc1 $in $out", ".dds"),
    "RGBA*.png": ("nvcompress -silent -fast -bc3 $in $out", ".dds"),
    "step*.wav": ("cp $in $out", ".wav"),
    "music*.wav": ("oggenc --quiet --quality 5 --output $out $in", ".ogg"),
}


def write_sources(folder: Path) -> None:
    """No two sources are equal, since Kiln would cook equal parts once."""
    for number in range(4):
        write_character(folder / f"character{number}.glb", seed=number)
    for number in range(100):
        write_terrain(folder / f"prop{number}.glb", None, 20 + number)
    for mode in "RGB", "RGBA":
        image = textures.paint(mode)
        for number in range(20):
            start = 50 * number
            image.crop((start, start, start + 1024, start + 1024)).save(folder / f"{mode}{number}.png", compress_level=1)
    for number in range(50):
        (folder / f"step{number}.wav").write_bytes(growth.wav_of(1, pitch=number + 1))
    for number in range(2):
        (folder / f"music{number}.wav").write_bytes(growth.wav_of(60, pitch=number + 1))
    for font in "DejaVuSans.ttf", "DejaVuSerif.ttf":
        shutil.copy(pages.DEJAVU.parent / font, folder)
    (folder / "sprites").mkdir()
    for name, contents in pages.sprite_files(300, pages.mixed_side).items():
        (folder / "sprites" / name).write_bytes(contents)
    (folder / "AssetsToBuild.lua").write_text(MANIFEST)

    lines = ["builddir = made", *shaders.ninja_lines(shaders.write_sources(folder, 100), TARGETS)]
    for number, (pattern, (command, extension)) in enumerate(CONVERTERS.items()):
        lines.append(f"rule convert{number}\n  command = {command}")
        lines += [f"build made/{it.stem}{extension}: convert{number} {it.name}" for it in sorted(folder.glob(pattern))]
    (folder / "build.ninja").write_text("\n".join([*lines, ""]))


def game_vs_tools(bench: Bench) -> float:
    """Returns the lower of the ratios for a clean build and for the build after one texture is repainted."""
    name_ninja(bench, "to run the others")
    shaders.name_peers(bench)
    for package, program in ("gltfpack", "gltfpack"), ("libnvtt-bin", "nvcompress"), ("vorbis-tools", "oggenc"):
        bench.name_peer(package, "; ".join(command for command, _ in CONVERTERS.values() if command.startswith(program)))
    folder = bench.scratch
    kiln_build: Words = [bench.kiln, "build", JOBS]
    write_sources(folder)

    def clean(command: Words, output: str) -> Callable[[], Cost]:
        def build() -> Cost:
            shutil.rmtree(folder / output, ignore_errors=True)
            os.sync()
            return run(command, folder)

        return build

    image, strokes = textures.paint("RGB").crop((0, 0, 1024, 1024)), itertools.count()

    def edited(command: Words, output: str) -> Callable[[], Cost]:
        def build() -> Cost:
            before, left = (folder / output).read_bytes(), 16 * next(strokes)
            image.paste((255, 0, 0), (left, 0, left + 16, 16))
            image.save(folder / "RGB0.png", compress_level=1)
            cost = run(command, folder)
            if (folder / output).read_bytes() == before:
                raise RuntimeError(f"the edit did not reach {output}")
            return cost

        return build

    ratios = []
    for name, rounds, contenders in (
        ("clean", 5, (clean(NINJA, "made"), clean(kiln_build, "built"))),
        ("after one edit", 11, (edited(NINJA, "made/RGB0.dds"), edited(kiln_build, "built/d3d11/data/rgb0.dds"))),
    ):
        tools, kiln = in_turns(rounds, *contenders)
        ratios.append(tools.seconds / kiln.seconds)
        bench.say(f"{name}: the tools {tools}; kiln {kiln} ({ratios[-1]:.2f})")
    return min(ratios)

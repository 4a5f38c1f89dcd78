"""Fonts and atlases."""

import io
import json
import math
import random
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from measure import Bench, Words, run, timings_from
from PIL import Image, ImageDraw  # type: ignore[import]

DEJAVU = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
NOTO_CJK = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")
PickSide = Callable[[random.Random], float]


def load_ratio(bench: Bench, size: int, style: str) -> float:
    """The style is a hinting of bitmaps, or "field"."""
    settings = f"field_size = {size}" if style == "field" else f"sizes = {size}, hinting = '{style}'"
    (bench.scratch / "AssetsToBuild.lua").write_text(f"return {{ fonts = {{ {{ path = 'a.ttf', {settings} }} }} }}")
    run([bench.kiln, "build", bench.scratch])
    command: Words = [bench.programs / "kiln-bench-load-font", DEJAVU, str(size), style]
    drawn, loaded = timings_from(command, bench.scratch / "built/opengl")
    bench.say(f"{settings}: FreeType {drawn}; Kiln {loaded} ({drawn.seconds / loaded.seconds:,.1f})")
    return drawn.seconds / loaded.seconds


def font_vs_freetype(bench: Bench) -> float:
    """FreeType makes the same kind of picture as Kiln has cooked."""
    bench.name_peer("libfreetype-dev", "with the same hinting as Kiln's bitmaps, and packing nothing")
    shutil.copy(DEJAVU, bench.scratch / "a.ttf")
    for size in (16, 32, 48) if bench.extra_reports else ():
        load_ratio(bench, size, "none")
    return min(load_ratio(bench, *case) for case in ((48, "field"), (16, "light"), (32, "light"), (48, "light")))


def sprite_files(count: int, pick_side: PickSide) -> dict[str, bytes]:
    """Each is an ellipse of its own colour inside a clear margin, and up to twice as long as it is wide."""
    choices, files = random.Random(1), {}
    for number in range(count):
        side, stretch = pick_side(choices), 2 ** choices.uniform(-0.5, 0.5)
        width, height, margin = round(side * stretch), round(side / stretch), choices.randint(0, 4)
        image, file = Image.new("RGBA", (width + 2 * margin, height + 2 * margin)), io.BytesIO()
        ImageDraw.Draw(image).ellipse((margin, margin, margin + width - 1, margin + height - 1), (number % 256, number // 256, 90))
        image.save(file, "PNG")
        files[f"sprite{number}.png"] = file.getvalue()
    return files | {"a.atlas": b"return { images = { '*.png' } }"}


def mixed_side(choices: random.Random) -> float:
    """Each doubling of size is as common as the next, from a spark to a portrait."""
    return float(2 ** choices.uniform(3, 8))


def area_ratio(bench: Bench, name: str, pick_side: PickSide) -> float:
    for path, contents in sprite_files(2000, pick_side).items():
        (bench.scratch / path).write_bytes(contents)
    run([bench.kiln, "cook", "atlas", "a.atlas", "a.katlas"], bench.scratch)
    atlas = json.loads(subprocess.check_output([bench.kiln, "inspect", "--json", bench.scratch / "a.katlas"]))
    cells = [(it["width"] + 2, it["height"] + 2) for it in atlas["sprites"]]
    sizes = "\n".join(f"{width} {height}" for width, height in cells)
    theirs = int(subprocess.check_output([bench.programs / "kiln-bench-stb-pack", "2048"], input=sizes, text=True))
    ours, least = sum(int(it["width"] * it["height"]) for it in atlas["pages"]), sum(map(math.prod, cells))
    bench.say(f"{name}: stb's pages are {least / theirs:.1%} full, and Kiln's {least / ours:.1%} ({ours / theirs:.3f})")
    return ours / theirs


def atlas_vs_stb(bench: Bench) -> float:
    bench.name_peer("libstb-dev", "stb_rect_pack with the better of its two heuristics")
    if bench.extra_reports:
        area_ratio(bench, "sprites of like sizes, from 16 to 96", lambda choices: choices.uniform(16, 96))
    return area_ratio(bench, "mixed sprites, from 8 to 256", mixed_side)

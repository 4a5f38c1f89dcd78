"""Block compression, beside nvcompress."""

import io
import math
import random
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops, ImageDraw, ImageStat  # type: ignore[import]

from measure import Bench, in_turns, run

SIDE = 2048


def paint(mode: str) -> Any:
    """Clouds at five scales, with hard-edged discs on them."""
    choices = random.Random(1)
    image = Image.new(mode, (SIDE, SIDE))
    for number, side in enumerate((8, 32, 128, 512, 1024)):
        layer = Image.frombytes(mode, (side, side), choices.randbytes(side * side * len(mode)))
        smooth = Image.merge(mode, [band.resize(image.size, Image.BICUBIC) for band in layer.split()])
        image = Image.blend(image, smooth, 0.4**number)
    for _ in range(300):
        x, y, size = choices.randrange(SIDE), choices.randrange(SIDE), choices.randrange(8, 90)
        ImageDraw.Draw(image).ellipse((x, y, x + size, y + size), tuple(choices.randbytes(len(mode))))
    return image


def psnr(dds: Path, source: Any, old_name: bytes) -> float:
    """Of the top level, by Pillow, which wants the old header."""
    data = dds.read_bytes()
    blocks = data[148 if data[84:88] == b"DX10" else 128 :]
    decoded = Image.open(io.BytesIO(data[:84] + old_name + data[88:128] + blocks)).convert(source.mode)
    errors = ImageStat.Stat(ImageChops.difference(decoded, source)).rms
    return 10 * math.log10(255**2 * len(errors) / sum(error**2 for error in errors))


def texture_vs_nvcompress(bench: Bench) -> float:
    source, theirs, ours = (bench.scratch / name for name in ("a.png", "theirs.dds", "ours.dds"))
    ratios = []
    for encoding, mode, old_name in (("bc1", "RGB", b"DXT1"), ("bc3", "RGBA", b"DXT5")):
        image = paint(mode)
        image.save(source)
        peer, kiln = in_turns(
            3,
            lambda: run(["nvcompress", "-silent", f"-{encoding}", source, theirs]),
            lambda: run([bench.kiln, "cook", "texture", source, ours, "--set", f"encoding={encoding}"]),
        )
        quality = psnr(theirs, image, old_name), psnr(ours, image, old_name)
        bench.say(f"{encoding}: nvcompress {peer}, {quality[0]:.2f} dB; kiln {kiln}, {quality[1]:.2f} dB")
        if quality[1] < quality[0] - 0.5:
            raise RuntimeError("Kiln's PSNR is more than 0.5 dB below nvcompress's")
        ratios.append(peer.seconds / kiln.seconds)
    return min(ratios)

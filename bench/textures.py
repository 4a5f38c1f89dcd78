"""Block compression, beside stb_dxt and nvcompress."""

import math
import random
import statistics
from pathlib import Path
from typing import Any

from PIL import Image, ImageChops, ImageDraw, ImageStat  # type: ignore[import]

from measure import Bench, in_turns, run, timings_from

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


def images_for(bench: Bench) -> dict[str, Any]:
    """Returns the images by their names, cut to whole blocks. Only one with a texel that is more clear than opaque has alpha."""
    if bench.given is None or not bench.given.is_dir():
        return {"opaque": paint("RGB"), "clear": paint("RGBA")}
    images = {}
    for file in sorted(bench.given.glob("*.png")):
        image = Image.open(file).convert("RGBA")
        image = image.crop((0, 0, image.width // 4 * 4, image.height // 4 * 4))
        images[file.name] = image if image.getchannel("A").getextrema()[0] < 128 else image.convert("RGB")
    if not images:
        raise RuntimeError(f"{bench.given} has no PNG image")
    return images


def psnr(blocks: bytes, encoding: str, source: Any) -> float:
    """Pillow decodes the blocks, and every channel of the source counts."""
    decoded = Image.frombytes("RGBA", source.size, blocks, "bcn", (int(encoding[2]), encoding)).convert(source.mode)
    errors = ImageStat.Stat(ImageChops.difference(decoded, source)).rms
    return 10 * math.log10(255**2 * len(errors) / max(sum(error**2 for error in errors), 1e-9))


def bc7_at(effort: str, least_quality: float, bench: Bench) -> float:
    """A folder of the user's may be harder than the images that the least quality is for."""
    bench.name_peer("libstb-dev", "stb_dxt's BC3 with STB_DXT_HIGHQUAL, which is a yardstick and makes no BC7")
    texels, blocks = bench.scratch / "texels", bench.scratch / "blocks"
    seconds, qualities = [], []
    for name, image in images_for(bench).items():
        texels.write_bytes(image.convert("RGBA").tobytes())
        stb, kiln = timings_from([bench.programs / "kiln-bench-bc7", effort, texels, str(image.width), blocks])
        seconds.append((stb.seconds, kiln.seconds))
        qualities.append(psnr(blocks.read_bytes(), "bc7", image))
        bench.say(f"{name}: stb {stb}; Kiln {kiln}, {qualities[-1]:.2f} dB")
    bench.say(f"the mean is {statistics.mean(qualities):.2f} dB")
    if bench.given is None and statistics.mean(qualities) < least_quality:
        raise RuntimeError(f"Kiln's mean PSNR is below {least_quality} dB")
    return sum(stb for stb, _ in seconds) / sum(kiln for _, kiln in seconds)


def bc7_vs_stb(bench: Bench) -> float:
    return bc7_at("normal", 45.6, bench)


def bc7_high_vs_stb(bench: Bench) -> float:
    return bc7_at("high", 46.7, bench)


def texture_vs_nvcompress(bench: Bench) -> float:
    """Both make mips. Kiln is told to keep the colours under clear texels, as nvcompress does."""
    bench.name_peer("libnvtt-bin", "nvcompress -silent -fast")
    source, theirs, ours = (bench.scratch / name for name in ("a.png", "theirs.dds", "ours.dds"))
    ratios = []
    for encoding in "bc1", "bc3":
        seconds = []
        for name, image in images_for(bench).items():
            if encoding == "bc1" and image.mode == "RGBA" or encoding == "bc3" and name == "opaque":
                continue
            image.save(source)
            peer, kiln = in_turns(
                5,
                lambda: run(["nvcompress", "-silent", "-fast", f"-{encoding}", source, theirs]),
                lambda: run([bench.kiln, "cook", "texture", source, ours, "--set", f"encoding={encoding}", "--set", "fill_clear=false"]),
            )
            quality = psnr(theirs.read_bytes()[128:], encoding, image), psnr(ours.read_bytes()[148:], encoding, image)
            bench.say(f"{name} as {encoding}: nvcompress {peer}, {quality[0]:.2f} dB; kiln {kiln}, {quality[1]:.2f} dB")
            if quality[1] < quality[0]:
                raise RuntimeError("Kiln's PSNR is below nvcompress's")
            seconds.append((peer.seconds, kiln.seconds))
        if seconds:
            ratios.append(sum(peer for peer, _ in seconds) / sum(kiln for _, kiln in seconds))
    return min(ratios)

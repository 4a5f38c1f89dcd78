"""Making images, and reading and writing texture files apart from Kiln. Pillow decodes the blocks."""

import math
import random
import struct

from PIL import Image, ImageChops, ImageStat

# By DXGI_FORMAT: Pillow's number and name for it, its mode there, and the bytes in a block.
BLOCKS = {
    **dict.fromkeys((71, 72), (1, "DXT1", "RGBA", 8)),
    **dict.fromkeys((77, 78), (3, "DXT5", "RGBA", 16)),
    80: (4, "BC4", "L", 8),
    83: (5, "BC5", "RGB", 16),
    **dict.fromkeys((98, 99), (7, "BC7", "RGBA", 16)),
}


def painted(size, color_at, mode="RGBA"):
    image = Image.new(mode, size)
    image.putdata([color_at(x, y) for y in range(size[1]) for x in range(size[0])])
    return image


def picture_of_clouds(side=64, mode="RGBA"):
    """It has smooth parts, edges and some noise."""
    choices = random.Random(1)
    bands = [Image.frombytes("L", (5, 5), choices.randbytes(25)).resize((side, side), Image.BICUBIC) for _ in mode]
    image = ImageChops.add(Image.merge(mode, bands), painted((side, side), lambda x, y: (choices.randrange(5),) * len(mode), mode))
    image.paste((250, 20, 60, 255)[: len(mode)], (side // 3, side // 5, side // 2, side - 7))
    return image


def largest_difference(a, b):
    return max(high for _, high in ImageChops.difference(a, b).getextrema())


def psnr_of(a, b, channels="RGBA"):
    squares = [ImageStat.Stat(ImageChops.difference(a.getchannel(it), b.getchannel(it))).sum2[0] for it in channels]
    return 10 * math.log10(255**2 * a.width * a.height * len(channels) / max(sum(squares), 1e-9))


def format_of(dds):
    return struct.unpack_from("<I", dds, 128)[0]


def images_of(dds):
    """Returns the levels of each face and layer."""
    height, width, _, _, count = struct.unpack_from("<5I", dds, 12)
    rest, images = dds[148:], []
    while rest:
        images.append([])
        for number in range(count):
            size = max(width >> number, 1), max(height >> number, 1)
            if format_of(dds) in BLOCKS:
                *decoder, mode, block = BLOCKS[format_of(dds)]
                length = (size[0] + 3) // 4 * ((size[1] + 3) // 4) * block
                level = Image.frombytes(mode, size, rest[:length], "bcn", tuple(decoder))
            elif format_of(dds) == 61:
                length = size[0] * size[1]
                level = Image.frombytes("L", size, rest[:length])
            else:
                length = 4 * size[0] * size[1]
                level = Image.frombytes("RGBA", size, rest[:length])
            images[-1].append(level.convert("RGBA"))
            rest = rest[length:]
    return images


def levels_of(dds):
    (levels,) = images_of(dds)
    return levels


def floats_of(dds):
    """Returns the texels of all the levels and images of a file in rgba16f."""
    assert format_of(dds) == 10
    return list(struct.iter_unpack("<4e", dds[148:]))


def dds_file(size, format, texels, levels=1, is_cube=False):
    """The format is a DXGI_FORMAT, or the four letters of the old header."""
    is_new = isinstance(format, int)
    header = struct.pack("<4s7I44x2I4s20x2I12x", b"DDS ", 124, 0x21007, size[1], size[0], 0, 0, levels, 32, 4, b"DX10" if is_new else format, 0x1000, 0xFE00 * is_cube)
    return header + (struct.pack("<5I", format, 3, 4 * is_cube, 1, 0) if is_new else b"") + texels


def masked_dds_file(flags, bits, masks, texel):
    """It has one texel, and the old header."""
    return struct.pack("<4s7I44x2I4x6I16x", b"DDS ", 124, 0x1007, 1, 1, 0, 0, 1, 32, flags, bits, *masks, 0x1000) + texel


def ktx2_file(size, vk_format, texels, supercompression=0, **keys):
    """It has one level, and a data format descriptor that says nothing."""
    pairs = [f"{key}\0{value}\0".encode() for key, value in keys.items()]
    table = b"".join(struct.pack("<I", len(it)) + it + bytes(-len(it) % 4) for it in pairs)
    header = b"\xabKTX 20\xbb\r\n\x1a\n" + struct.pack("<13I16x", vk_format, 1, *size, 0, 0, 1, 1, supercompression, 104, 24, 128 * bool(keys), len(table))
    return header + struct.pack("<3Q", 128 + len(table), len(texels), 0) + bytes(24) + table + texels


def exr_file(size, texel_at, channels=("R", "G", "B"), line_order=0, display=None):
    """It has floats, with no compression. `display` has the first and last column and row of its display window."""
    width, height = size
    window = struct.pack("<4i", 0, 0, width - 1, height - 1)
    attributes = [
        ("channels", "chlist", b"".join(name.encode() + struct.pack("<xi4x2i", 2, 1, 1) for name in sorted(channels)) + b"\0"),
        ("compression", "compression", b"\0"), ("dataWindow", "box2i", window), ("displayWindow", "box2i", struct.pack("<4i", *display) if display else window),
        ("lineOrder", "lineOrder", bytes([line_order])),
        ("pixelAspectRatio", "float", struct.pack("<f", 1)), ("screenWindowCenter", "v2f", bytes(8)), ("screenWindowWidth", "float", struct.pack("<f", 1)),
    ]
    header = b"v/1\x01\x02\0\0\0" + b"".join(f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value for name, kind, value in attributes) + b"\0"
    count, step = len(channels) * width, -1 if line_order else 1
    rows = [struct.pack(f"<2i{count}f", y, 4 * count, *(texel_at(x, y)[channels.index(it)] for it in sorted(channels) for x in range(width))) for y in range(height)]
    return header + b"".join(struct.pack("<Q", len(header) + 8 * height + place * len(rows[0])) for place in range(height)[::step]) + b"".join(rows[::step])

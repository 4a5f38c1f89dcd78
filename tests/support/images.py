"""Reading a .dds with Pillow, which takes BC1, BC3 and BC4 only under their old names."""

import io
import struct

from PIL import Image

# By DXGI_FORMAT: the old FourCC, and the bytes in a block.
BLOCKS = {71: (b"DXT1", 8), 72: (b"DXT1", 8), 77: (b"DXT5", 16), 78: (b"DXT5", 16), 80: (b"ATI1", 8), 83: (b"ATI2", 16)}


def format_of(dds):
    return struct.unpack_from("<I", dds, 128)[0]


def levels_of(dds):
    height, width, _, _, count = struct.unpack_from("<5I", dds, 12)
    rest, levels = dds[148:], []
    for number in range(count):
        size = max(width >> number, 1), max(height >> number, 1)
        if format_of(dds) in BLOCKS:
            name, block = BLOCKS[format_of(dds)]
            length = (size[0] + 3) // 4 * ((size[1] + 3) // 4) * block
            header = dds[:12] + struct.pack("<II", *size[::-1]) + dds[20:84] + name + dds[88:128]
        else:
            length = 4 * size[0] * size[1]
            header = dds[:12] + struct.pack("<II", *size[::-1]) + dds[20:148]
        levels.append(Image.open(io.BytesIO(header + rest[:length])).convert("RGBA"))
        rest = rest[length:]
    assert rest == b""
    return levels

"""Writes Content/Models/kiln.gltf, a brick bottle kiln with iron bands, as a modelling program would."""

import json
import math
import random
import struct
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PIL import Image  # type: ignore[import]

FOLDER = Path(__file__).parent / "Content/Models"
HEIGHT, SIDES, TILE = 3.4, 48, 256
Row = Sequence[float]


def radius(y: float) -> float:
    shoulder = min(max((y - 0.9) / 1.9, 0), 1)
    lip = 0.07 * max(y - 3.1, 0) / 0.3
    return 0.36 + lip + (0.8 + 0.06 * min(y, 0.9)) * (1 + math.cos(math.pi * shoulder)) / 2


class File:
    def __init__(self) -> None:
        self.buffer = b""
        self.views: list[dict[str, int]] = []
        self.accessors: list[dict[str, Any]] = []

    def add(self, rows: Sequence[Row], code: str, **more: Any) -> int:
        data = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        self.views.append({"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)})
        self.buffer += data
        kind = "SCALAR" if len(rows[0]) == 1 else f"VEC{len(rows[0])}"
        component = {"f": 5126, "H": 5123, "B": 5121}[code]
        view = len(self.views) - 1
        self.accessors.append({"bufferView": view, "componentType": component, "count": len(rows), "type": kind, **more})
        return view

    def lathe(self, outline: Sequence[Row], material: int, shade: Callable[[float], int]) -> dict[str, Any]:
        """Turns points (radius, y), given from the bottom up, about the y axis."""
        positions, uvs, colors, length = [], [], [], 0.0
        for ring, (reach, y) in enumerate(outline):
            length += math.dist(outline[max(ring - 1, 0)], (reach, y))
            for side in range(SIDES + 1):
                angle = 2 * math.pi * (side % SIDES) / SIDES + math.pi
                positions.append([round(x * 4096) / 4096 for x in (reach * math.sin(angle), y, reach * math.cos(angle))])
                uvs.append((5 * side / SIDES, 4 - length * 0.8))
                colors.append([shade(y)] * 3 + [255])
        quads = (ring * (SIDES + 1) + side for ring in range(len(outline) - 1) for side in range(SIDES))
        indices = [[at + step] for at in quads for step in (0, 1, SIDES + 2, 0, SIDES + 2, SIDES + 1)]
        axes = list(zip(*positions))
        attributes = {
            "POSITION": self.add(positions, "f", min=list(map(min, axes)), max=list(map(max, axes))),
            "TEXCOORD_0": self.add(uvs, "f"),
            "COLOR_0": self.add(colors, "B", normalized=True),
        }
        return {"attributes": attributes, "indices": self.add(indices, "H"), "material": material}


def write_bricks() -> None:
    tints = random.Random(1).choices(range(82, 112), k=64)

    def brick(x: int, y: int) -> tuple[float, float]:
        """Its height from 0 in the mortar to 1, and its brightness."""
        row, down = divmod(y % TILE, TILE // 8)
        column, across = divmod((x + row % 2 * TILE // 8) % TILE, TILE // 4)
        inside = min(down, TILE // 8 - 1 - down, across, TILE // 4 - 1 - across)
        return min(max((inside - 1) / 3, 0), 1), tints[row * 4 + column] / 100

    colors, normals = Image.new("RGB", (TILE, TILE)), Image.new("RGB", (TILE, TILE))
    for y in range(TILE):
        for x in range(TILE):
            height, tint = brick(x, y)
            color = [int(channel * tint) for channel in (158, 100, 84)] if height > 0 else (150, 142, 134)
            colors.putpixel((x, y), tuple(color))
            slope = brick(x - 1, y)[0] - brick(x + 1, y)[0], brick(x, y + 1)[0] - brick(x, y - 1)[0], 0.8
            normals.putpixel((x, y), tuple(round(127.5 + 127.5 * part / math.hypot(*slope)) for part in slope))
    colors.save(FOLDER / "bricks.png")
    normals.save(FOLDER / "bricks_normal.png")


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    file = File()
    wall = [(radius(HEIGHT * ring / 34), HEIGHT * ring / 34) for ring in range(35)]
    flue = [(radius(HEIGHT) - 0.09, HEIGHT), (0.25, HEIGHT - 0.5)]
    primitives = [file.lathe(wall + flue, 0, lambda y: int(255 - 150 * (y / HEIGHT) ** 5))]
    for y in (0.45, 1.15, 2.85):
        band = [(radius(y + up) + out, y + up) for out, up in ((-0.01, 0), (0.03, 0), (0.03, 0.08), (-0.01, 0.08))]
        primitives.append(file.lathe(band, 1, lambda _: 255))
    write_bricks()
    bricks = {"baseColorTexture": {"index": 0}, "metallicFactor": 0, "roughnessFactor": 0.9}
    iron = {"baseColorFactor": [0.04, 0.04, 0.05, 1], "roughnessFactor": 0.35}
    model = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "Kiln", "mesh": 0}],
        "meshes": [{"primitives": primitives}],
        "materials": [
            {"name": "Bricks", "pbrMetallicRoughness": bricks, "normalTexture": {"index": 1}},
            {"name": "Iron", "pbrMetallicRoughness": iron},
        ],
        "textures": [{"source": 0}, {"source": 1}],
        "images": [{"uri": "bricks.png"}, {"uri": "bricks_normal.png"}],
        "accessors": file.accessors,
        "bufferViews": file.views,
        "buffers": [{"uri": "kiln.bin", "byteLength": len(file.buffer)}],
    }
    (FOLDER / "kiln.bin").write_bytes(file.buffer)
    lines = ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in model.items())
    (FOLDER / "kiln.gltf").write_text(f"{{\n{lines}\n}}\n")


if __name__ == "__main__":
    main()

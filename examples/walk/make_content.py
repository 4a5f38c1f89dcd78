"""Writes Content/Models/pip.gltf, a skinned character with three clips, as a modelling program would.

It also writes the sample's textures, sprites and sound.
"""

import json
import math
import random
import struct
import wave
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw  # type: ignore[import]

FOLDER = Path(__file__).parent / "Content"
Row = Sequence[float]
# For each joint that a clip moves, its angles about x, y and z. "move" is how far the hips go.
Pose = dict[str, Row]

# Each joint's parent, and its place in the model's space.
JOINTS: dict[str, tuple[str, Row]] = {"hips": ("", (0, 0.72, 0)), "chest": ("hips", (0, 0.95, 0)), "head": ("chest", (0, 1.27, 0))}
for SIDE, X in ("L", 1), ("R", -1):
    JOINTS |= {
        f"arm.{SIDE}": ("chest", (0.27 * X, 1.14, 0)),
        f"forearm.{SIDE}": (f"arm.{SIDE}", (0.31 * X, 0.9, 0)),
        f"thigh.{SIDE}": ("hips", (0.11 * X, 0.68, 0)),
        f"shin.{SIDE}": (f"thigh.{SIDE}", (0.11 * X, 0.38, 0)),
        f"foot.{SIDE}": (f"shin.{SIDE}", (0.11 * X, 0.08, 0)),
    }
NUMBERS = {name: number for number, name in enumerate(JOINTS)}
COLORS = [(0.05, 0.32, 0.42), (0.85, 0.68, 0.45), (0.03, 0.03, 0.04), (0.9, 0.45, 0.04)]


class File:
    def __init__(self) -> None:
        self.buffer = b""
        self.views: list[dict[str, int]] = []
        self.accessors: list[dict[str, Any]] = []

    def add(self, rows: Sequence[Row], code: str = "f") -> int:
        data = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
        self.views.append({"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)})
        self.buffer += data + bytes(-len(data) % 4)
        columns = list(zip(*struct.iter_unpack(f"<{len(rows[0])}{code}", data)))
        self.accessors.append({
            "bufferView": len(self.views) - 1, "componentType": {"f": 5126, "H": 5123, "B": 5121}[code], "count": len(rows),
            "type": {1: "SCALAR", 16: "MAT4"}.get(len(rows[0]), f"VEC{len(rows[0])}"),
            **({"min": list(map(min, columns)), "max": list(map(max, columns))} if len(columns) in (1, 3) and code == "f" else {}),
        })
        return len(self.accessors) - 1

    def capsule(self, top: Row, bottom: Row, radius: float, material: int, bones: Sequence[str] = ()) -> dict[str, Any]:
        """It hangs from `top`. With two bones, it bends where the second starts."""
        sides, lists = 12, dict[str, list[Row]](POSITION=[], NORMAL=[], TEXCOORD_0=[], WEIGHTS_0=[])
        shaft = [(step / 6, 0.0) for step in range(1, 6)] if top != bottom else []
        rings = [(0, math.pi / 8 * (4 - step)) for step in range(5)] + shaft + [(1, -math.pi / 8 * step) for step in range(5)]
        for share, rise in rings:
            for side in range(sides):
                angle = 2 * math.pi * side / sides
                normal = (math.sin(angle) * math.cos(rise), math.sin(rise), math.cos(angle) * math.cos(rise))
                position = [a + share * (b - a) + radius * out for a, b, out in zip(top, bottom, normal)]
                below = min(max(0.5 + (JOINTS[bones[-1]][1][1] - position[1]) / 0.16, 0), 1) if bones else 0
                second = below if bones and JOINTS[bones[-1]][1][1] < JOINTS[bones[0]][1][1] else 1 - below
                for name, row in zip(lists, (position, normal, (side / sides, share), (1 - second, second, 0, 0))):
                    lists[name].append(row)
        quads = [(at, at - at % sides + (at + 1) % sides) for at in range((len(rings) - 1) * sides)]
        indices = [[it] for a, b in quads for it in (a, a + sides, b + sides, a, b + sides, b)]
        attributes = {name: self.add(rows) for name, rows in lists.items() if bones or name != "WEIGHTS_0"}
        if bones:
            attributes["JOINTS_0"] = self.add([(NUMBERS[bones[0]], NUMBERS[bones[-1]], 0, 0)] * len(rings) * sides, "B")
        return {"attributes": attributes, "indices": self.add(indices, "H"), "material": material}

    def clip(self, name: str, seconds: int, pose_at: Callable[[float], Pose]) -> dict[str, Any]:
        poses = [pose_at(frame / 30 / seconds) for frame in range(30 * seconds + 1)]
        times = self.add([[frame / 30] for frame in range(len(poses))])
        tracks = [(joint, "rotation", [quaternion(it[joint]) for it in poses]) for joint in poses[0] if joint != "move"]
        tracks.append(("hips", "translation", [[a + b for a, b in zip(JOINTS["hips"][1], it["move"])] for it in poses]))
        return {
            "name": name,
            "samplers": [{"input": times, "output": self.add(rows)} for _, _, rows in tracks],
            "channels": [{"sampler": at, "target": {"node": NUMBERS[it[0]], "path": it[1]}} for at, it in enumerate(tracks)],
        }


def quaternion(angles: Row) -> Row:
    (a, b, c), (d, e, f) = ([function(it / 2) for it in angles] for function in (math.sin, math.cos))
    return a * e * f + d * b * c, d * b * f - a * e * c, d * e * c - a * b * f, d * e * f + a * b * c


def stepping(share: float, stride: float, lift: float) -> Pose:
    """The left foot is farthest forward a quarter of the way through."""
    pose: Pose = {}
    for side, sign in ("L", 1), ("R", -1):
        swing, forward = sign * math.sin(2 * math.pi * share), sign * math.cos(2 * math.pi * share)
        knee = lift * max(forward, 0) ** 2
        pose |= {
            f"thigh.{side}": (-stride * swing - knee / 2, 0, 0),
            f"shin.{side}": (knee, 0, 0),
            f"foot.{side}": (stride * swing / 2 - knee / 2, 0, 0),
            f"arm.{side}": (1.2 * stride * swing, 0, 0.1 * sign),
            f"forearm.{side}": (-0.45 + 0.6 * stride * swing, 0, 0),
        }
    return pose


def idle(share: float) -> Pose:
    sway = math.sin(2 * math.pi * share)
    return stepping(0, 0, 0) | {"chest": (0.03 * math.sin(4 * math.pi * share), 0.08 * sway, 0), "head": (0, 0.5 * sway, 0), "move": (0, 0, 0)}


def walk(share: float) -> Pose:
    sway = math.sin(2 * math.pi * share)
    return stepping(share, 0.45, 1) | {"hips": (0, -0.1 * sway, 0), "chest": (0.08, 0.2 * sway, 0), "move": (0, -0.05 * sway**2, 1.1 * share)}


def turn(share: float) -> Pose:
    return stepping(share, 0.06, 0.8) | {"hips": (0, math.pi / 2 * share, 0), "head": (0, 0.3, 0), "move": (0, 0, 0)}


def paint_sky() -> Any:
    """Returns a pale horizon under a blue top, with clouds that repeat all the way round."""
    size, choices = (512, 256), random.Random(2)
    clouds = Image.new("L", size)
    for number, across in enumerate((12, 24, 48)):
        tile = Image.frombytes("L", (across, 2 * across), choices.randbytes(2 * across * across))
        wide = Image.new("L", (3 * across, 2 * across))
        for copy in range(3):
            wide.paste(tile, (copy * across, 0))
        clouds = Image.blend(clouds, wide.resize(size, Image.BICUBIC, (across, 0, 2 * across, 2 * across)), 0.4**number)
    sky = Image.new("RGB", size)
    for y in range(size[1]):
        height = abs(1 - 2 * (y + 0.5) / size[1]) ** 0.35
        sky.paste(tuple(round(low + (high - low) * height) for low, high in zip((222, 230, 236), (58, 110, 200))), (0, y, size[0], y + 1))
    return Image.composite(Image.new("RGB", size, (250, 246, 240)), sky, clouds.point(lambda it: max(0, 2 * (it - 140))))


def write_sprites() -> None:
    """Each is drawn eight times too large, and shrunk to smooth its edges."""
    panel, star = Image.new("RGBA", (320, 320)), Image.new("RGBA", (384, 384))
    ImageDraw.Draw(panel).rounded_rectangle((0, 0, 319, 319), 112, (20, 28, 40, 200), (235, 235, 235, 255), 16)
    points = [(192 + radius * math.sin(math.pi * at / 5), 204 - radius * math.cos(math.pi * at / 5)) for at, radius in enumerate((170, 78) * 5)]
    ImageDraw.Draw(star).polygon(points, (255, 200, 40, 255))
    for name, image in ("panel", panel), ("star", star):
        image.reduce(8).save(FOLDER / f"Sprites/{name}.png", optimize=True)


def write_footstep() -> None:
    """A thud, and a little gravel."""
    rate, noise = 22050, random.Random(3)
    times = [frame / rate for frame in range(rate // 8)]
    samples = [math.sin(600 * it) * math.exp(-45 * it) + noise.uniform(-0.3, 0.3) * math.exp(-60 * it) for it in times]
    with wave.open(str(FOLDER / "Sounds/step.wav"), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *(round(16000 * it) for it in samples)))


def main() -> None:
    file = File()
    body = [file.capsule((0, 1.03, 0), (0, 0.8, 0), 0.22, 0, ["hips", "chest"])]
    for side, x in ("L", 1), ("R", -1):
        body.append(file.capsule((0.27 * x, 1.14, 0), (0.34 * x, 0.68, 0), 0.065, 1, [f"arm.{side}", f"forearm.{side}"]))
        body.append(file.capsule((0.11 * x, 0.66, 0), (0.11 * x, 0.12, 0), 0.08, 0, [f"thigh.{side}", f"shin.{side}"]))
        body.append(file.capsule((0.11 * x, 0.09, 0.05), (0.11 * x, 0.09, 0.05), 0.1, 3, [f"foot.{side}"]))
    # The head has no skin. It hangs on its joint, as a hat or a sword would.
    balls = ((0, 0.19, 0), 0.22, 1), ((0.08, 0.22, 0.19), 0.03, 2), ((-0.08, 0.22, 0.19), 0.03, 2), ((0, 0.43, 0), 0.06, 3)
    head = [file.capsule(middle, middle, radius, material) for middle, radius, material in balls]
    nodes: list[dict[str, Any]] = []
    for name, (parent, place) in JOINTS.items():
        nodes.append({"name": name, "translation": [round(a - b, 4) for a, b in zip(place, JOINTS[parent][1] if parent else (0, 0, 0))]})
        if parent:
            nodes[NUMBERS[parent]].setdefault("children", []).append(NUMBERS[name])
    nodes[NUMBERS["head"]]["mesh"] = 1
    binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1) for _, (x, y, z) in JOINTS.values()]
    model = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, len(nodes)]}],
        "nodes": [*nodes, {"name": "body", "mesh": 0, "skin": 0}],
        "skins": [{"joints": list(NUMBERS.values()), "inverseBindMatrices": file.add(binds)}],
        "meshes": [{"primitives": body}, {"primitives": head}],
        "materials": [
            {"name": name, "pbrMetallicRoughness": {"baseColorFactor": [*color, 1], "metallicFactor": 0}}
            for name, color in zip(("overalls", "clay", "eyes", "glaze"), COLORS)
        ],
        "animations": [file.clip("Idle", 3, idle), file.clip("Walk", 1, walk), file.clip("Turn", 1, turn)],
        "accessors": file.accessors,
        "bufferViews": file.views,
        "buffers": [{"uri": "pip.bin", "byteLength": len(file.buffer)}],
    }
    lines = ",\n".join(f'"{key}":{json.dumps(value, separators=(",", ":"))}' for key, value in model.items())
    (FOLDER / "Models/pip.gltf").write_text(f"{{{lines}}}\n")
    (FOLDER / "Models/pip.bin").write_bytes(file.buffer)
    noise = random.Random(1)
    Image.frombytes("L", (32, 32), bytes(noise.randint(232, 255) for _ in range(32 * 32))).save(FOLDER / "Textures/grain.png")
    paint_sky().save(FOLDER / "Textures/sky.png", optimize=True)
    write_sprites()
    write_footstep()


if __name__ == "__main__":
    main()

"""A character of the usual size for a game: 41 joints, six skinned meshes, and 76 clips at 30 keys a second.

It is laid out as Blender's exporter does it, with a translation, a rotation and a scale for each joint in each clip.
"""

import math
import random
from array import array
from pathlib import Path
from typing import Any

from model_files import write_glb

Vector = tuple[float, ...]
ARM = [(0.2, 0.13, 0.0), (0.24, 0.0, 0.0), (0.26, 0.0, 0.0), (0.07, 0.0, 0.0), (0.1, 0.0, 0.05)]
LEG = [(0.15, -0.05, 0.0), (0.0, -0.35, 0.0), (0.0, -0.35, 0.0), (0.0, -0.05, 0.15)]
# The targets that a rig's inverse kinematics leave behind, which move over the ground.
CONTROLS = [(0.15, 0.0, 0.2), (0.0, 0.0, -0.3), (0.0, 0.0, 0.2), (0.0, 0.15, 0.0), (0.0, 0.3, 0.4), (0.3, 0.7, -0.9)]


class Character:
    def __init__(self, seed: int) -> None:
        self.model: dict[str, Any] = {key: [] for key in ("nodes", "meshes", "accessors", "bufferViews", "animations")}
        self.buffer = bytearray()
        self.places: list[Vector] = []  # Of each joint, in the model's space.
        self.random = random.Random(seed)

    def accessor(self, rows: list[Vector], code: str = "f") -> int:
        data = array(code, [number for row in rows for number in row]).tobytes()
        self.model["bufferViews"].append({"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)})
        self.buffer += data
        kind = {1: "SCALAR", 16: "MAT4"}.get(len(rows[0]), f"VEC{len(rows[0])}")
        number = len(self.model["accessors"])
        component = {"f": 5126, "H": 5123}[code]
        self.model["accessors"].append({"bufferView": number, "componentType": component, "count": len(rows), "type": kind})
        return number

    def chain(self, parent: int | None, offsets: list[Vector], side: float = 1) -> list[int]:
        nodes, joints = self.model["nodes"], []
        for x, y, z in offsets:
            start = (0.0, 0.0, 0.0) if parent is None else self.places[parent]
            self.places.append((start[0] + side * x, start[1] + y, start[2] + z))
            if parent is not None:
                nodes[parent].setdefault("children", []).append(len(nodes))
            parent = len(nodes)
            joints.append(parent)
            nodes.append({"name": f"joint {parent}", "translation": [side * x, y, z]})
        return joints

    def limb_mesh(self, joints: list[int]) -> None:
        """A tube round a chain of joints."""
        rings, sides = 12 * (len(joints) - 1) + 1, 14
        lists: dict[str, list[Vector]] = {"POSITION": [], "NORMAL": [], "TEXCOORD_0": [], "WEIGHTS_0": []}
        bones: list[Vector] = []
        for ring in range(rings):
            link = min(ring // 12, len(joints) - 2)
            share, (start, end) = ring / 12 - link, (self.places[it] for it in joints[link : link + 2])
            for side in range(sides):
                cosine, sine = math.cos(2 * math.pi * side / sides), math.sin(2 * math.pi * side / sides)
                normal = (0.0, cosine, sine) if start[0] != end[0] else (sine, 0.0, cosine)
                lists["POSITION"].append(tuple(a + share * (b - a) + 0.08 * out for a, b, out in zip(start, end, normal)))
                lists["NORMAL"].append(normal)
                lists["TEXCOORD_0"].append((side / sides, ring / rings))
                lists["WEIGHTS_0"].append((1 - share**4, share**4, 0, 0))
                bones.append((joints[link], joints[link + 1], 0, 0))
        quads = [(at, at - at % sides + (at + 1) % sides) for at in range((rings - 1) * sides)]
        indices: list[Vector] = [(it,) for a, b in quads for it in (a, b, b + sides, a, b + sides, a + sides)]
        attributes = {name: self.accessor(rows) for name, rows in lists.items()} | {"JOINTS_0": self.accessor(bones, "H")}
        self.model["meshes"].append({"primitives": [{"attributes": attributes, "indices": self.accessor(indices, "H")}]})

    def wave(self, count: int, size: float) -> list[float]:
        """A loop with a few harmonics, each weaker than the last."""
        start = self.random.gauss(0, size)
        parts = [(turns, self.random.gauss(0, size / turns**2), self.random.uniform(0, 7)) for turns in (1, 2, 3, 5)]
        angles = (2 * math.pi * key / (count - 1) for key in range(count))
        return [start + sum(height * math.sin(turns * angle + phase) for turns, height, phase in parts) for angle in angles]

    def turning(self, count: int, size: float) -> list[Vector]:
        is_hinge = self.random.random() < 0.25
        rotations: list[Vector] = []
        for axis in zip(self.wave(count, size), *(self.wave(count, 0 if is_hinge else size) for _ in range(2))):
            angle = math.hypot(*axis)
            rotations.append((*(it * math.sin(angle / 2) / angle for it in axis), math.cos(angle / 2)))
        return rotations

    def clip(self, travellers: list[int]) -> None:
        """Half of the joints turn. A clip is anything from a calm idle to a fight."""
        count, size = self.random.randint(14, 60), self.random.choice([0.03, 0.1, 0.2, 0.35])
        times = self.accessor([(key / 30,) for key in range(count)])
        animation: dict[str, Any] = {"name": f"clip {len(self.model['animations'])}", "samplers": [], "channels": []}
        for joint in range(len(self.places)):
            rest = self.model["nodes"][joint]["translation"]
            travel = size / 4 if joint in travellers and self.random.random() < 0.6 else 0
            moves = zip(*([at + it for it in self.wave(count, travel)] for at in rest))
            turns = self.turning(count, size) if joint > 0 and self.random.random() < 0.5 else [(0, 0, 0, 1)] * count
            for path, rows in ("translation", list(moves)), ("rotation", turns), ("scale", [(1, 1, 1)] * count):
                animation["channels"].append({"sampler": len(animation["samplers"]), "target": {"node": joint, "path": path}})
                animation["samplers"].append({"input": times, "output": self.accessor(rows), "interpolation": "LINEAR"})
        self.model["animations"].append(animation)


def write_character(path: Path, seed: int = 1) -> None:
    it = Character(seed)
    spine = it.chain(None, [(0, 0, 0), (0, 0.8, 0), (0, 0.2, 0), (0, 0.3, 0), (0, 0.25, 0), (0, 0.1, 0), (0, 0.2, 0)])
    limbs = [it.chain(top, list(offsets), side) for side in (1, -1) for top, offsets in ((spine[3], ARM), (spine[1], LEG))]
    controls = [joint for side in (1, -1) for joint in it.chain(spine[0], list(CONTROLS), side)]
    it.chain(spine[3], [(0, 0.1, -0.15), (0, -0.2, -0.05), (0, -0.2, 0), (0, -0.2, 0)])
    joints = list(range(len(it.places)))
    for chain in (spine[1:5], spine[4:], *limbs):
        it.limb_mesh(chain)
    for _ in range(76):
        it.clip([spine[1], *controls])
    binds: list[Vector] = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1) for x, y, z in it.places]
    it.model["nodes"] += [{"name": f"part {number}", "mesh": number, "skin": 0} for number in range(6)]
    it.model["skins"] = [{"joints": joints, "inverseBindMatrices": it.accessor(binds)}]
    it.model["scenes"] = [{"nodes": [0, *range(len(joints), len(joints) + 6)]}]
    write_glb(path, {"asset": {"version": "2.0"}, "buffers": [{"byteLength": len(it.buffer)}], **it.model}, bytes(it.buffer))

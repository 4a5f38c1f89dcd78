"""Writing small glTF files, and working out their poses from the specification alone."""

import base64
import bisect
import json
import math
import struct

WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
AT_REST = {"translation": [0, 0, 0], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}


def turn(degrees, x=0, y=0, z=0):
    half = math.radians(degrees) / 2
    return [it * math.sin(half) / math.hypot(x, y, z) for it in (x, y, z)] + [math.cos(half)]


def product(a, b):
    return [sum(a[4 * k + row] * b[column + k] for k in range(4)) for column in range(0, 16, 4) for row in range(4)]


def moved(matrix, point):
    return [sum(matrix[4 * k + row] * it for k, it in enumerate([*point, 1])) for row in range(3)]


def matrix_of(translation, rotation, scale):
    x, y, z, w = (it / math.hypot(*rotation) for it in rotation)
    axes = (
        (1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)),
        (2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)),
        (2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)),
    )
    return [it for axis, factor in zip(axes, scale) for it in (*(factor * number for number in axis), 0)] + [*translation, 1]


def interpolate(way, is_rotation, times, values, time):
    """Appendix C of the specification."""
    points = values[1::3] if way == "CUBICSPLINE" else values
    key = bisect.bisect_right(times, time) - 1
    if key < 0 or key == len(times) - 1 or way == "STEP":
        return points[max(key, 0)]
    span = times[key + 1] - times[key]
    t, a, b = (time - times[key]) / span, points[key], points[key + 1]
    if way == "CUBICSPLINE":
        factors = 2 * t**3 - 3 * t**2 + 1, span * (t**3 - 2 * t**2 + t), -2 * t**3 + 3 * t**2, span * (t**3 - t**2)
        rows = a, values[3 * key + 2], b, values[3 * key + 3]
        return [sum(factor * it for factor, it in zip(factors, column)) for column in zip(*rows)]
    of_a, of_b, dot = 1 - t, t, sum(x * y for x, y in zip(a, b))
    if is_rotation:
        angle = max(math.acos(min(abs(dot), 1)), 1e-9)
        of_a, of_b = math.sin(angle * (1 - t)) / math.sin(angle), math.copysign(math.sin(angle * t) / math.sin(angle), dot)
    return [of_a * x + of_b * y for x, y in zip(a, b)]


class Gltf:
    def __init__(self, nodes):
        self.json = {"asset": {"version": "2.0"}, "nodes": nodes}
        self.buffer = b""
        self.rows = []  # Of each accessor, rounded as the file has them.

    def add(self, name, item):
        self.json.setdefault(name, []).append(item)
        return len(self.json[name]) - 1

    def accessor(self, rows, code="f"):
        layout = f"<{len(rows[0])}{code}"
        data = b"".join(struct.pack(layout, *row) for row in rows)
        view = self.add("bufferViews", {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)})
        self.buffer += data + bytes(-len(data) % 4)
        self.rows.append(list(struct.iter_unpack(layout, data)))
        kind = next(name for name, width in WIDTHS.items() if width == len(rows[0]))
        return self.add("accessors", {"bufferView": view, "componentType": {"f": 5126, "H": 5123}[code], "count": len(rows), "type": kind})

    def mesh(self, positions, targets=(), **more):
        """Triangles with no indices. A target is a move for each position."""
        attributes = {"POSITION": self.accessor(positions)}
        attributes |= {name: self.accessor(rows, "H" if name == "JOINTS_0" else "f") for name, rows in more.items()}
        primitive = {"attributes": attributes, "targets": [{"POSITION": self.accessor(it)} for it in targets]}
        return self.add("meshes", {"primitives": [primitive], "extras": {"targetNames": [f"shape {at}" for at in range(len(targets))]}})

    def clip(self, name, *channels):
        """A channel is (node, path, times, values), and perhaps its interpolation."""
        animation = {"name": name, "samplers": [], "channels": []}
        for node, path, times, values, *way in channels:
            rows = [[it] for row in values for it in row] if path == "weights" else values
            sampler = {"input": self.accessor([[it] for it in times]), "output": self.accessor(rows), "interpolation": [*way, "LINEAR"][0]}
            animation["channels"].append({"sampler": len(animation["samplers"]), "target": {"node": node, "path": path}})
            animation["samplers"].append(sampler)
        self.add("animations", animation)
        return self

    def text(self):
        uri = "data:;base64," + base64.b64encode(self.buffer).decode()
        return json.dumps(self.json | ({"buffers": [{"uri": uri, "byteLength": len(self.buffer)}]} if self.buffer else {}))

    def nodes_at(self, clip, time):
        nodes = [AT_REST | node for node in self.json["nodes"]]
        animation = next(it for it in self.json["animations"] if it["name"] == clip)
        for channel in animation["channels"]:
            sampler, path = animation["samplers"][channel["sampler"]], channel["target"]["path"]
            times, values = [it for it, in self.rows[sampler["input"]]], self.rows[sampler["output"]]
            if path == "weights":
                count = len(values) // len(times) // (3 if sampler["interpolation"] == "CUBICSPLINE" else 1)
                values = [[it for it, in values[at : at + count]] for at in range(0, len(values), count)]
            nodes[channel["target"]["node"]][path] = interpolate(sampler["interpolation"], path == "rotation", times, values, time)
        return nodes

    def matrices_at(self, clip, time):
        """Each node must come after its parent."""
        nodes = self.nodes_at(clip, time)
        parents = {child: number for number, node in enumerate(nodes) for child in node.get("children", [])}
        matrices = []
        for number, node in enumerate(nodes):
            above = matrices[parents[number]] if number in parents else IDENTITY
            matrices.append(product(above, matrix_of(node["translation"], node["rotation"], node["scale"])))
        return matrices

    def corners_at(self, clip, time):
        matrices, corners = self.matrices_at(clip, time), []
        for node, matrix in zip(self.nodes_at(clip, time), matrices):
            for primitive in self.json["meshes"][node["mesh"]]["primitives"] if "mesh" in node else []:
                lists = {name: self.rows[number] for name, number in primitive["attributes"].items()}
                for vertex, point in enumerate(lists["POSITION"]):
                    for weight, target in zip(node.get("weights", []), primitive["targets"]):
                        point = [a + weight * b for a, b in zip(point, self.rows[target["POSITION"]][vertex])]
                    if "skin" in node:
                        skin = self.json["skins"][node["skin"]]
                        binds = self.rows[skin["inverseBindMatrices"]]
                        each = [product(matrices[skin["joints"][it]], binds[it]) for it in lists["JOINTS_0"][vertex]]
                        matrix = [sum(weight * it for weight, it in zip(lists["WEIGHTS_0"][vertex], cell)) for cell in zip(*each)]
                    corners.append(moved(matrix, point))
        return corners

"""The models that Kiln and gltfpack both get."""

import json
import math
import random
import struct
import subprocess
from array import array
from pathlib import Path
from typing import Any

TEST_MODELS = Path("/usr/share/assimp/models")
EXTENSIONS = {".gltf", ".glb", ".obj", ".fbx", ".dae", ".ply", ".stl"}


def glb_of(model: dict[str, Any], buffer: bytes) -> bytes:
    text = json.dumps(model, separators=(",", ":")).encode()
    text, buffer = text + b" " * (-len(text) % 4), buffer + b"\0" * (-len(buffer) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(buffer), b"BIN") + buffer
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def write_glb(path: Path, model: dict[str, Any], buffer: bytes) -> None:
    path.write_bytes(glb_of(model, buffer))


def read_glb(path: Path) -> tuple[dict[str, Any], bytes]:
    data = path.read_bytes()
    end = 20 + struct.unpack_from("<I", data, 12)[0]
    return json.loads(data[20:end].decode(errors="replace")), data[end + 8 :]


def terrain_arrays(side: int) -> tuple["array[float]", "array[float]", "array[int]"]:
    """Returns the positions, normals and indices of hills with rough ground, as a grid of side x side vertices."""
    noise = random.Random(1)
    heights = [
        [
            6 * math.sin(x / 83) * math.cos(z / 61) + 1.5 * math.sin(x / 17 + z / 23) + noise.uniform(0, 0.02)
            for x in range(side + 1)
        ]
        for z in range(side + 1)
    ]
    positions, normals, indices = array("f"), array("f"), array("I")
    for z in range(side):
        for x in range(side):
            y = heights[z][x]
            slope = y - heights[z][x + 1], 0.1, y - heights[z + 1][x]
            length = math.hypot(*slope)
            positions.extend((x / 10, y, z / 10))
            normals.extend((slope[0] / length, slope[1] / length, slope[2] / length))
            if x + 1 < side and z + 1 < side:
                at = z * side + x
                indices.extend((at, at + side, at + 1, at + 1, at + side, at + side + 1))
    return positions, normals, indices


def write_terrain(glb: Path, obj: Path | None, side: int) -> None:
    positions, normals, indices = terrain_arrays(side)
    size, axes = 4 * len(positions), [positions[axis::3] for axis in range(3)]
    vectors: dict[str, Any] = {"componentType": 5126, "count": side * side, "type": "VEC3"}
    spans = (0, size), (size, size), (2 * size, 4 * len(indices))
    model: dict[str, Any] = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 2}]}],
        "accessors": [
            {"bufferView": 0, **vectors, "min": [min(it) for it in axes], "max": [max(it) for it in axes]},
            {"bufferView": 1, **vectors},
            {"bufferView": 2, "componentType": 5125, "count": len(indices), "type": "SCALAR"},
        ],
        "bufferViews": [{"buffer": 0, "byteOffset": start, "byteLength": length} for start, length in spans],
        "buffers": [{"byteLength": sum(spans[2])}],
    }
    write_glb(glb, model, positions.tobytes() + normals.tobytes() + indices.tobytes())
    if obj is None:
        return
    with obj.open("w") as file:
        for line, numbers in (("v %.6f %.6f %.6f\n", positions), ("vn %.4f %.4f %.4f\n", normals)):
            file.writelines(line % vector for vector in zip(*[iter(numbers)] * 3))
        corners = (index + 1 for index in indices)
        file.writelines(f"f {a}//{a} {b}//{b} {c}//{c}\n" for a, b, c in zip(corners, corners, corners))


def export_geometry(source: Path, glb: Path) -> int:
    """A GLB of the placed triangles alone, so that neither tool pays for images or clips. Returns their count."""
    flags = "-fglb2", "--triangulate", "--pretransform-vertices", "--join-identical-vertices", "--sort-by-ptype"
    if subprocess.run(["assimp", "export", source, glb, *flags], capture_output=True).returncode != 0:
        return 0
    model, buffer = read_glb(glb)
    for key in ("images", "textures", "samplers", "animations", "cameras", "extensions", "extensionsRequired"):
        model.pop(key, None)
    for node in model.get("nodes", []):
        for key in ("camera", "extensions"):
            node.pop(key, None)
    # gltfpack would merge equal materials, and drop the uvs of one that has no texture.
    textured = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "alphaMode": "MASK"}
    model["materials"] = [{**textured, "alphaCutoff": at} for at in range(len(model.get("materials", [])))]
    model["textures"], model["images"] = [{"source": 0}], [{"uri": "data:image/png;base64,AAAA"}]
    count = 0
    for mesh in model.get("meshes", []):
        mesh["primitives"] = [it for it in mesh["primitives"] if it.get("mode", 4) == 4]
        count += sum(model["accessors"][it["indices"]]["count"] // 3 for it in mesh["primitives"])
    write_glb(glb, model, buffer)
    return count


def largest_test_models(folder: Path) -> list[Path]:
    """The five with the most triangles, counting a model that comes in several formats once."""
    sources = [it for it in TEST_MODELS.rglob("*") if it.suffix.lower() in EXTENSIONS and it.is_file()]
    ordinary = [it for it in sources if not {"invalid", "fuzzer_data", "draco"} & set(it.parts)]
    by_count: dict[int, Path] = {}
    for number, source in enumerate(sorted(ordinary, key=lambda it: (-it.stat().st_size, it))[:40]):
        glb = folder / f"{number}-{source.stem}.glb"
        by_count.setdefault(export_geometry(source, glb), glb)
    return [by_count[count] for count in sorted(by_count, reverse=True)[:5]]

"""How each builder's time grows when its input is ten times as large."""

import io
import json
import math
import random
import shutil
import struct
import wave
from collections.abc import Callable
from pathlib import Path

import imports
import pages
from measure import Bench, Cost, in_turns, run
from model_files import glb_of
from PIL import Image  # type: ignore[import]

Project = dict[str, str | bytes]
VERTEX = "#version 450\nin vec3 position; void main() { gl_Position = vec4(position, 1); }"
EFFECT = "return { vertex_shader = 'a.vert', fragment_shader = 'a.frag' }"


def listing(kind: str, path: str, settings: str = "") -> Project:
    return {"AssetsToBuild.lua": f"return {{ {kind} = {{ {{ path = '{path}', {settings} }} }} }}"}


def grid(size: int) -> tuple[list[list[float]], list[list[int]]]:
    side = round(size**0.5)
    points = [[x / side, y / side, (x * x + 3 * y * y) % 97 / 97 / side] for y in range(side) for x in range(side)]
    corners = (y * side + x for y in range(side - 1) for x in range(side - 1))
    return points, [face for at in corners for face in ([at, at + 1, at + side], [at + 1, at + side + 1, at + side])]


def json_mesh(size: int, settings: str = "") -> Project:
    points, faces = grid(size)
    text = json.dumps({"positions": points, "uvs": [point[:2] for point in points], "faces": faces})
    return listing("meshes", "a.mesh", settings) | {"a.mesh": text}


def lua_mesh(size: int, start: str = "") -> Project:
    points, faces = grid(size)
    text = f"{start} return {{ positions = {points}, faces = {faces} }}"
    return listing("meshes", "a.mesh") | {"a.mesh": text.replace("[", "{").replace("]", "}")}


def obj(size: int, faces_per_material: int = 10**9) -> Project:
    points, faces = grid(size)
    lines = [f"v {x} {y} {z}" for x, y, z in points]
    for at, (a, b, c) in enumerate(faces):
        lines.append(f"usemtl m{at}\n" * (at % faces_per_material == 0) + f"f {a + 1} {b + 1} {c + 1}")
    return listing("meshes", "a.obj") | {"a.obj": "\n".join(lines)}


def ply(size: int) -> Project:
    points, faces = grid(size)
    head = f"ply\nformat ascii 1.0\nelement vertex {len(points)}\n" + "".join(f"property float {axis}\n" for axis in "xyz")
    head += f"element face {len(faces)}\nproperty list uchar int vertex_indices\nend_header\n"
    rows = [f"{x} {y} {z}\n" for x, y, z in points] + [f"3 {a} {b} {c}\n" for a, b, c in faces]
    return listing("meshes", "a.ply") | {"a.ply": head + "".join(rows)}


def gltf_nodes(size: int) -> Project:
    scene = {
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "a.bin", "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "materials": [{"name": f"m{at}"} for at in range(size)],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": at}]} for at in range(size)],
        "nodes": [{"mesh": at, "translation": [at, 0, 0]} for at in range(size)],
    }
    return listing("meshes", "a.gltf") | {"a.gltf": json.dumps(scene), "a.bin": struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0)}


def animated(node_count: int, key_count: int) -> Project:
    """A chain of ten nodes, over and over, in which each node turns."""
    nodes = [{"translation": [0, 0.2, 0], "children": [at + 1] * (at % 10 != 9)} for at in range(node_count)]
    turns = [number for at in range(key_count) for number in (math.sin(at / 9) / 3, math.sin(at / 7) / 3, 0, 1)]
    scene = {
        "asset": {"version": "2.0"},
        "buffers": [{"uri": "a.bin", "byteLength": 20 * key_count}],
        "bufferViews": [{"buffer": 0, "byteLength": 20 * key_count}],
        "accessors": [
            {"bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": key_count, "type": kind}
            for offset, kind in ((0, "SCALAR"), (4 * key_count, "VEC4"))
        ],
        "nodes": nodes,
        "animations": [
            {
                "samplers": [{"input": 0, "output": 1}],
                "channels": [{"sampler": 0, "target": {"node": at, "path": "rotation"}} for at in range(node_count)],
            }
        ],
    }
    keys = struct.pack(f"<{5 * key_count}f", *(at / 30 for at in range(key_count)), *turns)
    return listing("models", "a.gltf") | {"a.gltf": json.dumps(scene), "a.bin": keys}


def lua_model(size: int) -> Project:
    text = f"local n = {{}} for x = 1, {size} do n[x] = {{ mesh = 'a.mesh', translation = {{ x, 0, 0 }} }} end return {{ nodes = n }}"
    return lua_mesh(4) | listing("models", "a.model") | {"a.model": text}


def skeleton(size: int) -> Project:
    joints = ",".join(f"{{ name = 'j{at + 1}', parent = 'j{at}' }}" for at in range(size))
    vertex = "{ position = {0,0,0}, joints = {0}, weights = {1} },"
    text = f"return {{ vertices = {{ {vertex * 3} }}, indices = {{0,1,2}}, skeleton = {{ {{ name = 'j0' }}, {joints} }} }}"
    return listing("meshes", "a.mesh") | {"a.mesh": text}


def cone(size: int) -> Project:
    text = f"""local n, v, i = {size}, {{ {{0,0,9}} }}, {{}}
      for k = 1, n do v[k + 1], i[k] = {{ math.cos(2 * math.pi * k / n), math.sin(2 * math.pi * k / n), 0 }}, {{ 0, k, k % n + 1 }} end
      return {{ vertices = v, indices = i }}"""
    return listing("meshes", "a.mesh", "generate_normals = true") | {"a.mesh": text}


def texture(size: int) -> Project:
    side = round(size**0.5 / 4) * 4
    file = io.BytesIO()
    Image.frombytes("RGBA", (side, side), random.Random(1).randbytes(4 * side * side)).save(file, "TGA")
    return listing("textures", "a.tga", "alpha_cutoff = 0.5") | {"a.tga": file.getvalue()}


def panorama(size: int) -> Project:
    height = round((size / 2) ** 0.5 / 8) * 8
    file = io.BytesIO()
    Image.frombytes("RGB", (2 * height, height), random.Random(1).randbytes(6 * height * height)).save(file, "TGA")
    return listing("textures", "a.tga", "cube = 'panorama', prefilter = 'roughness', encoding = 'bc6h'") | {"a.tga": file.getvalue()}


def glyphs(size: int) -> Project:
    return listing("fonts", "a.ttc", f"ranges = 'U+4E00-U+{0x4E00 + size - 1:X}'") | {"a.ttc": pages.NOTO_CJK.read_bytes()}


def sprites(size: int) -> Project:
    return {**listing("atlases", "a.atlas"), **pages.sprite_files(size, lambda choices: choices.uniform(8, 48))}


def wav_of(seconds: int, pitch: float = 1) -> bytes:
    """A rising tone, which starts again each second."""
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((2, 2, 44100, 0, "NONE", ""))
        writer.writeframes(seconds * struct.pack("<88200h", *(round(9000 * math.sin(pitch * at * at / 1e6)) for at in range(88200))))
    return file.getvalue()


def sound(seconds: int, settings: str) -> Project:
    return listing("sounds", "a.wav", settings) | {"a.wav": wav_of(seconds)}


def shader(size: int) -> Project:
    steps = "".join(f"result = sin(result.yzwx) + {at}.5;\n" for at in range(size))
    return listing("shaders", "a.frag") | {"a.frag": f"#version 450\nin vec4 a; out vec4 result; void main() {{ result = a;\n{steps} }}"}


def material(size: int) -> Project:
    members = "".join(f"float p{at};" for at in range(size))
    return listing("materials", "a.material") | {
        "a.vert": VERTEX,
        "a.frag": f"#version 450\nuniform Material {{ {members} }}; out vec4 result; void main() {{ result = vec4(p0); }}",
        "a.effect": EFFECT,
        "a.material": "return { effect = 'a.effect', parameters = {" + "".join(f"p{at} = 1," for at in range(size)) + "} }",
    }


def variants(size: int) -> Project:
    entries = "".join(f"v{at} = {{ N = {at} }}," for at in range(size))
    return listing("effects", "a.effect") | {
        "a.vert": VERTEX,
        "a.frag": "#version 450\nout vec4 result; void main() { result = vec4(1); }",
        "a.effect": EFFECT.replace(" }", f", variants = {{ {entries} }} }}"),
    }


def model_materials(size: int) -> Project:
    return {**imports.SOURCES, "a.glb": glb_of(*imports.model_of(size, []))}


def variants_with_meshes(size: int) -> Project:
    meshes: Project = {f"{at}.mesh": f"return {{ vertices = {{ {{0,0,{at}}}, {{1,0,0}}, {{0,1,0}} }}, indices = {{0,1,2}} }}" for at in range(100)}
    return variants(size) | meshes | listing("meshes", "*.mesh", "effects = { 'a.effect' }")


def gathering(size: int) -> Project:
    build = "function(context) return table.concat(context:built(context:list('*.txt'), 'files')) end"
    files: Project = {f"{at}.txt": str(at) for at in range(size)}
    return listing("levels", "0.txt", "output = 'all'") | files | {"AssetBuildFunctions.lua": f"NewAssetTypeInfo('levels', {{ Build = {build} }})"}


# Each with the size that a large asset usually has.
CASES: dict[str, tuple[int, Callable[[int], Project]]] = {
    "vertices in plain Lua": (50_000, lua_mesh),
    "vertices through the Lua VM": (50_000, lambda size: lua_mesh(size, "local _")),
    "vertices in JSON": (50_000, json_mesh),
    "vertices in OBJ": (50_000, obj),
    "vertices in OBJ, with a material for each 20 faces": (20_000, lambda size: obj(size, 20)),
    "vertices in PLY": (50_000, ply),
    "vertices with normals, tangents and quantize": (
        20_000,
        lambda size: json_mesh(size, "generate_normals = true, generate_tangents = true, quantize = true"),
    ),
    "vertices with lods": (10_000, lambda size: json_mesh(size, "lods = 3")),
    "vertices with compress": (10_000, lambda size: json_mesh(size, "compress = true")),
    "faces round one sharp point, with normals": (3000, cone),
    "glTF nodes and materials": (2000, gltf_nodes),
    "joints": (5000, skeleton),
    "glTF nodes and materials in a model": (500, lambda size: gltf_nodes(size) | listing("models", "a.gltf")),
    "nodes in a Lua model": (20_000, lua_model),
    "frames of a clip": (1000, lambda size: animated(50, size)),
    "nodes that a clip moves": (200, lambda size: animated(size, 200)),
    "texels": (1 << 20, texture),
    "texels of a panorama, prefiltered": (1 << 18, panorama),
    "glyphs": (2000, glyphs),
    "sprites": (2000, sprites),
    "seconds of sound, with a rate and a loudness": (60, lambda size: sound(size, "rate = 48000, loudness = -18")),
    "seconds of sound, as Ogg": (20, lambda size: sound(size, "encoding = 'ogg'")),
    "statements in a shader": (300, shader),
    "parameters of a material": (400, material),
    "variants of an effect": (40, variants),
    "materials of a model, with an effect": (200, model_materials),
    "variants of an effect that 100 meshes use": (20, variants_with_meshes),
    "built files that one Build function reads": (1000, gathering),
}


def builder_of(bench: Bench, folder: Path, project: Project) -> Callable[[], Cost]:
    """Writes the project, and returns a function that builds it afresh on one core."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for name, contents in project.items():
        (folder / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)

    def build() -> Cost:
        shutil.rmtree(folder / "built", ignore_errors=True)
        cost = run([bench.kiln, "build", folder, "-j1"])
        return Cost(cost.processor_seconds, cost.mebibytes)

    return build


def tenfold_input(bench: Bench) -> float:
    ratios = []
    for name, (size, make) in CASES.items():
        usual, large = in_turns(3, *(builder_of(bench, bench.scratch / str(times), make(times * size)) for times in (1, 10)))
        ratios.append(large.seconds / usual.seconds)
        bench.say(f"{size:,} {name}: {usual}; ten times as many: {large} ({ratios[-1]:.1f})")
    return max(ratios)

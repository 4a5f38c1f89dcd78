"""What it saves to import a model once, and to keep each of its parts under its own hash."""

import io
import random
import shutil
import struct
from pathlib import Path
from typing import Any

from measure import Bench, Cost, in_turns, run
from model_files import write_glb
from PIL import Image  # type: ignore[import]

SOURCES = {
    "AssetsToBuild.lua": "return { meshes = { { path = 'a.glb', material_effect = 'a.effect' } } }",
    "a.effect": "return { vertex_shader = 'a.vert', fragment_shader = 'a.frag' }",
    "a.vert": "#version 450\nin vec3 position; in vec2 uv; out vec2 at; void main() { gl_Position = vec4(position, 1); at = uv; }",
    "a.frag": """#version 450
        uniform Material { vec4 baseColor; }; uniform sampler2D baseColorMap; in vec2 at; out vec4 result;
        void main() { result = baseColor * texture(baseColorMap, at); }""",
}


def picture(seed: int) -> bytes:
    file = io.BytesIO()
    coarse = Image.frombytes("RGB", (128, 128), random.Random(seed).randbytes(3 * 128 * 128))
    coarse.resize((1024, 1024), Image.BICUBIC).save(file, "PNG", compress_level=1)
    return file.getvalue()


def model_of(material_count: int, images: list[bytes], first_red: float = 1) -> tuple[dict[str, Any], bytes]:
    """One triangle for each material. The first materials have an image each."""
    buffer = struct.pack("<15f", 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1)
    views = [{"buffer": 0, "byteLength": len(buffer)}]
    colors: list[dict[str, Any]] = [{"baseColorFactor": [first_red if at == 0 else 1, at / material_count, 1, 1]} for at in range(material_count)]
    for at, image in enumerate(images):
        views.append({"buffer": 0, "byteOffset": len(buffer), "byteLength": len(image)})
        buffer += image
        colors[at]["baseColorTexture"] = {"index": at}
    return {
        "asset": {"version": "2.0"},
        "buffers": [{"byteLength": len(buffer)}],
        "bufferViews": views,
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "count": 3, "type": "VEC2"},
        ],
        "images": [{"bufferView": 1 + at, "mimeType": "image/png"} for at in range(len(images))],
        "textures": [{"source": at} for at in range(len(images))],
        "materials": [{"name": f"m{at}", "pbrMetallicRoughness": color} for at, color in enumerate(colors)],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": at}]} for at in range(material_count)],
        "nodes": [{"mesh": at, "translation": [at, 0, 0]} for at in range(material_count)],
    }, buffer


class Project:
    def __init__(self, bench: Bench) -> None:
        self.kiln, self.folder = bench.kiln, Path(bench.scratch)
        self.images = [picture(seed) for seed in range(40)]
        for name, text in SOURCES.items():
            (self.folder / name).write_text(text)
        self.save(1)

    def save(self, first_red: float) -> None:
        write_glb(self.folder / "a.glb", *model_of(40, self.images, first_red))

    def build(self, *targets: str) -> Cost:
        return run([self.kiln, "build", self.folder, *(f"--target={target}" for target in targets)]).on_the_processor()

    def clean_build(self, *targets: str) -> Cost:
        shutil.rmtree(self.folder / "built", ignore_errors=True)
        return self.build(*targets)


def targets_vs_one(bench: Bench) -> float:
    project = Project(bench)
    one, three = in_turns(5, lambda: project.clean_build("opengl"), lambda: project.clean_build("opengl", "d3d11", "vulkan"))
    bench.say(f"one target: {one}; three: {three}")
    return three.seconds / one.seconds


def edit_vs_clean(bench: Bench) -> float:
    project = Project(bench)
    reds = iter((0.1, 0.2, 0.3, 0.4, 0.5))

    def edit_and_build() -> Cost:
        project.save(next(reds))
        return project.build("opengl")

    clean, edit = in_turns(5, lambda: project.clean_build("opengl"), edit_and_build)
    bench.say(f"a clean build: {clean}; after one colour changes: {edit}")
    return edit.seconds / clean.seconds

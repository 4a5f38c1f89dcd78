"""Portable shaders for all four targets, beside the usual tools under ninja.

A compiler's start takes far longer than a shader, so each core runs glslc once, on its share of the sources.
spirv-cross takes only one file, but starts in a few milliseconds.
"""

import random
import shutil
from pathlib import Path

from measure import Bench, Cost, Words, in_turns, run
from ninja import CORES, JOBS, NINJA, name_ninja

COUNT = 1000
TARGETS = ["opengl", "d3d11", "gles", "vulkan"]
CROSS_FLAGS = {
    "opengl": "--version 420 --no-es --fixup-clipspace",
    "gles": "--version 300 --es --fixup-clipspace",
    "d3d11": "--hlsl --shader-model 50",
}

INCLUDE = """struct Light { vec4 position; vec4 color; };
layout(std140, binding = 0) uniform Frame { mat4 worldToClip; vec4 camera; Light lights[8]; };
float falloff(float distance, float reach) { return 1.0 / (1.0 + reach * distance * distance); }
"""
START = '#version 450\n#extension GL_GOOGLE_include_directive : enable\n#include "frame.inc"\n'


def vertex_shader(choices: random.Random) -> str:
    waves = "".join(
        f"  moved.{choices.choice('xyz')} += {choices.random():.4f} * sin(camera.w + moved.{choices.choice('xyz')});\n"
        for _ in range(choices.randint(1, 4))
    )
    return f"""{START}
layout(std140, binding = 1) uniform Draw {{ mat4 localToWorld; mat3 normalToWorld; }};
layout(location = 0) in vec3 inPosition;
layout(location = 1) in vec3 inNormal;
layout(location = 2) in vec2 inUv;
layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec2 uv;
void main() {{
  vec3 moved = inPosition;
{waves}  position = (localToWorld * vec4(moved, 1.0)).xyz;
  normal = normalize(normalToWorld * inNormal);
  uv = inUv * {choices.uniform(1, 8):.4f};
  gl_Position = worldToClip * vec4(position, 1.0);
}}
"""


def fragment_shader(choices: random.Random) -> str:
    return f"""{START}
layout(binding = 2) uniform sampler2D albedo;
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 0) out vec4 result;
void main() {{
  vec4 base = texture(albedo, uv);
  if (base.a < {choices.random():.4f}) discard;
  vec3 unit = normalize(normal), view = normalize(camera.xyz - position);
  vec3 sum = base.rgb * {choices.random():.4f};
  for (int i = 0; i < {choices.randint(1, 8)}; ++i) {{
    vec3 toLight = lights[i].position.xyz - position;
    float diffuse = max(dot(unit, normalize(toLight)), 0.0);
    float shine = pow(max(dot(unit, normalize(normalize(toLight) + view)), 0.0), {choices.uniform(8, 99):.2f});
    sum += (base.rgb * diffuse + shine) * lights[i].color.rgb * falloff(length(toLight), lights[i].color.w);
  }}
  result = vec4(sum / (1.0 + sum), base.a);
}}
"""


def write_sources(folder: Path, count: int) -> list[str]:
    """Returns the shaders' names."""
    choices = random.Random(1)
    (folder / "frame.inc").write_text(INCLUDE)
    names = [f"s{number}.{'frag' if number % 2 else 'vert'}" for number in range(count)]
    for name in names:
        (folder / name).write_text((fragment_shader if name.endswith("frag") else vertex_shader)(choices))
    return names


def ninja_lines(names: list[str], targets: list[str]) -> list[str]:
    """Every target's shader starts as SPIR-V in made/vulkan."""
    lines = [
        "rule compile\n  command = cd made/vulkan && glslc -c -O $sources",
        "rule cross\n  command = spirv-cross $flags $in --output $out",
    ]
    for target in CROSS_FLAGS.keys() & targets:
        lines += [f"build made/{target}/{it}: cross made/vulkan/{it}.spv\n  flags = {CROSS_FLAGS[target]}" for it in names]
    share = -(-len(names) // CORES)
    for batch in (names[start : start + share] for start in range(0, len(names), share)):
        outputs, sources = " ".join(f"made/vulkan/{it}.spv" for it in batch), " ".join(f"../../{it}" for it in batch)
        lines.append(f"build {outputs}: compile {' '.join(batch)} | frame.inc\n  sources = {sources}")
    return lines


def name_peers(bench: Bench) -> None:
    bench.name_peer("glslc", "-c -O, started once for each core")
    bench.name_peer("spirv-cross", "; ".join(CROSS_FLAGS.values()))


def shaders_vs_tools(bench: Bench) -> float:
    """Both optimise the SPIR-V, and neither compiles the HLSL."""
    name_peers(bench)
    name_ninja(bench, "to run them")
    lines = ninja_lines(write_sources(bench.scratch, COUNT), TARGETS)
    (bench.scratch / "build.ninja").write_text("\n".join(["builddir = made", *lines, ""]))
    (bench.scratch / "AssetsToBuild.lua").write_text('return { shaders = { "*.vert", "*.frag" } }')

    def cold(command: Words, output: str) -> Cost:
        shutil.rmtree(bench.scratch / output, ignore_errors=True)
        cost = run(command, bench.scratch)
        for target in TARGETS:
            if len(list((bench.scratch / output / target).rglob("s*"))) != COUNT:
                raise RuntimeError(f"{output}/{target} lacks some files")
        return cost

    flags = [JOBS, "--set", "shaders.code=source", *(f"--target={target}" for target in TARGETS)]
    tools, kiln = in_turns(5, lambda: cold(NINJA, "made"), lambda: cold([bench.kiln, "build", *flags], "built"))
    bench.say(f"{COUNT} shaders: the tools {tools}; kiln {kiln}")
    return tools.seconds / kiln.seconds

"""Microsoft's own compiler, as the judge of Kiln's HLSL and reflection. drawing_test.py also gives it the scenes that test portable shaders."""

import random
import shutil

from cli.shader_forms_test import COMPUTE
from render import portable_shaders_test
from support.drawing import DrawingTest
from support.microsoft import COMPILER, MicrosoftsJudgement
from support.programs import SOURCES, ProgramTest
from support.wine import WINDOWS_PROGRAMS, WINE, exe, setUpModule  # noqa: F401


def random_members(choices, types, structs):
    kinds = [choices.choice(structs if structs and choices.random() < 0.2 else types) for _ in range(choices.randint(1, 6))]
    return " ".join(f"{kind} m{at}{choices.choice(['', '', '', '[1]', '[3]', '[2][2]'])};" for at, kind in enumerate(kinds))


def random_block(choices, types):
    """Returns the declarations of two structs, and the members of a block that may use them."""
    structs = "".join(f"struct S{at} {{ {random_members(choices, types, ['S0'][:at])} }};\n" for at in range(2))
    return structs, random_members(choices, types, ["S0", "S1"]) + " float last;"


class Reflection(MicrosoftsJudgement, ProgramTest):
    def judge(self, lists, codes=("source", "dxbc")):
        self.write("AssetsToBuild.lua", f"return {{ {lists} }}")
        for code in codes:
            self.kiln("build", "--target", "d3d11", *(["--set", "shaders.code=source"] if code == "source" else []))
            reflections = self.assert_microsoft_agrees("built/d3d11")
        return reflections

    def test_the_samples_shaders(self):
        for sample in "game", "walk":
            self.kiln("build", SOURCES / "examples" / sample / "Content", "--out", sample, "--target", "d3d11", "--set", "shaders.code=source")
            for reflection in self.assert_microsoft_agrees(f"{sample}/d3d11").values():
                self.assertIn("Microsoft", reflection["creator"])

    def test_random_constant_buffers_in_hlsl(self):
        choices = random.Random(1)
        matrices = [f"{order}float{rows}x{columns}" for order in ("", "row_major ") for rows in range(1, 5) for columns in range(1, 5)]
        for number in range(100):
            structs, members = random_block(choices, "float float2 float3 float4 int uint2 bool".split() * 4 + matrices)
            self.write(f"{number}.hlsl", f"{structs}cbuffer Values {{ {members} }};\nfloat4 main() : SV_TARGET {{ return last; }}")
        self.write("row.hlsl", "cbuffer Values { float1x3 row; float last; };\nfloat4 main() : SV_TARGET { return last; }")
        reflections = self.judge("shaders = { { '*.hlsl', arguments = 'fragment' } }")
        self.assertEqual(reflections["data/row.hlsl.kshader"]["bindings"][0]["members"][1]["offset"], 36)

    def test_random_blocks_in_glsl_keep_their_std140_offsets(self):
        choices = random.Random(2)
        for number in range(100):
            structs, members = random_block(choices, "float vec2 vec3 vec4 int uvec2 bool mat2 mat3 mat4 mat2x3 mat4x2".split())
            self.write(f"{number}.frag", f"#version 450\n{structs}uniform Values {{ {members} }};\nout vec4 color; void main() {{ color = vec4(last); }}")
        self.judge("shaders = { '*.frag' }")

    def test_storage_and_compute(self):
        self.write("a.comp", COMPUTE)
        self.write("b.comp", """#version 430
            layout(local_size_x = 64) in; layout(std430) buffer Sums { uint total; vec3 values[]; }; shared uint partial;
            void main() { partial = 0u; barrier(); atomicAdd(partial, uint(values[gl_GlobalInvocationID.x].y)); barrier(); atomicMax(total, partial); }""")
        self.write("c.frag", "#version 450\nlayout(rgba8) writeonly uniform image2D map; out vec4 a; void main() { imageStore(map, ivec2(0), a = vec4(1)); }")
        bindings = self.judge("shaders = { '*.comp', '*.frag' }", codes=["source"])["data/c.frag.kshader"]["bindings"]
        self.assertEqual([it["register"] for it in bindings], [1])
        self.judge("shaders = { 'a.comp', '*.frag' }", codes=["dxbc"])


class ShadersThatItCompiles(DrawingTest):
    """kiln.exe uses the compiler when it is there, as on Windows."""

    target = "d3d11"
    picture, assert_shade = portable_shaders_test.OnOpenGl.picture, portable_shaders_test.OnOpenGl.assert_shade
    test_a_test_for_nan_is_not_optimised_away = portable_shaders_test.OnOpenGl.test_ordinary_glsl_works

    def build(self):
        for file in COMPILER, WINDOWS_PROGRAMS / "kiln.exe":
            shutil.copy(file, self.folder)
        self.write("AssetsToBuild.lua", "return { meshes = { '*.mesh' }, effects = { '*.effect' } }")
        self.run_program(WINE, "kiln.exe", "build", "--target", "d3d11")
        self.assertIn(b"Microsoft", (self.folder / "built/d3d11/data/a.frag.kshader").read_bytes())

    def run_draw(self, *words):
        self.run_program(*exe("kiln-draw"), *words)

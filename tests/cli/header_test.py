"""The header of `kiln build --header`, held to compilers of C++ and C, and to std140."""

import os

from support.gltf import Gltf
from support.programs import TRIANGLE, ProgramTest

BLOCK = """#version 450
struct Falloff { float near; vec2 range; };
struct Light { vec3 color; Falloff falloff; bool on; };
uniform Scene {
  float time; vec3 sun; float power; mat3 turn; Light lights[2]; float weights[3];
  layout(row_major) mat2x3 skew; ivec2 grid[2][2]; uint delete; float Scene;
} scene;
out vec4 result;
void main() { result = vec4(scene.time); }
"""


class Header(ProgramTest):
    def build(self, manifest, **options):
        self.write("AssetsToBuild.lua", f"return {{ {manifest} }}")
        return self.kiln("build", "--header", "made/assets.hpp", **options)

    def run_cpp(self, body):
        self.write("main.cpp", f'#include "made/assets.hpp"\n#include <cstdio>\nint main() {{ {body} }}')
        flags = "-std=c++17 -Wall -Wextra -Wpedantic -Werror -o main".split()
        self.run_program(os.environ["KILN_CXX"], *flags, "main.cpp")
        return self.run_program("./main").stdout

    def run_c(self, body):
        self.kiln("build", "--header", "made/assets.h", "--header-language", "c")
        self.write("main.c", f'#include "made/assets.h"\n#include "made/assets.h"\n#include <stdio.h>\nint main(void) {{ {body} }}')
        self.run_program("cc", *"-std=c99 -Wall -Wextra -Wpedantic -Werror -o main main.c".split())
        return self.run_program("./main").stdout

    def test_c_gets_the_names_and_the_first_values_of_loose_uniforms(self):
        self.write("a.fs", "#version 330\nuniform mat2 turn = mat2(1, 2, 3, 4); uniform int count = 5; out vec4 c; void main() { c = vec4(turn[0], count, 1); }")
        self.write("f/é 1%.txt", "")
        self.build("shaders = { 'a.fs' }, files = { 'f/*' }")
        name = "blocks_a_fs_kshader_LooseUniforms"
        body = f'{name} it = {name}_INITIAL; printf("%g %d %s %s", it.turn[1].value[0], it.count, {name}_NAME, ASSETS_F_XC3XA9_1_TXT);'
        self.assertEqual(self.run_c(body), "3 5 LooseUniforms data/f/é 1%.txt")
        self.assertIn("give c or c++", self.kiln("build", "--header", "b.h", "--header-language", "zig", status=2).stderr)

    def test_a_struct_has_the_offsets_of_its_block(self):
        self.write("a.frag", BLOCK)
        self.build("shaders = { { path = 'a.frag', glsl_version = 430 } }")
        offsets = {
            "sun": 16,
            "power": 28,
            "turn[2].value[1]": 68,
            "lights[0].color": 80,
            "lights[1].falloff.range": 152,
            "lights[1].on": 160,
            "weights[2].value": 208,
            "skew[2].value[1]": 260,
            "grid[1][0].value": 304,
            "delete_": 336,
            "Scene": 340,
        }
        prints = "".join(f'std::printf("%td ", (char*)&it.{name} - (char*)&it);' for name in offsets)
        output = self.run_cpp(f'blocks::Scene it; {prints} std::printf("%zu", sizeof(it));')
        self.assertEqual(list(map(int, output.split())), [*offsets.values(), 352])
        self.assertEqual(self.run_c(f'blocks_Scene it; {prints} std::printf("%zu", sizeof(it));'.replace("std::", "")), output)

    def test_hlsl_keeps_its_tighter_packing(self):
        self.write(
            "a.shader",
            "cbuffer Tight { float a; float3 b; float list[2]; float after; float3x3 m; float end; };"
            "float4 main() : SV_TARGET { return a; }",
        )
        self.build("settings = { targets = { 'd3d11' }, shaders = { code = 'source' } },"
                   "shaders = { { path = 'a.shader', arguments = { 'fragment' } } }")
        prints = (f'std::printf("%zu ", offsetof(blocks::Tight, {name}));' for name in ("b", "after", "end"))
        body = "".join(prints)
        self.assertEqual((self.run_cpp(body), self.run_c(body.replace("std::", "").replace("::", "_"))), ("4 36 92 ",) * 2)

    def test_any_file_name_gives_valid_cpp(self):
        names = {"class/1 é.txt": "class_::_1_xc3xa9_txt", "a'#%/b": "a_::b", "linux": "linux_", "std/x": "std_::x"}
        for path in names:
            self.write("f/" + path, "")
        self.build("files = { 'f/**/*' }")
        output = self.run_cpp("".join(f"std::puts(assets::f::{name});" for name in names.values()))
        self.assertEqual(output.splitlines(), ["data/f/" + path for path in names])

    def test_it_names_a_model_and_its_clips(self):
        self.write("a.gltf", Gltf([{}]).clip("Run", (0, "scale", [0], [[2, 2, 2]])).text())
        self.build("models = { 'a.gltf' }")
        self.assertEqual(self.run_cpp("std::puts(assets::a_kmodel); std::puts(assets::a_run_kclip);").split(), ["data/a.kmodel", "data/a@run.kclip"])

    def test_two_names_that_collide_are_an_error(self):
        self.write("a-b.txt", "")
        self.write("a b.txt", "")
        messages = self.build("files = { '*.txt' }", status=1).stderr
        self.assertIn("'a b.txt' and 'a-b.txt' would both be called a_b_txt", messages)

    def test_it_is_rewritten_only_when_it_changes(self):
        self.write("a.mesh", TRIANGLE)
        self.build("meshes = { '*.mesh' }")
        header = self.folder / "made/assets.hpp"
        os.utime(header, (1, 1))
        self.write("a.mesh", TRIANGLE.replace("1,0,0", "2,0,0"))
        self.build("meshes = { '*.mesh' }")
        self.assertEqual(header.stat().st_mtime, 1)
        (self.folder / "a.mesh").rename(self.folder / "b.mesh")
        self.build("meshes = { '*.mesh' }")
        self.assertNotIn("a_kmesh", header.read_text())
        header.unlink()
        self.kiln("build", "--header", header)
        self.assertIn("b_kmesh", header.read_text())

    def test_it_never_replaces_a_file_of_the_users(self):
        own = self.write("made/assets.hpp", "int mine;")
        self.build("", status=1)
        self.assertEqual(own.read_text(), "int mine;")

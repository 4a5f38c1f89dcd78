"""What a game is told of loose uniforms, compute shaders and storage, and what each target gets."""

import os

from support.pages import records_of
from support.programs import ProgramTest

COMPUTE = """#version 430
layout(local_size_x = 8, local_size_y = 4) in;
struct Particle { vec2 place; float age; };
layout(std430) readonly buffer Particles { uint count; Particle items[]; };
layout(rgba8) writeonly uniform image2D picture;
uniform float fade = 0.5;
void main() { imageStore(picture, ivec2(items[gl_GlobalInvocationID.x % count].place), vec4(fade)); }
"""


class ShaderForms(ProgramTest):
    def build(self, lists, *flags, status=0, **files):
        for name, text in files.items():
            self.write(name.replace("_", "."), text)
        self.write("AssetsToBuild.lua", f"return {{ settings = {{ targets = {{ 'opengl', 'd3d11', 'gles', 'vulkan' }} }}, {lists} }}")
        return self.kiln("build", *flags, status=status).stderr

    def facts(self, target, name):
        return self.kiln_json("inspect", f"built/{target}/data/{name}.kshader")

    def run_cpp(self, body):
        self.write("main.cpp", f'#include "assets.hpp"\n#include <cstdio>\nint main() {{ {body} }}')
        self.run_program(os.environ["KILN_CXX"], *"-std=c++17 -Wall -Wextra -Wpedantic -Werror -o main main.cpp".split())
        return self.run_program("./main").stdout

    def test_the_header_has_an_effects_loose_uniforms_with_their_initial_values(self):
        self.build(
            "effects = { 'a.effect' }",
            *("--header", "assets.hpp"),
            a_effect="return { vertex_shader = 'a.vs', fragment_shader = 'a.fs' }",
            a_vs="#version 330\nuniform mat3 turn = mat3(2.0); void main() { gl_Position = vec4(turn[0], 1.0); }",
            a_fs="#version 330\nstruct Fog { vec2 range; int mode; }; uniform Fog fog = Fog(vec2(1.5, 9.0), -3);\n"
            "uniform float list[2] = float[](4.0, 5.0); out vec4 color; void main() { color = vec4(fog.range, list[1], 1.0); }",
        )
        self.assertEqual(self.facts("gles", "a.fs")["initial_values"], {"fog.range": [1.5, 9], "fog.mode": -3, "list": [4, 5]})
        body = 'blocks::a_keffect::LooseUniforms it; std::printf("%g %g %d %g %zu", it.turn[2].value[2], it.fog.range[1], it.fog.mode, it.list[1].value, offsetof(decltype(it), fog));'
        self.assertEqual(self.run_cpp(body), "2 9 -3 5 48")

    def test_what_is_not_portable_fails_at_its_line(self):
        for code, message in (
            ("#version 120\nvoid main() {\ngl_FragColor = gl_TexCoord[0]; }", "a.fs:3:16: error: 'gl_TexCoord' is not portable"),
            ("#version 330\nstruct S { sampler2D map; };\nuniform S all[2]; flat in int i; void main() { gl_FragColor = texture(all[i].map, vec2(0)); }", "a.fs:3:"),
            ("#version 330\nlayout(packed) uniform Own { vec4 x; }; uniform vec4 y; void main() { gl_FragColor = x + y; }", "give it layout(std140)"),
            ("#version 330\nlayout(pixel_center_integer) in vec4 gl_FragCoord; out vec4 o; void main() { o = gl_FragCoord; }", "a.fs:2:8: error: 'pixel_center_integer' is not"),
            ("#version 330\nuniform LooseUniforms { vec4 x; }; void main() { gl_FragColor = x; }", "a.fs:2:9: error: 'LooseUniforms' is the name of a block that Kiln adds"),
            ("#version 450\nlayout(push_constant) uniform P { vec4 x; };\nuniform float k; out vec4 o; void main() { o = x * k; }", "a.fs:3:1: error: a shader that uses Vulkan's own"),
        ):
            self.assertIn(message, self.build("shaders = { 'a.fs' }", status=1, a_fs=code))

    def test_vulkan_gets_nothing_that_only_opengl_allows(self):
        self.build("shaders = { 'a.fs' }", a_fs="#version 430\nlayout(location = 3) uniform sampler2D map; out vec4 o; void main() { o = texture(map, vec2(0)); }")
        built = (self.folder / "built/vulkan/data/a.fs.kshader").read_bytes()
        (self.folder / "a.spv").write_bytes(b"".join(it for (it,) in records_of(built, "CODE", "c"))[:-1])
        self.run_program("spirv-val", "--target-env", "vulkan1.0", "a.spv")
        rectangle = "#version 330\nuniform sampler2DRect map; out vec4 o; void main() { o = texture(map, vec2(0)); }"
        self.assertRegex(self.build("shaders = { 'a.fs' }", "--target", "vulkan", status=1, a_fs=rectangle), "a.fs:2:9: error: .*sampler2DRect")

    def test_two_stages_must_agree_on_a_loose_uniform(self):
        message = self.build(
            "effects = { 'a.effect' }",
            status=1,
            a_effect="return { vertex_shader = 'a.vs', fragment_shader = 'a.fs' }",
            a_vs="#version 330\nuniform vec4 tint; void main() { gl_Position = tint; }",
            a_fs="#version 330\nuniform vec3 tint; void main() { gl_FragColor = tint.xyzz; }",
        )
        self.assertIn("the uniform tint has another type or initial value in 'a.fs' than in 'a.vs'", message)

    def test_an_initial_value_counts_in_a_stage_that_does_not_read_it_and_a_comment_is_no_branch(self):
        self.build(
            "effects = { 'a.effect' }",
            a_effect="return { vertex_shader = 'a.vs', fragment_shader = 'a.fs' }",
            a_vs="#version 330\nuniform float gain = 7.0; void main() { gl_Position = vec4(0); }",
            a_fs="#version 330\n// KILN_GLES needs nothing more.\nuniform float gain; void main() { gl_FragColor = gl_FragCoord * gain; }",
        )
        path = self.kiln_json("inspect", "built/gles/data/a.keffect")["fragment_shader"]
        self.assertEqual(self.kiln_json("inspect", "built/gles/" + path)["initial_values"], {"gain": 7})

    def test_two_stages_must_agree_on_their_convention_and_keep_their_push_constants_apart(self):
        start = "#version 450\nlayout(push_constant) uniform P "
        message = self.build(
            "effects = { 'a.effect' }, shaders = { { 'a.vs', convention = 'opengl' } }",
            status=1,
            a_effect="return { vertex_shader = 'a.vs', fragment_shader = 'a.fs' }",
            a_vs=start + "{ float w[4]; }; void main() { gl_Position = vec4(w[1]); }",
            a_fs=start + "{ layout(offset = 16) vec4 k; }; out vec4 o; void main() { o = k * dFdy(k.x); }",
        )
        self.assertIn("only one of 'a.vs' and 'a.fs' has OpenGL's convention", message)
        self.assertIn("the push constants k in 'a.fs' and w in 'a.vs' overlap", message)

    def test_what_direct3d_cannot_compute_fails_at_its_line(self):
        for size, code, message in (
            (8, "n = gl_NumWorkGroups.x;", "a.cs:4:5: error: the target d3d11 (shader model 5) cannot express gl_NumWorkGroups"),
            (64, "n = 1u;", "a.cs:2:8: error: the target d3d11 (shader model 5) cannot express a workgroup of 64 x 64 x 1"),
            (8, "barrier(); n = 1u;", "a.cs:4:1: error: vkd3d-shader cannot compile"),
        ):
            source = f"#version 430\nlayout(local_size_x = {size}, local_size_y = {size}) in;\nbuffer B {{ uint n; }}; void main() {{\n{code} }}"
            self.assertIn(message, self.build("shaders = { 'a.cs' }", "--target", "d3d11", status=1, a_cs=source))

    def test_a_compute_shader_has_its_size_and_its_storage_reflected(self):
        self.assertIn("raise the setting glsl_es_version", self.build("shaders = { 'a.comp' }", status=1, a_comp=COMPUTE))
        self.build("shaders = { { 'a.comp', glsl_es_version = 310, code = 'source' } }", "--header", "assets.hpp")
        for target in "opengl", "d3d11", "gles", "vulkan":
            facts = self.facts(target, "a.comp")
            particles, picture = facts["other_resources"]
            self.assertEqual([facts["stage"], facts["workgroup_size"]], ["compute", [8, 4, 1]])
            self.assertEqual([particles["array_offset"], particles["array_stride"], "writable" in particles, picture["writable"]], [8, 16, False, True])
        self.assertEqual(self.run_cpp('std::printf("%zu", sizeof(blocks::Particles::Particle));'), "16")

    def test_direct3d_gets_registers_that_it_takes(self):
        self.build(
            "effects = { 'a.effect' }",
            *("--target", "d3d11", "--set", "shaders.code=source"),
            a_effect="return { vertex_shader = 'a.vert', fragment_shader = 'a.frag' }",
            a_vert="#version 450\nflat out uint id; out vec2 uv; void main() { id = 3u; uv = vec2(1); gl_Position = vec4(1); }",
            a_frag="#version 450\nlayout(rgba8, binding = 0) writeonly uniform image2D map; in vec2 uv; out vec4 a; out vec4 b;\n"
            "void main() { imageStore(map, ivec2(0), a = b = uv.xyxy); }",
        )
        path = self.kiln_json("inspect", "built/d3d11/data/a.keffect")["fragment_shader"]
        code = self.kiln("dump", "built/d3d11/" + path).stdout
        self.assertIn("register(u2)", code)
        self.assertIn("uint4 location0", code)

    def test_a_loop_that_a_constant_switches_off_builds(self):
        code = "#version 450\nlayout(constant_id = 0) const int blur = 0; uniform sampler2D map; out vec4 o;\n"
        code += "void main() { o = vec4(0); if (blur == 1) for (int i = 0; i < 3; i++) o += texture(map, vec2(i)); }"
        self.assertEqual(self.build("shaders = { 'a.frag' }", a_frag=code), "")

    def test_a_shader_with_branches_keeps_its_loose_uniforms_and_an_input_layout_needs_only_one_branch(self):
        self.build(
            "shaders = { { 'a.fs', targets = { 'opengl' } }, { 'inputLayout.shader', arguments = 'vertex' } }",
            a_fs="#if defined(KILN_OPENGL)\n#version 330\nuniform vec2 shift = vec2(1, 2); void main() { gl_FragColor = shift.xyxy; }\n#endif",
            inputLayout_shader="#if defined(KILN_D3D11)\nfloat4 main(float3 p : POSITION) : SV_POSITION { return p.xyzz; }\n#endif",
        )
        facts = self.facts("opengl", "a.fs")
        self.assertEqual([facts["blocks"], facts["other_resources"][0]["type"], facts["initial_values"]], [[], "plain uniforms", {"shift": [1, 2]}])

    def test_a_dump_keeps_every_state(self):
        states = "cull = 'front', depth_bias = 2, depth_bias_slope = 1.5, blend_source = 'zero', alpha_blend_source = 'one', stencil_fail = 'zero', back_stencil_fail = 'keep'"
        self.build("effects = { 'a.effect' }", a_vert="#version 330\nvoid main() {}", a_effect=f"return {{ vertex_shader = 'a.vert', render_state = {{ {states} }} }}")
        self.build("effects = { '*.effect' }", b_effect=self.kiln("dump", "built/gles/data/a.keffect").stdout)
        self.assertEqual(*((self.folder / f"built/gles/data/{it}.keffect").read_bytes() for it in "ab"))
        for state, message in ("depth_bias = 0.5", "give a whole number"), ("cull = 'front', two_sided = true", "contradicts"), ("blend = 'none', blend_op = 'max'", "contradicts"):
            self.assertIn(message, self.build("effects = { 'a.effect' }", status=1, a_effect=f"return {{ vertex_shader = 'a.vert', render_state = {{ {state} }} }}"))

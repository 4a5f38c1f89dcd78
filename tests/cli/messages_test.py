"""One cause gives one message, and every failure names its asset."""

from support.programs import TRIANGLE, ProgramTest

VERTEX = """#version 450
in vec3 position;
#ifdef LIT
in vec3 normal;
#else
const vec3 normal = vec3(0);
#endif
void main() { gl_Position = vec4(position + normal, 1); }"""


class Messages(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.vert", VERTEX)
        self.write("a.frag", "#version 450\nout vec4 color; void main() { color = vec4(1); }")
        self.write("e.effect", "return { vertex_shader = 'a.vert', fragment_shader = 'a.frag', variants = { lit = { LIT = 1 } } }")

    def build(self, lists, status=1):
        self.write("AssetsToBuild.lua", f"return {{ settings = {{ targets = {{ 'opengl', 'vulkan' }} }}, {lists} }}")
        return self.kiln("build", status=status).stderr

    def test_a_typo_in_a_shader_is_one_error_and_a_count(self):
        self.write("a.frag", "#version 450\nout vec4 color; void main() { color = vce4(1); }")
        for number in range(7):
            self.write(f"{number}.obj", "v 0 0 0\nf 1 1 1\n")
        messages = self.build("meshes = { { '*.obj', material_effect = 'e.effect' } }")
        self.assertEqual(messages.count("error:"), 1, messages)
        self.assertRegex(messages, r"(?s)^a.frag:2:.*note: 7 assets wait for 'a.frag': 'data/0@material\+e.kmat', .* and 4 more\n$")

    def test_an_error_in_a_shared_file_comes_once_and_names_the_assets(self):
        self.write("lib.lua", "error('no')")
        for name in "ab":
            self.write(f"{name}.mesh", "require 'lib'")
        self.assertRegex(self.build("meshes = { '*.mesh' }"), r"^lib.lua:1:1: error: no\n(  .*\n)*  it fails 'a.mesh', 'b.mesh'\n$")

    def test_a_dofile_in_a_return_is_placed_and_looks_beside_its_file(self):
        self.write("M/a.mesh", "\nreturn dofile('../../outside.lua')")
        self.assertRegex(self.build("meshes = { 'M/*.mesh' }"), r"^M/a.mesh:2:\d+: error: .* leaves the roots")
        self.write("M/a.mesh", "return dofile('beside.lua')")
        self.write("M/beside.lua", TRIANGLE)
        self.build("meshes = { 'M/*.mesh' }", status=0)

    def test_a_mesh_can_be_for_the_plain_effect_alone(self):
        self.write("a.obj", "v 0 0 0\nf 1 1 1\n")
        self.assertIn("'e@.effect' is the plain effect alone", self.build("meshes = { { 'a.obj', effects = 'e.effect' } }", status=0))
        for setting in ("effects = 'e@.effect'", "material_effect = 'e.effect'"):
            self.assertEqual(self.build(f"meshes = {{ {{ 'a.obj', {setting} }} }}", status=0), "")

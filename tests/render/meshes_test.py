"""Submeshes, levels and quantized attributes, by their pixels."""

from support import drawing
from support.drawing import BLACK, DrawingTest

VERTEX = """#version 450
uniform Quantization { vec3 offset; float scale; };
in vec3 inPosition; in vec3 inNormal; in vec2 inUv; in uvec4 inJoints; in vec4 inWeights;
out vec3 color;
void main() {
  color = vec3(-inNormal.x, inUv.y, float(inJoints.y) * inWeights.y);
  gl_Position = vec4(offset + scale * inPosition, 1);
}"""
# Two discs, side by side.
DISCS = """local vertices, submeshes = {}, {}
for _, x in ipairs { -0.5, 0.5 } do
  local first, indices = #vertices, {}
  for at = 0, 31 do
    local angle = math.pi * at / 16
    vertices[first + at + 1] = { position = { x + 0.45 * math.cos(angle), 0.9 * math.sin(angle), 0.5 },
      normal = { -1, 0, 0 }, uv = { 0, 0.4 }, joints = { 0, 2 }, weights = { 0.8, 0.2 } }
    if at > 1 then table.move({ first, first + at - 1, first + at }, 1, 3, #indices + 1, indices) end
  end
  submeshes[#submeshes + 1] = { indices = indices }
end
return { vertices = vertices, submeshes = submeshes, skeleton = { {}, {}, {} } }"""


class OnOpenGl(DrawingTest):
    def setUp(self):
        super().setUp()
        self.write("a.mesh", DISCS)
        self.write("a.vert", VERTEX)
        self.write("a.frag", "#version 450\nin vec3 color; out vec4 result; void main() { result = vec4(color, 1); }")
        self.write("a.effect", "return { vertex_shader = 'a.vert', fragment_shader = 'a.frag' }")

    def test_every_format_draws_each_submesh_in_its_place(self):
        for setting in ("quantize=false", "quantize=true", "max_error=0.01", "compress=true"):
            self.build("--set", f"meshes.{setting}", "--set", "meshes.effects=a.effect")
            self.assertEqual(self.draw("a a").getbbox(), (1, 3, 63, 61), setting)
            right = self.draw("a a", part=(0, 1))
            self.assertEqual(right.getpixel((16, 32)), BLACK)
            self.assert_color(right.getpixel((48, 32)), (255, 102, 102))

    def test_a_simpler_level_covers_a_little_less(self):
        self.build("--set", "meshes.lods=0.2")
        full, simple = (sum(self.draw("a a", part=(level, 1)).getchannel("R").getdata()) for level in (0, 1))
        self.assertTrue(0.4 * full < simple < 0.97 * full, (simple, full))


class OnVulkan(drawing.OnVulkan, OnOpenGl):
    pass


class OnGles(drawing.OnGles, OnOpenGl):
    pass

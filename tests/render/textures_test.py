"""Textures and materials, as a driver samples them."""

from PIL import Image

from support import drawing
from support.drawing import DrawingTest

QUAD = "return { vertices = { {-1,-1,0}, {1,-1,0}, {1,1,0}, {-1,1,0} }, indices = { 0,1,2, 0,2,3 } }"
VERTEX = """#version 450
in vec3 inPosition; out vec2 uv;
void main() { uv = inPosition.xy * vec2(0.5, -0.5) + 0.5; gl_Position = vec4(inPosition, 1); }"""
FRAGMENT = """#version 450
uniform Material { vec2 shift; float level; }; uniform sampler2D map;
in vec2 uv; out vec4 result;
void main() { result = vec4(textureLod(map, uv + shift, level).rgb, 1); }"""


class OnOpenGl(DrawingTest):
    def setUp(self):
        super().setUp()
        for path, text in (("a.mesh", QUAD), ("a.vert", VERTEX), ("a.frag", FRAGMENT)):
            self.write(path, text)
        self.write("a.effect", "return { vertex_shader = 'a.vert', fragment_shader = 'a.frag' }")

    def shown(self, size, settings, shift=0, level=0):
        """The top and the bottom of an image that is orange above and blue below."""
        image = Image.new("RGB", size, (0, 66, 255))
        image.paste((255, 188, 0), (0, 0, size[0], (size[1] + 1) // 2))
        image.save(self.folder / "a.png")
        texture, values = f"map = {{ path = 'a.png', {settings} }}", f"shift = {{ 0, {shift} }}, level = {level}"
        self.write("a.material", f"return {{ effect = 'a.effect', textures = {{ {texture} }}, parameters = {{ {values} }} }}")
        self.build()
        picture = self.draw("a a", extensions=("kmesh", "kmat"))
        return picture.getpixel((32, 10)), picture.getpixel((32, 53))

    def assert_near(self, got, expected, what):
        self.assertLessEqual(max(abs(a - b) for own, other in zip(got, expected) for a, b in zip(own, other)), 3, (what, got))

    def test_each_encoding_is_upright_and_gives_linear_light(self):
        self.flags = (*self.flags, "--warning", "encoding_loss=warn")  # BC4 and BC5 drop channels.
        for encoding in ("bc1", "bc3", "rgba8", "rgba16f", "bc5", "bc4"):
            expected = [(255, 128 * (encoding != "bc4"), 0), (0, 14 * (encoding != "bc4"), 255 * (encoding not in ("bc4", "bc5")))]
            self.assert_near(self.shown((8, 8), f"encoding = '{encoding}'"), expected, encoding)

    def test_odd_sizes_work_down_to_their_last_level(self):
        self.assert_near(self.shown((1, 1), ""), [(255, 128, 0)] * 2, "one texel")
        self.assert_near(self.shown((7, 6), "usage = 'data'"), [(255, 188, 0), (0, 66, 255)], "top level")
        self.assert_near(self.shown((7, 8), "usage = 'data', encoding = 'bc3'", level=9), [(128, 127, 128)] * 2, "last level")

    def test_a_material_says_how_to_wrap(self):
        orange, blue = (255, 188, 0), (0, 66, 255)
        for wrap, expected in (("repeat", [orange, blue]), ("clamp", [blue, blue]), ("mirror", [blue, orange])):
            self.assert_near(self.shown((2, 2), f"usage = 'data', wrap = '{wrap}', filter = 'nearest'", shift=1), expected, wrap)


class OnVulkan(drawing.OnVulkan, OnOpenGl):
    pass


class OnGles(drawing.OnGles, OnOpenGl):
    pass

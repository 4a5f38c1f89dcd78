"""Textures and materials, as a driver samples them."""

import random

from PIL import Image

from cli.texture_cubes_test import FACES, sky
from support import drawing
from support.drawing import DrawingTest
from support.images import dds_file, exr_file, ktx2_file, largest_difference, painted, picture_of_clouds, psnr_of

QUAD = "return { vertices = { {-1,-1,0}, {1,-1,0}, {1,1,0}, {-1,1,0} }, indices = { 0,1,2, 0,2,3 } }"
VERTEX = """#version 450
in vec3 inPosition; out vec2 uv;
void main() { uv = inPosition.xy * vec2(0.5, -0.5) + 0.5; gl_Position = vec4(inPosition, 1); }"""
FRAGMENT = """#version 450
uniform Material { vec2 shift; float level; }; uniform sampler2D map;
in vec2 uv; out vec4 result;
void main() { result = vec4(textureLod(map, uv + shift, level).rgb, 1); }"""

# The picture's six columns look out through the middle of each face in turn, a little off along the next two axes.
LOOK_AROUND = """#version 450
uniform samplerCube map; in vec2 uv; out vec4 result;
void main() {
  int face = int(uv.x * 6.0);
  vec3 axis = vec3(equal(ivec3(face / 2), ivec3(0, 1, 2)));
  vec2 off = vec2(uv.y < 0.5 ? -0.5 : 0.5, fract(uv.y * 2.0) < 0.5 ? -0.5 : 0.5);
  result = vec4(textureLod(map, axis * (face % 2 == 0 ? 1.0 : -1.0) + off.x * axis.zxy + off.y * axis.yzx, 0.0).rgb, 1);
}"""
# From the table in OpenGL's specification: each face's direction at s and t, which run from -1 to 1.
FACE_DIRECTIONS = [
    lambda s, t: (1, -t, -s), lambda s, t: (-1, -t, s), lambda s, t: (s, 1, t),
    lambda s, t: (s, -1, -t), lambda s, t: (s, -t, 1), lambda s, t: (-s, -t, -1),
]


def label_of(direction):
    """Returns the colour of a quarter of a face, which tells the direction of its middle."""
    largest = max(map(abs, direction))
    return tuple(128 + (100 if abs(it) == largest else 40) * (1 if it > 0 else -1) for it in direction)


class TexturesTest(DrawingTest):
    def setUp(self):
        super().setUp()
        for path, text in (("a.mesh", QUAD), ("a.vert", VERTEX), ("a.frag", FRAGMENT)):
            self.write(path, text)
        self.write("a.effect", "return { vertex_shader = 'a.vert', fragment_shader = 'a.frag' }")

    def material_picture(self, texture, parameters="parameters = { shift = { 0, 0 }, level = 0 }"):
        self.write("a.material", f"return {{ effect = 'a.effect', textures = {{ map = {{ {texture} }} }}, {parameters} }}")
        self.build()
        return self.draw("a a", extensions=("kmesh", "kmat"))


class OnOpenGl(TexturesTest):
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
        self.flags = (*self.flags, "--warning", "encoding_loss=warn")  # The last three drop channels.
        for encoding in ("bc1", "bc3", "bc6h", "bc7", "rgba8", "rgba16f", "bc5", "bc4", "r8"):
            channel_count = {"bc4": 1, "r8": 1, "bc5": 2}.get(encoding, 3)
            expected = [(*it[:channel_count], 0, 0)[:3] for it in ((255, 128, 0), (0, 14, 255))]
            self.assert_near(self.shown((8, 8), f"encoding = '{encoding}'"), expected, encoding)

    def test_odd_sizes_work_down_to_their_last_level(self):
        self.assert_near(self.shown((1, 1), ""), [(255, 128, 0)] * 2, "one texel")
        self.assert_near(self.shown((7, 6), "usage = 'data'"), [(255, 188, 0), (0, 66, 255)], "top level")
        self.assert_near(self.shown((7, 8), "usage = 'data', encoding = 'bc3'", level=9), [(128, 127, 128)] * 2, "last level")

    def test_a_material_says_how_to_wrap(self):
        orange, blue = (255, 188, 0), (0, 66, 255)
        for wrap, expected in (("repeat", [orange, blue]), ("clamp", [blue, blue]), ("mirror", [blue, orange])):
            self.assert_near(self.shown((2, 2), f"usage = 'data', wrap = '{wrap}', filter = 'nearest'", shift=1), expected, wrap)

    def test_a_cube_has_each_label_in_its_direction(self):
        self.write("a.frag", LOOK_AROUND)
        faces = [painted((16, 16), lambda x, y: label_of(at((x - 7.5) / 8, (y - 7.5) / 8)), "RGB") for at in FACE_DIRECTIONS]
        wide, tall = Image.new("RGBA", (64, 48)), Image.new("RGBA", (48, 64))
        for face, name, (column, row) in zip(faces, FACES, ((2, 1), (0, 1), (1, 0), (1, 2), (1, 1), (3, 1))):
            face.save(self.folder / f"{name}.png")
            wide.paste(face, (16 * column, 16 * row))
            tall.paste(*((face.rotate(180), (16, 48)) if name == "back" else (face, (16 * column, 16 * row))))
        wide.save(self.folder / "wide.png")
        tall.save(self.folder / "tall.png")
        (self.folder / "sky.exr").write_bytes(sky(lambda *direction: [it / 255 for it in label_of(direction)]))
        for path, cube, encoding in ("left.png", "faces", "bc7"), ("wide.png", "cross", "rgba8"), ("tall.png", "cross", "bc7"), ("sky.exr", "panorama", "bc6h"):
            picture = self.material_picture(f"path = '{path}', cube = '{cube}', usage = 'data', encoding = '{encoding}'", "")
            for face in range(6):
                for quarter in range(4):
                    direction = [1 - face % 2 * 2, quarter // 2 - 0.5, quarter % 2 - 0.5] * 2
                    self.assert_near([picture.getpixel((5 + 11 * face, 8 + 16 * quarter))], [label_of(direction[3 - face // 2 :][:3])], (path, face, quarter))

    def test_an_array_has_its_layers_in_order(self):
        self.write("a.frag", "#version 450\nuniform sampler2DArray map; in vec2 uv; out vec4 result;\nvoid main() { result = textureLod(map, vec3(uv, floor(uv.x * 3.0)), 1.0); }")
        colors = (250, 0, 0), (0, 200, 0), (0, 0, 150)
        for name, color in zip("abc", colors):
            Image.new("RGB", (8, 8), color).save(self.folder / f"{name}.png")
        picture = self.material_picture("path = 'a.png', layers = { 'b.png', 'c.png' }, usage = 'data', encoding = 'bc7'", "")
        self.assertEqual([picture.getpixel((x, 32)) for x in (10, 32, 54)], list(colors))


class MesaDecodes(TexturesTest):
    """Mesa's decoders judge the encodings that Pillow lacks, and Kiln's own decoders."""

    target = "gles"

    def test_it_finds_the_error_that_inspect_gives(self):
        image = picture_of_clouds(64, "RGB")
        image.save(self.folder / "a.png")
        for encoding, least in ("'etc2'", 30), ("'astc'", 40), ("'astc', astc_block = '6x6'", 33), ("'astc', astc_block = '12x12', effort = 'high'", 25):
            got = psnr_of(self.material_picture(f"path = 'a.png', usage = 'data', filter = 'nearest', encoding = {encoding}"), image, "RGB")
            (built,) = self.folder.glob("built/gles/data/*.ktx2")
            self.assertGreater(got, least, encoding)
            self.assertAlmostEqual(got, self.kiln_json("inspect", built)["psnr"], delta=0.2, msg=encoding)

    def test_bc6h_keeps_light_far_above_one(self):
        self.write("a.frag", FRAGMENT.replace("level).rgb", "level).rgb / 1000.0"))
        image = picture_of_clouds(64, "RGB")
        (self.folder / "a.exr").write_bytes(exr_file((64, 64), lambda x, y: [1000 * it / 255 for it in image.getpixel((x, y))]))
        self.assertGreater(psnr_of(self.material_picture("path = 'a.exr', filter = 'nearest', encoding = 'bc6h'"), image, "RGB"), 33)

    def test_kiln_decodes_any_block_as_mesa_does(self):
        choices = random.Random(1)
        of_colors = FRAGMENT
        of_alpha = FRAGMENT.replace(".rgb", ".aaa")
        of_light = FRAGMENT.replace("textureLod(map, uv + shift, level).rgb", "log2(textureLod(map, uv + shift, level).rgb + 0.002) / 32.0 + 0.5")
        for name, source, same, plain, shader in (
            ("a.ktx2", ktx2_file((64, 64), 147, choices.randbytes(2048)), "etc2", "rgba8", of_colors),
            ("a.ktx2", ktx2_file((64, 64), 151, choices.randbytes(4096)), "etc2", "rgba8", of_alpha),
            ("a.ktx2", ktx2_file((64, 64), 155, choices.randbytes(4096)), "etc2", "rgba8", of_colors),
            *[("a.dds", dds_file((64, 64), 95, choices.randbytes(4096)), "bc6h", "rgba16f", of_light) for _ in range(2)],
        ):
            (self.folder / name).write_bytes(source)
            self.write("a.frag", shader)
            pictures = [self.material_picture(f"path = '{name}', usage = 'data', filter = 'nearest', encoding = '{it}'") for it in (same, plain)]
            self.assertLessEqual(largest_difference(*pictures), 1, source[:16])


class OnVulkan(drawing.OnVulkan, OnOpenGl):
    pass


class OnGles(drawing.OnGles, OnOpenGl):
    pass

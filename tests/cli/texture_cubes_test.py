"""Cube maps and arrays. render/textures_test.py draws them."""

import math

from PIL import Image

from support.images import exr_file, floats_of, images_of
from support.textures import TextureTest

FACES = "right left top bottom front back".split()


def sky(light_at):
    """Returns a panorama whose middle is towards +x and whose right half is around +z."""

    def texel_at(x, y):
        turn, drop = math.pi * ((x + 0.5) / 64 - 1), math.pi * (y + 0.5) / 64
        return light_at(math.sin(drop) * math.cos(turn), math.cos(drop), math.sin(drop) * math.sin(turn))

    return exr_file((128, 64), texel_at)


class Cubes(TextureTest):
    def write_faces(self, pattern, names):
        for number, name in enumerate(names):
            Image.new("RGB", (3, 3), (40 * number, 0, 0)).save(self.folder / pattern.format(name))

    def test_any_face_names_the_cube(self):
        for pattern, names in ("{}.png", FACES), ("{}_background_512px.png", "px nx py ny pz nz".split()), ("Sky{}2.png", "Right Left Up Down Front Back".split()), ("{}.tga", "PosX NegX PosY NegY PosZ NegZ".split()):
            self.write_faces(pattern, names)
            built = self.cook(None, "cube=faces", name=pattern.format(names[3]))
            self.assertEqual([levels[0].getpixel((0, 0))[0] for levels in images_of(built)], [0, 40, 80, 120, 160, 200])
            self.assertEqual([self.facts()["faces"], self.messages], [6, ""])

    def test_a_face_that_is_missing_damaged_or_of_another_size_is_named(self):
        self.write_faces("{}.png", FACES[:5])
        for write, message in (
            (lambda file: None, "the cube of 'right.png' lacks the face 'back.png'"),
            (lambda file: file.write_bytes(b"\x89PNG"), "back.png:1:1: error: cannot read the image"),
            (Image.new("RGB", (4, 4)).save, "'back.png' is 4 x 4, and 'right.png' is 3 x 3"),
            (Image.new("RGB", (4, 3)).save, "the face 'back.png' is 4 x 3, and a cube's faces are square"),
        ):
            write(self.folder / "back.png")
            self.cook(None, "cube=faces", name="right.png", status=1)
            self.assertIn(message, self.messages)
        for settings, message in (["cube=faces"], "says which face"), (["cube=cross"], "no cross of six squares"), (["prefilter=roughness"], "is no cube"):
            self.cook(Image.new("RGB", (5, 5)), *settings, status=1)
            self.assertIn(message, self.messages)

    def test_layers_follow_the_entrys_image(self):
        self.write_faces("{}.png", "abcd")
        self.assertEqual([levels[1].getpixel((0, 0))[0] for levels in images_of(self.cook(None, "layers=?.png", name="c.png"))], [80, 0, 40, 120])
        self.assertEqual([self.facts()["layers"], self.facts()["faces"]], [4, 1])

    def test_light_from_above_is_spread_as_the_integrals_say(self):
        """The light is 2 + y. With a cosine for the weight, the mean of y around +y is 2/3, and GGX at roughness 1 is that weight."""
        (self.folder / "sky.exr").write_bytes(sky(lambda x, y, z: (2 + y, 2 + x, 1)))
        self.write("AssetsToBuild.lua", "return { textures = { { 'sky.exr', cube = 'panorama', prefilter = 'roughness' } } }")
        self.kiln("build", "--target", "opengl", "--target", "vulkan")
        rough, matt = (floats_of((self.folder / f"built/vulkan/data/{name}.dds").read_bytes()) for name in ("sky", "sky@irradiance"))

        def middle_of_top(texels, start, side):
            corners = [texels[2 * len(texels) // 6 + start + (side // 2 - dy) * side + side // 2 - dx] for dx in (0, 1) for dy in (0, 1)]
            return [sum(channel) / 4 for channel in zip(*corners)]

        self.assertEqual(len(rough), 6 * (32**2 + 16**2 + 8**2))
        sharp, half, full = (middle_of_top(rough, start, side) for start, side in ((0, 32), (1024, 16), (1280, 8)))
        for got, red in (sharp, 3), (full, 2 + 2 / 3), (middle_of_top(matt, 0, 32), 2 + 2 / 3):
            for own, expected in zip(got, (red, 2, 1, 1)):
                self.assertAlmostEqual(own, expected, delta=0.03)
        self.assertTrue(full[0] + 0.1 < half[0] < sharp[0] - 0.05, half)

    def test_a_sun_is_blurred_smoothly_and_keeps_its_power(self):
        """At roughness 1, light of power P along the normal gives P / pi. The sun's four texels are (pi / 64)^2 each."""
        texels = floats_of(self.cook(sky(lambda x, y, z: (1000 * (x > 0.999),) * 3), "cube=panorama", "prefilter=roughness"))
        rough = [red for red, *_ in texels[1280:1344]]
        for at, got in enumerate(rough):
            cosine = (1 + (at % 8 / 4 - 0.875) ** 2 + (at // 8 / 4 - 0.875) ** 2) ** -0.5
            self.assertAlmostEqual(got / cosine, 4000 * (math.pi / 64) ** 2 / math.pi, delta=0.25)

    def test_a_material_gives_each_sampler_its_own_kind_of_texture(self):
        self.write_faces("{}.png", FACES)
        (self.folder / "cube.dds").write_bytes(self.cook(None, "cube=faces", name="top.png"))
        self.write("a.vert", "#version 450\nvoid main() { gl_Position = vec4(0); }")
        self.write("a.effect", "return { vertex_shader = 'a.vert', fragment_shader = 'a.frag' }")
        self.write("AssetsToBuild.lua", "return { materials = { 'a.material' } }")
        for sampler, texture, message in (
            ("Cube", "'top.png'", "is one 2D image, and the shaders declare a cube"),
            ("2DArray", "'cube.dds'", "is a cube, and the shaders declare an array of 2D images"),
            ("Cube", "{ path = 'top.png', cube = 'faces' }", ""),
            ("Cube", "'cube.dds'", ""),
        ):
            self.write("a.frag", f"#version 450\nuniform sampler{sampler} map; out vec4 color; void main() {{ color = texture(map, vec3(1)); }}")
            self.write("a.material", f"return {{ effect = 'a.effect', textures = {{ map = {texture} }} }}")
            self.assertIn(message, self.kiln("build", "--target", "opengl", status=int(bool(message))).stderr)

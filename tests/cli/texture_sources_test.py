"""The formats that a texture can come from, and the settings that change its texels."""

import base64
import io
import json
import struct
import zlib

from PIL import Image

from support.images import dds_file, exr_file, floats_of, format_of, images_of, ktx2_file, largest_difference, levels_of, masked_dds_file, painted, picture_of_clouds
from support.textures import TextureTest

PLAIN = "usage=data", "encoding=rgba8"


def saved(image, format, **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


class Formats(TextureTest):
    def test_each_lossless_form_gives_the_texels_that_pillow_reads(self):
        clouds = picture_of_clouds(20).crop((0, 0, 20, 13))
        forms = [("WEBP", it, {"lossless": True, "exact": True}) for it in ("RGB", "RGBA")] + [("GIF", "P", {}), ("DDS", "RGB", {}), ("DDS", "RGBA", {})]
        forms += [("TIFF", mode, {"compression": way}) for mode in ("RGB", "RGBA", "L", "LA", "P", "1") for way in ("raw", "tiff_lzw", "tiff_adobe_deflate")]
        for format, mode, options in forms:
            with self.subTest(format=format, mode=mode, **options):
                file = saved((clouds.convert("RGB") if mode == "P" else clouds).convert(mode), format, **options)
                got = levels_of(self.cook(file, *PLAIN, name="b." + format.lower()))[0]
                self.assertEqual(largest_difference(got, Image.open(io.BytesIO(file)).convert("RGBA")), 0)

    def test_a_tiff_keeps_its_sixteen_bits_its_floats_and_its_orientation(self):
        self.assertEqual(floats_of(self.cook(saved(Image.new("F", (1, 1), 12.5), "TIFF"), name="b.tif")), [(12.5, 12.5, 12.5, 1)])
        self.assertAlmostEqual(floats_of(self.cook(saved(Image.new("I;16", (1, 1), 100), "TIFF"), "usage=data", "encoding=rgba16f", name="b.tif"))[0][0], 100 / 65535, 5)
        clouds = picture_of_clouds(20, "RGB").crop((0, 0, 20, 13))
        got = levels_of(self.cook(saved(clouds, "TIFF", tiffinfo={274: 6}), *PLAIN, name="b.tif"))[0]
        self.assertEqual(largest_difference(got.convert("RGB"), clouds.rotate(-90, expand=True)), 0)

    def test_an_exr_is_linear_and_upright(self):
        texels = floats_of(self.cook(exr_file((2, 2), lambda x, y: (100 * x, y, float("nan"))), name="b.exr"))
        self.assertEqual(texels, [(0, 0, 0, 1), (100, 0, 0, 1), (0, 1, 0, 1), (100, 1, 0, 1), (50, 0.5, 0, 1)])

    def test_an_exr_shows_its_display_window_whatever_the_order_of_its_lines(self):
        def reds_of(**options):
            return [it[0] for it in floats_of(self.cook(exr_file((2, 2), lambda x, y: (1 + x + 2 * y, 0, 0), **options), "mips=false", name="b.exr"))]

        self.assertEqual(reds_of(line_order=1), [1, 2, 3, 4])
        self.assertEqual(reds_of(display=(1, -1, 2, 1)), [0, 0, 2, 0, 4, 0])

    def test_an_exr_gives_its_grey_or_its_main_layer(self):
        blender = [f"View.{layer}.{it}" for layer in ("Albedo", "Combined") for it in "RGB"]
        for channels, expected in (("Y", "Z"), (1, 1, 1, 1)), (("R", "G"), (1, 2, 0, 1)), (blender, (4, 5, 6, 1)):
            self.assertEqual(floats_of(self.cook(exr_file((1, 1), lambda x, y: range(1, 7), channels), name="b.exr")), [expected])
        self.cook(exr_file((1, 1), lambda x, y: (1, 2), ("left.R", "right.R")), name="b.exr", status=1)
        self.assertIn("several layers", self.messages)

    def first_texel(self, file, name):
        return levels_of(self.cook(file, *PLAIN, name=name))[0].getpixel((0, 0))

    def test_a_dds_may_be_grey_or_packed_but_not_signed(self):
        for mode, color, expected in ("L", 124, (124, 124, 124, 255)), ("LA", (124, 128), (124, 124, 124, 128)):
            self.assertEqual(self.first_texel(saved(Image.new(mode, (1, 1), color), "DDS"), "b.dds"), expected)
        self.assertEqual(self.first_texel(masked_dds_file(0x20001, 16, [0xFF] * 3 + [0xFF000000], bytes([124, 128])), "b.dds"), (124, 124, 124, 128))
        self.assertEqual(self.first_texel(dds_file((1, 1), 85, struct.pack("<H", 0xF81F)), "b.dds"), (255, 0, 255, 255))
        sixteen_bits = self.cook(masked_dds_file(0x20000, 16, [0xFFFF, 0, 0, 0], struct.pack("<H", 100)), "usage=data", "encoding=rgba16f", name="b.dds")
        self.assertAlmostEqual(floats_of(sixteen_bits)[0][0], 100 / 65535, 5)
        self.cook(masked_dds_file(0x80000, 16, [0xFF, 0xFF00, 0, 0], bytes(2)), name="b.dds", status=1)
        self.assertIn("signed", self.messages)

    def test_a_ktx2_follows_its_swizzle_and_its_orientation(self):
        self.assertEqual(self.first_texel(ktx2_file((1, 1), 16, bytes([200, 77]), KTXswizzle="rrrg"), "b.ktx2"), (200, 200, 200, 77))
        for orientation, first in ("rd", 1), ("ld", 2), ("ru", 3), ("lu", 4):
            self.assertEqual(self.first_texel(ktx2_file((2, 2), 9, bytes([1, 2, 3, 4]), KTXorientation=orientation), "b.ktx2")[0], first)

    def test_a_rare_tiff_is_right_or_refused(self):
        negative = saved(Image.new("I;16", (1, 1), 65435), "TIFF").replace(struct.pack("<2HIH", 262, 3, 1, 1), struct.pack("<2HIH", 262, 3, 1, 0))
        self.assertAlmostEqual(floats_of(self.cook(negative, "usage=data", "encoding=rgba16f", name="b.tif"))[0][0], 100 / 65535, 5)
        for mode, cause in ("PA", "alpha beside a palette"), ("I", "signed"):
            self.cook(saved(Image.new(mode, (1, 1)), "TIFF"), name="b.tif", status=1)
            self.assertIn(cause, self.messages)

    def test_a_gif_is_clear_outside_its_first_frame(self):
        file = bytearray(saved(Image.new("RGB", (1, 1), (200, 100, 50)), "GIF"))
        file[6], file[11] = 2, 1  # The screen's width, and the background's number.
        self.assertEqual([it[3] for it in levels_of(self.cook(bytes(file), *PLAIN, name="b.gif"))[0].getdata()], [255, 0])

    def test_a_file_that_is_cut_short_fails_with_a_cause(self):
        clouds = picture_of_clouds(32, "RGB")
        files = [saved(clouds, it) for it in ("WEBP", "TIFF", "GIF", "DDS", "PNG")] + [exr_file((8, 8), lambda x, y: (1, 2, 3)), ktx2_file((8, 8), 37, bytes(256))]
        for file in files:
            for size in 14, len(file) // 2:
                self.cook(file[:size], name="b.image", status=1)
                self.assertRegex(self.messages, r"b.image:1:1: error: cannot read the image: \w", file[:4])

    def test_blocks_pass_through_where_they_fit_and_missing_mips_are_made(self):
        blocks = self.cook(picture_of_clouds(16), "encoding=bc7")[148:]
        self.assertEqual(self.cook(dds_file((16, 16), 98, blocks, levels=5), name="b.dds", target="d3d11")[148:], blocks)
        for name, source in ("b.dds", dds_file((16, 16), 99, blocks[:256])), ("b.ktx2", ktx2_file((16, 16), 146, zlib.compress(blocks[:256]), 3)):
            built = self.cook(source, name=name)
            self.assertEqual([format_of(built), built[148:404], len(levels_of(built))], [99, blocks[:256], 5])
        self.assertEqual(largest_difference(levels_of(self.cook(None, "fill_clear=false", name="b.dds", target="gles"))[0], levels_of(built)[0]), 0)
        self.assertEqual(format_of(self.cook(None, "max_size=8", name="b.dds")), 78)
        etc2 = bytes(range(32))
        self.assertEqual(self.cook(ktx2_file((8, 8), 148, etc2), name="b.ktx2", target="gles")[-32:], etc2)

    def test_the_old_header_and_its_cubes(self):
        red, blue = struct.pack("<2HI", 0xF800, 0, 0), struct.pack("<2HI", 0x001F, 0, 0)
        built = self.cook(dds_file((4, 4), b"DXT1", red * 5 + blue, is_cube=True), name="b.dds")
        self.assertEqual([levels[2].getpixel((0, 0)) for levels in images_of(built)], [(255, 0, 0, 255)] * 5 + [(0, 0, 255, 255)])
        explicit = levels_of(self.cook(dds_file((4, 4), b"DXT3", b"\xf3" * 8 + red), *PLAIN, name="b.dds"))[0]
        self.assertEqual([explicit.getpixel((x, 2)) for x in (0, 1)], [(255, 0, 0, 51), (255, 0, 0, 255)])

    def test_what_a_container_says_of_its_texels_counts(self):
        black = levels_of(self.cook(ktx2_file((4, 4), 131, bytes.fromhex("0000ffffffffffff")), name="b.ktx2"))[0]
        self.assertEqual(black.getpixel((0, 0)), (0, 0, 0, 255))
        multiplied = self.cook(Image.new("RGBA", (1, 1), (255, 0, 0, 128)), "premultiply=true")
        self.assertEqual(levels_of(self.cook(multiplied, "opaque=true", name="b.dds"))[0].getpixel((0, 0)), (255, 0, 0, 255))
        self.cook(multiplied[:-1] + b"\0", name="b.dds", status=1)
        self.assertIn("checksum", self.messages)
        dxt5nm = dds_file((4, 4), b"DXT5", bytes([51, 51]) + bytes(6) + struct.pack("<2HI", 0xFC00, 0, 0))
        self.assertEqual(levels_of(self.cook(dxt5nm, "usage=normal", name="b.dds"))[0].getpixel((0, 0))[:2], (51, 130))

    def test_an_image_too_large_for_the_memory_keeps_its_rows_in_order(self):
        image = Image.new("RGBA", (8200, 8200), (0, 0, 200, 255))
        image.paste((100, 0, 0, 255), (0, 0, 8200, 4100))
        got = levels_of(self.cook(saved(image, "PNG", compress_level=1), *PLAIN, "max_size=2"))[0]
        self.assertEqual([got.getpixel((1, y)) for y in (0, 1)], [(100, 0, 0, 255), (0, 0, 200, 255)])

    def test_a_gltf_may_have_its_image_only_as_webp(self):
        uri = lambda data: "data:application/octet-stream;base64," + base64.b64encode(data).decode()  # noqa: E731
        self.write("a.gltf", json.dumps({
            "asset": {"version": "2.0"}, "extensionsRequired": ["EXT_texture_webp"], "nodes": [{"mesh": 0}], "scenes": [{"nodes": [0]}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "material": 0}]}],
            "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
            "textures": [{"extensions": {"EXT_texture_webp": {"source": 0}}}],
            "images": [{"uri": uri(saved(Image.new("RGB", (3, 3), (9, 80, 200)), "WEBP", lossless=True))}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": it} for it in ("VEC3", "VEC2")],
            "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": uri(struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0))}],
        }))
        self.write("a.effect", "return { vertex_shader = 'a.vert' }")
        self.write("a.vert", "#version 450\nvoid main() { gl_Position = vec4(0); }")
        self.write("AssetsToBuild.lua", "return { models = { { 'a.gltf', material_effect = 'a.effect' } } }")
        self.kiln("build", "--target", "opengl")
        (built,) = self.folder.glob("built/opengl/data/a@*.dds")
        self.assertEqual(levels_of(built.read_bytes())[0].getpixel((1, 1)), (9, 80, 200, 255))


class Adjustments(TextureTest):
    def test_channels_come_from_other_images(self):
        Image.new("L", (8, 8), 70).save(self.folder / "rough.png")
        Image.new("RGBA", (2, 2), (1, 2, 3, 55)).save(self.folder / "gloss.png")
        for usage in "data", "color":
            built = self.cook(Image.new("RGB", (4, 4), (10, 20, 30)), f"usage={usage}", "encoding=rgba8", "channels=g=rough.png,b=1-gloss.png:a,a=0")
            self.assertEqual([(it.width, it.getpixel((0, 0))) for it in levels_of(built)[::3]], [(8, (10, 70, 200, 0)), (1, (10, 70, 200, 0))])
        self.cook(None, "channels=g=none.png", status=1)
        self.assertIn("cannot find 'none.png'", self.messages)

    def test_green_is_flipped_only_in_a_normal_map(self):
        normals = Image.new("RGB", (4, 4), (128, 204, 230))
        self.assertEqual(levels_of(self.cook(normals, "usage=normal", "encoding=rgba8", "flip_green=true"))[0].getpixel((0, 0))[:2], (128, 51))
        self.cook(normals, "flip_green=true", status=1)
        self.assertIn("flip_green is for a normal map", self.messages)

    def test_colours_are_multiplied_as_light(self):
        image = painted((2, 1), lambda x, y: [(255, 0, 0, 128), (0, 255, 0, 0)][x])
        levels = levels_of(self.cook(image, "premultiply=true"))
        self.assertEqual([*levels[0].getdata(), *levels[1].getdata()], [(188, 0, 0, 128), (0, 0, 0, 0), (137, 0, 0, 64)])
        self.assertTrue(self.facts()["premultiplied"])

    def test_a_tiling_textures_mips_take_in_the_other_edge(self):
        edge = painted((8, 1), lambda x, y: (240 * (x == 0),) * 3, "RGB")
        self.assertEqual(list(levels_of(self.cook(edge, *PLAIN, "tiling=true"))[1].getdata(0)), [90, 0, 0, 30])
        self.assertEqual(list(levels_of(self.cook(edge, *PLAIN))[1].getdata(0)), [120, 0, 0, 0])

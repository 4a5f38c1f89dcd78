"""Textures, as Pillow reads them."""

import math
import random
import struct

from PIL import Image, ImageChops, ImageDraw, ImageOps

from support.images import format_of, largest_difference, levels_of, painted
from support.textures import TextureTest

RAMP = painted((32, 16), lambda x, y: (8 * x, 200 - 4 * x, 40 + y, 255))


class Textures(TextureTest):
    def test_the_default_encoding_follows_the_usage_the_alpha_and_the_target(self):
        clear = painted((4, 4), lambda x, y: (0, 0, 0, 60 * x))
        for image, usage, target, dxgi_format in [
            (RAMP, "color", "opengl", 72),
            (clear, "color", "d3d11", 78),
            (RAMP, "data", "vulkan", 71),
            (clear, "data", "opengl", 77),
            (RAMP, "normal", "opengl", 83),
            (RAMP, "color", "gles", 29),
            (RAMP.crop((0, 0, 6, 4)), "normal", "d3d11", 28),
        ]:
            self.assertEqual(format_of(self.cook(image, f"usage={usage}", target=target)), dxgi_format)

    def test_each_encoding_keeps_the_picture(self):
        for encoding, channels in (("bc1", "RGB"), ("bc3", "RGBA"), ("bc4", "R"), ("bc5", "RG")):
            levels = levels_of(self.cook(RAMP, "usage=data", f"encoding={encoding}"))
            self.assertEqual([level.width for level in levels], [32, 16, 8, 4, 2, 1])
            for channel in channels:
                difference = ImageChops.difference(levels[0].getchannel(channel), RAMP.getchannel(channel))
                self.assertLessEqual(difference.getextrema()[1], 8, encoding)

    def test_every_kind_of_file_gives_its_own_texels(self):
        noise = Image.frombytes("RGBA", (23, 17), random.Random(1).randbytes(4 * 23 * 17))
        for name, mode in [("a.png", it) for it in ("1", "L", "LA", "P", "RGB", "RGBA")] + [
            ("a.TGA", "RGBA"), ("a.tga", "L"), ("a.bmp", "RGB"), ("a.bmp", "P"), ("a.jpg", "L"), ("a.jpeg", "RGB"),
        ]:
            source = RAMP if ".jp" in name else noise.convert("RGB") if mode == "P" else noise
            level = levels_of(self.cook(source.convert(mode), "encoding=rgba8", name=name))[0]
            with Image.open(self.folder / name) as expected:
                self.assertLessEqual(largest_difference(level, expected.convert("RGBA")), 3 * (".jp" in name), (name, mode))

    def test_sixteen_bits_and_hdr_keep_their_range(self):
        deep = self.cook(Image.new("I;16", (1, 1), 100), "usage=data", "encoding=rgba16f")
        self.assertAlmostEqual(struct.unpack_from("<e", deep, 148)[0] * 65535, 100, delta=0.1)
        (self.folder / "a.hdr").write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n" + bytes([128, 64, 0, 135]))
        bright = self.cook(None, name="a.hdr")
        self.assertEqual((format_of(bright), struct.unpack_from("<4e", bright, 148)), (10, (64, 32, 0, 1)))

    def test_colours_are_averaged_as_light_and_data_as_numbers(self):
        checker = painted((16, 16), lambda x, y: 255 * ((x + y) % 2), "L")
        for usage, grey in (("color", 188), ("data", 128)):
            for level in levels_of(self.cook(checker, f"usage={usage}", "encoding=rgba8"))[1:]:
                self.assertEqual(set(level.getdata()), {(grey, grey, grey, 255)})
        odd = painted((5, 1), lambda x, y: 250 * (x == 4), "L")
        self.assertEqual([list(it.getchannel("R").getdata()) for it in levels_of(self.cook(odd, "usage=data"))[1:]], [[0, 100], [50]])

    def test_a_cut_out_has_no_dark_fringe_and_keeps_its_coverage(self):
        choices, mask = random.Random(2), Image.new("L", (128, 128))
        for _ in range(25):
            ImageDraw.Draw(mask).line([choices.randrange(128) for _ in range(4)], 255)
        leaf = Image.composite(Image.new("RGBA", mask.size, (40, 200, 80, 255)), Image.new("RGBA", mask.size), mask)

        def coverage(level):
            return sum(level.getchannel("A").histogram()[128:]) / level.width**2

        plain = levels_of(self.cook(leaf))
        self.assertLess(coverage(plain[3]), coverage(leaf) / 3)
        for level in plain:
            self.assertLessEqual(largest_difference(level.convert("RGB"), Image.new("RGB", level.size, (40, 200, 80))), 3)
        for encoding in ("auto", "bc1"):
            for level in levels_of(self.cook(leaf, "alpha_cutoff=0.5", f"encoding={encoding}"))[:5]:
                self.assertAlmostEqual(coverage(level), coverage(leaf), delta=0.005 + 2 / level.width**2)

    def test_colours_under_clear_texels_stay_unless_they_are_a_blank(self):
        red, blue = (255, 0, 0), (0, 0, 255)
        for under, settings, expected in [
            (blue, [], blue), (blue, ["fill_clear=true"], red), (blue, ["alpha_cutoff=0.5"], red),
            ((0, 0, 0), [], red), ((255, 255, 255), [], red), ((0, 0, 0), ["fill_clear=false"], (0, 0, 0)),
            (blue, ["fill_clear=true", "encoding=rgba8"], red),
        ]:
            image = painted((16, 16), lambda x, y: (*red, 255) if x < 8 else (*under, 0))
            for level in levels_of(self.cook(image, *settings))[:3]:
                self.assertEqual(level.getpixel((level.width - 1, 0)), (*expected, 0), (under, settings))
        self.cook(image, "encoding=bc1", status=1)
        self.assertIn("loses the colours under clear texels", self.messages)

    def texels_of(self, name, file):
        (self.folder / name).write_bytes(file)
        return list(levels_of(self.cook(None, "encoding=rgba8", name=name))[0].getdata())

    def test_a_tga_of_any_kind_is_what_pillow_wrote(self):
        source = Image.effect_noise((40, 3), 90).point(lambda it: it // 128 * 200)
        colors = Image.merge("RGBA", [source, source.point(lambda it: 255 - it), source.point(lambda it: it // 2), source.point(lambda it: it + 55)])
        for image in colors, colors.convert("RGB"), colors.convert("RGB").quantize(), colors.convert("LA"), source:
            for options in {}, {"compression": "tga_rle"}, {"compression": "tga_rle", "orientation": 1, "id_section": b"by hand"}:
                image.save(self.folder / "made.tga", **options)
                self.assertEqual(self.texels_of("a.tga", (self.folder / "made.tga").read_bytes()), list(image.convert("RGBA").getdata()), (image.mode, options))
        # One run fills a row and a half from the bottom up, and the palette's first index is 7.
        file = struct.pack("<3BHHB4H2B", 0, 1, 9, 7, 2, 24, 0, 0, 2, 2, 8, 0) + bytes([0, 0, 255, 255, 0, 0, 0x82, 7, 0, 8])
        self.assertEqual([red for red, *_ in self.texels_of("a.tga", file)], [255, 0, 255, 255])

    def test_a_tga_says_which_bits_are_alpha_and_which_way_it_runs(self):
        def tga(depth, descriptor, texels, alpha_type=None):
            file = struct.pack("<BBB5x4xHHBB", 0, 0, 2, 2, 1, depth, descriptor) + texels
            if alpha_type is None:
                return file
            return file + struct.pack("<H492xB", 495, alpha_type) + struct.pack("<II", len(file), 0) + b"TRUEVISION-XFILE.\0"

        faint = bytes([0, 0, 100, 0, 50, 0, 0, 102])
        for file, expected in [
            (tga(32, 0, faint), [(100, 0, 0, 255), (0, 0, 50, 255)]),
            (tga(32, 8, faint), [(100, 0, 0, 0), (0, 0, 50, 102)]),
            (tga(32, 8 | 0x10, faint), [(0, 0, 50, 102), (100, 0, 0, 0)]),
            (tga(32, 8, faint, 1), [(100, 0, 0, 255), (0, 0, 50, 255)]),
            (tga(32, 8, faint, 4), [(100, 0, 0, 0), (0, 0, 125, 102)]),
            (tga(16, 1, struct.pack("<HH", 0xFC00, 0x001F)), [(255, 0, 0, 255), (0, 0, 255, 0)]),
            (tga(16, 0, struct.pack("<HH", 0xFC00, 0x001F)), [(255, 0, 0, 255), (0, 0, 255, 255)]),
        ]:
            self.assertEqual(self.texels_of("a.tga", file), expected)

    def test_a_bmp_may_have_runs(self):
        palette = [(0, 0, 0), (255, 0, 0), (0, 255, 0), (0, 0, 255)]

        def bmp(bits, runs):
            colors = b"".join(bytes([*color[::-1], 0]) for color in palette)
            return struct.pack("<2s8xIIiiHHI12xI4x", b"BM", 70, 40, 5, 2, 1, bits, {8: 1, 4: 2}[bits], 4) + colors + bytes(runs)

        for file, top, bottom in [
            (bmp(8, [2, 1, 0, 3, 2, 3, 1, 0, 0, 0, 0, 2, 3, 0, 2, 3, 0, 1]), [0, 0, 0, 3, 3], [1, 1, 2, 3, 1]),
            (bmp(4, [5, 0x12, 0, 0, 0, 5, 0x32, 0x10, 0x30, 0, 0, 1]), [3, 2, 1, 0, 3], [1, 2, 1, 2, 1]),
        ]:
            self.assertEqual(self.texels_of("a.bmp", file), [(*palette[index], 255) for index in top + bottom])
        (self.folder / "a.bmp").write_bytes(bmp(8, [2, 1]))
        self.cook(None, name="a.bmp", status=1)
        self.assertIn("cut short", self.messages)

    def test_a_photo_is_turned_as_its_exif_says_but_not_for_a_model(self):
        exif = Image.Exif()
        for name in ("a.png", "a.jpg"):
            for exif[0x112] in (1, 2, 3, 4, 5, 7, 8, 6):
                RAMP.convert("RGB").save(self.folder / name, exif=exif)
                with Image.open(self.folder / name) as photo:
                    expected = ImageOps.exif_transpose(photo).convert("RGBA")
                level = levels_of(self.cook(None, "encoding=rgba8", name=name))[0]
                self.assertEqual(level.size, expected.size)
                self.assertLessEqual(largest_difference(level, expected), 3, (name, exif[0x112]))
        self.write("a.vert", "#version 450\nin vec3 position; void main() { gl_Position = vec4(position, 1); }")
        self.write("a.frag", "#version 450\nout vec4 color; void main() { color = vec4(1); }")
        self.write("a.effect", "return { vertex_shader = 'a.vert', fragment_shader = 'a.frag' }")
        self.write("a.mtl", "newmtl m\nmap_Kd a.jpg\n")
        self.write("a.obj", "mtllib a.mtl\nv 0 0 0\nusemtl m\nf 1 1 1\n")
        self.write("AssetsToBuild.lua", "return { meshes = { { 'a.obj', material_effect = 'a.effect' } }, textures = { 'a.jpg' } }")
        self.kiln("build")
        of_model = self.kiln_json("inspect", "built/opengl/data/a@m+a.kmat")["textures"][0]["path"]
        self.assertEqual([self.kiln_json("inspect", "built/opengl/" + path)["width"] for path in (of_model, "data/a.dds")], [32, 16])

    def test_a_large_image_is_compressed_whatever_its_size_and_a_sprite_stays_exact(self):
        for size, target, expected in [
            ((512, 510), "opengl", (72, (512, 510))), ((512, 510), "d3d11", (72, (512, 512))),
            ((250, 250), "d3d11", (29, (250, 250))), ((4096, 30), "opengl", (29, (4096, 30))),
        ]:
            dds = self.cook(RAMP.resize(size), target=target)
            self.assertEqual((format_of(dds), levels_of(dds)[0].size), expected)
            self.assertEqual("stretched" in self.messages, expected[1] != size)

    def test_normals_keep_their_length(self):
        ridges = painted((8, 8), lambda x, y: (218 if x % 2 else 37, 128, 218, 255))
        for level in levels_of(self.cook(ridges, "usage=normal", "encoding=rgba8")):
            for texel in level.getdata():
                self.assertAlmostEqual(math.hypot(*(value / 127.5 - 1 for value in texel[:3])), 1, delta=0.01)

    def test_a_map_of_heights_is_noticed(self):
        self.cook(RAMP.convert("L"), "usage=normal", status=1)
        self.assertIn("is used as a normal map, but is grey", self.messages)

    def test_sizes(self):
        for size, settings, target, expected in [
            ((64, 32), ["max_size=16", "mips=false"], "opengl", [(16, 8)]),
            ((100, 60), ["max_size=50", "mips=false"], "opengl", [(50, 30)]),
            ((100, 60), ["max_size=48", "mips=false"], "opengl", [(48, 28)]),
            ((1, 1), [], "d3d11", [(1, 1)]),
            ((5, 3), ["encoding=bc1"], "opengl", [(5, 3), (2, 1), (1, 1)]),
            ((5, 3), ["encoding=bc1"], "d3d11", [(8, 4), (4, 2), (2, 1), (1, 1)]),
        ]:
            self.assertEqual([it.size for it in levels_of(self.cook(RAMP.resize(size), *settings, target=target))], expected)
        self.assertIn("stretched to 8 x 4", self.messages)

    def test_a_bad_image_is_an_error(self):
        for name in ("a.png", "a.jpg", "a.tga", "a.bmp"):
            RAMP.convert("RGB").resize((64, 64)).save(self.folder / name)
            whole = (self.folder / name).read_bytes()
            for size in (0, 5, len(whole) * 9 // 10):
                (self.folder / name).write_bytes(whole[:size])
                self.cook(None, name=name, status=1)
                self.assertIn(f"{name}:1:1: error: cannot read the image", self.messages)
        (self.folder / "a.hdr").write_bytes(b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n" + bytes([2, 2, 0, 8, 136, 9]))
        self.cook(None, name="a.hdr", status=1)
        self.assertIn("the file is cut short", self.messages)
        self.cook(Image.new("1", (16385, 1)), status=1)
        self.assertIn("the limits are 16384 texels for a side", self.messages)

"""The block encodings and their files, as Pillow and ktx-parse read them."""

import json
import random

from PIL import Image

from support.images import dds_file, exr_file, format_of, largest_difference, levels_of, painted, picture_of_clouds, psnr_of
from support.programs import NPM_PACKAGES
from support.textures import TextureTest

KTX_PARSE = """const { read } = await import(process.argv[1]);
const file = read((await import("fs")).readFileSync("a.dds"));
console.log(JSON.stringify({ ...file, levels: file.levels.map(it => it.levelData.length), keyValue: Object.keys(file.keyValue) }));"""


class Encodings(TextureTest):
    def test_pillow_finds_the_error_that_inspect_gives_and_more_effort_lessens_it(self):
        for encoding, mode, channels, least in ("bc7", "RGBA", "RGBA", 39), ("bc7", "RGB", "RGB", 41), ("bc3", "RGBA", "RGBA", 33), ("bc1", "RGB", "RGB", 33), ("bc5", "RGB", "RG", 44):
            image, found = picture_of_clouds(62, mode).convert("RGBA"), []
            for effort in "normal", "high":
                found.append(psnr_of(levels_of(self.cook(image, "usage=data", f"encoding={encoding}", f"effort={effort}"))[0], image, channels))
                self.assertAlmostEqual(self.facts()["psnr"], found[-1], delta=0.01 if encoding == "bc7" else 0.4, msg=encoding)
            self.assertTrue(least < found[0] < found[1], (encoding, found))

    def test_bc7_keeps_one_colour_exact_and_opaque_blocks_opaque(self):
        squares = painted((64, 64), lambda x, y: (y // 4 * 16 + x // 4, 255 - x // 4, 7 * (y // 4), 255 - y // 4 * 16 - x // 4))
        self.assertEqual(largest_difference(levels_of(self.cook(squares, "usage=data", "encoding=bc7"))[0], squares), 0)
        noise = Image.frombytes("RGB", (64, 64), random.Random(1).randbytes(3 * 64 * 64))
        for image in noise, picture_of_clouds(64, "RGB"):
            for level in levels_of(self.cook(image, "encoding=bc7", "effort=high")):
                self.assertEqual(level.getchannel("A").getextrema(), (255, 255))

    def test_bc3_keeps_what_is_clear_or_opaque_so(self):
        choices = random.Random(1)
        image = painted((32, 32), lambda x, y: (9, 9, 9, choices.choice([0, 255, choices.randrange(90, 140), choices.randrange(256)][x // 8 % 2 :])))
        for got, alpha in zip(levels_of(self.cook(image, "usage=data", "encoding=bc3"))[0].getdata(3), image.getdata(3)):
            self.assertLessEqual(abs(got - alpha), 0 if alpha in (0, 255) else 30)

    def test_kiln_decodes_any_bc7_block_as_pillow_does(self):
        choices = random.Random(1)
        blocks = b"".join(bytes([(choices.randrange(256) | 1) << at % 8 & 255]) + choices.randbytes(15) for at in range(4096))
        source = dds_file((256, 256), 98, blocks)
        self.assertEqual(largest_difference(levels_of(self.cook(source, "usage=data", "encoding=rgba8", name="b.dds"))[0], levels_of(source)[0]), 0)

    def test_best_follows_the_target_and_the_usage(self):
        opaque, clear = picture_of_clouds(16, "RGB"), picture_of_clouds(16)
        for image, usage, on_desktop, on_gles in (
            (opaque, "color", "bc7", "etc2_rgb"),
            (clear, "data", "bc7", "etc2_rgba"),
            (opaque, "normal", "bc5", "eac_rg11"),
            (opaque.crop((0, 0, 6, 5)), "color", "rgba8", "rgba8"),
            (exr_file((8, 8), lambda x, y: (x, y, 0.5)), "color", "bc6h", "rgba16f"),
            (exr_file((8, 8), lambda x, y: (x, -y, 0.5)), "color", "rgba16f", "rgba16f"),
        ):
            for target, expected in ("d3d11", (on_desktop, "dds")), ("gles", (on_gles, "ktx2")):
                self.cook(image, "encoding=best", f"usage={usage}", target=target)
                self.assertEqual((self.facts()["encoding"], self.facts()["format"]), expected)
        self.cook(opaque, "encoding=astc", target="d3d11", status=1)
        self.assertIn("which d3d11 has no format for", self.messages)

    def test_a_material_names_each_targets_own_file(self):
        picture_of_clouds(16).save(self.folder / "a.png")
        self.write("a.vert", "#version 450\nvoid main() { gl_Position = vec4(0); }")
        self.write("a.frag", "#version 450\nuniform sampler2D map; out vec4 color; void main() { color = texture(map, vec2(0)); }")
        self.write("a.effect", "return { vertex_shader = 'a.vert', fragment_shader = 'a.frag' }")
        self.write("a.material", "return { effect = 'a.effect', textures = { map = 'a.png' } }")
        for settings in "settings = { textures = { encoding = 'best' } }", "textures = { { '*.png', encoding = 'best' } }":
            self.write("AssetsToBuild.lua", f"return {{ {settings}, materials = {{ 'a.material' }} }}")
            self.kiln("build", "--target", "vulkan", "--target", "gles")
            for target, encoding in ("vulkan", "bc7"), ("gles", "etc2_rgba"):
                (texture,) = self.kiln_json("inspect", f"built/{target}/data/a.kmat")["textures"]
                self.assertEqual(self.kiln_json("inspect", f"built/{target}/{texture['path']}")["encoding"], encoding)
            self.assertFalse((self.folder / "built/gles/data/a.dds").exists())

    def test_ktx_parse_reads_each_kind_of_file(self):
        for settings, mode, expected in (
            (["encoding=etc2"], "RGB", (148, 161, 2, [3, 3], [2], [288, 72, 32, 8, 8])),
            (["encoding=etc2", "premultiply=true"], "RGBA", (152, 161, 2, [3, 3], [15, 2], [576, 144, 64, 16, 16])),
            (["encoding=etc2", "usage=normal", "mips=false"], "RGB", (155, 161, 1, [3, 3], [0, 1], [576])),
            (["encoding=astc", "astc_block=8x8"], "RGBA", (172, 162, 2, [7, 7], [0], [144, 64, 16, 16, 16])),
        ):
            self.cook(picture_of_clouds(24, mode), *settings, target="gles")
            file = json.loads(self.run_program("node", "--input-type=module", "-e", KTX_PARSE, NPM_PACKAGES / "ktx-parse-2.0.0/dist/index.mjs").stdout)
            (form,) = file["dataFormatDescriptor"]
            channels = [it["channelType"] & 15 for it in form["samples"]]
            self.assertEqual((file["vkFormat"], form["colorModel"], form["transferFunction"], form["texelBlockDimension"][:2], channels, file["levels"]), expected)
            self.assertEqual([form["flags"], file["keyValue"]], [int("premultiply=true" in settings), ["KTXwriter", "KilnSum"]])

    def test_a_damaged_ktx2_does_not_load(self):
        whole = self.cook(picture_of_clouds(8), "encoding=etc2")
        for damaged in whole[:-1], whole[:-1] + bytes([whole[-1] ^ 1]), whole.replace(b"KilnSum", b"KilnSun"):
            (self.folder / "a.dds").write_bytes(damaged)
            self.assertRegex(self.kiln("inspect", "a.dds", status=1).stderr, "cut short|checksum")

    def test_etc2_keeps_the_colours_under_clear_texels(self):
        image = painted((8, 8), lambda x, y: (200, 20 * (y // 4), 90, 0))
        encoded = self.cook(image, "usage=data", "encoding=etc2")
        self.assertLessEqual(largest_difference(levels_of(self.cook(encoded, "usage=data", "encoding=rgba8", name="b.ktx2"))[0], image), 6)
        self.assertEqual(format_of(self.cook(None, name="b.ktx2")), 78)

"""The list `atlases`."""

import random

from PIL import Image

from support.images import largest_difference, levels_of, painted
from support.pages import PagesTest


def noise(size, seed):
    return Image.frombytes("RGB", size, random.Random(seed).randbytes(3 * size[0] * size[1])).convert("RGBA")


def with_margins(image, size, corner):
    whole = Image.new("RGBA", size)
    whole.paste(image, corner)
    return whole


class AtlasTest(PagesTest):
    def build(self, images, entries="'sprites/**/*.png'", settings="", status=0):
        for name, image in images.items():
            image.save(self.write(f"sprites/{name}", ""))
        self.write("a.atlas", f"return {{ images = {{ {entries} }} }}")
        self.build_entry("atlases", "a.atlas", settings, status)
        if status == 0:
            self.pages = [levels_of(it) for it in self.read_built("a.katlas")[1]]
            self.sprites = {it["name"]: it for it in self.facts["sprites"]}

    def box_of(self, name, margin=0):
        it = self.sprites[name]
        return it["x"] - margin, it["y"] - margin, it["x"] + it["width"] + margin, it["y"] + it["height"] + margin

    def assert_shows(self, name, expected):
        it = self.sprites[name]
        own = with_margins(self.pages[it["page"]][0].crop(self.box_of(name)), it["image_size"], it["offset"])
        self.assertEqual(*([texel * (texel[3] > 0) for texel in image.convert("RGBA").getdata()] for image in (own, expected)))


class Pages(AtlasTest):
    def test_pixel_art_stays_exact_on_several_pages(self):
        choices = random.Random(1)
        images = {f"s{at}.png": with_margins(noise((choices.randint(1, 30), choices.randint(1, 30)), at), (40, 36), (at % 7, at % 5)) for at in range(60)}
        images["faint.png"] = painted((16, 16), lambda x, y: (x * 16, 3, y * 16, x + 16 * y))
        images["palette.png"] = noise((5, 5), 0).convert("RGB").quantize(7)
        images["empty.png"] = Image.new("RGBA", (4, 4))
        self.build(images, settings="page_size = 64")
        self.assertGreater(len(self.pages), 3)
        for name, image in images.items():
            self.assert_shows(name[:-4], image)

    def test_equal_images_are_stored_once_whatever_their_margins(self):
        self.build({"a.png": with_margins(noise((6, 6), 1), (20, 20), (3, 4)), "b.png": with_margins(noise((6, 6), 1), (30, 12), (9, 2))})
        self.assertEqual((self.box_of("a"), self.pages[0][0].size), (self.box_of("b"), (10, 10)))
        self.assertEqual([self.sprites[it]["offset"] for it in "ab"], [[2, 3], [8, 1]])

    def test_neither_mips_nor_blocks_bleed(self):
        colors = {f"s{at}": (255 * (at & 1), 255 * (at >> 1 & 1), 255 * (at >> 2), 255) for at in range(8)}
        for encoding in "rgba8", "bc1", "bc7":
            self.build({f"{name}.png": Image.new("RGBA", (9 + 3 * at, 31 - 2 * at), color) for at, (name, color) in enumerate(colors.items())},
                       settings=f"mips = true, encoding = '{encoding}'")
            self.assertEqual(len(self.pages[0]), 4)
            for number, level in enumerate(self.pages[0]):
                for name, color in colors.items():
                    # These are all the texels that a linear filter reads from inside the sprite.
                    left, top, right, bottom = self.box_of(name, 2**number // 2)
                    read = level.crop((left >> number, top >> number, -(-right >> number), -(-bottom >> number)))
                    self.assertLessEqual(largest_difference(read, Image.new("RGBA", read.size, color)), 1, (encoding, number, name))

    def test_a_clear_texel_has_the_colour_of_its_neighbour(self):
        self.build({"a.png": with_margins(Image.new("RGBA", (2, 2), (200, 10, 90, 255)), (8, 8), (3, 3))})
        self.assertEqual({it[:3] for it in self.pages[0][0].getdata()}, {(200, 10, 90)})

    def test_repainting_a_sprite_encodes_only_its_page(self):
        self.build({f"{it}.png": noise((60, 60), it) for it in "abc"}, settings="page_size = 64")
        self.build({"b.png": noise((60, 60), 1)}, settings="page_size = 64")
        self.assertEqual([it for it in self.built if it.endswith(".dds")], [f"a@sprites-{self.sprites['b']['page']}.dds"])


class Names(AtlasTest):
    def test_numbered_frames_are_a_sequence_in_the_order_of_their_numbers(self):
        names = "walk_10", "walk_2", "walk_1", "run/0002", "run/0001", "Hit (1)", "Hit (2)", "level3"
        self.build({f"{it}.png": noise((2, 2), it) for it in names})
        self.assertEqual(
            {it["name"]: it["frames"] for it in self.facts["sequences"]},
            {"walk": ["walk_1", "walk_2", "walk_10"], "run": ["run/0001", "run/0002"], "Hit": ["Hit (1)", "Hit (2)"], "level": ["level3"]},
        )

    def test_a_grid_cuts_a_sheet_and_leaves_out_its_empty_end(self):
        sheet = Image.new("RGBA", (2 + 3 * 8 + 2 * 2, 2 + 2 * 6 + 2))
        for at in range(5):
            sheet.paste(noise((8, 6), at), (1 + at % 3 * 10, 1 + at // 3 * 8))
        for grid, names in ("width = 8, height = 6", [f"hero_{at}" for at in range(5)]), (
            "columns = 3, rows = 2, row_names = { 'up', 'down' }", "hero/up_0 hero/up_1 hero/up_2 hero/down_0 hero/down_1".split()
        ):
            self.build({"hero.png": sheet}, f"{{ path = 'sprites/hero.png', grid = {{ {grid}, margin = 1, spacing = 2 }} }}")
            self.assertCountEqual(self.sprites, names)
            for at, name in enumerate(names):
                self.assert_shows(name, noise((8, 6), at))
        self.build({}, "{ path = 'sprites/hero.png', grid = { width = 8, height = 8 } }", status=1)
        self.assertIn("does not divide the 30 pixels", self.messages)

    def test_a_later_entry_gives_one_image_a_pivot_and_a_border(self):
        image = with_margins(noise((4, 4), 1), (20, 10), (8, 3))
        self.build({"a.png": image, "b.png": image}, "'sprites/*.png', { path = 'sprites/b.png', pivot = { 0.5, 1 }, border = { left = 1, bottom = 4 } }")
        self.assertEqual([self.sprites["b"][it] for it in ("pivot", "border", "width")], [[10, 10], [1, 0, 0, 4], 20])
        self.assertEqual([self.sprites["a"][it] for it in ("pivot", "width")], [[0, 0], 6])

    def test_one_sheet_may_be_cut_in_two_ways(self):
        entries = (f"{{ path = 'sprites/a.png', name = '{name}', grid = {{ columns = {count}, rows = 1 }} }}" for name, count in (("big", 1), ("small", 2)))
        self.build({"a.png": noise((8, 4), 1)}, ", ".join(entries))
        self.assertEqual(list(self.sprites), ["big_0", "small_0", "small_1"])
        self.assertIn("a.atlas", self.kiln("why", "sprites/a.png").stdout)

    def test_an_animated_image_fails(self):
        self.build({"a.gif": noise((4, 4), 1)}, "'sprites/*'")
        for name in "a.gif", "a.png":
            noise((4, 4), 1).save(self.folder / "sprites" / name, save_all=True, append_images=[noise((4, 4), 2)])
            self.build({}, f"'sprites/{name}'", status=1)
            self.assertIn("is animated", self.messages)

    def test_the_header_has_a_constant_for_each_sprite_and_sequence(self):
        self.build({f"{it}.png": noise((2, 2), it) for it in ("ui/Close Button", "new", "fire1", "fire2")})
        self.kiln("build", "--header", "assets.hpp")
        header = (self.folder / "assets.hpp").read_text()
        self.assertRegex(header, r'(?s)namespace assets::a_sequences \{\s*inline constexpr char fire\[\] = "fire";')
        self.assertIn('"ui/Close Button"', header)
        self.run_program("g++", "-std=c++20", "-fsyntax-only", "-xc++", "assets.hpp")

    def test_a_sprite_larger_than_a_page_fails(self):
        self.build({"wide.png": noise((2047, 2), 1)}, status=1)
        self.assertRegex(self.messages, "(?s)a.atlas:1:.*'wide' .* is 2047 x 2.*set page_size to 2049")

    def test_two_sprites_of_one_name_fail(self):
        self.build({"a/x.png": noise((2, 2), 1), "b/x.png": noise((2, 2), 2)}, "'sprites/a/*.png', 'sprites/b/*.png'", status=1)
        self.assertIn("two sprites are called 'x': one from 'sprites/a/x.png', and one from 'sprites/b/x.png'", self.messages)

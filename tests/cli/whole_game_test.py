"""Fonts, atlases and sounds with the commands that every type shares."""

import shutil

from PIL import Image

from support.pages import DEJAVU
from support.programs import SOURCES, ProgramTest

LISTS = "fonts = { { path = 'a.ttf', ranges = 'A-Z' } }, atlases = { 'Sprites/score.atlas' }, sounds = { 'Sounds/step.wav' }"
FILES = ["a.kfont", "a@glyphs-0.dds", "sounds/step.wav", "sprites/score.katlas", "sprites/score@sprites-0.dds"]


def copy_sources(folder):
    shutil.copy(DEJAVU, folder / "a.ttf")
    for name in "Sprites", "Sounds":
        shutil.copytree(SOURCES / "examples/walk/Content" / name, folder / name)


class SharedCommands(ProgramTest):
    def setUp(self):
        super().setUp()
        copy_sources(self.folder)
        self.write("AssetsToBuild.lua", f"return {{ {LISTS} }}")

    def test_cook_gives_the_same_files_as_a_build(self):
        self.kiln("build")
        for *words, name in ["font", "--set=ranges=A-Z", "a.ttf", "a.kfont"], ["atlas", "Sprites/score.atlas", FILES[3]], ["sound", "Sounds/step.wav", FILES[2]]:
            self.kiln("cook", *words, f"cooked/data/{name}")
        self.assertEqual(sorted(self.files_in("cooked/data")), FILES)
        self.assertEqual(self.files_in("cooked/data"), self.files_in("built/opengl/data"))

    def test_a_second_checkout_takes_all_from_the_cache(self):
        self.kiln("build", "--cache", "cache", "--out", "first")
        self.assertEqual(self.kiln_json("build", "--cache", "cache", "--out", "second")["from_cache"], len(FILES))
        self.assertEqual(self.files_in("first"), self.files_in("second"))

    def test_a_pack_has_the_pages_and_a_budget_counts_them(self):
        self.kiln("pack", "--compress")
        self.assertEqual([it["path"] for it in self.kiln_json("inspect", "built/opengl/data.kpack")["entries"]], [f"data/{it}" for it in FILES])
        self.assertIn("5 files built afresh, 0 different", self.kiln("verify").stdout)
        for kind in "fonts", "atlases", "sounds":
            self.write("AssetsToBuild.lua", f"return {{ settings = {{ budgets = {{ {kind} = '5 kB' }} }}, {LISTS} }}")
            self.assertRegex(self.kiln("build", status=1).stderr, f"{kind}.*budget|budget.*{kind}")

    def test_inspect_names_each_field_and_refuses_a_damaged_file(self):
        self.kiln("build")
        for name, field in (FILES[0], "kerning table"), (FILES[2], "samples"), (FILES[3], "sprite: name"):
            file = self.folder / "built/opengl/data" / name
            self.assertIn(field, self.kiln("inspect", "--hex", file).stdout)
            file.write_bytes(bytes(it ^ (at == 100) for at, it in enumerate(file.read_bytes())))
            self.assertIn("checksum", self.kiln("inspect", file, status=1).stderr)

    def count_of(self, color, *words):
        self.kiln("view", *words, "--screenshot", "shot.png")
        with Image.open(self.folder / "shot.png") as picture:
            return list(picture.convert("RGB").crop((0, 60, *picture.size)).getdata()).count(color)

    def test_view_shows_a_line_of_text_the_pages_and_the_waveform(self):
        self.kiln("build")
        one, two = (self.count_of((255, 255, 255), "built/opengl/data/a.kfont", "--text", it) for it in ("H", "HH"))
        self.assertTrue(500 < 1.8 * one < two < 2.2 * one, (one, two))
        self.assertGreater(self.count_of((255, 200, 40), "Sprites/score.atlas"), 10_000)
        self.assertGreater(self.count_of((255, 190, 40), "Sounds/step.wav"), 5000)

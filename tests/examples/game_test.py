"""The sample game, with no display and in a real window."""

import shutil
import subprocess
import time

from PIL import Image, ImageChops
from support.display import NO_DISPLAY, start_display
from support.programs import PROGRAMS, SAMPLE, ProgramTest
from support.window import WindowTest

GAME = PROGRAMS / "kiln-sample"


def changed_pixels(a, b):
    return sum(ImageChops.difference(a, b).convert("L").histogram()[4:])


def box_of(picture, over, under):
    """Around the pixels in which one channel is far above another."""
    lead = ImageChops.subtract(picture.getchannel(over), picture.getchannel(under))
    return lead.point(lambda value: 255 if value > 110 else 0).getbbox()


def helix_box(picture):
    return box_of(picture, "R", "B")


def gem_box(picture):
    return box_of(picture, "G", "R")


class GameTest(ProgramTest):
    def screenshot(self, game=GAME, *flags):
        self.run_program(game, *flags, "--screenshot", "shot.png", env=NO_DISPLAY)
        with Image.open(self.folder / "shot.png") as picture:
            return picture.copy()


class WithoutDisplay(GameTest):
    def test_it_links_no_lua_and_says_when_it_has_no_display(self):
        self.assertNotIn(b"lua_", GAME.read_bytes())
        self.assertIn("display", self.run_program(GAME, env=NO_DISPLAY, status=1).stderr)

    def test_gles_draws_the_same_picture(self):
        picture = self.screenshot()
        self.assertIsNotNone(helix_box(picture))
        # Only the bricks may differ, since gles gets their textures uncompressed.
        self.assertLess(changed_pixels(picture, self.screenshot(GAME, "--target", "gles")), 200)

    def test_an_installed_game_shows_each_render_state_and_names_a_damaged_file(self):
        shutil.copytree(SAMPLE, self.folder / "Content")
        self.kiln("build", "Content", "--out", ".", "--target", "opengl")
        game = shutil.copy(GAME, self.folder / "opengl")
        picture = self.screenshot(game)
        self.assertEqual((picture.size, changed_pixels(picture, self.screenshot())), ((1280, 720), 0))

        for name, state, opposite in [
            ("glass", 'blend = "alpha"', 'blend = "none"'),
            ("glass", "two_sided = true", "two_sided = false"),
            ("glass", "depth_write = false", "depth_write = true"),
            ("shadow", "depth_test = false", "depth_test = true"),
        ]:
            text = (SAMPLE / f"Effects/{name}.effect").read_text()
            effect = self.write(f"Content/Effects/{name}.effect", text.replace(state, opposite))
            self.kiln("build", "Content", "--out", ".", "--target", "opengl")
            self.assertGreater(changed_pixels(picture, self.screenshot(game)), 2000, state)
            effect.write_text(text)

        helix = self.folder / "opengl/data/meshes/helix.kmesh"
        helix.write_bytes(helix.read_bytes()[:-1])
        result = self.run_program(game, "--screenshot", "shot.png", status=1)
        self.assertIn("helix.kmesh: the file is cut short", result.stderr)

    def test_it_draws_the_same_from_a_pack(self):
        shutil.copytree(SAMPLE, self.folder / "Content")
        self.kiln("pack", "Content", "--out", ".", "--target", "opengl", "--compress")
        shutil.rmtree(self.folder / "opengl/data")
        self.assertEqual(self.screenshot(shutil.copy(GAME, self.folder / "opengl")).tobytes(), self.screenshot().tobytes())


class InAWindow(GameTest, WindowTest):
    size = 1280, 720
    program, target = GAME, "opengl"

    def start_game(self, *flags):
        self.environment = start_display(self.addCleanup)
        return self.start(self.program, *flags, env=self.environment, stdout=subprocess.DEVNULL)

    def play(self, *flags):
        self.game = self.start_game(*flags)
        self.find_window(self.game, "Kiln sample")
        self.wait_for(lambda: helix_box(self.grab()))
        self.xdotool("windowfocus", "--sync", self.window)

    def press(self, key, seconds=0.0):
        """The picture once it has changed and come to rest."""
        before = self.grab()
        self.xdotool("keydown", key, "sleep", str(seconds), "keyup", key)
        self.wait_for(lambda: changed_pixels(before, self.grab()))
        while changed_pixels(before, after := self.grab()):
            before = after
            time.sleep(0.5)
        return after

    def test_every_key(self):
        self.play("--freeze")
        self.assertIn("Geometry: 1280x720", self.xdotool("getwindowgeometry", self.window))
        start = self.screenshot()
        self.wait_for(lambda: changed_pixels(start, self.grab()) == 0)

        # A key that is held repeats, and must still switch only once.
        for key in ("Control_L", "Control_R", "space"):
            self.assertGreater(changed_pixels(start, self.press(key, 0.9)), 20_000, key)
            self.assertEqual(changed_pixels(start, self.press(key)), 0, key)

        left, bottom = 0, 3
        before = start
        for key, edge, sign in [("a", left, -1), ("d", left, 1), ("w", bottom, -1), ("s", bottom, 1)]:
            after = self.press(key, 0.25)
            self.assertGreater(sign * (helix_box(after)[edge] - helix_box(before)[edge]), 0, key)
            self.assertEqual(gem_box(after), gem_box(start), key)
            before = after
        for key, edge, sign in [("Right", left, -1), ("Left", left, 1), ("Up", bottom, 1), ("Down", bottom, -1)]:
            after = self.press(key, 0.25)
            self.assertGreater(sign * (gem_box(after)[edge] - gem_box(before)[edge]), 0, key)
            before = after

        self.xdotool("key", "Escape")
        self.assertEqual(self.game.wait(30), 0)

    def test_the_scene_moves_by_itself(self):
        self.play()
        first = self.grab()
        self.wait_for(lambda: changed_pixels(first, self.grab()) > 2000)

    def test_the_picture_follows_the_size_of_the_window(self):
        self.play("--freeze")
        self.xdotool("windowsize", "--sync", self.window, "640", "360")
        self.size = 640, 360
        halved = [edge / 2 for edge in helix_box(self.screenshot())]

        def fits(box):
            return box and all(abs(a - b) <= 2 for a, b in zip(box, halved))

        self.wait_for(lambda: fits(helix_box(self.grab())))

    def test_each_kind_of_asset_is_reloaded_and_a_bad_one_is_not(self):
        shutil.copytree(SAMPLE, self.folder / "Content")
        flags = "Content", "--out", ".", "--target", self.target
        self.kiln("build", *flags)
        self.program = shutil.copy(self.program, self.folder)
        self.start(PROGRAMS / "kiln", "watch", *flags, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.play("--freeze")

        def replace(path, old, new):
            text = (self.folder / "Content" / path).read_text()
            self.assertIn(old, text)
            self.write(f"Content/{path}", text.replace(old, new))

        # It cooks, but the game fills no such block.
        unfed = "Shaders/glass.frag", "void main() {", "uniform Unfed { float gone; };\nvoid main() { if (gone > 0.0) discard;"
        edits = [
            lambda: replace("Meshes/gem.mesh", "0.68", "0.3"),
            lambda: replace("Effects/glass.effect", 'blend = "alpha"', 'blend = "none"'),
            lambda: replace("Shaders/lighting.inc", "vec3(1.25, 1.08, 0.88)", "vec3(0.9, 1.2, 1.4)"),
            lambda: Image.new("RGB", (8, 8), "white").save(self.folder / "Content/Models/bricks.png"),
            lambda: replace("Models/kiln.gltf", '"baseColorTexture"', '"baseColorFactor": [0, 0, 1, 1], "baseColorTexture"'),
            lambda: replace("Scenes/main.scene", "{ 2, 0, 0 }", "{ 3, 0, 0 }"),
        ]
        for edit in edits:
            before = self.grab()
            edit()
            self.wait_for(lambda: changed_pixels(before, self.grab()) > 1000)
        before = self.grab()
        replace(*unfed)
        self.kiln("build", *flags)
        self.assertGreater(changed_pixels(before, self.press("space")), 1000)
        self.assertIsNone(self.game.poll())

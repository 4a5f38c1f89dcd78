"""The sample game, with no display and in a real window."""

import os
import shutil
import subprocess
import time

from PIL import Image, ImageChops, ImageGrab
from support.programs import PROGRAMS, SAMPLE, ProgramTest

GAME = PROGRAMS / "kiln-sample"
NO_DISPLAY = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}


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
        self.assertEqual(changed_pixels(picture, self.screenshot(GAME, "--target", "gles")), 0)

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


class InAWindow(GameTest):
    def play(self, *flags):
        flags_of_x = "-displayfd 1 -screen 0 1280x720x24 -nolisten tcp".split()
        server = self.start("Xvfb", *flags_of_x, stdout=subprocess.PIPE)
        self.addCleanup(server.wait)
        self.addCleanup(server.terminate)
        self.environment = {**NO_DISPLAY, "DISPLAY": ":" + server.stdout.readline().strip()}
        self.game = self.start(GAME, *flags, env=self.environment)
        self.wait_for(lambda: helix_box(self.grab()))
        self.window = self.xdotool("search", "--name", "^Kiln sample$").split()[-1]
        self.xdotool("windowfocus", "--sync", self.window)

    def xdotool(self, *words):
        return self.run_program("xdotool", *words, env=self.environment).stdout

    def grab(self):
        return ImageGrab.grab(xdisplay=self.environment["DISPLAY"]).convert("RGB")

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

"""The second sample."""

import shutil
import subprocess

from PIL import Image
from examples.game_test import box_of, changed_pixels
from support.display import NO_DISPLAY, start_display
from support.programs import PROGRAMS, SOURCES, ProgramTest
from support.window import WindowTest

WALK = PROGRAMS / "walk/kiln-walk"


def feet_of(picture):
    """They are the only yellow below the character's middle."""
    return box_of(picture.crop((500, 400, 780, 600)), "G", "B")


class WalkTest(ProgramTest):
    def screenshot(self, *flags, program=(WALK,), env=NO_DISPLAY):
        self.run_program(*program, *flags, "--screenshot", "shot.png", env=env)
        with Image.open(self.folder / "shot.png") as picture:
            return picture.copy()


class WithoutDisplay(WalkTest):
    def test_the_character_stands_and_then_strides_through_the_level(self):
        standing, striding = self.screenshot("--time", "1"), self.screenshot("--time", "2.25")
        self.assertLess(changed_pixels(standing, self.screenshot()), 10_000)
        self.assertGreater(changed_pixels(standing, striding), 100_000)
        self.assertGreater(feet_of(striding)[3], feet_of(standing)[3] + 5)
        self.assertLess(changed_pixels(striding, self.screenshot("--time", "2.25", "--target", "gles")), 2000)

    def test_it_takes_other_models_and_names_one_that_is_missing(self):
        self.assertIsNone(feet_of(self.screenshot("--character", "data/levels/stack.kmodel")))
        self.assertIn("none.kmodel", self.run_program(WALK, "--level", "none.kmodel", "--screenshot", "a.png", status=1).stderr)


class InAWindow(WindowTest):
    size = 1280, 720

    def test_it_obeys_the_keys_and_reloads_a_changed_level_and_clip(self):
        shutil.copytree(SOURCES / "examples/walk/Content", self.folder, dirs_exist_ok=True)
        self.kiln("build", "--target", "opengl")
        self.environment = start_display(self.addCleanup)
        game = self.start(WALK, "--data", "built/opengl", env=self.environment, stdout=subprocess.PIPE)
        self.find_window(game, "Kiln walk")
        self.wait_for(lambda: feet_of(self.grab()))
        self.xdotool("windowfocus", "--sync", self.window, "key", "space")
        before = self.grab()
        self.xdotool("keydown", "w")
        self.wait_for(lambda: changed_pixels(before, self.grab()) > 100_000)
        self.xdotool("keyup", "w")
        self.write("Levels/yard.model", "return { nodes = {} }")
        self.write("AssetsToBuild.lua", (self.folder / "AssetsToBuild.lua").read_text().replace("Idle = {", "Idle = { to = 1,"))
        self.kiln("build", "--target", "opengl")
        self.wait_for(lambda: self.grab().getpixel((100, 700))[2] > 170)  # The sky shows where the ground was.
        self.xdotool("key", "Escape")
        self.assertIn("changed: data/models/pip@idle.kclip", game.communicate(timeout=30)[0])
        self.assertEqual(game.returncode, 0)

"""Both samples, drawn with Vulkan under its validation layers."""

import subprocess

from PIL import Image
from examples.game_test import GAME, changed_pixels
from examples.walk_test import WALK, WalkTest
from support.display import NO_DISPLAY, start_display
from support.drawing import assert_valid_vulkan, validating
from support.window import WindowTest


class WithVulkan(WalkTest, WindowTest):
    size = 1280, 720

    def test_both_samples_draw_as_with_opengl_and_the_validation_layers_say_nothing(self):
        for game in (GAME,), (WALK, "--time", "2.25"):
            assert_valid_vulkan(self, self.run_program(*game, "--target", "vulkan", "--screenshot", "vulkan.png", env=validating(self, NO_DISPLAY)))
            with Image.open(self.folder / "vulkan.png") as picture:
                self.assertLess(changed_pixels(picture, self.screenshot(program=game)), 200, game)

    def test_a_window_shows_the_picture_and_may_change_its_size(self):
        self.environment = start_display(self.addCleanup)
        with open(self.folder / "log", "w") as log:
            game = self.start(GAME, "--freeze", "--target", "vulkan", env=validating(self, self.environment), stdout=subprocess.PIPE, stderr=log)
        self.find_window(game, "Kiln sample")
        expected = self.screenshot(program=[GAME])
        self.wait_for(lambda: changed_pixels(self.grab(), expected) < 200)
        self.size = 640, 360
        self.xdotool("windowsize", "--sync", self.window, *map(str, self.size))
        self.wait_for(lambda: changed_pixels(self.grab(), expected.reduce(2)) < 20_000)
        self.xdotool("windowfocus", "--sync", self.window, "key", "Escape")
        words = game.communicate(timeout=30)[0]
        assert_valid_vulkan(self, subprocess.CompletedProcess((), game.returncode, words, (self.folder / "log").read_text()))
        self.assertEqual(game.returncode, 0)

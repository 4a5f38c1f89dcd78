"""kiln-sample.exe."""

import os
import shutil

from PIL import Image

from examples import game_test
from support.programs import SAMPLE
from support.drawing import share_alike
from support.wine import WINDOWS_PROGRAMS, WINE, exe, setUpModule  # noqa: F401


def screenshot_of(test, game=WINDOWS_PROGRAMS / "kiln-sample.exe"):
    test.run_program(WINE, game, "--screenshot", "Direct3D é.png")
    with Image.open(test.folder / "Direct3D é.png") as picture:
        return picture.copy()


class BesideOpenGl(game_test.GameTest):
    def test_it_draws_the_same_picture(self):
        picture = screenshot_of(self)
        self.assertIsNotNone(game_test.helix_box(picture))
        self.assertGreaterEqual(share_alike(picture, self.screenshot()), 0.999)

    def test_it_draws_what_kiln_exe_packs_and_the_wrong_winding_is_noticed(self):
        shutil.copytree(SAMPLE, self.folder / "Content")
        self.run_program(*exe("kiln"), "pack", "Content", "--out", ".", "--target", "d3d11", "--compress")
        shutil.rmtree(self.folder / "d3d11/data")
        game = shutil.copy(WINDOWS_PROGRAMS / "kiln-sample.exe", self.folder / "d3d11")
        expected = self.screenshot()
        self.assertGreaterEqual(share_alike(screenshot_of(self, game), expected), 0.999)
        helix = "Content/Meshes/helix.mesh", "d3d11/data/meshes/helix.kmesh"
        self.kiln("cook", "mesh", *helix, "--root", "Content", "--target", "d3d11", "--set", "winding=cw")
        self.assertLess(share_alike(screenshot_of(self, game), expected), 0.99)


class InAWindow(game_test.InAWindow):
    screenshot = screenshot_of
    program, target = WINDOWS_PROGRAMS / "kiln-sample.exe", "d3d11"

    def start_game(self, *flags):
        self.environment = os.environ
        return self.start(WINE, self.program, *flags)

"""The second sample."""

import shutil
import subprocess

from PIL import Image
from cli.sounds_test import wav_file
from examples.game_test import box_of, changed_pixels
from support.display import NO_DISPLAY, start_display
from support.pages import CANTARELL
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

    def test_the_score_has_its_star_and_counts_the_steps_on_each_target(self):
        none, still_none, two = (self.screenshot("--time", it).crop((36, 32, 228, 80)) for it in ("0", "1.4", "2.25"))
        self.assertEqual(none.getpixel((24, 26))[:3], self.screenshot("--target", "vulkan").getpixel((60, 58))[:3])
        self.assertEqual(none.getpixel((24, 26))[0], 255)
        none, still_none, two = ([min(it[:3]) > 200 for it in picture.getdata()] for picture in (none, still_none, two))
        self.assertTrue(sum(none) > 400 and none == still_none != two)

    def test_it_takes_other_models_and_names_one_that_is_missing(self):
        self.assertIsNone(feet_of(self.screenshot("--character", "data/levels/stack.kmodel")))
        self.assertIn("none.kmodel", self.run_program(WALK, "--level", "none.kmodel", "--screenshot", "a.png", status=1).stderr)


class InAWindow(WindowTest):
    size = 1280, 720

    def test_it_plays_the_footstep_and_reloads_it_with_the_font_and_the_atlas(self):
        shutil.copytree(SOURCES / "examples/walk/Content", self.folder, dirs_exist_ok=True)
        self.kiln("build", "--target", "opengl")
        heard = self.write("heard.raw", "")
        self.environment = {**start_display(self.addCleanup), "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(heard)}
        game = self.start(WALK, "--data", "built/opengl", env=self.environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.find_window(game, "Kiln walk")
        self.wait_for(lambda: any(heard.read_bytes()))
        before = self.grab().crop((92, 32, 180, 80))
        (self.folder / "Sounds/step.wav").write_bytes(wav_file([0.25, -0.5] * 4000, 48000, 2))
        Image.new("RGB", (40, 40), (0, 255, 0)).save(self.folder / "Sprites/star.png")
        shutil.copy(CANTARELL, self.folder / "Fonts/DejaVuSans.ttf")
        self.kiln("build", "--target", "opengl")
        self.wait_for(lambda: self.grab().getpixel((40, 36))[:3] == (0, 255, 0))
        self.assertGreater(*(sum(min(it[:3]) > 200 for it in picture.getdata()) for picture in (before, self.grab().crop((92, 32, 180, 80)))))
        self.wait_for(lambda: wav_file([0.25, -0.5] * 1000)[44:] in heard.read_bytes())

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
        self.assertIn("changed: data/character@idle.kclip", game.communicate(timeout=30)[0])
        self.assertEqual(game.returncode, 0)

"""Drawing cooked files with kiln-draw."""

import os
import subprocess
from unittest import mock

from PIL import Image, ImageChops

from support.programs import PROGRAMS, ProgramTest

BLACK, RED, GREEN = (0, 0, 0), (255, 0, 0), (0, 255, 0)


def triangle(depth, color, indices="0, 1, 2"):
    """It covers the middle of the picture, and not its top corners."""
    corners = ", ".join(f"{{ {at}, {depth}, {color} }}" for at in ("-0.9, -0.9", "0.9, -0.9", "0, 0.9"))
    return f"return {{ vertices = {{ {corners} }}, indices = {{ {indices} }} }}"


def share_alike(a, b):
    """Returns the share of the pixels whose channels are all within 2/255."""
    red, green, blue = ImageChops.difference(a, b).split()
    largest = ImageChops.lighter(ImageChops.lighter(red, green), blue)
    return sum(largest.histogram()[:3]) / (a.width * a.height)


class DrawingTest(ProgramTest):
    target = "opengl"
    flags = ()

    def build(self, *flags):
        materials = ", materials = { 'a.material' }" if (self.folder / "a.material").exists() else ""
        self.write("AssetsToBuild.lua", f"return {{ meshes = {{ '*.mesh' }}, effects = {{ '*.effect' }}{materials} }}")
        return self.kiln("build", "--target", self.target, *self.flags, *flags)

    def judge_shaders(self, *flags):
        self.kiln("build", "--target", "vulkan", *self.flags, *flags)
        for shader in (self.folder / "built/vulkan").rglob("*.kshader"):
            code = subprocess.check_output([PROGRAMS / "kiln", "dump", shader])
            subprocess.run(["spirv-val", "--target-env", "vulkan1.0", "-"], input=code, check=True)

    def run_draw(self, *words):
        self.run_program(PROGRAMS / "kiln-draw", *words)

    def draw(self, *pairs, blocks=None, part=None, extensions=("kmesh", "keffect")):
        """Each pair is "MESH EFFECT", or a list of kiln-draw's own words, which may hold {target}. The blocks are bytes, by their names."""
        steps = ["--part", *map(str, part)] if part else []
        for name, contents in (blocks or {}).items():
            (self.folder / f"{name}.bin").write_bytes(contents)
            steps += ["--block", name, f"{name}.bin"]
        for pair in pairs:
            words = pair if isinstance(pair, list) else [f"data/{name}.{end}" for name, end in zip(pair.split(), extensions)]
            steps += [word.format(target=self.target) for word in words]
        self.run_draw(f"built/{self.target}", "out.png", *steps)
        with Image.open(self.folder / "out.png") as picture:
            return picture.copy()

    def middle(self, *pairs, **options):
        return self.draw(*pairs, **options).getpixel((32, 32))

    def assert_color(self, got, expected):
        self.assertLessEqual(max(abs(a - b) for a, b in zip(got, expected)), 1, (got, expected))


class LikeOpenGl:
    """Mixed into the tests of another target, it also draws each scene with OpenGL, and compares the whole pictures."""

    def build(self, *flags):
        return super().build("--target", "opengl", *flags)

    def likeness(self, *pairs, **options):
        picture = DrawingTest.draw(self, *pairs, **options)
        with mock.patch.object(self, "target", "opengl"):
            return picture, share_alike(picture, DrawingTest.draw(self, *pairs, **options))

    def draw(self, *pairs, **options):
        picture, share = self.likeness(*pairs, **options)
        self.assertGreaterEqual(share, 0.999, pairs)
        return picture


class OnGles(LikeOpenGl):
    target = "gles"


class OnVulkan(LikeOpenGl):
    target = "vulkan"

    def run_draw(self, folder, *words):
        if folder.endswith("opengl"):
            return super().run_draw(folder, *words)
        assert_valid_vulkan(self, self.run_program(PROGRAMS / "kiln-draw", folder, *words, env=validating(self, os.environ)))


def validating(test, environment):
    """Returns the environment in which Vulkan's validation layers print their errors and warnings."""
    lines = "report_flags = error,warn", "enables = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT"
    settings = test.write("vk_layer_settings.txt", "".join(f"khronos_validation.{line}\n" for line in lines))
    return {**environment, "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation", "VK_LAYER_SETTINGS_PATH": str(settings), "VK_LOADER_DEBUG": "layer"}


def assert_valid_vulkan(test, result):
    test.assertRegex(result.stderr, "Insert instance layer .?VK_LAYER_KHRONOS_validation")
    test.assertFalse(result.stdout)

"""Drawing cooked files with kiln-draw."""

import subprocess

from PIL import Image

from support.programs import PROGRAMS, ProgramTest

BLACK, RED, GREEN = (0, 0, 0), (255, 0, 0), (0, 255, 0)


def triangle(depth, color, indices="0, 1, 2"):
    """It covers the middle of the picture, and not its top corners."""
    corners = ", ".join(f"{{ {at}, {depth}, {color} }}" for at in ("-0.9, -0.9", "0.9, -0.9", "0, 0.9"))
    return f"return {{ vertices = {{ {corners} }}, indices = {{ {indices} }} }}"


class DrawingTest(ProgramTest):
    target = "opengl"
    flags = ()

    def build(self, *flags):
        materials = ", materials = { 'a.material' }" if (self.folder / "a.material").exists() else ""
        self.write("AssetsToBuild.lua", f"return {{ meshes = {{ '*.mesh' }}, effects = {{ '*.effect' }}{materials} }}")
        return self.kiln("build", "--target", self.target, *self.flags, *flags)

    def validate_spirv(self, *flags):
        self.kiln("build", "--target", "vulkan", *self.flags, *flags)
        for shader in (self.folder / "built/vulkan").rglob("*.kshader"):
            code = subprocess.check_output([PROGRAMS / "kiln", "dump", shader])
            subprocess.run(["spirv-val", "--target-env", "vulkan1.0", "-"], input=code, check=True)

    def run_draw(self, *words):
        self.run_program(PROGRAMS / "kiln-draw", *words)

    def draw(self, *pairs, blocks=None, part=None, extensions=("kmesh", "keffect")):
        """Each pair is "MESH EFFECT". The blocks are bytes, by their names."""
        steps = ["--part", *map(str, part)] if part else []
        for name, contents in (blocks or {}).items():
            (self.folder / f"{name}.bin").write_bytes(contents)
            steps += ["--block", name, f"{name}.bin"]
        steps += [f"data/{name}.{end}" for pair in pairs for name, end in zip(pair.split(), extensions)]
        self.run_draw(f"built/{self.target}", "out.png", *steps)
        with Image.open(self.folder / "out.png") as picture:
            return picture.copy()

    def middle(self, *pairs, **options):
        return self.draw(*pairs, **options).getpixel((32, 32))

    def assert_color(self, got, expected):
        self.assertLessEqual(max(abs(a - b) for a, b in zip(got, expected)), 1, (got, expected))

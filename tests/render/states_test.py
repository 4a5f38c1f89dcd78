"""Each render state, by the pixels that it changes."""

import shutil

from PIL import Image
from support.programs import PROGRAMS, SAMPLE, ProgramTest

BLACK, RED, GREEN = (0, 0, 0), (255, 0, 0), (0, 255, 0)
STATES = {
    "plain": "",
    "alpha": "alpha_transparency = true",
    "no_test": "depth_test = false",
    "no_write": "depth_write = false",
    "no_depth": "depth_test = false, depth_write = false",
    "two_sided": "two_sided = true",
    "wireframe": "wireframe = true",
}


def triangle(depth, color, indices="0, 1, 2"):
    """It covers the middle of the picture, and not its top corners."""
    corners = ", ".join(f"{{ {at}, {depth}, {color} }}" for at in ("-0.9, -0.9", "0.9, -0.9", "0, 0.9"))
    return f"return {{ vertices = {{ {corners} }}, indices = {{ {indices} }} }}"


class RenderStates(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SAMPLE / "Shaders", self.folder / "Shaders")
        self.write("near.mesh", triangle(0.2, "1, 0, 0, 0.4"))
        self.write("far.mesh", triangle(0.8, "0, 1, 0, 1"))
        self.write("back.mesh", triangle(0.2, "1, 0, 0, 1", "0, 2, 1"))
        shaders = 'vertex_shader = "Shaders/sky_vertex.shader", fragment_shader = "Shaders/sky_fragment.shader"'
        for name, state in STATES.items():
            self.write(f"{name}.effect", f"return {{ {shaders}, render_state = {{ {state} }} }}")
        self.write("AssetsToBuild.lua", "return { meshes = { '*.mesh' }, effects = { '*.effect' } }")

    def draw(self, *pairs, extensions=("kmesh", "keffect")):
        files = [f"data/{name}.{end}" for pair in pairs for name, end in zip(pair.split(), extensions)]
        self.run_program(PROGRAMS / "kiln-draw", "built/opengl", "out.png", *files)
        with Image.open(self.folder / "out.png") as picture:
            return picture.copy()

    def middle(self, *pairs, **options):
        return self.draw(*pairs, **options).getpixel((32, 32))

    def test_each_state_changes_its_pixels(self):
        self.kiln("build")
        picture = self.draw("near plain")
        self.assertEqual([picture.getpixel(at) for at in ((32, 32), (8, 8), (8, 56))], [RED, BLACK, RED])
        self.assertEqual(self.middle("near plain", "far plain"), RED)
        self.assertEqual(self.middle("near plain", "far no_test"), GREEN)
        self.assertEqual(self.middle("near no_write", "far plain"), GREEN)
        self.assertEqual(self.middle("near no_test", "far plain"), RED)
        self.assertEqual(self.middle("near plain", "far no_write"), RED)
        self.assertEqual(self.middle("back plain"), BLACK)
        self.assertEqual(self.middle("back two_sided"), RED)
        for got, expected in zip(self.middle("far plain", "near alpha"), (102, 153, 0)):
            self.assertAlmostEqual(got, expected, delta=1)
        wires = self.draw("near wireframe")
        self.assertEqual(wires.getpixel((32, 32)), BLACK)
        self.assertIsNotNone(wires.getbbox())

    def test_the_manuals_loader_draws_classic_files(self):
        self.kiln("build")
        native = self.draw("far plain", "near alpha")
        for name in ("no_test", "no_write", "wireframe"):
            (self.folder / f"{name}.effect").unlink()
        self.kiln("build", "--format", "classic", "--set", "meshes.attributes=position,color")
        classic = {"extensions": ("mesh", "effect")}
        self.assertEqual(self.draw("far plain", "near alpha", **classic).tobytes(), native.tobytes())
        self.assertEqual(self.middle("near plain", "far no_depth", **classic), GREEN)
        self.assertEqual(self.middle("back two_sided", **classic), RED)

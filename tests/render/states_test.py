"""Each render state, by the pixels that it changes."""

import operator
import shutil

from support import drawing
from support.drawing import BLACK, GREEN, RED, DrawingTest, triangle
from support.programs import SAMPLE

STATES = {
    "plain": "",
    "alpha": "alpha_transparency = true",
    "premultiplied": "blend = 'premultiplied'",
    "additive": "blend = 'additive'",
    "no_test": "depth_test = false",
    "no_write": "depth_write = false",
    "no_depth": "depth_test = false, depth_write = false",
    "two_sided": "two_sided = true",
    "wireframe": "wireframe = true",
}
COMPARISONS = {
    "less": operator.lt,
    "less_equal": operator.le,
    "equal": operator.eq,
    "greater_equal": operator.ge,
    "greater": operator.gt,
    "not_equal": operator.ne,
    "always": lambda new, old: True,
    "never": lambda new, old: False,
}


class StatesTest(DrawingTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SAMPLE / "Shaders", self.folder / "Shaders")
        self.write("near.mesh", triangle(0.2, "1, 0, 0, 0.4"))
        self.write("far.mesh", triangle(0.8, "0, 1, 0, 1"))
        self.write("back.mesh", triangle(0.2, "1, 0, 0, 1", "0, 2, 1"))

    def build_effects(self, states, *flags):
        shaders = 'vertex_shader = "Shaders/sky_vertex.shader", fragment_shader = "Shaders/sky_fragment.shader"'
        for name, state in states.items():
            self.write(f"{name}.effect", f"return {{ {shaders}, render_state = {{ {state} }} }}")
        return self.build(*flags)


class OnOpenGl(StatesTest):
    def test_each_state_changes_its_pixels(self):
        self.build_effects(STATES)
        picture = self.draw("near plain")
        self.assertEqual([picture.getpixel(at) for at in ((32, 32), (8, 8), (8, 56))], [RED, BLACK, RED])
        self.assertEqual(self.middle("near plain", "far plain"), RED)
        self.assertEqual(self.middle("near plain", "far no_test"), GREEN)
        self.assertEqual(self.middle("near no_write", "far plain"), GREEN)
        self.assertEqual(self.middle("near no_test", "far plain"), RED)
        self.assertEqual(self.middle("near plain", "far no_write"), RED)
        self.assertEqual(self.middle("back plain"), BLACK)
        self.assertEqual(self.middle("back two_sided"), RED)
        self.assert_color(self.middle("far plain", "near alpha"), (102, 153, 0))
        self.assert_color(self.middle("far plain", "near premultiplied"), (255, 153, 0))
        self.assert_color(self.middle("far plain", "near additive"), (102, 255, 0))

    def test_culling_masks_bias_and_coverage(self):
        self.write("same.mesh", triangle(0.2, "0, 1, 0, 1"))
        self.build_effects({"plain": "", "front": "cull = 'front'", "green": "color_mask = 'g', depth_test = false", "nearer": "depth_bias = -16", "cover": "alpha_to_coverage = true"})
        self.assertEqual([self.middle("near front"), self.middle("back front")], [BLACK, RED])
        self.assertEqual(self.middle("near plain", "far green"), (255, 255, 0))
        self.assertEqual([self.middle("near plain", "same plain"), self.middle("near plain", "same nearer")], [RED, GREEN])
        self.assertTrue(60 < self.middle("near cover")[0] < 130)  # An alpha of 0.4 covers one or two of the four samples.

    def test_blend_factors_and_operations(self):
        self.write("grey.mesh", triangle(0.8, "0.8, 0.4, 0.2, 1"))
        blends = {
            "blend = 'multiply'": (204, 0, 0),
            "blend_source = 'source_alpha', blend_target = 'one', blend_op = 'reverse_subtract'": (102, 102, 51),
            "blend_source = 'one_minus_target_color', blend_target = 'source_alpha'": (133, 41, 20),
            "blend_op = 'max'": (255, 102, 51),
        }
        self.build_effects({"plain": ""} | {f"b{at}": state for at, state in enumerate(blends)})
        for at, expected in enumerate(blends.values()):
            self.assert_color(self.middle("grey plain", f"near b{at}"), expected)

    def test_the_stencil_masks_a_later_draw_and_each_face_has_its_own_operation(self):
        marking = "color_mask = 'none', depth_write = false, cull = 'none', stencil_pass = 'replace', back_stencil_pass = 'invert'"
        self.build_effects({"mark": marking + ", stencil_reference = 3, stencil_write_mask = 15"} | {f"is{it}": f"stencil_compare = 'equal', stencil_reference = {it}" for it in (3, 15)})
        pictures = [self.middle(f"{mesh} mark", f"far is{value}") for mesh in ("near", "back") for value in (3, 15)]
        self.assertEqual(pictures, [GREEN, BLACK, BLACK, GREEN])

    def test_each_outcome_of_the_tests_has_its_own_stencil_operation(self):
        hidden = "color_mask = 'none', depth_write = false, stencil_reference = 7, stencil_fail = 'replace', stencil_depth_fail = 'invert', stencil_pass = 'increment'"
        looks = {f"is{it}": f"stencil_compare = 'equal', depth_test = false, stencil_reference = {it}" for it in (1, 7, 255)}
        self.build_effects({"plain": "", "never": hidden + ", stencil_compare = 'never'", "mark": hidden, "low": looks["is1"] + ", stencil_read_mask = 1"} | looks)
        for draws, value in (["near mark"], 1), (["near never"], 7), (["near plain", "far mark"], 255):
            self.assertEqual(self.middle(*draws, f"far is{value}"), GREEN, value)
        self.assertEqual([self.middle("near never", f"far {look}") for look in ("is1", "low")], [BLACK, GREEN])

    def test_a_bias_by_the_slope_moves_only_a_slanted_triangle(self):
        for name, color in ("red", "1, 0, 0, 1"), ("green", "0, 1, 0, 1"):
            self.write(f"{name}.mesh", triangle(0.2, color).replace("0, 0.9, 0.2", "0, 0.9, 0.8"))
        self.write("flat.mesh", triangle(0.2, "0, 1, 0, 1"))
        self.build_effects({"plain": "", "nearer": "depth_bias_slope = -1"})
        self.assertEqual([self.middle("red plain", "green nearer"), self.middle("near plain", "flat nearer")], [GREEN, RED])

    def test_alpha_has_a_blend_of_its_own(self):
        """The picture's alpha starts as 1, and the second draw shows what the first has left of it."""
        show = "blend_source = 'target_alpha', blend_target = 'zero', depth_test = false"
        self.build_effects({"show": show, "less": "alpha_blend_source = 'one', alpha_blend_target = 'one', alpha_blend_op = 'reverse_subtract'"})
        self.assert_color(self.middle("near less", "far show"), (0, 153, 0))

    def test_a_depth_pass_needs_no_fragment_shader_or_an_empty_one(self):
        self.write("a.vert", "#version 330\nin vec3 pos; void main() { gl_Position = vec4(pos, 1.0); }")
        self.write("a.frag", "#version 330\nvoid main() {}")
        self.write("none.effect", "return { vertex_shader = 'a.vert' }")
        self.write("empty.effect", "return { vertex_shader = 'a.vert', fragment_shader = 'a.frag', color_mask = 'none', depth_test = true, depth_write = true }")
        self.write("farther.mesh", triangle(0.9, "1, 0, 0, 1"))
        self.build_effects({"plain": ""})
        for effect in "none", "empty":
            self.assertEqual(self.middle("farther plain", f"near {effect}", "far plain"), RED, effect)

    def test_wireframe_draws_only_the_edges(self):
        self.build_effects(STATES)
        wires = self.draw("near wireframe")
        self.assertEqual(wires.getpixel((32, 32)), BLACK)
        self.assertIsNotNone(wires.getbbox())

    def test_each_depth_comparison(self):
        # Three small triangles in a row: nearer than the red one, as near, and farther.
        depths = {24: 0.25, 32: 0.5, 40: 0.75}
        corners = ", ".join(
            f"{{ {x / 32 - 1 + dx}, {y}, {depth}, 0, 1, 0, 1 }}"
            for x, depth in depths.items()
            for dx, y in ((-0.12, -0.2), (0.12, -0.2), (0, 0.3))
        )
        self.write("row.mesh", f"return {{ vertices = {{ {corners} }}, indices = {{ 0,1,2,3,4,5,6,7,8 }} }}")
        self.write("wall.mesh", triangle(0.5, "1, 0, 0, 1"))
        self.build_effects({name: f"depth_compare = '{name}'" for name in COMPARISONS})
        for name, passes in COMPARISONS.items():
            picture = self.draw("wall less", f"row {name}")
            expected = [GREEN if passes(depth, 0.5) else RED for depth in depths.values()]
            self.assertEqual([picture.getpixel((x, 35)) for x in depths], expected, name)


class OnVulkan(drawing.OnVulkan, OnOpenGl):
    pass


class OnGles(drawing.OnGles, OnOpenGl):
    flags = ("--warning", "no_wireframe=warn")

    def test_wireframe_draws_only_the_edges(self):
        self.assertIn("gles has no wireframe", self.build_effects(STATES).stderr)
        self.assertEqual(self.likeness("near wireframe")[0].getpixel((32, 32)), RED)


class ClassicFiles(StatesTest):
    def test_the_manuals_loader_draws_them(self):
        states = {name: STATES[name] for name in ("plain", "alpha", "no_depth", "two_sided")}
        self.build_effects(states)
        native = self.draw("far plain", "near alpha")
        self.build("--format", "classic", "--set", "meshes.attributes=position,color")
        classic = {"extensions": ("mesh", "effect")}
        self.assertEqual(self.draw("far plain", "near alpha", **classic).tobytes(), native.tobytes())
        self.assertEqual(self.middle("near plain", "far no_depth", **classic), GREEN)
        self.assertEqual(self.middle("back two_sided", **classic), RED)

"""Cameras, lights and custom properties from each format, and models that are written in Lua."""

import math

from support.gltf import Gltf
from support.models import ModelTest
from support.programs import SOURCES, TRIANGLE


def rounded(value):
    if isinstance(value, dict):
        return {key: rounded(it) for key, it in value.items()}
    return [rounded(it) for it in value] if isinstance(value, list) else round(value, 3) if isinstance(value, float) else value


class Attachments(ModelTest):
    def test_gltf_gives_them_in_the_built_unit_and_axes(self):
        extras = {"kind": "spawn", "team": 2**24 + 1, "on": True, "tint": [1, 0.5], "loot": {"gold": 5, "items": ["key"]}}
        model = Gltf([{"name": "gone", "camera": 0}, {"camera": 0, "extras": extras, "extensions": {"KHR_lights_punctual": {"light": 0}}}])
        model.add("cameras", {"type": "orthographic", "orthographic": {"xmag": 3, "ymag": 2, "znear": 0.5, "zfar": 9}})
        model.json["extensions"] = {"KHR_lights_punctual": {"lights": [{"type": "spot", "range": 4, "intensity": 7, "spot": {}}]}}
        self.build_model(model, "scale = 2, up_axis = 'z', drop_nodes = { 'gone' }")
        facts = rounded(self.facts())
        self.assertEqual(facts["nodes"][0]["properties"], {"kind": "spawn", "team": 2**24 + 1, "on": True, "tint": [1, 0.5], "loot.gold": 5, "loot.items.0": "key"})
        self.assertEqual(facts["cameras"], [{"node": 0, "forward": [0, -1, 0], "up": [0, 0, -1], "field_of_view": 0, "height": 8, "aspect": 1.5, "near": 1, "far": 18}])
        self.assertEqual(list(facts["lights"][0].values()), [0, "spot", [0, -1, 0], [1, 1, 1], 7, 8, 0, round(math.pi / 4, 3)])

    def test_fbx_and_collada_give_them_too(self):
        for name, forward in ("fbx/all.fbx", [1, 0, 0]), ("collada/all.dae", [0, -1, 0]):
            with self.subTest(name):
                source = "a" + name[-4:]
                self.build_lists(f"models = {{ '{source}' }}", **{source: (SOURCES / "tests/fuzz/seeds" / name).read_text()})
                facts = rounded(self.facts())
                camera, light = facts["cameras"][0], facts["lights"][0]
                self.assertEqual(facts["nodes"][camera["node"]]["properties"], {"kind": "spawn", "team": 2})
                # It sees 90 degrees across a picture that is twice as wide as it is high.
                self.assertEqual([camera["forward"], camera["field_of_view"]], [forward, round(2 * math.atan(0.5), 3)])
                self.assertEqual([light["type"], light["intensity"], light["outer_angle"]], ["spot", 2, round(math.pi / 6, 3)])

    def test_a_broken_camera_stops_a_model_and_not_a_mesh(self):
        model = Gltf([{"mesh": 0, "camera": 3}])
        model.mesh([[0, 0, 0], [1, 0, 0], [0, 1, 0]])
        self.assertIn("nodes[0].camera", self.build_model(model, status=1))
        self.assertEqual(self.build_lists("meshes = { 'a.gltf' }"), "")


class InLua(ModelTest):
    def build_nodes(self, nodes, status=0, **files):
        return self.build_lists("models = { 'a.model' }", status, a_model=f"return {{ nodes = {{ {nodes} }} }}", t_mesh=TRIANGLE, **files)

    def test_it_places_meshes_and_models_and_stores_each_mesh_once(self):
        lamp = "return { nodes = { { name = 'bulb', mesh = 't.mesh', translation = { 0, 0, 1 }, light = {}, properties = { watts = 40 } } } }"
        self.build_nodes(
            """{ mesh = 't.mesh', rotation = { 0, 0, 90 }, scale = 2, children = { { mesh = 't.mesh', hidden = true } } },
               { name = 'lamp', model = 'lamp.model', translation = { 5, 0, 0 }, rotation = { 0, 90, 0 } }""",
            lamp_model=lamp,
        )
        facts = self.facts()
        self.assertEqual(facts["meshes"], ["data/t.kmesh"])
        self.assertEqual([facts["lights"][0]["node"], facts["nodes"][3]["parent"], facts["nodes"][3]["properties"]], [3, 2, {"watts": 40}])
        self.assert_same_points(self.corners(), [[0, 0, 0], [0, 2, 0], [-2, 0, 0], [6, 0, 0], [6, 0, -1], [6, 1, 0]], 1e-5)
        self.write("lamp.model", lamp.replace("0, 0, 1", "0, 0, 3"))
        self.kiln("build", "--target", "opengl")
        self.assertEqual(self.place("bulb"), [8, 0, 0])

    def test_a_mistake_is_an_error_at_its_place(self):
        for nodes, message in (
            ("{ mesh = 'u.mesh' }", "a.model:1:29: error: cannot find 'u.mesh'"),
            ("{ translaton = { 1, 2, 3 } }", "did you mean 'translation'?"),
            ("{ scale = { 1, -1, 1 } }", "nodes[1].scale mirrors"),
            ("{ rotation = { 0, 0, 0, 0 } }", "zero quaternion"),
            ("{ light = { type = 'sun' } }", "is no type of light"),
            ("{ model = 'a.model' }", "need each other in a cycle"),
            ("{ model = 't.mesh' }", "write mesh = in its place"),
            ("{ camera = { field_of_view = 200 } }", "degrees from 0 to 179"),
            ("{ camera = { near = 2, far = 1 } }", "is not beyond near"),
            ("{ light = { type = 'spot', inner_angle = 50, outer_angle = 20 } }", "degrees from 0 to 20"),
        ):
            with self.subTest(nodes):
                self.assertIn(message, self.build_nodes(nodes, 1))

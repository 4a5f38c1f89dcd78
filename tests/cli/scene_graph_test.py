"""The list `models`, and `kiln pose`."""

import json
import struct

from support.programs import ProgramTest

# A triangle's positions, and then its joints and weights. The last vertex has no weight.
BUFFER = struct.pack("<9f12B12f", 0, 0, 0, 1, 0, 0, 0, 1, 0, *[0] * 12, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0)
QUARTER_TURN = [0, 0, 0.5**0.5, 0.5**0.5]


class Models(ProgramTest):
    def build(self, nodes, entry="", status=0, **more):
        def accessor(offset, kind, width):
            return {"bufferView": 0, "byteOffset": offset, "componentType": kind, "count": 3, "type": f"VEC{width}"}

        (self.folder / "a.bin").write_bytes(BUFFER)
        self.write("a.gltf", json.dumps({
            "asset": {"version": "2.0"},
            "buffers": [{"uri": "a.bin", "byteLength": len(BUFFER)}],
            "bufferViews": [{"buffer": 0, "byteLength": len(BUFFER)}],
            "accessors": [accessor(0, 5126, 3), accessor(36, 5121, 4), accessor(48, 5126, 4)],
            "materials": [{"name": "paint"}, {"name": "paint", "doubleSided": True}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2}, "material": it}]} for it in (0, 1)],
            "nodes": nodes,
            **more,
        }))
        self.write("AssetsToBuild.lua", f"return {{ models = {{ {{ 'a.gltf', optimize = false, {entry} }} }} }}")
        return self.kiln("build", "--target", "opengl", "--target", "d3d11", status=status).stderr

    def facts(self, path="data/a.kmodel"):
        return self.kiln_json("inspect", f"built/opengl/{path}")

    def triangles(self, target="opengl"):
        lines = [line.split() for line in self.kiln("pose", f"built/{target}/data/a.kmodel", "--obj").stdout.splitlines()]
        points = [tuple(round(float(x), 4) for x in line[1:]) for line in lines if line[0] == "v"]
        return [[points[int(number) - 1] for number in line[1:]] for line in lines if line[0] == "f"]

    def test_nodes_keep_their_names_parents_and_places_in_the_chosen_axes(self):
        self.build(
            [{"name": "room", "rotation": QUARTER_TURN, "children": [1]}, {"name": "spawn", "translation": [1, 0, 3]}],
            "scale = 2, up_axis = 'z'",
        )
        self.assertEqual([(it["name"], it["parent"], it["mesh"]) for it in self.facts()["nodes"]], [("room", None, None), ("spawn", 0, None)])
        spawn = json.loads(self.kiln("pose", "built/opengl/data/a.kmodel").stdout)["nodes"][1]
        self.assertEqual([round(x, 4) for x in spawn["matrix"][12:]], [0, 6, -2, 1])

    def test_5000_copies_cost_one_mesh_and_under_100_bytes_each(self):
        self.build([{"mesh": 0, "translation": [x, 0, 0]} for x in range(5000)])
        self.assertEqual(len(self.facts()["meshes"]), 1)
        self.assertLess(self.facts()["size"], 100 * 5000)
        self.assertEqual(self.triangles()[4999], [(4999, 0, 0), (5000, 0, 0), (4999, 1, 0)])

    def test_gpu_instances_share_their_mesh(self):
        self.build([{"mesh": 0, "scale": [2, 2, 2], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}])
        self.assertEqual(len(self.facts()["meshes"]), 1)
        self.assertEqual([it[0] for it in self.triangles()], [(0, 0, 0), (2, 0, 0), (0, 2, 0)])

    def test_a_mirrored_copy_keeps_its_front_and_a_hidden_one_is_not_drawn(self):
        self.build([{"mesh": 0}, {"mesh": 0, "scale": [-1, 1, 1]}, {"mesh": 0, "extensions": {"KHR_node_visibility": {"visible": False}}}])
        self.assertEqual([it["hidden"] for it in self.facts()["nodes"]], [False, False, True])
        for target in ("opengl", "d3d11"):
            self.assertEqual(self.triangles(target), [[(0, 0, 0), (1, 0, 0), (0, 1, 0)], [(0, 0, 0), (0, 1, 0), (-1, 0, 0)]])

    def test_a_skin_follows_its_joints_which_stay_when_they_are_dropped(self):
        nodes = [
            {"name": "body", "mesh": 0, "skin": 0, "translation": [9, 9, 9]},
            {"name": "hand", "translation": [0, 0, 5], "children": [2]},
            {"name": "sword", "mesh": 1},
        ]
        self.build(nodes, "drop_nodes = { 'hand' }", skins=[{"joints": [1]}])
        self.assertEqual([it["name"] for it in self.facts()["nodes"]], ["body", "hand"])
        self.assertEqual(self.triangles(), [[(0, 0, 5), (1, 0, 5), (0, 1, 0)]])

    def test_its_meshes_agree_on_their_materials(self):
        self.write("e.effect", "return { vertex_shader = 'e.vert', fragment_shader = 'e.frag' }")
        self.write("e.vert", "void main() { gl_Position = vec4(0); }")
        self.write("e.frag", "out vec4 c; void main() { c = vec4(1); }")
        nodes = [{"mesh": 0}, {"mesh": 1}]
        self.build(nodes, "material_effect = 'e.effect'")
        materials = [self.facts(mesh)["submeshes"][0]["material"] for mesh in self.facts()["meshes"]]
        self.assertEqual([self.facts(it)["two_sided"] for it in materials], [False, True])
        self.assertIn("has no material 'pant'", self.build(nodes, "materials = { pant = 'm.material' }", status=1))

    def test_moving_a_node_builds_no_mesh(self):
        self.build([{"mesh": 0}])
        self.write("a.gltf", (self.folder / "a.gltf").read_text().replace('{"mesh": 0}', '{"mesh": 0, "translation": [0, 0, 1]}'))
        self.assertEqual(self.kiln_json("build", "--target", "opengl")["built"], 1)
        self.assertEqual(self.triangles()[0][0], (0, 0, 1))

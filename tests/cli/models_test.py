"""Debian's assimp-testmodels, beside what assimp itself makes of them."""

import json
import re
import subprocess
from pathlib import Path

from support.programs import PROGRAMS, ProgramTest

MODELS = Path("/usr/share/assimp/models")
EXTENSIONS = {".gltf", ".glb", ".obj", ".fbx", ".dae", ".ply", ".stl"}
# Of the models that assimp loads, Kiln refuses those whose paths match, with these words.
REFUSALS = {
    r"^glTF/": "glTF 1",
    r"(cameras|lights)\.dae": "no triangles",  # assimp makes some up for a scene that has none.
    r"number_formats": "'3.1+e2' is not a finite",
    r"techniqueWebGL": "requires the extension KHR_",
    r"BoxWithInfinites": "has -inf",
    r"IncorrectVertexArrays": "not a multiple of 3",
    r"IndexOutOfRange": "has the index 255",
}
# Prints a dumped mesh's positions once its skin is posed, with every joint bent a little.
POSE = """
local mesh = dofile("dump.lua")
local function times(a, b)
  local product = {}
  for at = 0, #b - 1 do
    product[at + 1] = 0
    for k = 0, 3 do product[at + 1] = product[at + 1] + a[4 * k + at % 4 + 1] * b[at - at % 4 + k + 1] end
  end
  return product
end
local placed = {}
for number, joint in ipairs(mesh.skeleton) do
  local own = times(joint.rest, { BEND })
  placed[number] = joint.parent and times(placed[joint.parent + 1], own) or own
end
for _, index in ipairs(mesh.indices) do
  local vertex, sum = mesh.vertices[index + 1], { 0, 0, 0 }
  vertex.position[4] = 1
  for at, joint in ipairs(vertex.joints) do
    local moved = times(placed[joint + 1], times(mesh.skeleton[joint + 1].inverse_bind, vertex.position))
    for axis = 1, 3 do sum[axis] = sum[axis] + vertex.weights[at] * moved[axis] end
  end
  print(table.unpack(sum))
end
"""
BEND = [[0.96, -0.28, 0, 0], [0.28, 0.96, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]


def times(a, b):
    return [[sum(x * y for x, y in zip(row, column)) for column in zip(*b)] for row in a]


def rows_of(numbers):
    return [numbers[at : at + 4] for at in range(0, 16, 4)]


class ModelTest(ProgramTest):
    def export(self, model, name, *flags):
        command = "assimp", "export", model, self.folder / name, *flags
        return subprocess.run(command, capture_output=True, timeout=60).returncode == 0

    def cook(self, model, *flags):
        if model.suffix.lower() == ".fbx":  # assimp leaves its units and axes as they are.
            flags += "--set", "scale=1", "--set", "up_axis=y"
        command = PROGRAMS / "kiln", "cook", "mesh", model, self.folder / "a.kmesh", "--root", MODELS, *flags
        return subprocess.run(command, capture_output=True, timeout=60, errors="replace")


class Ordinary(ModelTest):
    def assimps_triangles(self, model):
        """Their count and corners. A face of n corners is n - 2 of them."""
        if not self.export(model, "a.obj"):
            return 0, []
        lines = [line.split() for line in (self.folder / "a.obj").read_text(errors="replace").splitlines()]
        points = [words[1:4] for words in lines if words[:1] == ["v"]]
        faces = [words[1:] for words in lines if words[:1] == ["f"]]
        used = {int(corner.split("/")[0]) for face in faces for corner in face}
        return sum(len(face) - 2 for face in faces), [[float(word) for word in points[at - 1]] for at in used]

    def compare(self, model):
        count, corners = self.assimps_triangles(model)
        result = self.cook(model)
        self.assertIn(result.returncode, (0, 1), result.stderr)
        if count == 0:
            return False
        for pattern, words in REFUSALS.items():
            if re.search(pattern, str(model.relative_to(MODELS))):
                self.assertIn(words, result.stderr)
                return False
        self.assertEqual(result.returncode, 0, result.stderr)
        facts = self.kiln_json("inspect", "a.kmesh")
        self.assertEqual(facts["index_count"], 3 * count)
        if model.name == "box_nested_animation.dae":  # assimp moves a bind shape by its node again.
            corners = [-1, 0, -1], [1, 2, 1]
        if model.name == "simple_skin.gltf":  # assimp ignores that both inverse bind matrices move it by -0.5.
            corners = [[x - 0.5, y, z] for x, y, z in corners]
        if model.name == "box.FBX":  # assimp drops a small translation.
            corners = [[x + 0.000114116, y, z] for x, y, z in corners]
        expected = [pick(axis) for pick in (min, max) for axis in zip(*corners)]
        for got, wanted in zip(facts["bounds"]["min"] + facts["bounds"]["max"], expected):
            self.assertAlmostEqual(got, wanted, delta=1e-5 * max(map(abs, expected)))
        return True

    def test_each_has_assimps_triangle_count_and_bounds(self):
        compared = 0
        for model in sorted(MODELS.rglob("*")):
            if model.suffix.lower() in EXTENSIONS and model.is_file() and not re.search("invalid|fuzz", str(model)):
                with self.subTest(str(model.relative_to(MODELS))):
                    compared += self.compare(model)
        self.assertGreater(compared, 80)


class Skins(ModelTest):
    def posed_by_assimp(self, model):
        self.assertTrue(self.export(model, "a.json", "-fassjson"))
        scene = json.loads((self.folder / "a.json").read_text())
        joints = {bone["name"] for mesh in scene["meshes"] for bone in mesh.get("bones", [])}
        placed = {}

        def place(node, above):
            own = times(above, rows_of(node["transformation"]))
            placed[node["name"]] = times(own, BEND) if node["name"] in joints else own
            for child in node.get("children", []):
                place(child, placed[node["name"]])

        place(scene["rootnode"], rows_of([float(at % 5 == 0) for at in range(16)]))
        points = []
        for mesh in scene["meshes"]:
            shares = [[] for _ in mesh["vertices"][::3]]
            for bone in mesh["bones"]:
                matrix = times(placed[bone["name"]], rows_of(bone["offsetmatrix"]))
                for at, weight in bone["weights"]:
                    moved = times(matrix, [[x] for x in mesh["vertices"][3 * at : 3 * at + 3] + [1]])
                    shares[at].append([weight * x for (x,) in moved])
            sums = [list(map(sum, zip(*sorted(own, key=lambda share: share[3])[-4:]))) for own in shares]
            points += [[x / total[3] for x in total[:3]] for total in sums]
        return points

    def test_a_posed_skin_is_where_assimps_data_puts_it(self):
        self.write("pose.lua", POSE.replace("BEND", ", ".join(str(x) for column in zip(*BEND) for x in column)))
        for name in ("glTF2/simple_skin/simple_skin.gltf", "FBX/animation_with_skeleton.fbx"):
            self.assertIn("a mesh cannot hold animation clips", self.cook(MODELS / name).stderr)
            self.write("dump.lua", self.kiln("dump", "a.kmesh").stdout)
            got = [list(map(float, line.split())) for line in self.run_program("lua5.4", "pose.lua").stdout.splitlines()]
            expected = self.posed_by_assimp(MODELS / name)
            slack = 1e-4 * max(abs(x) for point in expected for x in point)
            for point in got[:: len(got) // 100 + 1]:
                self.assertLess(min(max(abs(a - b) for a, b in zip(point, other)) for other in expected), slack, name)


class SideFiles(ProgramTest):
    def test_editing_one_cooks_its_model_again(self):
        for path in ("OBJ/cube_usemtl.obj", "OBJ/cube_usemtl.mtl", *(f"glTF2/BoxTextured-glTF/BoxTextured{end}" for end in (".gltf", "0.bin"))):
            (self.folder / Path(path).name).write_bytes((MODELS / path).read_bytes())
        self.write("AssetsToBuild.lua", "return { meshes = { '*.obj', '*.gltf' } }")
        self.assertEqual(self.kiln_json("build")["built"], 2)
        buffer, library = self.folder / "BoxTextured0.bin", self.folder / "cube_usemtl.mtl"
        first_position = 288
        moved = bytearray(buffer.read_bytes())
        moved[first_position] ^= 1
        for edit, built in ((lambda: buffer.write_bytes(moved), 1), (lambda: buffer.write_bytes(moved + b"unused"), 0), (library.unlink, 1)):
            edit()
            self.assertEqual([self.kiln_json("build")["built"] for _ in range(2)], [built, 0])
        self.assertIn("BoxTextured0.bin", self.kiln_json("why", "BoxTextured.gltf")["jobs"][0]["read"])

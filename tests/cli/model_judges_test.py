"""Tangents beside the reference MikkTSpace, and compressed glTF as the current gltfpack writes it."""

import json
import math
import re

from support.programs import NPM_PACKAGES, ProgramTest

MODELS = "/usr/share/assimp/models"
MIKKTSPACE = """
const [positions, normals, uvs] = JSON.parse(require("fs").readFileSync("corners.json")).map(it => Float32Array.from(it));
console.log(JSON.stringify([...require(process.argv[1]).generateTangents(positions, normals, uvs)]));
"""


class Judged(ProgramTest):
    def corners_of(self, model, *settings):
        """Each corner of each triangle, as its attributes by their names."""
        self.kiln("cook", "mesh", model, "a.kmesh", "--set", "optimize=false", *(word for it in settings for word in ("--set", it)))
        vertices, _, indices = self.kiln("dump", "a.kmesh").stdout.partition("indices = {")
        attributes = [{name: json.loads(f"[{numbers}]") for name, numbers in re.findall(r"(\w+) = \{ ([^{}]*) \}", line)} for line in vertices.splitlines()[2:]]
        return [attributes[int(word)] for word in re.findall(r"\d+", indices.partition("}")[0])]

    def test_tangents_agree_with_mikktspace(self):
        for model in ("Collada/duck.dae", "Collada/sphere.dae", "Collada/teapots.DAE", "OBJ/spider.obj"):
            corners = self.corners_of(f"{MODELS}/{model}", "generate_tangents=true")
            unit = [[x / (math.hypot(*it["normal"]) or 1) for x in it["normal"]] for it in corners]
            # MikkTSpace counts v from an image's bottom.
            lists = [it["position"] for it in corners], unit, [[it["uv"][0], -it["uv"][1]] for it in corners]
            self.write("corners.json", json.dumps([[x for vector in vectors for x in vector] for vectors in lists]))
            theirs = json.loads(self.run_program("node", "-e", MIKKTSPACE, NPM_PACKAGES / "mikktspace-1.1.1/dist/main/mikktspace_main.js").stdout)
            theirs = [theirs[at : at + 4] for at in range(0, len(theirs), 4)]
            # Where the uvs give no direction, it answers with a fixed one, and Kiln with one across the normal.
            pairs = [(own["tangent"], it) for own, it in zip(corners, theirs) if it[:3] not in ([1, 0, 0], [0, 0, 0])]
            differing = [pair for pair in pairs if math.dist(*pair) > 2e-3]
            with self.subTest(model):
                self.assertGreater(len(pairs), 0.6 * len(corners))
                self.assertEqual(len(differing), 0, differing[:3])

    def test_each_of_gltfpacks_compressions_gives_what_its_plain_file_does(self):
        self.write("a.ply", "ply\nformat ascii 1.0\nelement vertex 900\n" + "".join(f"property float {name}\n" for name in "x y z nx ny nz s t red green blue".split())
                   + "element face 841\nproperty list uchar int vertex_indices\nend_header\n"
                   + "".join(f"{x} {y} {math.sin(x * y)} {0.6 * math.sin(x)} {0.6 * math.cos(x)} 0.8 {x / 30} {y / 30} {x * y % 7 / 7} {x / 30} 0.5\n" for y in range(30) for x in range(30))
                   + "".join(f"4 {at} {at + 1} {at + 31} {at + 30}\n" for at in range(870) if at % 30 < 29))
        self.run_program("assimp", "export", "a.ply", "source.glb", "-fglb2", "--triangulate")

        def packed(*flags):
            self.run_program("node", NPM_PACKAGES / "gltfpack-1.3.0/cli.js", "-kv", *flags, "-i", "source.glb", "-o", "a.glb")
            return {tuple(round(x) for x in it["position"][:2]): it for it in self.corners_of("a.glb")}

        plain = packed()
        self.assertEqual((len(plain), sorted(plain[0, 0])), (900, ["color", "normal", "position", "uv"]))
        for flags in (["-c"], ["-cc"], ["-cz"], ["-cz", "-vpf", "-vtf", "-vnf"], ["-cz", "-vc", "12", "-vn", "12"]):
            corners = packed(*flags)
            for name in ("position", "normal", "color"):
                worst = max(math.dist(corners[place][name], it[name]) for place, it in plain.items())
                self.assertLess(worst, 0.025, (flags, name))

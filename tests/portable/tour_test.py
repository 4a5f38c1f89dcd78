"""All of kiln.h, through kiln-tour, beside what the sources and the C++ tools say."""

import collections
import shutil

from support.gltf import Gltf, turn
from support.programs import PROGRAMS, SOURCES, ProgramTest

MORE = """
table.insert(manifest.models, "odds.gltf")
table.insert(manifest.meshes, { path = "Models/pip.gltf", output = "small.kmesh", quantize = true, compress = true, lods = 1 })
table.insert(manifest.atlases, "frames.atlas")
table.insert(manifest.sounds, { path = "Sounds/step.wav", encoding = "ogg", loop = true })
manifest.textures = { { path = "Textures/grain.png", encoding = "etc2" } }
return manifest
"""
NONE = 0xFFFFFFFF


def odds():
    """It has what the second sample lacks: a morph target, a camera, a light and a property."""
    model = Gltf([{"name": "eye", "camera": 0, "extras": {"gold": 7}}, {"name": "face", "mesh": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}}])
    model.mesh([[0, 0, 0], [1, 0, 0], [0, 1, 0]], [[[0, 0, 4]] * 3])
    model.add("cameras", {"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.25, "zfar": 8}})
    model.json["extensions"] = {"KHR_lights_punctual": {"lights": [{"type": "spot", "spot": {}, "color": [1, 0.5, 0], "intensity": 3}]}}
    return model.clip("Nod", (1, "rotation", [0, 2], [turn(0, x=1), turn(170, 1, 2, 3)]), (1, "weights", [0, 2], [[0], [1]]))


class TourTest(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SOURCES / "examples/walk/Content", self.folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("built"))
        self.write("odds.gltf", odds().text())
        self.write("frames.atlas", "return { images = { { path = 'Sprites/star.png', grid = { columns = 3, rows = 1 } } } }")
        self.write("AssetsToBuild.lua", f"local manifest = (function() {(self.folder / 'AssetsToBuild.lua').read_text()} end)() {MORE}")
        self.kiln("pack", "--compress", "--target", "opengl")

    def tour(self, *program):
        return self.run_program(*program, "built/opengl/data.kpack").stdout


class OnThisMachine(TourTest):
    def test_it_gives_what_the_sources_say(self):
        said = collections.defaultdict(list)
        for line in self.tour(PROGRAMS / "kiln-tour").split("\n")[1:-1]:
            path, word, *values = line.split("\t")
            said[path[5:], word].append([float(it) if it.lstrip("-")[:1].isdigit() else it for it in values])
        expected = {
            ("odds.kmodel", "camera"): [[0, 0.5, 0.25, 8]],
            ("odds.kmodel", "light"): [[2, 1, 0.5, 0, 3]],
            ("odds.kmodel", "property"): [["gold", 0, "", 7]],
            ("odds.kmodel", "weight"): [["shape 0", 0]],
            ("character.kmodel", "event"): [["step", 0.25, 1], ["step", 0.75, 0]],
            ("character.kmodel", "motion"): [["Idle", 0, 0], ["Walk", 1100, 0], ["Turn", 0, 1571]],
            ("effects/glyph.keffect", "state"): [[1, 4, 5, 1, 0, 0, 0, 0]],
            ("effects/sky.keffect", "state"): [[0, 1, 0, 1, 1, 0, 1, 0]],
            ("shaders/quad.vert.kshader", "input"): [["inPosition", 0, 3]],
            ("shaders/quad.vert.kshader", "member"): [["onScreen", 0, 1], ["onPage", 16, 1]],
            ("shaders/sky.frag.kshader", "resource"): [["sky", 3, 0, 4]],
            ("materials/sky.kmat", "sampler"): [["sky", 1, 6, 1, 0, 0, 1, 0, 0]],
            ("textures/grain.ktx2", "texture"): [["etc2_rgb", 32, 32, 6, 1]],
            ("meshes/square.kmesh", "bounds"): [[0, 0, 0, 1, 1, 0]],
            ("fonts/score.kfont", "text"): [[7, 3, 1]],
            ("frames.katlas", "sequence"): [["star", 3, 1]],
            ("sounds/step.wav", "sound"): [[0, 22050, 1, 2756, 0]],
            ("sounds/step.ogg", "sound"): [[1, 22050, 1, 2756, 2756]],
        }
        self.assertEqual({key: said[key] for key in expected}, expected)
        self.assertEqual([it for (path, word), it in said.items() if word == "shape"], [[[0.25, 3, 0, 0, 4]]])
        self.assertEqual(said["sprites/score.katlas", "sprite"][0][:7], ["panel", 40, 16, 16, 16, 84, 44])
        # DejaVu Sans has 2,048 units in an em.
        self.assertEqual([round(2048 * it) for it in said["fonts/score.kfont", "glyph"][0][1:]], [1401, -131])
        for _, time, *matrix in said["odds.kmodel", "pose"]:
            self.assertLess(max(abs(a - b) for a, b in zip(matrix, odds().matrices_at("Nod", time)[1])), 0.01)
        nodes = self.kiln_json("inspect", "built/opengl/data/character.kmodel")["nodes"]
        self.assertEqual([it[:2] for it in said["character.kmodel", "node"]], [[it["name"], NONE if it["parent"] in (None, -1) else it["parent"]] for it in nodes])

"""docs/tutorial.md, followed step by step."""

import json
import shutil
import sys

from PIL import Image, ImageChops
from support.adoption import InstalledTest
from support.display import NO_DISPLAY
from support.gltf import Gltf
from support.pages import CANTARELL
from support.programs import PROGRAMS, SOURCES

sys.path.append(str(SOURCES / "bench"))
from model_files import glb_of  # noqa: E402

SAMPLE = SOURCES / "examples/walk/Content"


def red_floor():
    model = Gltf([{"name": "floor", "mesh": 0}])
    model.mesh([[-6, 0, -3], [0, 0, 30], [6, 0, -3]])
    model.json["meshes"][0]["primitives"][0]["material"] = model.add("materials", {"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}})
    return model.json, model.buffer


class Tutorial(InstalledTest):
    def gather_art(self):
        art = self.write("Game/Art/step.wav", "").parent
        character = json.loads((SAMPLE / "Models/pip.gltf").read_text()), (SAMPLE / "Models/pip.bin").read_bytes()
        for name, (model, buffer) in ("character", character), ("level", red_floor()):
            (art / f"{name}.glb").write_bytes(glb_of(model | {"buffers": [{"byteLength": len(buffer)}]}, buffer))
        Image.new("RGB", (64, 32), (0, 0, 255)).save(art / "sky.png")
        shutil.copy(CANTARELL, art / "font.ttf")
        shutil.copy(SAMPLE / "Sounds/step.wav", art)

    def test_it_ships_the_users_art_as_one_program_and_one_pack(self):
        self.gather_art()
        self.environment = {**NO_DISPLAY, "PATH": self.environment["PATH"], "KILN": str(SOURCES), "WALK": str(PROGRAMS / "walk/kiln-walk")}
        self.assertEqual(self.follow(SOURCES / "docs/tutorial.md"), 5)
        self.assertEqual(sorted(self.files_in("Ship")), ["data.kpack", "kiln-walk"])
        self.assertIn("data/sounds/step.wav", self.kiln("inspect", "Ship/data.kpack").stdout)

        played, shipped = (Image.open(self.folder / name).convert("RGB") for name in ("game.png", "shipped.png"))
        self.assertIsNone(ImageChops.difference(played, shipped).getbbox())
        sky, floor = shipped.getpixel((1200, 20)), shipped.getpixel((900, 700))
        self.assertTrue(sky[2] > 240 and max(sky[:2]) < 20, sky)
        self.assertTrue(floor[0] > 150 and max(floor[1:]) < 20, floor)
        self.assertGreater(sum(min(it) > 200 for it in shipped.crop((92, 32, 228, 80)).getdata()), 200)  # The score.
        self.assertGreater(sum(it[1] > 60 for it in shipped.crop((500, 200, 780, 600)).getdata()), 5000)  # The character.

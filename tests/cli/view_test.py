"""kiln view, with no display and in a real window."""

import shutil

from PIL import Image, ImageChops

from support.display import NO_DISPLAY, start_display
from support.gltf import Gltf, turn
from support.images import levels_of
from support.programs import PROGRAMS, SAMPLE, ProgramTest
from support.window import WindowTest

HEAD_ON = "--yaw", "0", "--pitch", "0"


def square(color, indices="0,1,2, 0,2,3"):
    corners = ", ".join(f"{{ position = {{{at}, 0}}, color = {{{color}}} }}" for at in ("-1,-1", "1,-1", "1,1", "-1,1"))
    return f"return {{ vertices = {{ {corners} }}, indices = {{ {indices} }} }}"


def card():
    """A green square. Its clip has it face away after half a second, and back again after a minute."""
    model = Gltf([{"name": "card", "mesh": 0}])
    model.mesh([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, -1, 0], [1, 1, 0], [-1, 1, 0]], COLOR_0=[[0, 1, 0]] * 6)
    return model.clip("flip", (0, "rotation", [0, 0.5, 60, 100], [turn(it, y=1) for it in (0, 180, 0, 0)], "STEP")).text()


def hue_at(picture, place=(500, 400)):
    """The channels that are lit."""
    return "".join(name for name, value in zip("rgb", picture.getpixel(place)) if value > 100)


def count_of(picture, color):
    near = ImageChops.difference(picture, Image.new("RGB", picture.size, color)).convert("L")
    return sum(near.histogram()[:25])


class Screenshots(ProgramTest):
    def view(self, *words):
        self.kiln("view", *words, "--screenshot", "shot.png", env=NO_DISPLAY)
        with Image.open(self.folder / "shot.png") as picture:
            return picture.convert("RGB")

    def test_a_source_and_its_files_for_every_target_look_the_same(self):
        self.write("a", square("0,1,0"))
        source = self.view("a", *HEAD_ON)
        self.assertEqual(hue_at(source), "g")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["a", "shot.png"])
        classic = "--format", "classic", "--set", "attributes=position,color"
        for flags in (["--target", "d3d11"], classic):
            self.kiln("cook", "mesh", "a", "out/a", *flags)
            self.assertEqual(self.view("out/a", *HEAD_ON, *flags).tobytes(), source.tobytes(), flags)

    def test_back_faces_have_the_warning_colour(self):
        self.write("a.mesh", square("0,1,0"))
        self.assertEqual(hue_at(self.view("a.mesh", "--yaw", "180")), "rb")
        self.assertEqual(hue_at(self.view("a.mesh", "--set", "winding=cw")), "rb")

    def test_wires_normals_and_levels_of_a_model_with_its_projects_settings(self):
        model, wire, normal = SAMPLE / "Models/kiln.gltf", (255, 190, 40), (70, 230, 255)
        plain = self.view(model)
        self.assertEqual((count_of(plain, wire), count_of(plain, normal)), (0, 0))
        self.assertGreater(count_of(self.view(model, "--normals"), normal), 1000)
        wires = [count_of(self.view(model, "--wireframe", "--level", level), wire) for level in "03"]
        self.assertGreater(wires[0], 1.5 * wires[1], wires)
        self.assertIn("only the levels 0 to 3", self.kiln("view", model, "--level", "4", "--screenshot", "x", status=1).stderr)

    def test_every_encoding_channel_and_mip_shows_what_pillow_decodes(self):
        image = Image.effect_mandelbrot((32, 32), (-2, -1.5, 1, 1.5), 12)
        Image.merge("RGBA", [image, image.rotate(90), Image.linear_gradient("L").resize((32, 32)), image.rotate(180)]).save(self.folder / "a.png")
        for encoding, channels in {"bc1": "rgba", "bc3": "rgba", "bc4": "r", "bc5": "rg", "bc7": "rgba", "rgba8": "a"}.items():
            self.kiln("cook", "texture", "a.png", "a.dds", "--set", f"encoding={encoding}", "--set", "usage=data", "--warning", "encoding_loss=off")
            for mip, channel in enumerate(channels):
                expected = levels_of((self.folder / "a.dds").read_bytes())[mip % 2].getchannel(channel.upper())
                shown = self.view("a.dds", "--level", str(mip % 2), "--channel", channel).crop((192, 72, 768, 648))
                difference = ImageChops.difference(shown.getchannel("G").resize(expected.size, Image.NEAREST), expected)
                self.assertLessEqual(difference.getextrema()[1], 1, (encoding, channel))

    def test_the_layers_of_a_texture_show_together_or_alone(self):
        for name, color in ("a", "red"), ("b", "lime"), ("c", "blue"):
            Image.new("RGB", (8, 8), color).save(self.folder / f"{name}.png")
        for encoding, file in ("bc7", "a.dds"), ("etc2", "a.ktx2"), ("astc", "b.ktx2"):
            self.kiln("cook", "texture", "a.png", file, "--set", "layers=?.png", "--set", f"encoding={encoding}", "--target", "vulkan")
            self.assertEqual([hue_at(self.view(file, "--image", image)) for image in "012"], ["r", "g", "b"])
        together = self.view("a.dds")
        self.assertLessEqual({"r", "g", "b"}, {hue_at(together, (x, y)) for x in range(0, 960, 40) for y in range(80, 680, 40)})
        self.assertIn("only the images 0 to 2", self.kiln("view", "a.dds", "--image", "3", "--screenshot", "x", status=1).stderr)

    def test_a_texture_of_one_row_shows(self):
        Image.new("RGB", (4096, 1), "red").save(self.folder / "thin.png")
        self.assertEqual(hue_at(self.view("thin.png"), (480, 360)), "r")

    def test_a_material_shows_its_texture_times_its_colour(self):
        shutil.copytree(SAMPLE, self.folder / "Content")
        Image.new("RGB", (4, 4), (255, 255, 0)).save(self.folder / "Content/yellow.png")
        textures = "{ baseColorMap = 'yellow.png', normalMap = false }"
        self.write("Content/Looks/a.material", f"return {{ effect = 'Effects/textured.effect', parameters = {{ baseColor = {{0,1,1,1}} }}, textures = {textures} }}")
        self.assertEqual(hue_at(self.view("Content/Looks/a.material"), (450, 330)), "g")

    def test_a_model_with_no_manifest_has_its_own_textures_cut_outs_and_blending(self):
        Image.frombytes("RGBA", (2, 1), bytes([0, 255, 0, 255, 0, 255, 0, 0])).resize((64, 4), Image.NEAREST).save(self.folder / "leaf.png")
        self.write("a.mtl", "newmtl wall\nKd 1 0 0\nnewmtl leaf\nmap_Kd leaf.png\nmap_d leaf.png\nnewmtl glass\nKd 0 0 1\nd 0.5\n")
        # From the back: a wall, a leaf that is clear on its right, and glass over the top half.
        squares = "".join(
            f"v -1 {bottom} {z}\nv 1 {bottom} {z}\nv 1 1 {z}\nv -1 1 {z}\nusemtl {name}\nf -4/1 -3/2 -2/2 -1/1\n"
            for name, bottom, z in (("glass", 0, 0.02), ("wall", -1, 0), ("leaf", -1, 0.01))
        )
        self.write("a.obj", "mtllib a.mtl\nvt 0 0\nvt 1 0\n" + squares)
        picture = self.view("a.obj", *HEAD_ON)
        self.assertEqual([hue_at(picture, (x, y)) for y in (460, 260) for x in (380, 580)], ["g", "r", "gb", "rb"])

    def test_a_normal_map_of_no_strength_changes_nothing(self):
        Image.new("RGB", (4, 4), (218, 128, 218)).save(self.folder / "n.png")
        self.write("a.obj", "mtllib a.mtl\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3\n")
        shades = []
        for statement in ("", "norm -bm 0 n.png", "norm n.png"):
            self.write("a.mtl", f"newmtl m\nKd 0.5 0.5 0.5\n{statement}\n")
            shades.append(self.view("a.obj", *HEAD_ON).getpixel((480, 360)))
        self.assertEqual([shade == shades[0] for shade in shades[1:]], [True, False])

    def test_a_skin_is_shown_in_its_rest_pose(self):
        skinned = square("0,1,0").replace("color =", "joints = {0}, weights = {1}, color =")
        self.write("a.mesh", skinned[:-1] + ", skeleton = { { rest = { -1,0,0,0, 0,1,0,0, 0,0,-1,0, 0,0,0,1 } } } }")
        self.assertEqual(hue_at(self.view("a.mesh", "--yaw", "180", "--pitch", "0")), "g")

    def test_a_clip_poses_a_source_a_built_model_and_itself(self):
        self.write("a.gltf", card())
        self.write("AssetsToBuild.lua", "return { models = { 'a.gltf' } }")
        self.kiln("build", "--target", "d3d11")
        for words in ("a.gltf", "--clip", "flip"), ("built/d3d11/data/a.kmodel", "--clip", "flip"), ("built/d3d11/data/a@flip.kclip",):
            self.assertEqual([hue_at(self.view(*words, *HEAD_ON, "--time", time)) for time in "01"], ["g", "rb"], words)
        self.assertNotEqual(self.view("a.gltf", "--skeleton").tobytes(), self.view("a.gltf").tobytes())
        self.assertIn("did you mean 'flip'?", self.kiln("view", "a.gltf", "--clip", "flap", "--screenshot", "x", status=1).stderr)

    def test_what_cannot_be_shown_is_named(self):
        self.write("a.mesh", "return {")
        self.kiln("cook", "effect", SAMPLE / "Effects/lit.effect", "lit", "--root", SAMPLE)
        for name, message in [("a.mesh", "a.mesh:1:"), ("lit", "is not a mesh, a texture, a material"), ("nothing", "cannot read")]:
            self.assertIn(message, self.kiln("view", name, "--screenshot", "x.png", status=1).stderr)
        self.assertFalse((self.folder / "x.png").exists())
        self.write("a.mesh", square("0,1,0"))
        self.assertIn("there is no display", self.kiln("view", "a.mesh", env=NO_DISPLAY, status=1).stderr)


class InAWindow(WindowTest):
    size = 960, 720
    program = (PROGRAMS / "kiln",)

    def display(self):
        return start_display(self.addCleanup)

    def open(self, name):
        self.environment = self.display()
        self.viewer = self.start(*self.program, "view", name, *HEAD_ON, env=self.environment)
        self.find_window(self.viewer, name.split("/")[-1] + " - Kiln")
        self.await_hue("g")
        self.xdotool("windowfocus", "--sync", self.window, "mousemove", "--window", self.window, "300", "400")

    def await_hue(self, hue, place=(500, 400)):
        try:
            self.wait_for(lambda: hue_at(self.grab(), place) == hue)
        except AssertionError:
            self.fail(f"{place} is {self.grab().getpixel(place)}, which is not the hue '{hue}'")

    def test_it_follows_a_source_through_an_error_and_obeys_the_mouse_and_keys(self):
        self.write("a.mesh", square("0,1,0"))
        self.open("a.mesh")
        self.write("a.mesh", "return {")
        self.wait_for(lambda: count_of(self.grab(), (255, 110, 100)) > 200)
        self.await_hue("g")
        self.write("a.mesh", square("0,0,1"))
        self.await_hue("b")
        self.await_hue("", (800, 400))
        self.xdotool("click", "--repeat", "4", "4")
        self.await_hue("b", (800, 400))
        self.xdotool("key", "w")
        self.wait_for(lambda: count_of(self.grab(), (255, 190, 40)) > 200)
        self.xdotool("mousedown", "1", "mousemove_relative", "500", "0", "mouseup", "1")
        self.await_hue("rb")
        self.xdotool("key", "b")
        self.await_hue("")
        self.xdotool("key", "Escape")
        self.assertEqual(self.viewer.wait(30), 0)

    def test_it_plays_a_clip_and_scrubs_it(self):
        self.write("a.gltf", card())
        self.open("a.gltf")
        self.xdotool("key", "Page_Down")
        self.await_hue("rb")
        for x, hue in ("800", "g"), ("300", "rb"):
            self.xdotool("mousemove", "--window", self.window, x, "680", "click", "1")
            self.await_hue(hue)

    def test_it_follows_a_built_file(self):
        self.write("a.mesh", square("0,1,0"))
        self.kiln("cook", "mesh", "a.mesh", "out/a.kmesh")
        self.open("out/a.kmesh")
        self.write("a.mesh", square("0,0,1"))
        self.kiln("cook", "mesh", "a.mesh", "out/a.kmesh")
        self.await_hue("b")

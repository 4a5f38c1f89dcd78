"""What would draw a wrong picture fails by default, and builds once the project accepts it."""

from PIL import Image

from support.programs import TRIANGLE, ProgramTest

EFFECT = "return { vertex_shader = 'a.vert', fragment_shader = 'a.frag', %s }"
OBJ = "mtllib %s\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n"
MODEL = "meshes = { { '%s', material_effect = 'a.effect' } }"


class Losses(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("a.vert", "#version 450\nin vec3 position; void main() { gl_Position = vec4(position, 1); }")
        self.write("a.frag", "#version 450\nout vec4 color; void main() { color = vec4(1); }")
        self.write("a.effect", EFFECT % "")

    def assert_is_loss(self, name, lists):
        self.write("AssetsToBuild.lua", f"return {{ {lists} }}")
        message = self.kiln("build", status=1).stderr
        self.assertRegex(message, rf"error: .*\[{name}\]")
        line = f'warnings = {{ {name} = "warn" }}'
        self.assertIn(line, message)
        self.assertRegex(self.kiln("build", "--warning", f"{name}=warn").stderr, rf"warning: .*\[{name}\]")
        self.kiln("build", status=1)
        self.write("AssetsToBuild.lua", f"return {{ settings = {{ {line} }}, {lists} }}")
        self.assertNotIn("error", self.kiln("build").stderr)

    def assert_only_warns(self, name, lists):
        self.write("AssetsToBuild.lua", f"return {{ {lists} }}")
        self.assertRegex(self.kiln("build").stderr, rf"warning: .*\[{name}\]")

    def test_a_missing_image_or_mtl_counts_where_materials_are_built(self):
        self.write("a.mtl", "newmtl m\nmap_Kd gone.png\n")
        self.write("a.obj", OBJ % "a.mtl")
        self.write("b.obj", OBJ % "gone.mtl")
        self.assert_is_loss("missing_side_file", MODEL % "a.obj")
        self.assert_is_loss("missing_side_file", MODEL % "b.obj")
        self.assert_only_warns("missing_side_file", "meshes = { 'b.obj' }")

    def test_an_mtl_finds_an_image_with_options_after_it_or_digits_in_front(self):
        for name in ("b - copy.png", "01 n.png"):
            Image.new("RGB", (4, 4), (128, 128, 255)).save(self.folder / name)
        self.write("a.mtl", "newmtl m\nmap_Kd b - copy.png -clamp on\nbump -bm 0.5 01 n.png\n")
        self.write("a.obj", OBJ % "a.mtl")
        self.write("AssetsToBuild.lua", f"return {{ {MODEL % 'a.obj'} }}")
        self.kiln("build")
        textures = self.kiln_json("inspect", "built/opengl/data/a@m+a.kmat")["textures"]
        self.assertEqual([(it["path"], it["wrap_u"]) for it in textures], [("data/b - copy.dds", "clamp"), ("data/01 n@normal.dds", "repeat")])

    def test_a_key_of_an_effect_counts_if_it_is_near_a_known_one(self):
        for key in ("blnd = 'alpha'", "render_state = { dpeth_test = false }", "IsAlphaTransparancyEnabled = true", "varients = {}",
                    "AlphaTransparencyEnabeld = true"):
            self.write("a.effect", EFFECT % key)
            self.assert_is_loss("unknown_key", "effects = { 'a.effect' }")
        for key in ("name = 'x'", "scale = 1", "version = 2", "author = 'x'", "texture = 'x'"):
            self.write("a.effect", EFFECT % key)
            self.assert_only_warns("unknown_key", "effects = { 'a.effect' }")

    def test_a_key_of_a_mesh_counts_if_it_is_near_a_known_one(self):
        for check, in_vertex, in_mesh in (
            (self.assert_is_loss, "nromal = {0,0,1}", ""), (self.assert_is_loss, "", "colrs = { 1 }"),
            (self.assert_only_warns, "color2 = {0,0,1}", ""), (self.assert_only_warns, "", "materials = { 1 }, animation = { 1 }"),
        ):
            self.write("a.mesh", TRIANGLE.replace("0,0,0", "0,0,0, " + in_vertex).replace("{0,1,2}", "{0,1,2}, " + in_mesh))
            check("left_out", "meshes = { 'a.mesh' }")

    def test_a_misspelt_build_function_does_not_pass_for_a_copy(self):
        self.write("AssetBuildFunctions.lua", "NewAssetTypeInfo('notes', { Bulid = function() return '' end })")
        self.assert_is_loss("unknown_function", "notes = { 'a.vert' }")

    def test_what_gles_would_draw_differently(self):
        self.write("a.effect", EFFECT % "render_state = { wireframe = true }")
        self.write("b.frag", "#version 450\nout vec4 color; void main() { color = gl_FragCoord;\n#ifdef KILN_GLES\ncolor.y = 1 - color.y;\n#endif\n}")
        for name, asset in ("no_wireframe", "effect a.effect"), ("frag_coord", "shader b.frag"):
            words = ("cook", *asset.split(), "out", "--target", "gles")
            self.assertIn(f"--warning {name}=warn", self.kiln(*words, status=1).stderr)
            self.assertFalse((self.folder / "out").exists())
            self.assertEqual(self.kiln(*words, "--warning", f"{name}=off").stderr, "")
            (self.folder / "out").unlink()

    def test_what_a_texture_would_lose(self):
        Image.new("RGBA", (4, 4), (90, 90, 90, 128)).save(self.folder / "a.png")
        self.assert_is_loss("encoding_loss", "textures = { { 'a.png', encoding = 'bc1' } }")
        self.assert_is_loss("encoding_loss", "textures = { { 'a.png', encoding = 'bc5' } }")
        self.assert_is_loss("not_normals", "textures = { { 'a.png', usage = 'normal' } }")

    def test_an_alpha_of_one_among_colours_to_255_is_ambiguous(self):
        self.write("a.mesh", "return { vertices = { { 0,0,0, color = { 255, 0, 0, 1 } } }, indices = {0,0,0} }")
        self.assertRegex(self.kiln("cook", "mesh", "a.mesh", "out", status=1).stderr, r"(?s)a.mesh:1:\d+: error: .*ambiguous.*color_range")
        self.kiln("cook", "mesh", "a.mesh", "out", "--set", "color_range=255")
        self.assertIn("color = { 1, 0, 0, 0.003922 }", self.kiln("dump", "out").stdout)
        self.write("a.mesh", "return { vertices = { { 0,0,0, color = { 255, 128, 0, 0.5 } } }, indices = {0,0,0} }")
        self.assertIn("ambiguous", self.kiln("cook", "mesh", "a.mesh", "out", status=1).stderr)
        self.write("a.obj", "v 0 0 0 255 0 0 1\nf 1 1 1\n")
        self.assertIn("ambiguous", self.kiln("cook", "mesh", "a.obj", "out", status=1).stderr)

    def test_a_git_lfs_pointer_is_named_for_every_type(self):
        pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:" + "ab" * 32 + "\nsize 12345\n"
        self.write("AssetBuildFunctions.lua", "NewAssetTypeInfo('notes', {})")
        self.write("a.obj", OBJ % "p.mtl")
        lists = {"meshes": "p.glb p.fbx p.obj p.mesh", "textures": "p.png", "files": "p.ogg", "notes": "p.txt", "effects": "p.effect",
                 "shaders": "p.vert", "materials": "p.material"}
        for kind, names in lists.items():
            for name in names.split():
                self.write(name, pointer.replace("\n", "\r\n") if kind == "files" else pointer)
                self.write("AssetsToBuild.lua", f"return {{ {kind} = {{ '{name}' }} }}")
                self.assertRegex(self.kiln("build", status=1).stderr, rf"^{name}:1:1: error: .*Git LFS.*\n.*git lfs pull.*\n$")
        self.write("p.mtl", pointer)
        self.assertIn("p.mtl:1:1: error: this is a Git LFS", self.kiln("cook", "mesh", "a.obj", "out", status=1).stderr)
        self.assertIn("Git LFS", self.kiln("inspect", "p.mesh", status=1).stderr)

    def test_a_wrong_rule_is_a_wrong_call(self):
        for rule, message in ("left_ot=off", "did you mean 'left_out'"), ("left_out", "left_out=warn"), ("left_out=no", "cannot be"):
            self.assertIn(message, self.kiln("build", "--warning", rule, status=2).stderr)

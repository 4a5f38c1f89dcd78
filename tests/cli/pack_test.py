"""kiln pack, and models that bring their own materials."""

from support.images import levels_of
from support.programs import TRIANGLE, ProgramTest

MODELS = "/usr/share/assimp/models"


class Pack(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("AssetsToBuild.lua", "return { meshes = { '*.mesh' }, files = { '*.txt' } }")
        self.write("a.mesh", TRIANGLE)
        self.write("b é.txt", "text " * 99)
        self.pack = self.folder / "built/opengl/data.kpack"

    def test_it_holds_what_the_project_builds_whatever_came_before(self):
        self.write("gone.txt", "")
        self.kiln("pack")
        (self.folder / "gone.txt").unlink()
        self.write("built/opengl/data/stray", "")
        self.assertEqual(self.kiln_json("pack")["packs"][0]["entry_count"], 2)
        self.kiln("pack", "--out", "fresh", "-j1")
        data = self.pack.read_bytes()
        self.assertEqual(data, (self.folder / "fresh/opengl/data.kpack").read_bytes())
        listed = {it["path"]: data[it["offset"] :][: it["size"]] for it in self.kiln_json("inspect", self.pack)["entries"]}
        self.assertEqual(listed, {path: bytes_ for path, bytes_ in self.files_in("fresh/opengl").items() if path != "data.kpack"})
        self.kiln("clean", "--out", "fresh")
        self.assertFalse((self.folder / "fresh").exists())

    def test_a_failed_build_keeps_the_old_one_and_inspect_names_damage(self):
        self.kiln("pack")
        before = self.pack.read_bytes()
        self.write("a.mesh", "broken")
        self.assertIn("no pack is written", self.kiln("pack", status=1).stdout)
        self.assertEqual(self.pack.read_bytes(), before)
        self.pack.write_bytes(before.replace(b"text", b"tent", 1))
        self.assertIn("the entry 'data/b é.txt' is damaged", self.kiln("inspect", self.pack, status=1).stderr)

    def test_zstd_itself_reads_a_compressed_entry(self):
        self.kiln("pack", "--compress")
        entry = self.kiln_json("inspect", self.pack)["entries"][1]
        (self.folder / "b.zst").write_bytes(self.pack.read_bytes()[entry["offset"] :][: entry["stored_size"]])
        self.assertEqual(self.run_program("zstd", "-dc", "b.zst").stdout, "text " * 99)


class ModelsWithImages(ProgramTest):
    def test_an_image_is_the_same_beside_the_model_or_inside_it(self):
        boxes = [f"glTF2/BoxTextured-glTF{kind}/BoxTextured.gl*" for kind in ("", "-Binary", "-Embedded")]
        paths = ", ".join(f"'{path}'" for path in (*boxes, "FBX/embedded_ascii/box.FBX", "OBJ/spider.obj", "Collada/duck.dae"))
        self.write("a.vert", "void main() { gl_Position = vec4(0); }")
        self.write("a.effect", "return { vertex_shader = 'a.vert', fragment_shader = 'a.frag' }")
        self.write("a.frag", "uniform sampler2D only; out vec4 result; void main() { result = texture(only, vec2(0)); }")
        self.write("AssetsToBuild.lua", f"return {{ settings = {{ meshes = {{ material_effect = 'a.effect' }} }}, meshes = {{ {paths} }} }}")
        self.kiln("build", "--root", MODELS)

        images = {}
        for mesh in (path for path in self.files_in("built/opengl") if path.endswith(".kmesh")):
            material = self.kiln_json("inspect", f"built/opengl/{mesh}")["submeshes"][0]["material"]
            (texture,) = (it for it in self.kiln_json("inspect", f"built/opengl/{material}")["textures"] if it["name"] == "only")
            images[mesh] = (self.folder / "built/opengl" / texture["path"]).read_bytes()
            self.assertGreater(levels_of(images[mesh])[0].width, 1, mesh)
        self.assertEqual(len(images), 6)
        self.assertEqual(len({image for mesh, image in images.items() if "boxtextured" in mesh}), 1)

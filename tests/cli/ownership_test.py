"""Kiln replaces or removes only what it made."""

import os
import random
import shutil
import subprocess

from PIL import Image

from support.programs import PROGRAMS, SOURCES, TRIANGLE, ProgramTest

MANIFEST = "return { meshes = { 'Meshes/*.mesh' }, files = { '*.txt' } }"
SHADER = "#version 420\nvoid main() { float a = %d; }\n"


class Project(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("game/AssetsToBuild.lua", MANIFEST)
        self.write("game/Meshes/a.mesh", TRIANGLE)
        self.write("game/a.txt", "first")

    def assert_refuses(self, name, *words):
        message = self.kiln(*words, status=1).stderr
        self.assertIn(name, message)
        self.assertRegex(message, r"\n  \w", "it does not say how to go on")


class SourcesInTheOutputFolder(Project):
    def test_a_root_in_the_data_folder_is_refused(self):
        self.write("game/AssetsToBuild.lua", "return { settings = { roots = { 'opengl/data' } }, files = { 'b.txt' } }")
        source = self.write("game/opengl/data/b.txt", "mine")
        self.assert_refuses("opengl/data", "build", "game", "--out", "game")
        self.kiln("clean", "game", "--out", "game")
        self.assertEqual(source.read_text(), "mine")

    def test_a_data_folder_that_is_linked_to_the_sources_is_refused_even_after_a_build(self):
        for place in ("../..", "../../Meshes"):
            self.kiln("build", "game")
            shutil.rmtree(self.folder / "game/built/opengl/data")
            os.symlink(place, self.folder / "game/built/opengl/data")
            self.assert_refuses("built/opengl/data", "build", "game")
            self.kiln("clean", "game")
            self.assertEqual((self.folder / "game/a.txt").read_text(), "first")
            os.unlink(self.folder / "game/built/opengl/data")

    def test_a_listed_source_in_the_data_folder_is_refused(self):
        self.kiln("build", "game")
        shutil.rmtree(self.folder / "game/built/.kiln")
        self.write("game/AssetsToBuild.lua", "return { files = { 'built/opengl/data/a.txt' } }")
        self.assert_refuses("built/opengl/data", "build", "game", "--out", "other")

    def test_a_data_folder_may_be_a_link_to_a_folder_elsewhere(self):
        (self.folder / "fast disk").mkdir()
        (self.folder / "game/built/opengl").mkdir(parents=True)
        os.symlink(self.folder / "fast disk", self.folder / "game/built/opengl/data")
        for text in ("second", "third"):
            self.write("game/a.txt", text)
            self.kiln("build", "game")
            self.assertEqual((self.folder / "fast disk/a.txt").read_text(), text)
        self.kiln("clean", "game")
        self.assertEqual(os.listdir(self.folder / "game/built/opengl/data"), [])


class BuiltFiles(Project):
    def test_a_users_file_at_an_outputs_path_fails_that_asset_alone_every_time(self):
        mine = self.write("game/built/opengl/data/a.txt", "mine")
        for _ in range(2):
            self.assert_refuses("built/opengl/data/a.txt", "build", "game")
            self.assertTrue((self.folder / "game/built/opengl/data/meshes/a.kmesh").exists())
        self.kiln("clean", "game")
        self.assert_refuses("built/opengl/data/a.txt", "build", "game")
        self.assertEqual(mine.read_text(), "mine")

    def test_a_recorded_path_is_kilns_even_if_the_file_was_altered(self):
        self.kiln("build", "game")
        built = self.write("game/built/opengl/data/a.txt", "altered")
        self.kiln("build", "game")
        self.assertEqual(built.read_text(), "first")

    def test_without_the_state_a_marked_folder_is_rebuilt_even_over_two_builds(self):
        self.kiln("build", "game")
        shutil.rmtree(self.folder / "game/built/.kiln")
        self.kiln("clean", "game")
        self.write("game/Meshes/a.mesh", "broken")
        self.assertEqual(self.kiln_json("build", "game", status=1)["built"], 1)
        self.write("game/Meshes/a.mesh", TRIANGLE)
        self.assertEqual(self.kiln_json("build", "game")["built"], 1)
        self.write("game/b.txt", "new")
        self.write("game/built/opengl/data/b.txt", "mine")
        self.assert_refuses("data/b.txt", "build", "game")

    def test_two_manifests_cannot_share_a_targets_folder(self):
        self.write("game/Dlc.lua", "return { files = { 'a.txt' } }")
        shutil.copytree(self.folder / "game", self.folder / "copy")
        self.kiln("build", "game", "--out", "out")
        before = self.files_in("out")
        for other in ("game/Dlc.lua", "copy"):
            for command in ("build", "clean"):
                self.assert_refuses("game/AssetsToBuild.lua", command, other, "--out", "out")
        self.assertEqual(self.files_in("out"), before)
        self.kiln("build", "game/Dlc.lua", "--out", "out", "--target", "gles")

    def test_a_project_that_has_moved_keeps_its_output_folder(self):
        self.kiln("build", "game", "--out", "out")
        (self.folder / "game").rename(self.folder / "renamed")
        self.assertEqual(self.kiln_json("build", "renamed", "--out", "out")["up_to_date"], 2)

    def test_cmake_leaves_a_users_data_beside_the_game(self):
        script = ("cmake", "-DOUT=.", "-DTARGET=opengl", "-P", SOURCES / "cmake/package/show_data.cmake")
        mine = self.write("data", "mine")
        self.assertIn("so it stays", self.run_program(*script, status=1).stderr)
        mine.unlink()
        for _ in range(2):
            self.run_program(*script)
        self.assertEqual(os.readlink(mine), "opengl/data")


class NamedFiles(Project):
    def test_no_flag_replaces_a_source_or_a_manifest(self):
        self.write("b.mesh", TRIANGLE)
        Image.new("RGB", (2, 2)).save(self.folder / "art.png")
        before = self.files_in(".")
        mesh, manifest = "game/Meshes/a.mesh", "game/AssetsToBuild.lua"
        self.assert_refuses("b.mesh", "cook", "mesh", mesh, "b.mesh", "--depfile", "b.d")
        self.assert_refuses("b.mesh", "cook", "file", "game/a.txt", "b.mesh")
        self.assert_refuses(manifest, "cook", "mesh", mesh, "a.kmesh", "--depfile", manifest)
        self.assert_refuses(manifest, "reference", "lua", "-o", manifest)
        self.assert_refuses("art.png", "view", mesh, "--screenshot", "art.png")
        self.assertEqual(self.files_in("."), before)

    def test_every_kind_of_output_can_be_written_again_after_an_edit(self):
        for number in (1, 2, 3):
            self.write("a.mesh", TRIANGLE.replace("1,0,0", f"{number},0,0"))
            self.write("v", SHADER % number)
            self.write(f"f{number}", "")
            self.write("e", f"return {{ vertex_shader = 'v', fragment_shader = 'f{number}' }}")
            Image.new("RGB", (4, 4), (number * 50, 0, 0)).save(self.folder / "a.png")
            for kind, source, *more in ("mesh", "a.mesh"), ("effect", "e"), ("shader", "v", "vertex"), ("texture", "a.png"), ("file", "v"):
                for form in ("native", "classic"):
                    output = f"out/{kind}.{form}"
                    self.kiln("cook", kind, source, output, *more, "--format", form, "--depfile", output + ".d")
            self.kiln("view", "a.mesh", "--screenshot", "shot.png", "--yaw", str(number))
            self.kiln("reference", ("lua", "man", "bash")[number - 1], "-o", "reference")
        self.assertEqual((self.folder / "out/file.native").read_text(), SHADER % 3)
        self.assertEqual(Image.open(self.folder / "shot.png").text, {"Software": "Kiln"})
        receipts = {path.name for path in (self.folder / "out").glob(".*")}
        self.assertEqual(receipts, {".file.native.kiln", ".file.classic.kiln", ".shader.classic.kiln"})
        self.write("out/file.native", "edited by hand")
        self.assert_refuses("out/file.native", "cook", "file", "v", "out/file.native")


class RandomCommands(Project):
    PLACES = [
        "out/" + path
        for path in """opengl/data/a.txt opengl/data/b.txt opengl/data/meshes opengl/data/meshes/a.kmesh opengl/data/other
        opengl/data opengl gles/data/a.txt gles/data gles opengl/data.kpack gles/data.kpack opengl/.kiln kiln-report.html
        .kiln/notes .kiln/tmp/a .kiln/replay/a .kiln/state.db .kiln/lock .kiln/opengl.notice .kiln/opengl.notice-withdrawn
        header trace cooked .cooked.kiln cooked.d contents/a""".split()
    ]
    COMMANDS = [
        "build", "build", "build --target gles", "build --header out/header --trace out/trace", "build --cache out", "pack",
        "pack --target gles", "report", "verify", "clean", "clean", "clean --target opengl", "replay a.txt",
    ]
    OTHER_COMMANDS = ["cook file game/a.txt out/cooked --depfile out/cooked.d", "reference lua -o out/header", "cache out --max-size 0"]

    def scatter(self, choices, mine):
        """Puts a file or a link where nothing is, or a link in place of a folder of Kiln's."""
        path = self.folder / choices.choice(self.PLACES)
        holds_mine = any(path in other.parents for other in mine)
        if any(above in mine or above.is_file() for above in path.parents) or path in mine or holds_mine or path.is_file():
            return
        if path.is_dir() or choices.random() < 0.4:
            shutil.rmtree(path, ignore_errors=True)
            target = self.folder / choices.choice(["game", "game/Meshes", "mine", "mine/data", "mine/data/meshes", "mine/a.txt", "nowhere"])
            path.parent.mkdir(parents=True, exist_ok=True)
            path.symlink_to(target)
        else:
            self.write(path, f"mine {choices.random()}")
        mine[path] = self.contents_of(path)

    @staticmethod
    def contents_of(path):
        return ("link", os.readlink(path)) if path.is_symlink() else path.read_bytes()

    def test_they_leave_every_file_of_the_users_as_it_was(self):
        statuses = []
        for seed in range(40):
            self.setUp()
            choices = random.Random(seed)
            for name in ("a.txt", "b.txt", "data/a.txt", "data/b.txt", "meshes/a.kmesh", "data/meshes/a.kmesh", "data.kpack"):
                self.write("mine/" + name, "mine")
            mine = {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}
            history = []
            for step in range(14):
                if choices.random() < 0.5:
                    self.scatter(choices, mine)
                source = self.write("game/" + choices.choice(["a.txt", "b.txt"]), f"edit {step}")
                mine[source] = source.read_bytes()
                is_of_project = choices.random() < 0.85
                command = choices.choice(self.COMMANDS) + " game --out out" if is_of_project else choices.choice(self.OTHER_COMMANDS)
                history.append(command)
                statuses.append(subprocess.run([PROGRAMS / "kiln", *command.split()], cwd=self.folder, capture_output=True).returncode)
                for path, contents in mine.items():
                    self.assertTrue(os.path.lexists(path) and self.contents_of(path) == contents, (seed, path, history))
        self.assertEqual(set(statuses), {0, 1})
        self.assertGreater(statuses.count(0), len(statuses) // 3)

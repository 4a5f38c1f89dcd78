"""kiln.exe, in a folder with spaces and accents."""

import json
import re
import shutil
import subprocess
import time

from cli.whole_game_test import copy_sources
from support.programs import PROGRAMS, SAMPLE, TRIANGLE, ProgramTest
from support.wine import WINDOWS_PROGRAMS, WINE, exe, setUpModule  # noqa: F401

ALL_TARGETS = [word for name in ("opengl", "d3d11", "gles", "vulkan") for word in ("--target", name)]


class ToolsTest(ProgramTest):
    def kiln(self, *words, **options):
        return self.run_program(*exe("kiln"), *words, **options)

    def linux_kiln(self, *words):
        return self.run_program(PROGRAMS / "kiln", *words)


class Cooking(ToolsTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SAMPLE, self.folder / "jeu é 日本")

    def numbers_in(self, mesh):
        return [float(word) for word in re.findall(r"-?\d[-\d.e]*", self.linux_kiln("dump", mesh).stdout)]

    def test_the_sample_cooks_to_the_same_bytes_as_on_linux_and_only_once(self):
        build = ("build", "jeu é 日本", "--set", "meshes.optimize=false", *ALL_TARGETS)
        self.assertEqual(self.kiln(*build, "--out", "Windows ü").stderr, "")
        self.linux_kiln(*build, "--out", "Linux")
        own, expected = self.files_in("Windows ü"), self.files_in("Linux")
        self.assertEqual(sorted(own), sorted(expected))
        for path in (path for path in own if own[path] != expected[path]):
            self.assertRegex(path, r"(gem|helix|knot|vase)\.kmesh$")  # These use sin.
            numbers = self.numbers_in(f"Windows ü/{path}"), self.numbers_in(f"Linux/{path}")
            self.assertLessEqual(max(abs(a - b) for a, b in zip(*numbers, strict=True)), 1e-6, path)
        for _ in range(2):
            counts = self.kiln_json(*build, "--out", "Windows ü")
            self.assertEqual((counts["built"], counts["up_to_date"]), (0, len(own)))

    def test_fonts_atlases_and_each_format_of_sound_cook_as_on_linux(self):
        copy_sources(self.folder)
        for command in ["sox", "Sounds/step.wav", "Sounds/a.flac"], ["oggenc", "Sounds/step.wav", "-oSounds/b.ogg"], ["lame", "Sounds/step.wav", "Sounds/c.mp3"]:
            self.run_program(*command)
        sounds = "'Sounds/*', { path = 'Sounds/step.wav', output = 'd.ogg', encoding = 'ogg' }, { path = 'Sounds/step.wav', output = 'e.wav', rate = 48000 }"
        self.write("AssetsToBuild.lua", f"return {{ fonts = {{ 'a.ttf' }}, atlases = {{ 'Sprites/score.atlas' }}, sounds = {{ {sounds} }} }}")
        self.assertEqual(self.kiln("build", "--target=d3d11", "--out", "Windows").stderr, "")
        self.linux_kiln("build", "--target=d3d11", "--out", "Linux")
        own, expected = self.files_in("Windows"), self.files_in("Linux")
        self.assertEqual((len(own), [path for path in expected if own[path] != expected[path]]), (9, []))

    def test_a_script_past_its_memory_fails_alone(self):
        self.write("AssetsToBuild.lua", "return { meshes = { '*.mesh' } }")
        self.write("good.mesh", TRIANGLE)
        self.write("bad.mesh", "t = {} while true do pcall(function() t[#t + 1] = ('x'):rep(1 << 16) end) end")
        self.assertIn("limit is 8 MiB", self.kiln("build", "--lua-memory", "8MiB", status=1).stderr)
        self.assertEqual(list(self.files_in("built")), ["opengl/data/good.kmesh"])

    def test_every_command_works(self):
        game = "jeu é 日本"
        self.kiln("build", game, "--header", "données.hpp")
        self.assertIn("helix_kmesh", (self.folder / "données.hpp").read_text())
        with (self.folder / game / "Shaders/lighting.inc").open("a") as file:
            file.write("// edited\r\n")
        self.kiln("build", game)
        self.assertIn("'Shaders/lighting.inc' changed", self.kiln("why", r"Shaders\lit.frag", game).stdout)
        self.assertIn("the same as", self.kiln("replay", "Meshes/gem.mesh", game).stdout)
        self.assertIn("digraph", self.kiln("graph", game).stdout)
        self.kiln("verify", game)
        on_drive_z = "Z:" + str(self.folder / game).replace("/", "\\")
        self.assertEqual(self.kiln_json("build", on_drive_z)["built"], 0)
        self.kiln("cook", "mesh", on_drive_z + r"\Meshes\plane.mesh", r"sous\é.kmesh")
        self.assertEqual(self.kiln_json("inspect", r"sous\é.kmesh")["index_count"], 6)
        self.assertEqual(self.kiln("dump", r"sous\é.kmesh").stdout, self.linux_kiln("dump", "sous/é.kmesh").stdout)
        self.kiln("clean", game)
        self.assertFalse((self.folder / game / "built").exists())


class Models(ToolsTest):
    def test_each_format_cooks_to_the_same_bytes_as_on_linux(self):
        for name in ("OBJ/spider.obj", "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb", "FBX/box.fbx",
                     "Collada/duck.dae", "PLY/cube.ply", "STL/Spider_binary.stl"):
            source = shutil.copy(f"/usr/share/assimp/models/{name}", self.folder).rpartition("/")[2]
            flags = "--set", "quantize=true", "--set", "compress=true"
            self.kiln("cook", "mesh", source, "own.kmesh", *flags)
            self.linux_kiln("cook", "mesh", source, "linux.kmesh", *flags)
            self.assertEqual((self.folder / "own.kmesh").read_bytes(), (self.folder / "linux.kmesh").read_bytes(), name)


class Compilers(ToolsTest):
    def cook(self, program, *flags, status):
        self.write("a.shader", "float4 main() : SV_TARGET { return 1; }")
        words = "cook", "shader", "a.shader", "a", "fragment", "--target", "d3d11", "--format", "classic"
        return self.run_program(*program, *words, *flags, status=status)

    def test_the_setting_picks_the_compiler(self):
        made = set()
        for compiler in ("auto", "vkd3d", "d3dcompiler"):
            self.cook(exe("kiln"), "--set", f"compiler={compiler}", status=0)
            made.add((self.folder / "a").read_bytes())
        self.assertEqual([code[:4] for code in made], [b"DXBC", b"DXBC"])

    def test_without_one_the_error_says_what_to_do(self):
        alone = WINE, shutil.copy(WINDOWS_PROGRAMS / "kiln.exe", self.folder)
        self.assertRegex(self.cook(alone, status=1).stderr, r'(?s)no HLSL compiler.*code = "source"')
        self.cook(alone, "--set", "code=source", status=0)


class Workers(ToolsTest):
    def setUp(self):
        super().setUp()
        (self.folder / "Tools").mkdir()
        shutil.copy(WINDOWS_PROGRAMS / "kiln-test-builder.exe", self.folder / "Tools/run it.exe")
        self.define("Tools/run it")
        arguments = r"""{ 'a "b"', '%PATH% é', [[c\]] }"""
        levels = f"{{ {{ '*.level', arguments = {arguments} }} }}"
        self.write("AssetsToBuild.lua", f"return {{ meshes = {{ '*.mesh' }}, levels = {levels} }}")
        self.write("a.mesh", TRIANGLE)
        self.write("é.level", "fine")

    def define(self, program):
        function = f"function() return '{program}' end"
        self.write("AssetBuildFunctions.lua", f"NewAssetTypeInfo('levels', {{ GetBuilderRelativePath = {function} }})")

    def has_stopped(self):
        before = (self.folder / "beats").stat().st_size
        time.sleep(0.5)
        return (self.folder / "beats").stat().st_size == before

    def test_a_program_gets_its_arguments_as_they_are_and_a_batch_file_is_refused(self):
        self.assertEqual(self.kiln("build").stderr, "said fine\n")
        self.assertEqual(self.files_in("built")["opengl/data/é.level"].decode(), 'opengl|a "b"|%PATH% é|c\\')
        self.write("tool.bat", "")
        self.define("tool.bat")
        self.assertIn("it is not an .exe", self.kiln("build", status=1).stderr)

    def test_a_crash_or_a_hang_costs_one_asset(self):
        for path, text in (("crash.level", "crash"), ("hang.level", "hang"), ("b.mesh", "while true do end")):
            self.write(path, text)
        result = self.kiln("build", "--timeout", "4", "-j2", status=1)
        for message in ("crashed (exception 0xC0000005)", "'hang.level' timed out", "'b.mesh' timed out"):
            self.assertIn(message, result.stderr)
        self.assertIn("2 built, 0 up to date, 3 failed", result.stdout)
        self.wait_for(self.has_stopped)

    def test_workers_end_with_their_parent_and_a_second_build_waits(self):
        self.write("hang.level", "hang")
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        first = self.start(*exe("kiln"), "build", **pipes)
        self.wait_for((self.folder / "beats").exists)
        second = self.start(*exe("kiln"), "build", "--json", **pipes)
        self.assertIn("waiting for another build", second.stderr.readline())
        self.write("hang.level", "fine")
        first.kill()
        self.assertEqual(json.load(second.stdout)["failed"], 0)
        self.wait_for(self.has_stopped)
        self.kiln("verify")


class Packing(ToolsTest):
    def test_a_pack_that_a_game_has_mapped_is_replaced(self):
        self.write("AssetsToBuild.lua", "return { files = { 'a.txt' } }")
        self.write("a.txt", "old")
        self.kiln("pack")
        game = self.start(*exe("kiln-test-mapper"), "built/opengl/data.kpack", stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.assertEqual(game.stdout.readline().strip(), "old")
        for text in ("newer", "newest"):
            self.write("a.txt", text)
            self.kiln("pack")
        self.assertIn(b"newest", (self.folder / "built/opengl/data.kpack").read_bytes())
        self.assertEqual(game.communicate("\n")[0].strip(), "old")
        self.kiln("clean")
        self.assertFalse((self.folder / "built").exists())

"""kiln init, and what serves other build systems."""

import re

from support.programs import PROGRAMS, TRIANGLE, ProgramTest


class Init(ProgramTest):
    def test_its_project_builds_at_once_for_every_target(self):
        self.kiln("init", "a/new game")
        result = self.kiln("build", "a/new game", *(f"--target={name}" for name in ("opengl", "d3d11", "gles", "vulkan")))
        self.assertEqual((result.stderr, result.stdout.splitlines()[-1]), ("", "16 built, 0 up to date"))

    def test_it_overwrites_nothing_and_adds_no_assets_to_a_project(self):
        self.write("new/Shaders/spin.frag", "mine")
        (self.folder / "new/.gitignore").symlink_to("nowhere")
        self.assertIn("kept  new/Shaders/spin.frag", self.kiln("init", "new").stdout)
        self.assertEqual(self.files_in("new")["Shaders/spin.frag"], b"mine")
        self.assertTrue((self.folder / "new/.gitignore").is_symlink())
        self.write("old/assetstobuild.lua", "return {}")
        self.kiln("init", "old")
        self.assertEqual([path for path in self.files_in("old") if not path.startswith(".")], ["assetstobuild.lua"])

    def test_the_annotations_and_the_help_have_each_setting_of_the_manual(self):
        self.kiln("init")
        annotations = (self.folder / ".luals/kiln.lua").read_text()
        self.run_program("luac5.4", "-p", ".luals/kiln.lua")
        self.assertIn('---@field winding? "ccw"|"cw" # Which way', annotations)
        self.assertLessEqual(set(re.findall(r"kiln\.[\w.]*\w", annotations)), set(re.findall(r"@(?:class|alias) ([\w.]+)", annotations)))
        tables, help_text = self.kiln("reference", "markdown").stdout, self.kiln("build", "--help").stdout
        for name, meaning in re.findall(r"^\| `(\w+)` \| .* \| (.*) \|$", tables.split("### Warnings")[0], re.M):
            self.assertRegex(annotations, rf"@field {name}\? .*{re.escape(meaning)}")
            self.assertIn(meaning, " ".join(help_text.split()))


class OtherBuildSystems(ProgramTest):
    def test_make_and_ninja_follow_a_depfile_with_odd_names(self):
        for tool in ("make", "ninja"):
            self.write("a b#$.lua", "return 1")
            self.write("a.mesh", "dofile 'a b#$.lua' " + TRIANGLE)
            cook = f"'{PROGRAMS}/kiln' cook mesh a.mesh {tool}.out --depfile {tool}.d"
            self.write("Makefile", f"make.out: a.mesh\n\t{cook}\n-include make.d\n")
            self.write("build.ninja", f"rule cook\n  command = {cook}\n  depfile = ninja.d\nbuild ninja.out: cook a.mesh\n")
            self.run_program(tool)
            self.assertNotIn("cook", self.run_program(tool).stdout)
            self.wait_for(lambda: self.write("a b#$.lua", "return 2").stat().st_mtime > (self.folder / f"{tool}.out").stat().st_mtime)
            self.assertIn("cook", self.run_program(tool).stdout)
            (self.folder / "a b#$.lua").unlink()
            self.write("a.mesh", TRIANGLE)
            self.assertIn("cook", self.run_program(tool).stdout)

    def test_messages_in_visual_studios_style_have_the_whole_path(self):
        self.write("game/AssetsToBuild.lua", "return { meshes = { 'a.mesh' } }")
        self.write("game/a.mesh", "\n" + TRIANGLE.replace("0,1,2", "0,1,7"))
        for words in (["build", "game"], ["cook", "mesh", "game/a.mesh", "out"]):
            message = self.kiln(*words, "--diagnostics", "msvc", status=1).stderr
            self.assertRegex(message, "^" + re.escape(f"{self.folder}/game/a.mesh(2,") + r"\d+\): error: ")

"""Real processes, signals and SQLite files."""

import os
import pty
import random
import resource
import shutil
import signal
import subprocess
import time
from pathlib import Path

from support.programs import PROGRAMS, SOURCES, TRIANGLE, ProgramTest, let_file_clock_tick

KILN = PROGRAMS / "kiln"
# Each source is a shell script for the tool to run.
TOOL = '#!/bin/sh\nsource="$1" output="$2"; shift 2; : > "$output"; . "$source"\n'
HANG = 'echo $$ $PPID > pids.new; mv pids.new pids; exec sleep 600'


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


class ProjectTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("Tools/run it", TOOL).chmod(0o755)
        self.define("Tools\\\\run it")
        self.write("AssetsToBuild.lua", "return { meshes = { '*.mesh' }, levels = { '*.level' } }")
        self.write("a.mesh", TRIANGLE)
        self.write("a.level", "")

    def define(self, program):
        function = f"function() return '{program}' end"
        self.write("AssetBuildFunctions.lua", f"NewAssetTypeInfo('levels', {{ GetBuilderRelativePath = {function} }})")

    def kiln(self, *words, **options):
        let_file_clock_tick()
        return super().kiln(*words, **options)

    def built_count(self, **options):
        return self.kiln_json("build", **options)["built"]

    def start_hanging_build(self):
        self.write("z.level", HANG)
        let_file_clock_tick()
        build = self.start(KILN, "build", "-j2", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.wait_for((self.folder / "pids").exists)
        return build, (self.folder / "pids").read_text().split()

    def assert_tidy(self):
        self.assertEqual(set(os.listdir(self.folder / "built/.kiln")) - {"opengl.notice"}, {"lock", "state.db"})


class Programs(ProjectTest):
    def test_a_program_gets_its_arguments_as_they_are_and_its_messages_are_passed_on(self):
        self.write("AssetsToBuild.lua", "return { levels = { { '$(x) y', arguments = { '; a', '*' } } } }")
        self.write("$(x) y", 'printf "%s|" "$KILN_TARGET" "$@" > "$output"; echo said; echo warned >&2')
        for _ in range(2):
            self.assertEqual(self.kiln("build", "--target", "d3d11").stderr, "said\nwarned\n")
        self.assertEqual(self.files_in("built"), {"d3d11/data/$(x) y": b"d3d11|; a|*|"})

    def test_its_own_bytes_and_its_depfile_are_dependencies(self):
        self.write("a.level", 'cat "x y" > "$output"; echo "out: x\\ y later" > "$KILN_DEPFILE"')
        self.write("x y", "1")
        self.assertEqual([self.built_count(), self.built_count()], [2, 0])
        for path, text in (("x y", "2"), ("later", ""), ("Tools/run it", TOOL + "\n")):
            self.write(path, text)
            self.assertEqual([self.built_count(), self.built_count()], [1, 0], path)
        self.define("Tools/run it")
        self.assertEqual(self.built_count(), 0)

    def test_a_file_that_changes_while_the_program_runs_is_not_trusted(self):
        self.write("a.level", 'cat x > "$output"; grep -q new x || echo new > x; echo "o: x" > "$KILN_DEPFILE"')
        self.write("x", "old\n")
        self.assertEqual([self.built_count(), self.built_count()], [2, 1])
        self.assertEqual(self.files_in("built")["opengl/data/a.level"], b"new\n")

    def test_a_program_is_looked_for_in_the_project_and_then_in_path(self):
        self.write("a.level", "text")
        self.define("cp")
        self.assertEqual(self.built_count(), 2)
        self.assertEqual(self.files_in("built")["opengl/data/a.level"], b"text")
        self.write("cp", '#!/bin/sh\necho own > "$2"').chmod(0o755)
        self.assertEqual(self.built_count(), 1)
        self.define("nowhere")
        self.assertIn("cannot find the program 'nowhere'", self.kiln("build", status=1).stderr)

    def test_each_way_to_fail_costs_one_asset_and_says_so(self):
        faults = {
            "exits.level": ("exit 3", "exited with status 3 on 'exits.level'"),
            "silent.level": ('rm "$output"', "wrote no output for 'silent.level'"),
            "killer.level": ("kill -SEGV $PPID", r"worker crashed \(signal 11.* 'killer.level'"),
            "hangs.level": (HANG, "'hangs.level' timed out after 2 s"),
            "loops.mesh": ("while true do end", "'loops.mesh' timed out"),
        }
        for path, (text, _) in faults.items():
            self.write(path, text)
        for number in range(100):
            self.write(f"{chr(97 + number % 26)}{number}.mesh", TRIANGLE)
        result = self.kiln("build", "--timeout", "2", "-j2", status=1)
        for _, message in faults.values():
            self.assertRegex(result.stderr, message)
        self.assertIn("102 built, 0 up to date, 5 failed", result.stdout)
        self.wait_for(lambda: not is_running((self.folder / "pids").read_text().split()[0]))
        self.assert_tidy()

    def test_an_endless_manifest_is_stopped(self):
        self.write("AssetsToBuild.lua", "while true do end")
        self.assertIn("timed out", self.kiln("build", "--timeout", "0.3", status=1).stderr)

    def test_j_workers_run_at_once_and_live_for_the_whole_build(self):
        for name in "bcdefg":
            wait = 'touch "seen $PPID"; until [ "$(ls seen* | wc -l)" -ge 3 ]; do sleep 0.02; done'
            self.write(f"{name}.level", wait)
        self.kiln("build", "-j3")
        self.assertEqual(len(list(self.folder.glob("seen*"))), 3)


class Interruptions(ProjectTest):
    def test_ctrl_c_stops_at_once_and_keeps_what_was_finished(self):
        build, pids = self.start_hanging_build()
        self.wait_for(lambda: len(self.files_in("built")) == 2)
        build.send_signal(signal.SIGINT)
        self.assertEqual(build.wait(10), 130)
        self.wait_for(lambda: not any(map(is_running, pids)))
        self.assert_tidy()
        self.write("z.level", "")
        self.assertEqual(self.built_count(), 1)

    def test_workers_end_with_their_parent_and_a_second_build_waits(self):
        first, pids = self.start_hanging_build()
        second = self.start(KILN, "build", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.assertIn("waiting for another build", second.stderr.readline())
        self.write("z.level", "")
        first.kill()
        self.assertEqual(second.wait(30), 0)
        self.wait_for(lambda: not any(map(is_running, pids)))
        self.kiln("verify")
        self.assert_tidy()

    def test_kill_9_at_any_moment_costs_only_time(self):
        choices = random.Random(1)
        for round_ in range(15):
            shutil.rmtree(self.folder / "many", ignore_errors=True)
            for number in choices.sample(range(600), 300):
                self.write(f"many/{number % 7}/{number}", TRIANGLE.replace("1,0,0", f"{round_},0,0"))
            self.write("AssetsToBuild.lua", "return { meshes = { 'many/**' } }")
            build = self.start(KILN, "build", stdout=subprocess.DEVNULL)
            time.sleep(choices.uniform(0, 0.08))
            build.kill()
            if round_ % 3 == 2:
                self.assertEqual(self.kiln("build").stderr, "")
                self.kiln("verify")
                self.assert_tidy()

    def test_a_full_disk_keeps_the_old_files(self):
        self.kiln("build")
        before = self.files_in("built")
        self.write("a.mesh", TRIANGLE.replace("1,0,0", "2,0,0"))
        for limit in (64, 1024):  # Too little for the mesh, and then for the state.
            result = self.kiln("build", status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
            self.assertIn("error: cannot", result.stderr)
            self.assertEqual(self.files_in("built"), before)
        self.assertEqual(self.built_count(), 1)
        self.assert_tidy()

    def test_damaged_state_costs_only_time(self):
        self.kiln("build")
        state = self.folder / "built/.kiln/state.db"
        good, choices = state.read_bytes(), random.Random(2)
        damages = [b"", b"not a database" * 99, good[: len(good) // 2]]
        for _ in range(25):
            at = choices.choice([0, 100, 4096, 8192, len(good) - 300, 8192 - 600]) + choices.randrange(60)
            damages.append(good[:at] + choices.randbytes(8) + good[at + 8 :])
        for number, damaged in enumerate(damages):
            state.write_bytes(damaged)
            self.write("a.mesh", TRIANGLE.replace("1,0,0", f"{number},0,0"))
            self.kiln("build")
            self.assertEqual(self.built_count(), 0, number)
        self.kiln("verify")

    def test_a_terminal_gets_one_line_that_changes(self):
        ours, theirs = pty.openpty()
        self.start(KILN, "build", stdout=theirs, env={**os.environ, "TERM": "xterm"}).wait(30)
        text = os.read(ours, 65536).decode()
        os.close(ours)
        os.close(theirs)
        self.assertRegex(text, r"^(\r\x1b\[K\[\d+/\d+\] \S+)+\r\x1b\[K2 built, 0 up to date\r\n$")


class Explaining(ProjectTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SOURCES / "examples/game/Content", self.folder / "game")

    def build_game(self, *flags):
        return self.kiln("build", "game", "--target", "opengl", *flags)

    def test_why_names_the_cause_and_the_askers(self):
        self.build_game()
        with (self.folder / "game/Shaders/lighting.inc").open("a") as file:
            file.write("// edited\n")
        self.build_game()
        self.build_game()
        for name in ("Shaders/glass.frag", "data/shaders/glass.frag.kshader",
                     "game/Shaders/glass.frag", "game/built/opengl/data/shaders/glass.frag.kshader"):
            (job,) = self.kiln_json("why", name, "game", "--target", "opengl")["jobs"]
            self.assertEqual(job["because"], "'Shaders/lighting.inc' changed")
            (asker,) = job["asked_for_by"]
            self.assertRegex(asker, r"^Effects/glass.effect \(game/Effects/glass.effect:4:\d+\), .*"
                                    r"for the manifest \(game/AssetsToBuild.lua:\d+:\d+\)$")
        self.assertIn("did you mean 'Meshes/gem.mesh'", self.kiln("why", "Meshes/gme.mesh", "game", status=1).stderr)

    def test_replay_uses_the_builds_settings_and_changes_nothing(self):
        self.build_game("--set", "meshes.optimize=false")
        self.assertIn("bytes, the same as", self.kiln("replay", "Meshes/helix.mesh", "game").stdout)
        before = self.files_in("game/built")
        self.write("game/Scripts/shapes.lua", "error('broken')")
        result = self.kiln("replay", "Meshes/helix.mesh", "game", status=1)
        self.assertIn("game/Scripts/shapes.lua:1:1: error: broken", result.stderr)
        self.assertEqual(self.files_in("game/built"), before)

    def test_replay_prints_a_command_that_a_shell_can_run(self):
        self.write("a.level", "echo ran >> runs")
        self.kiln("build")
        self.run_program("sh", "-c", self.kiln("replay", "a.level").stdout.splitlines()[0])
        self.assertEqual((self.folder / "runs").read_text(), "ran\n" * 3)

    def test_graph_has_what_was_read_and_registered(self):
        self.build_game()
        edges = [tuple(edge.values()) for edge in self.kiln_json("graph", "game")["edges"]]
        self.assertIn(("Scripts/shapes.lua", "opengl/data/meshes/gem.kmesh", "read"), edges)
        self.assertIn(("opengl/data/scenes/main.scene", "opengl/data/meshes/gem.kmesh", "registers"), edges)
        self.write('say "hi".mesh', TRIANGLE)
        self.write("AssetsToBuild.lua", "return { meshes = { { [[say \"hi\".mesh]], output = 'hi' } } }")
        self.assertIn(r'  "say \"hi\".mesh" -> "opengl/data/hi";', self.kiln("graph").stdout)

    def test_verify_names_every_file_that_differs(self):
        self.write("a.level", 'echo $$ > "$output"')
        self.write("b.mesh", TRIANGLE)
        self.kiln("build")
        (self.folder / "built/opengl/data/b.kmesh").rename(self.folder / "built/opengl/data/c.kmesh")
        names = self.kiln_json("verify", status=1)["different"]
        self.assertEqual(names, [f"opengl/data/{name}" for name in ("a.level", "b.kmesh", "c.kmesh")])
        self.assert_tidy()

    def test_clean_removes_only_what_kiln_made(self):
        self.build_game("--target", "gles")
        self.kiln("clean", "game", "--target", "gles")
        self.assertEqual(sorted(os.listdir(self.folder / "game/built")), [".kiln", "opengl"])
        self.assertEqual(self.kiln_json("build", "game", "--target", "opengl")["built"], 0)
        self.write("game/built/opengl/game.exe", "")
        self.write("game/AssetsToBuild.lua", "broken")
        self.kiln("clean", "game")
        self.assertEqual([path.name for path in (self.folder / "game/built").rglob("*")], ["opengl", "game.exe"])


class Identity(ProgramTest):
    def identity(self, root, versions="lua-1"):
        script = SOURCES / "cmake/identity.cmake"
        self.run_program("cmake", f"-DROOT={self.folder / root}", f"-DVERSIONS={versions}", "-DOUTPUT=id", "-P", script)
        return (self.folder / "id").read_text()

    def test_it_follows_the_sources_and_libraries_but_not_the_checkout(self):
        self.write("one/pipeline/a/b.cpp", "int a;\n")
        self.write("two/pipeline/a/b.cpp", "int a;\r\n")
        self.write("two/docs/notes.md", "")
        self.write("edited/pipeline/a/b.cpp", "int b;\n")
        self.assertEqual(self.identity("one"), self.identity("two"))
        self.assertEqual(len({self.identity("one"), self.identity("one", "lua-2"), self.identity("edited")}), 3)

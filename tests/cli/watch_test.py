"""kiln watch, beside real editors' ways of saving."""

import json
import os
import queue
import shutil
import signal
import subprocess
import threading
import time
from pathlib import Path

from support.programs import PROGRAMS, TRIANGLE, ProgramTest


class WatchTest(ProgramTest):
    program = (PROGRAMS / "kiln",)

    def watch(self, *flags):
        self.process = self.start(*self.program, "watch", *flags, "--json", stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.lines = queue.Queue()
        output = open(os.dup(self.process.stdout.fileno()))

        def read():
            with output:
                for line in output:
                    self.lines.put(line)

        threading.Thread(target=read, daemon=True).start()
        return self.next_build()

    def next_build(self):
        """Its counts, and its messages as "said"."""
        said = ""
        while not (line := self.lines.get(timeout=60)).startswith("{"):
            said += line
        return {**json.loads(line), "said": said}

    def await_output(self, path, text):
        file = self.folder / "built/opengl/data" / path
        self.wait_for(lambda: (file.read_text() if file.exists() else None) == text)


class OwnLog(WatchTest):
    def test_an_error_in_a_log_whose_name_fits_a_glob_starts_no_other_build(self):
        self.write("AssetsToBuild.lua", "return { sounds = { 'sounds/*' }, files = { 'a.txt' } }")
        self.write("sounds/a.wav", "no sound")
        self.write("a.txt", "1")
        with (self.folder / "log").open("w") as log:
            self.start(*self.program, "watch", stdout=log, stderr=log)
        self.wait_for(lambda: "watching" in (self.folder / "log").read_text())
        time.sleep(1)
        self.write("a.txt", "2")
        self.await_output("a.txt", "2")
        self.assertLessEqual((self.folder / "log").read_text().count("1 failed"), 3)


class KilledJobs(WatchTest):
    def test_mending_a_module_that_looped_builds_its_asset(self):
        self.write("AssetsToBuild.lua", "return { meshes = { 'a.mesh' } }")
        self.write("a.mesh", "require 'lib' return { vertices = { {0,0,0} }, indices = {0,0,0} }")
        self.write("lib.lua", "while true do end")
        self.assertEqual(self.watch("--timeout", "2")["failed"], 1)
        self.write("lib.lua", "return 1")
        self.wait_for((self.folder / "built/opengl/data/a.kmesh").exists)


class Saving(WatchTest):
    def setUp(self):
        super().setUp()
        self.write("AssetsToBuild.lua", "return { files = { '**/*.txt' } }")
        self.file = self.write("a.txt", "0")
        self.watch()

    def test_each_way_of_saving_is_built(self):
        def by_rename(text):
            self.write("a.txt.tmp", text).replace(self.file)

        def keeping_a_backup(text):
            self.file.replace(self.folder / "a.txt~")
            self.file.write_text(text)

        def by_delete_and_create(text):
            self.file.unlink()
            self.file.write_text(text)

        def in_several_writes(text):
            with self.file.open("w") as file:
                for part in text:
                    print(part, end="", file=file, flush=True)
                    time.sleep(0.03)

        for number, save in enumerate([self.file.write_text, by_rename, keeping_a_backup, by_delete_and_create, in_several_writes]):
            save(f"edit {number}")
            self.await_output("a.txt", f"edit {number}")

    def test_new_moved_and_deleted_folders_are_followed(self):
        self.write("new/deep/b.txt", "1")
        self.await_output("new/deep/b.txt", "1")
        (self.folder / "new").rename(self.folder / "old")
        self.await_output("new/deep/b.txt", None)
        self.write("old/deep/b.txt", "2")
        self.await_output("old/deep/b.txt", "2")
        shutil.rmtree(self.folder / "old")
        self.await_output("old/deep/b.txt", None)

    def test_a_build_beside_it_works(self):
        self.kiln("build", "--target", "gles")
        self.kiln("clean")
        time.sleep(0.3)
        self.write("b.txt", "1")
        self.await_output("a.txt", "0")
        self.await_output("b.txt", "1")


class Following(WatchTest):
    def test_roots_the_manifest_and_the_definitions(self):
        self.write("engine/a.txt", "1")
        self.write("game/AssetsToBuild.lua", "return {")
        self.assertIn("AssetsToBuild.lua:1:", self.watch("game", "--out", "built")["said"])
        self.write("game/AssetsToBuild.lua", "return { settings = { roots = { '../engine' } }, notes = { 'a.txt' } }")
        self.assertIn("no asset type 'notes'", self.next_build()["said"])
        self.write("game/AssetBuildFunctions.lua", "NewAssetTypeInfo('notes', {})")
        self.await_output("a.txt", "1")
        self.write("engine/a.txt", "2")
        self.await_output("a.txt", "2")
        self.write("game/a.txt", "shadow")
        self.await_output("a.txt", "shadow")

    def test_links_hidden_folders_and_a_programs_other_inputs(self):
        self.write("game/tool", '#!/bin/sh\necho "o: ../far/x" >"$KILN_DEPFILE"; cat "$1" ../far/x >"$2"').chmod(0o755)
        self.write("game/AssetBuildFunctions.lua", "NewAssetTypeInfo('t', { GetBuilderRelativePath = function() return 'tool' end })")
        self.write("game/AssetsToBuild.lua", "return { t = { 'a' }, files = { 'link', '.hidden/b' } }")
        for path in ("game/a", "far/x", "game/real/c", "game/.hidden/b"):
            self.write(path, "0")
        (self.folder / "game/link").symlink_to("real/c")
        self.watch("game", "--out", "built")
        for path, output, text in [("far/x", "a", "01"), ("game/real/c", "link", "1"), ("game/.hidden/b", ".hidden/b", "1")]:
            self.write(path, "1")
            self.await_output(output, text)

    def test_folders_that_go_and_return_and_a_new_link_to_one(self):
        self.write("game/AssetsToBuild.lua", "return { settings = { roots = { '../far/root' } }, files = { '**/*.txt', '.made/x' } }")
        self.write("far/root/a.txt", "1")
        self.watch("game", "--out", "built")
        self.write("game/.made/x", "1")
        self.await_output(".made/x", "1")
        shutil.rmtree(self.folder / "far/root")
        self.wait_for(lambda: "is not a folder" in self.next_build()["said"])
        self.write("far/root/d/a.txt", "2")
        self.await_output("d/a.txt", "2")
        (self.folder / "far/root/link").symlink_to("d")
        self.await_output("link/a.txt", "2")

    def test_a_loop_in_the_definitions_and_a_clash_of_names_are_not_waited_for(self):
        self.write("AssetsToBuild.lua", "return { meshes = { 'a.mesh' } }")
        self.write("a.mesh", "require 'lib' " + TRIANGLE)
        self.write("lib.lua", "")
        self.write("LIB.lua", "")
        self.assertIn("differ only in letter case", self.watch()["said"])
        (self.folder / "LIB.lua").unlink()
        self.assertEqual(self.next_build()["built"], 1)
        self.write("AssetBuildFunctions.lua", "while true do end")
        time.sleep(0.3)
        self.write("AssetBuildFunctions.lua", "error 'mended'")
        self.wait_for(lambda: "mended" in self.next_build()["said"])

    def test_it_leaves_a_clean_alone_and_a_project_can_be_swapped_for_another(self):
        for name in ("game", "new"):
            self.write(f"{name}/AssetsToBuild.lua", "return { files = { 'a' } }")
            self.write(f"{name}/a", name)
        self.watch("game")
        self.kiln("clean", "game")
        time.sleep(0.5)
        self.assertFalse((self.folder / "game/built").exists())
        shutil.rmtree(self.folder / "game")
        time.sleep(0.5)
        (self.folder / "new").rename(self.folder / "game")
        self.wait_for(lambda: self.files_in("game/built") == {"opengl/data/a": b"new"})

    def test_it_outlives_an_error_and_gives_up_a_loop_that_is_mended(self):
        self.write("AssetsToBuild.lua", "return { meshes = { 'a.mesh' } }")
        self.write("a.mesh", "return {")
        self.assertRegex(self.watch()["said"], r"^a.mesh:1:\d+: error")
        self.write("a.mesh", "while true do end")
        time.sleep(0.3)
        self.write("a.mesh", TRIANGLE)
        self.wait_for(lambda: self.next_build()["built"] == 1)
        self.process.send_signal(signal.SIGINT)
        self.assertIn(self.process.wait(30), (130, -signal.SIGINT))

    def test_a_switch_of_branches_that_overflows_the_queue_of_events(self):
        self.write("AssetsToBuild.lua", "return { files = { 'd/*.txt' } }")
        for number in range(2000):
            self.write(f"d/{number}.txt", "old")
        self.watch()
        self.process.send_signal(signal.SIGSTOP)
        for number in range(int(Path("/proc/sys/fs/inotify/max_queued_events").read_text())):
            self.write(f"d/noise{number % 2}", "")
        for number in range(1000):
            (self.folder / f"d/{number}.txt").unlink()
            self.write(f"d/{number + 1500}.txt", "new")
        self.process.send_signal(signal.SIGCONT)
        counts = self.next_build()
        self.assertEqual((counts["built"], counts["removed"], counts["up_to_date"]), (1000, 1000, 500))
        self.kiln("verify")

    def test_at_rest_nothing_wakes_it_not_even_outputs_among_its_sources(self):
        self.write("AssetsToBuild.lua", "return { files = { '**/*.txt' } }")
        self.write("a.txt", "0")
        self.watch("--out", ".")
        self.write("a.txt", "1")
        self.assertEqual(self.next_build()["built"], 1)

        def wakings():
            return Path(f"/proc/{self.process.pid}/status").read_text().split("voluntary_ctxt_switches", 1)[1]

        def stays_asleep():
            before = wakings()
            self.write("opengl/data/a.txt", "altered")
            time.sleep(1)
            return wakings() == before

        self.wait_for(stays_asleep)
        self.assertTrue(self.lines.empty())


class RootsAndLinks(WatchTest):
    def setUp(self):
        super().setUp()
        self.write("game/AssetsToBuild.lua", "return { settings = { roots = { '../lib/content' } }, files = { '*.txt' } }")

    def watch_game(self, *flags):
        return self.watch("game", "--out", "built", *flags)

    def point(self, link, target):
        os.symlink(target, self.folder / "new link")
        os.replace(self.folder / "new link", self.folder / link)

    def test_a_root_may_appear_after_the_start(self):
        self.assertIn("is not a folder", self.watch_game()["said"])
        for text in ("first", "second"):
            self.write("lib/content/a.txt", text)
            self.await_output("a.txt", text)

    def test_a_link_on_the_way_to_a_root_may_be_pointed_elsewhere(self):
        for name in ("one", "two", "three"):
            self.write(f"{name}/content/a.txt", name)
        self.point("current", "one")
        self.point("lib", "current")
        self.watch_game()
        for link, target in ("current", "two"), ("lib", "three"):
            self.point(link, target)
            self.await_output("a.txt", target)
            self.write(f"{target}/content/a.txt", "edited")
            self.await_output("a.txt", "edited")

    def test_a_folder_above_a_root_may_be_replaced(self):
        self.write("lib/content/a.txt", "old")
        self.write("next/content/a.txt", "new")
        self.watch_game()
        os.rename(self.folder / "lib", self.folder / "last")
        os.rename(self.folder / "next", self.folder / "lib")
        self.await_output("a.txt", "new")

    def test_a_file_may_be_edited_through_a_hard_link_made_at_any_time(self):
        os.link(self.write("lib/content/a.txt", "0"), self.write("far/x", "").with_name("early"))
        later = self.write("game/b.txt", "0")
        self.watch_game()
        self.write("far/early", "1")
        self.await_output("a.txt", "1")
        os.link(later, self.folder / "far/late")
        self.write("far/late", "2")
        self.await_output("b.txt", "2")

    def test_the_header_follows_the_assets(self):
        self.write("lib/content/a.txt", "0")
        self.watch_game("--header", "assets.hpp")
        self.assertIn("a_txt", (self.folder / "assets.hpp").read_text())
        self.write("game/b.txt", "0")
        self.wait_for(lambda: "b_txt" in (self.folder / "assets.hpp").read_text())

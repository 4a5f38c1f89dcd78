"""Every part of kiln that has threads, under the thread sanitizer."""

import os
import shutil

from PIL import Image
from support.programs import THREAD_CHECKED, TRIANGLE, ProgramTest
from support.servers import WRITER, nginx


class Threads(ProgramTest):
    def kiln(self, *words, **options):
        # libuv closes a file by a bare system call, which the sanitizer does not see. When a folder gets
        # the same descriptor, closing that would look like a race with the thread that had the file.
        self.write("suppressions", "race_top:closedir$\n")
        checks = f"log_path='{self.folder}/race' suppressions='{self.folder}/suppressions'"
        environment = {**os.environ, **WRITER, "TSAN_OPTIONS": checks}
        try:
            return self.run_program(THREAD_CHECKED / "kiln", *words, env=environment, timeout=600, **options)
        finally:
            races = "".join(file.read_text() for file in self.folder.glob("race.*"))
            self.assertEqual(len(races), 0, races)

    def test_checking_many_jobs_and_sharing_them(self):
        self.write("AssetsToBuild.lua", "return { meshes = { '**/*.mesh' } }")
        for number in range(1500):
            self.write(f"{number % 30}/{number}.mesh", ("dofile('part.lua') " if number % 9 == 0 else "") + TRIANGLE)
        self.write("part.lua", "")
        cache = ("--cache", "front", "--cache", self.enterContext(nginx(self.folder / "server")))
        self.assertEqual(self.kiln_json("build", "-j3", *cache)["built"], 1500)
        self.assertEqual([self.kiln_json("build")["up_to_date"] for _ in range(3)], [1500] * 3)
        self.write("part.lua", "a = 1")
        self.assertEqual(self.kiln_json("build")["built"], 167)
        self.write("part.lua", "")
        for folder in ("built", "front"):
            shutil.rmtree(self.folder / folder)
        self.assertEqual(self.kiln_json("build", *cache)["from_cache"], 1500)

    def test_textures_large_meshes_and_pictures(self):
        self.write("AssetsToBuild.lua", "return { meshes = { '*.mesh' }, textures = { 'a.png' } }")
        Image.radial_gradient("L").resize((768, 768)).save(self.folder / "a.png")
        for number in range(12):
            self.write(f"{number}.mesh", TRIANGLE)
        self.write("large.lua", "return { indices = {0,1,2}, vertices = {" + "{1,2,3}," * 1_000_000 + "} }")
        self.kiln("cook", "mesh", "large.lua", "large.kmesh")
        self.kiln("report")
        self.kiln("view", "0.mesh", "--screenshot", "picture.png")
        self.write("loop.lua", "while true do end")
        self.assertIn("--timeout", self.kiln("cook", "mesh", "loop.lua", "out", "--timeout", "1", status=1).stderr)

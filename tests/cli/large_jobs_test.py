"""Files and jobs that are too large to hold in memory, alone or side by side."""

import filecmp
import json

from PIL import Image
from support.programs import PROGRAMS, ProgramTest


class LargeJobs(ProgramTest):
    def write_sparse(self, name, size):
        with open(self.folder / name, "wb") as file:
            file.seek(size - 4)
            file.write(b"last")

    def assert_copied(self, source, copy):
        self.assertTrue(filecmp.cmp(self.folder / source, self.folder / copy, shallow=False))

    def test_a_file_of_over_two_gibibytes_is_copied_in_little_memory(self):
        self.write("AssetsToBuild.lua", "return { files = { 'film' } }")
        self.write_sparse("film", (2 << 30) + 5)
        self.run_program("/usr/bin/time", "-f", "%M", "-o", "peak", PROGRAMS / "kiln", "build", timeout=600)
        self.assertLess(int((self.folder / "peak").read_text()), 200 << 10)
        self.assert_copied("film", "built/opengl/data/film")
        self.assertEqual(self.kiln_json("build")["up_to_date"], 1)

    def test_every_way_to_copy_a_file_takes_a_large_one(self):
        self.write_sparse("film", 20 << 20)
        self.write("AssetsToBuild.lua", "return { films = { 'film' }, piped = { { 'film', output = 'piped' } } }")
        self.write(
            "AssetBuildFunctions.lua",
            "NewAssetTypeInfo('films', {}) NewAssetTypeInfo('piped', { GetBuilderRelativePath = function() return 'cp' end })",
        )
        self.kiln("build")
        for _ in range(2):
            self.kiln("cook", "file", "film", "cooked")
        for copy in ("built/opengl/data/film", "built/opengl/data/piped", "cooked"):
            self.assert_copied("film", copy)
        self.assertIn("20971520 bytes, the same", self.kiln("replay", "data/film").stdout)

    def test_jobs_that_do_not_fit_in_the_memory_together_run_in_turn(self):
        self.write("AssetsToBuild.lua", "return { textures = { '*.png' } }")
        for name in "abc":
            Image.effect_noise((1024, 1024), 50).save(self.folder / f"{name}.png")
        self.kiln("build", "-j3", "--memory", "1MiB", "--trace", "trace.json")
        events = json.loads((self.folder / "trace.json").read_text())["traceEvents"]
        spans = sorted((event["ts"], event["ts"] + event["dur"]) for event in events if event.get("cat") == "textures")
        self.assertEqual(len(spans), 3)
        for (_, end), (start, _) in zip(spans, spans[1:]):
            self.assertLessEqual(end, start)

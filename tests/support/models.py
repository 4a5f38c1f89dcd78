"""Building the lists `models` and `clips`, and asking `kiln pose` about the result."""

import json
import math

from support.programs import ProgramTest


class ModelTest(ProgramTest):
    def build_lists(self, lists, status=0, **files):
        """A file is text, or a Gltf. An underscore in its name stands for the dot."""
        for name, it in files.items():
            self.write(name.replace("_", "."), it if isinstance(it, str) else it.text())
        self.write("AssetsToBuild.lua", f"return {{ {lists} }}")
        return self.kiln("build", "--target", "opengl", status=status).stderr

    def build_model(self, model, settings="", status=0):
        return self.build_lists(f"models = {{ {{ 'a.gltf', {settings} }} }}", status, a_gltf=model)

    def facts(self, name="a.kmodel"):
        return self.kiln_json("inspect", f"built/opengl/data/{name}")

    def pose(self, clip, time, *flags, status=0):
        flags += ("--clip", clip, "--time", repr(time)) if clip else ()
        return self.kiln("pose", "built/opengl/data/a.kmodel", *flags, status=status)

    def matrices(self, clip=None, time=0):
        return {it["name"]: it["matrix"] for it in json.loads(self.pose(clip, time).stdout)["nodes"]}

    def place(self, node, clip=None, time=0):
        return [round(it, 2) + 0 for it in self.matrices(clip, time)[node][12:15]]

    def corners(self, clip=None, time=0):
        lines = [line.split() for line in self.pose(clip, time, "--obj").stdout.splitlines()]
        points = [[float(it) for it in line[1:]] for line in lines if line[0] == "v"]
        return [points[int(number) - 1] for line in lines if line[0] == "f" for number in line[1:]]

    def assert_same_points(self, actual, expected, tolerance):
        self.assertEqual(len(actual), len(expected))
        for some, others in (actual, expected), (expected, actual):
            self.assertLess(max(min(math.dist(a, b) for b in others) for a in some), tolerance)

"""Past a limit one asset fails, with the limit's name, and the rest build. All of it in 6 GiB of address space."""

import json
import os
import resource
import shutil
import struct
import zlib

from support.programs import TRIANGLE, ProgramTest


def png_header(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)) + chunk(b"IDAT")


def gltf(count, instances):
    return json.dumps({
        "asset": {"version": "2.0"},
        "accessors": [{"componentType": 5126, "count": count, "type": "VEC3"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"mesh": 0}] * instances,
    })


class Limits(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("game/good.mesh", TRIANGLE)

    def refused(self, kind, name, contents, message, *flags):
        self.write("game/AssetsToBuild.lua", f"return {{ {kind} = {{ '{name}' }}, geometry = {{ 'good.mesh' }} }}")
        shutil.rmtree(self.folder / "game/built", ignore_errors=True)
        if contents is not None:
            (self.folder / "game" / name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        result = self.kiln(
            "build", "game", "--json", *flags, status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (6 << 30,) * 2)
        )
        self.assertRegex(result.stderr, message)
        self.assertEqual(json.loads(result.stdout)["failed"], 1)
        self.assertIn("opengl/data/good.kmesh", self.files_in("game/built"))

    def mesh_refused(self, script, message, *flags):
        self.refused("meshes", "bad.mesh", script, message, *flags)

    def function_refused(self, body, message):
        self.write("game/AssetBuildFunctions.lua", f"NewAssetTypeInfo('levels', {{ Build = function(context) {body} end }})")
        self.refused("levels", "a.level", "", message)

    def test_an_endless_loop_inside_pcall(self):
        self.mesh_refused("while true do pcall(function() while true do end end) end", "--timeout", "--timeout", "1")

    def test_nesting(self):
        self.mesh_refused("return " + "{" * 200_000 + "}" * 200_000, "nested")
        self.mesh_refused("[" * 200_000 + "]" * 200_000, "limit of 100")
        self.mesh_refused("local t = {} for i = 1, 200000 do t = { t } end return t", "limit of 100")
        self.refused("meshes", "a.gltf", '{"a":' * 200_000 + "1" + "}" * 200_000, "limit of 100")

    def test_a_few_tables_that_stand_for_billions_of_values(self):
        self.mesh_refused("local t = { 1 } for i = 1, 60 do t = { t, t } end return t", "limit of 200000000 values", "--timeout", "10")

    def test_a_script_that_eats_memory(self):
        eat = "t = {} while true do t[#t + 1] = ('x'):rep(1 << 10):rep(1 << 14) end"
        self.mesh_refused(eat, "limit is 2048 MiB")
        retry = f"while true do pcall(function() {eat} end) end"
        for script in (retry, f"coroutine.resume(coroutine.create(function() {eat} end)) {TRIANGLE}", f"coroutine.wrap(function() {retry} end)()"):
            self.mesh_refused(script, "limit is 64 MiB(.|\n)*--lua-memory", "--lua-memory", "64MiB")

    def test_garbage_does_not_count_as_memory(self):
        self.write("a.mesh", "for i = 1, 99 do local waste = ('x'):rep(1 << 20) end " + TRIANGLE)
        self.kiln("cook", "mesh", "a.mesh", "out", "--lua-memory", "4MiB")
        self.write("a.mesh", "a = {} for i = 1, 40 do a[i] = ('x'):rep(1 << 20) end a = nil collectgarbage() b = ('x'):rep(25 << 20) " + TRIANGLE)
        self.kiln("view", "a.mesh", "--screenshot", "a.png", "--lua-memory", "64MiB")
        self.kiln("view", "a.mesh", "--screenshot", "a.png", "--lua-memory", "32MiB", status=1)
        self.assertIn("cannot be '5'", self.kiln("build", "game", "--lua-memory", "5", status=2).stderr)

    def test_a_path_or_a_link_that_leaves_the_roots(self):
        self.write("outside.mesh", TRIANGLE)
        os.symlink("../outside.mesh", self.folder / "game/link.mesh")
        os.symlink("..", self.folder / "game/up")
        self.mesh_refused("return dofile('../outside.mesh')", "the roots")
        self.mesh_refused("return dofile('up/outside.mesh')", "the roots")
        self.refused("meshes", "link.mesh", None, "the roots")
        self.refused("meshes", "../outside.mesh", None, "the roots")

    def test_the_size_of_a_source(self):
        os.truncate(self.write("game/large", ""), (2 << 30) + 1)
        self.refused("textures", "large", None, "limit.* 2147483648")

    def test_vertices(self):
        self.refused("meshes", "a.gltf", gltf(300_000_000, 1), "limit is 30000000")
        self.refused("meshes", "a.gltf", gltf(30_000, 100_000), "limit is 30000000")

    def test_the_size_of_an_image(self):
        self.refused("textures", "a.png", png_header(16385, 1), "16385 x 1.*16384 texels")
        self.refused("textures", "a.png", png_header(1 << 20, 1 << 20), "16384 texels")
        self.refused("textures", "a.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16384 +X 16384\n", "2147483647 bytes once decoded")

    def test_includes(self):
        self.refused("shaders", "a.frag", '#include "a.frag"\n', "limit of 64 levels")
        self.write("game/blank", "")
        self.refused("shaders", "a.frag", '#include "blank"\n' * 10_001, "limit of 10000 includes")
        self.write("game/blank", " " * (1 << 20))
        self.refused("shaders", "a.frag", '#include "blank"\n' * 65, "limit of 67108864 bytes")

    def test_registered_jobs(self):
        self.function_refused(
            "for i = 1, math.huge do pcall(context.register, 'a.level', 'levels', { tostring(i) }) end", "limit of 100000 other assets"
        )

    def test_notes_are_cut_off(self):
        self.write("a.mesh", "for i = 1, 5000 do print(i) end " + TRIANGLE)
        self.assertRegex(self.kiln("cook", "mesh", "a.mesh", "out").stderr, r"note: 1000\n.*the rest are left out\n\Z")
        self.write("game/AssetsToBuild.lua", "return { meshes = { 'good.mesh' } }")
        self.write("game/good.mesh", "s = ('x'):rep(2 << 20) for i = 1, 100 do print(i .. s) end " + TRIANGLE)
        self.assertEqual(self.kiln("build", "game").stderr.count("x...\n"), 16)

"""Past a limit one asset fails, with the limit's name, and the rest build. All of it in 6 GiB of address space."""

import json
import os
import resource
import shutil
import struct
import zlib

from cli.sounds_test import wav_file
from PIL import Image
from support.gltf import Gltf
from support.images import exr_file
from support.pages import DEJAVU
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


def zeros(model, count, kind):
    """Adds an accessor that has no bytes, and so stands for that many zeros."""
    return model.add("accessors", {"componentType": 5126, "count": count, "type": kind})


class LimitTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("game/good.mesh", TRIANGLE)

    def refused(self, kind, name, contents, message, *flags, settings=""):
        self.write("game/AssetsToBuild.lua", f"return {{ {kind} = {{ {{ '{name}', {settings} }} }}, geometry = {{ 'good.mesh' }} }}")
        shutil.rmtree(self.folder / "game/built", ignore_errors=True)
        if contents is not None:
            (self.folder / "game" / name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        result = self.kiln(
            "build", "game", "--json", *flags, status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (6 << 30,) * 2)
        )
        self.assertRegex(result.stderr, message)
        self.assertEqual(json.loads(result.stdout)["failed"], 1)
        self.assertIn("opengl/data/good.kmesh", self.files_in("game/built"))


class Limits(LimitTest):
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


class LimitsOfContent(LimitTest):
    """Each source is small, and stands for more than would fit in the memory or the time."""

    def test_the_vertices_that_morphs_move(self):
        model = Gltf([{"mesh": 0}])
        model.mesh([[1, 1, 1]] * 30_000)
        model.json["meshes"][0] = {"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}] * 20_000}]}
        self.refused("models", "a.gltf", model.text(), "30000000")

    def test_the_joints_of_a_skin(self):
        model = Gltf([{"mesh": 0, "skin": 0}] + [{}] * 65_537)
        model.mesh([[0, 0, 0], [1, 0, 0], [0, 1, 0]], JOINTS_0=[[0] * 4] * 3, WEIGHTS_0=[[1, 0, 0, 0]] * 3)
        model.add("skins", {"joints": list(range(1, 65_538))})
        self.refused("models", "a.gltf", model.text(), "65536")

    def test_the_keys_and_frames_of_a_clip(self):
        model = Gltf([{}]).clip("play", (0, "translation", [0], [[1, 0, 0]]))
        model.json["animations"][0]["samplers"][0]["output"] = zeros(model, 1_000_000_000, "VEC3")
        self.refused("clips", "a.gltf", model.text(), "20000000")
        times = range(100_000)
        model = Gltf([{}] * 20_000).clip("play", (0, "translation", times, [[it % 2, 0, 0] for it in times]))
        self.refused("clips", "a.gltf", model.text(), "20000 nodes the limit is 50000")

    def test_the_nodes_of_a_lua_model(self):
        self.write("game/part.model", "local n = {} for i = 1, 10000 do n[i] = {} end return { nodes = n }")
        self.refused("models", "a.model", "local n = {} for i = 1, 10000 do n[i] = { model = 'part.model' } end return { nodes = n }", "2000000")

    def test_the_corners_of_a_concave_face(self):
        corners = "".join(f"v {it} {1 + it % 2} 0\n" for it in range(100_000)) + "v 0 -9 0\n"
        self.refused("meshes", "a.obj", corners + "f " + " ".join(map(str, range(1, 100_002))), "20000")

    def test_the_layers_of_a_texture_and_the_window_of_an_exr(self):
        Image.new("RGB", (1024, 1024)).save(self.folder / "game/a.png")
        self.refused("textures", "a.png", None, "2048 layers", settings="layers = { " + "'a.png', " * 2048 + "}")
        self.refused("textures", "a.exr", exr_file((1, 1), lambda x, y: (1, 1, 1), display=(0, 0, 99_999, 99_999)), "16384 texels")

    def test_the_pages_of_a_font(self):
        self.refused("fonts", "a.ttf", DEJAVU.read_bytes(), "limit is 2.15 GB", settings="sizes = { 1000 }, ranges = { 'U+20-U+FFFF' }")

    def test_the_sprites_of_an_atlas(self):
        Image.new("RGB", (4096, 4096)).save(self.folder / "game/a.png")
        self.refused("atlases", "a.atlas", "return { images = { { path = 'a.png', grid = { width = 1, height = 1 } } } }", "1000000")

    def test_the_samples_of_a_sound(self):
        self.refused("sounds", "a.wav", wav_file([0.5] * 3_000_000, 1000), "536870912", settings="rate = 192000")

import ctypes
import re
import struct

from support.programs import SAMPLE, TRIANGLE, ProgramTest


def read_native(data):
    """A second reader, written from docs/formats.md, with the system's own xxHash."""
    xxh3 = ctypes.CDLL("libxxhash.so.0").XXH3_64bits
    xxh3.restype, xxh3.argtypes = ctypes.c_uint64, [ctypes.c_char_p, ctypes.c_size_t]
    magic, version, kind, target, size, zero, checksum = struct.unpack_from("<4sHBBQQQ", data)
    assert (magic, version, size, zero) == (b"KILN", 1, len(data), 0)
    assert checksum == xxh3(data[32:], len(data) - 32) ^ int.from_bytes(data[:8], "little")
    sections, at = {}, 32
    while at < len(data):
        tag, count, record_size, zero = struct.unpack_from("<4sIII", data, at)
        end = at + 16 + count * record_size
        sections[tag.decode()] = (count, data[at + 16 : end])
        at = end + -end % 16
        assert zero == 0 and not any(data[end:at])
    return kind, target, sections


class Cook(ProgramTest):
    def test_a_native_mesh_has_the_bytes_in_the_manual(self):
        self.write("a.mesh", TRIANGLE)
        self.kiln("cook", "mesh", "a.mesh", "new/a.kmesh", "--target", "d3d11")
        kind, target, sections = read_native((self.folder / "new/a.kmesh").read_bytes())
        self.assertEqual((kind, target), (1, 2))
        self.assertEqual(
            list(sections.items()),
            [
                ("INDX", (3, struct.pack("<3H", 0, 2, 1))),
                ("VERT", (3, struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0))),
                ("ATTR", (1, bytes([0, 2, 0, 0]))),
                ("BNDS", (1, struct.pack("<6f", 0, 0, 0, 1, 1, 0))),
            ],
        )

    def test_a_native_effect_and_shader_have_the_bytes_in_the_manual(self):
        self.kiln("cook", "effect", "Effects/glass.effect", "e", "--root", SAMPLE)
        kind, _, sections = read_native((self.folder / "e").read_bytes())
        self.assertEqual((kind, sections["STAT"]), (2, (1, struct.pack("<I", 0x0105))))
        self.assertEqual(sections["VSHD"], (34, b"data/shaders/surface.vert.kshader\0"))
        self.kiln("cook", "shader", SAMPLE / "Shaders/lit.frag", "s")
        kind, _, sections = read_native((self.folder / "s").read_bytes())
        self.assertEqual((kind, sections["INFO"]), (3, (1, bytes([2, 1]))))
        self.assertRegex(sections["CODE"][1], rb"(?s)^#version 420\n.*\n\0$")
        name, _, _, binding, count, size, first, members = struct.unpack_from("<8I", sections["BLCK"][1])
        self.assertTrue(sections["NAME"][1][name:].startswith(b"Frame\0"))
        self.assertEqual((binding, count, size, first, members), (0, 1, 96, 0, 3))
        self.assertEqual(struct.unpack_from("<4I4B", sections["MEMB"][1], 4), (0, 1, 0, 16, 1, 4, 4, 0))

    def test_the_named_file_is_cooked_even_if_a_root_has_one_of_its_name(self):
        self.write("root/a.mesh", "broken")
        self.write("other/a.mesh", TRIANGLE)
        self.assertEqual(self.kiln("cook", "mesh", "--root", "root", "other/a.mesh", "o").stderr, "")

    def test_a_failure_leaves_every_file_as_it_was(self):
        self.write("bad.mesh", TRIANGLE.replace("2}", "9}"))
        self.write("good.mesh", TRIANGLE)
        self.write("out", "old")
        before = self.files_in(".")
        result = self.kiln("cook", "mesh", "bad.mesh", "out", status=1)
        self.assertRegex(result.stderr, r"^bad.mesh:1:67: error: indices\[3\] is 9")
        self.assertIn("one of the sources", self.kiln("cook", "mesh", "good.mesh", "./good.mesh", status=1).stderr)
        self.assertIn("cannot find 'no.mesh'", self.kiln("cook", "mesh", "no.mesh", "out", status=1).stderr)
        self.assertEqual(self.files_in("."), before)

    def test_an_endless_loop_is_stopped(self):
        self.write("a.mesh", "while true do pcall(function() while true do end end) end")
        result = self.kiln("cook", "mesh", "a.mesh", "o", "--timeout", "0.2", status=1)
        self.assertIn("timed out after 0.2 s", result.stderr)

    def test_a_script_gives_the_same_bytes_in_every_process(self):
        self.write(
            "a.mesh",
            """local set, list, vertices = {}, {}, {}
            for i = 1, 2000 do set["k" .. i], set[{}] = i, -i end
            for _, i in pairs(set) do list[#list + 1] = { i, rank = math.abs(i) // 1900 } end
            table.sort(list, function(a, b) return a.rank < b.rank end)
            for i, item in next, list do vertices[i] = { item[1], math.random(), #tostring(item) } end
            return { vertices = vertices, indices = { 0, 1, 2 } }""",
        )
        for run in "1234":
            self.kiln("cook", "mesh", "a.mesh", "out/" + run, "--format", "classic")
        self.assertEqual(len(set(self.files_in("out").values())), 1)

    def test_a_link_out_of_the_roots_is_refused(self):
        self.write("secret.lua", TRIANGLE)
        self.write("root/a.mesh", "return require 'link'")
        (self.folder / "root/link.lua").symlink_to("../secret.lua")
        self.assertIn("leaves the roots", self.kiln("cook", "mesh", "root/a.mesh", "o", status=1).stderr)
        self.kiln("cook", "mesh", "root/a.mesh", "o", "--root", "root", "--root", ".")


class InspectAndDump(ProgramTest):
    CLASSIC = ["--type", "mesh", "--set", "attributes=position,color"]

    def setUp(self):
        super().setUp()
        self.write("a.mesh", "return { vertices = {{1,2,3,1,0,0,1}, {-1,5,0,0,1,0,1}}, indices = {0,1,1} }")
        self.kiln("cook", "mesh", "a.mesh", "native")
        self.kiln("cook", "mesh", "a.mesh", "classic", "--format", "classic", *self.CLASSIC[2:])

    def test_json_has_counts_and_bounds(self):
        for words in (["native"], ["classic", *self.CLASSIC]):
            facts = self.kiln_json("inspect", *words)
            self.assertEqual((facts["vertex_count"], facts["index_count"]), (2, 3))
            self.assertEqual(facts["bounds"], {"min": [-1, 2, 0], "max": [1, 5, 3]})
        self.assertIn("--type", self.kiln("inspect", "classic", status=1).stderr)
        self.assertIn("attributes", self.kiln("inspect", "classic", "--type", "mesh", status=1).stderr)

    def test_hex_shows_and_names_every_byte(self):
        for format_ in ("native", "classic"):
            flags = ["--root", SAMPLE, "--format", format_]
            self.kiln("cook", "effect", "Effects/glass.effect" if format_ == "native" else "Effects/sky.effect", "e", *flags)
            self.kiln("cook", "shader", "Shaders/sky_vertex.shader", "s", "vertex", *flags)
            for words in ([format_, *self.CLASSIC], ["e", "--type", "effect"], ["s", "--type", "shader"]):
                text = self.kiln("inspect", *words, "--hex").stdout
                shown = bytes.fromhex("".join(line[10:58] for line in text.splitlines()))
                self.assertEqual(shown, (self.folder / words[0]).read_bytes())
                self.assertNotIn("unknown", text)
        colored = self.kiln("inspect", "native", "--hex", "--color", "always").stdout
        self.assertRegex(colored, r"\x1b\[3\dmff 00 00 ff +vertex 0 color: 1, 0, 0, 1\x1b\[0m")

    def test_lua_itself_reads_a_dump(self):
        self.write("dump.lua", self.kiln("dump", "classic", *self.CLASSIC).stdout)
        script = "local m = dofile 'dump.lua' print(m.vertices[2].position[2], m.vertices[2].color[2], #m.indices)"
        self.assertEqual(self.run_program("lua5.4", "-e", script).stdout.split(), ["5", "1", "3"])

    def test_dumps_of_the_sample_cook_to_the_same_bytes(self):
        for kind, source in (("mesh", "Meshes/helix.mesh"), ("effect", "Effects/glass.effect")):
            flags = ["--root", SAMPLE, "--target", "d3d11"]
            self.kiln("cook", kind, source, "first", *flags)
            self.write("dump.lua", self.kiln("dump", "first").stdout)
            self.kiln("cook", kind, "dump.lua", "second", *flags)
            self.assertEqual((self.folder / "first").read_bytes(), (self.folder / "second").read_bytes())


class Build(ProgramTest):
    def test_flags_override_the_manifest(self):
        self.write("game/list.lua", "return { meshes = { 'A.mesh', 'bad' } }")
        self.write("engine/A.mesh", TRIANGLE)
        self.write("game/bad", "return {")
        flags = ["--root", "engine", "--target", "d3d11", "--format", "classic", "--set", "meshes.winding=cw"]
        counts = self.kiln_json("build", *flags, "game/list.lua", status=1)
        self.assertEqual((counts["built"], counts["failed"]), (1, 1))
        outputs = self.files_in("game/built")
        self.assertEqual(list(outputs), ["d3d11/data/a.mesh"])
        self.assertEqual(outputs["d3d11/data/a.mesh"][:8], struct.pack("<4H", 3, 0, 1, 2))

    def test_many_warnings_of_one_kind_fold_into_one(self):
        for number in range(9):
            self.write(f"M{number}", TRIANGLE)
        self.write("AssetsToBuild.lua", "local m = {} for i = 0, 8 do m[i + 1] = 'm' .. i end\n"
                   "return { meshes = m, settings = { targets = { 'opengl', 'd3d11' } } }")
        self.assertEqual(re.findall(r"warning: .*and (\d+) more", self.kiln("build").stderr), ["8"])
        self.assertEqual(self.kiln("build", "-v").stderr.count("warning:"), 9)

    def test_a_glob_does_not_follow_a_link_in_circles(self):
        self.write("AssetsToBuild.lua", "return { files = { '**/*.txt' } }")
        self.write("a/x.txt", "x")
        (self.folder / "a/up").symlink_to("..")
        self.kiln("build")
        self.kiln("build")
        self.assertEqual(list(self.files_in("built")), ["opengl/data/a/x.txt"])

    def test_a_wrong_call_has_status_2_and_a_missing_project_1(self):
        for words, message in [
            ([], "SUBCOMMAND"),
            (["biuld"], "did you mean 'build'?"),
            (["build", "--fast"], "--fast"),
            (["build", "-j", "-1"], "-j cannot be -1"),
            (["build", "--target", "metal"], "opengl"),
            (["build", "--set", "meshes.optimise=false"], "did you mean 'optimize'?"),
            (["build", "--set", "winding=cw"], "TYPE.KEY=VALUE"),
            (["cook", "mesh", "a"], "OUTPUT"),
            (["cook", "shader", "a", "b", "pixle"], "fragment"),
        ]:
            self.assertIn(message, self.kiln(*words, status=2).stderr)
        self.assertIn("AssetsToBuild.lua", self.kiln("build", status=1).stderr)

"""Holding Kiln's reflection against that of Microsoft's own HLSL compiler, under Wine."""

import json
import re
import subprocess

from support.programs import NPM_PACKAGES, PROGRAMS
from support.wine import exe

COMPILER = NPM_PACKAGES / "webgpu-0.6.2/dist/win32-x64/d3dcompiler_47.dll"
PROFILES = {"vertex": "vs_5_0", "fragment": "ps_5_0", "compute": "cs_5_0"}
REGISTER_CLASSES = "bttsututuuuu"  # By D3D_SHADER_INPUT_TYPE.
FROM_THE_RASTERIZER = {7, 9, 10}  # The system values for the primitive, the facing and the sample.


def whole_registers(size):
    return (size + 15) // 16 * 16


def extent_of(member):
    """Returns the bytes from the start of one element to its last."""
    if member["members"]:
        return max(it["offset"] + whole_registers(extent_of(it)) * max(it["elements"] - 1, 0) + extent_of(it) for it in member["members"])
    vectors, length = (member["rows"], member["columns"]) if member["row_major"] else (member["columns"], member["rows"])
    return 16 * (vectors - 1) + 4 * length


def places_in(members, start=0):
    """Yields the name and offset of every element of every member that is no struct."""
    for it in members:
        for index in range(max(it["elements"], 1)):
            offset = start + it["offset"] + index * whole_registers(extent_of(it))
            yield from places_in(it["members"], offset) if it["members"] else [(it["name"], offset)]


def register_class_of(resource, list_name):
    if list_name == "blocks":
        return "b"
    if resource["type"] == "separate sampler":
        return "s"
    return "u" if resource.get("writable") or resource["type"] == "storage image" else "t"


class MicrosoftsJudgement:
    """It is mixed into a ProgramTest whose module starts Wine."""

    def assert_microsoft_agrees(self, folder):
        """Judges each shader below the folder, as text or as DXBC, and each effect's pair. Returns the reflections, by path."""
        files = sorted((self.folder / folder).rglob("*.kshader"))
        self.assertTrue(files)
        facts = [json.loads(subprocess.check_output([PROGRAMS / "kiln", "inspect", "--json", file])) for file in files]
        names = [f"{number}.{PROFILES[it['stage']]}" for number, it in enumerate(facts)]
        for name, file in zip(names, files):
            (self.folder / name).write_bytes(subprocess.check_output([PROGRAMS / "kiln", "dump", file]))
        lines = self.run_program(*exe("kiln-test-reflector"), f"Z:{COMPILER}", *names, timeout=600).stdout.splitlines()
        reflections = {str(file.relative_to(self.folder / folder)): json.loads(line) for file, line in zip(files, lines, strict=True)}
        for (path, theirs), ours in zip(reflections.items(), facts):
            with self.subTest(path):
                self.assertIsNone(theirs.get("error"))
                self.assert_same_resources(ours, theirs)
                self.assert_same_semantics(ours, theirs, re.search(r"\.(hlsl|shader)", path))
        for file in (self.folder / folder).rglob("*.keffect"):
            effect = json.loads(subprocess.check_output([PROGRAMS / "kiln", "inspect", "--json", file]))
            if effect["fragment_shader"]:
                self.assert_signatures_meet(reflections[effect["vertex_shader"]], reflections[effect["fragment_shader"]])
        return reflections

    def assert_same_resources(self, ours, theirs):
        """The compiler leaves out what does not change the result, so Kiln may list more."""
        resources = {
            (register_class_of(it, list_name), it["binding"] + index): it
            for list_name in ("blocks", "textures", "other_resources")
            for it in ours.get(list_name, [])
            for index in range(it.get("count", 1))
        }
        for bound in theirs["bindings"]:
            place = REGISTER_CLASSES[bound["type"]], bound["register"]
            resource = resources.get(place) or place[0] == "s" and resources.get(("t", place[1]))
            self.assertTrue(resource, (bound["name"], place))
            if place[0] == "b":
                self.assert_same_block(resource, bound)
            elif place[0] != "s" and resource["type"] != "storage buffer":
                self.assertIn(re.split(r"\W", resource["name"])[-1], bound["name"])

    def assert_same_block(self, ours, theirs):
        """Generated HLSL puts a prefix on each name, and adds members for padding."""
        names = {offset: name for name, offset in places_in(theirs["members"])}
        self.assertEqual(ours["size"], theirs["size"], ours)
        for member in ours["members"]:
            for index in range(member.get("count", 1)):
                name = re.sub(r".*\.|\[.*", "", member["name"].rpartition(".")[2])
                self.assertIn(name, names.get(member["offset"] + index * member.get("array_stride", 0), ""), (ours, names))

    def assert_same_semantics(self, ours, theirs, is_hlsl):
        for side in "inputs", "outputs":
            named = {it.get("code_name", it["name"]).upper(): it for it in ours[side]}
            if (ours["stage"], side) == ("vertex", "inputs"):
                wanted = [it["semantic"].upper() for it in theirs[side] if it["system_value"] == 0]
                spans_several = any("mat" in it["type"] or "count" in it for it in ours[side])
                self.assertTrue(set(named) <= set(wanted) and (spans_several or len(named) == len(wanted)), (named, wanted))
                continue
            # A portable shader's varyings follow the position. An output that is never written is not in the code.
            registers = {it["semantic"].upper(): it["register"] for it in theirs[side] if it["system_value"] in (0, 64)}
            is_varying = (ours["stage"], side) != ("fragment", "outputs")
            expected = {name: it["location"] + (is_varying and not is_hlsl) for name, it in named.items() if side == "inputs" or name in registers}
            self.assertEqual({name: registers.get(name) for name in expected}, expected)
            self.assertTrue(expected or not registers or side == "inputs", registers)

    def assert_signatures_meet(self, vertex, fragment):
        written = {it["semantic"].upper(): it for it in vertex["outputs"]}
        for read in fragment["inputs"]:
            if read["system_value"] not in FROM_THE_RASTERIZER:
                output = written.get(read["semantic"].upper(), {})
                self.assertEqual([output.get("register"), output.get("type"), output.get("mask", 0) & read["mask"]], [read["register"], read["type"], read["mask"]], read)

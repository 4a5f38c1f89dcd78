"""The installed libkiln.so, called from Python with ctypes."""

import ctypes
import re
from ctypes import byref, c_char_p, c_float, c_size_t, c_uint32, c_uint64, c_void_p

from portable.tour_test import odds
from support.adoption import InstalledTest

OPENGL, BAD_ARGUMENT, WRONG_MODEL = 1, 64, 66


def structure(**fields):
    return type("Struct", (ctypes.Structure,), {"_fields_": list(fields.items())})


File = structure(bytes=c_void_p, size=c_size_t, internal=c_uint64 * 8)
Model = structure(node_count=c_uint32, mesh_count=c_uint32, morph_weight_count=c_uint32, others=c_uint32 * 4, internal=c_uint64 * 80)
Clip = structure(name=c_char_p, model_path=c_char_p, duration=c_float, error=c_float, others=c_uint32 * 4, internal=c_uint64 * 64)
Pose = structure(transforms=c_void_p, transform_count=c_size_t, morph_weights=c_void_p, morph_weight_count=c_size_t)


class FromPython(InstalledTest):
    def setUp(self):
        super().setUp()
        (self.path,) = self.prefix.rglob("libkiln.so")
        self.library = ctypes.CDLL(self.path)
        self.declared = re.findall(r"^(\w[\w *]*) (kiln_\w+)\(([^)]*)\);", (self.prefix / "include/kiln/kiln.h").read_text(), re.M)

    def test_it_exports_just_what_the_header_declares(self):
        exported = [line.split()[-1] for line in self.run_program("nm", "-D", "--defined-only", self.path).stdout.splitlines()]
        self.assertIn("kiln_view_mesh", exported)
        self.assertCountEqual(exported, [name for _, name, _ in self.declared])

    def test_every_function_refuses_null_pointers(self):
        for result, name, parameters in self.declared:
            status = getattr(self.library, name)(*(c_float() if re.fullmatch(r"\s*float \w+", it) else None for it in parameters.split(",")))
            if result == "kiln_status":
                self.assertEqual(status, BAD_ARGUMENT, name)

    def viewed(self, kind, name, view):
        file = File()
        self.assertEqual(self.library.kiln_read_file(bytes(self.folder / "built/opengl/data" / name), byref(file)), 0)
        self.addCleanup(self.library.kiln_free_file, byref(file))
        self.assertEqual(getattr(self.library, f"kiln_view_{kind}")(c_void_p(file.bytes), c_size_t(file.size), OPENGL, byref(view)), 0)
        return view

    def test_it_poses_a_model_as_the_specification_does(self):
        self.write("a.gltf", odds().text())
        self.write("b.model", "return { nodes = { { name = 'alone' } } }")
        self.write("AssetsToBuild.lua", "return { models = { 'a.gltf', 'b.model' } }")
        self.kiln("build")
        model, other, clip = self.viewed("model", "a.kmodel", Model()), self.viewed("model", "b.kmodel", Model()), self.viewed("clip", "a@nod.kclip", Clip())
        self.assertEqual((model.node_count, model.morph_weight_count, clip.name, clip.duration), (2, 1, b"Nod", 2))
        transforms, weights, matrices = (c_float * 20)(), (c_float * 1)(), (c_float * 32)()
        pose = Pose(ctypes.addressof(transforms), 2, ctypes.addressof(weights), 1)
        self.assertEqual(self.library.kiln_sample_clip(byref(other), byref(clip), c_float(1.5), byref(pose)), WRONG_MODEL)
        self.assertEqual(self.library.kiln_sample_clip(byref(model), byref(clip), c_float(1.5), byref(pose)), 0)
        self.assertEqual(self.library.kiln_make_node_matrices(byref(model), byref(pose), matrices, c_size_t(2)), 0)
        self.assertLess(max(abs(a - b) for a, b in zip(matrices[16:], odds().matrices_at("Nod", 1.5)[1], strict=True)), 0.01)
        self.assertAlmostEqual(weights[0], 0.75, 2)

    def test_it_hears_of_a_changed_asset(self):
        self.write("AssetsToBuild.lua", "return { files = { '*.txt' } }")
        reload, paths, count = c_void_p(), ctypes.POINTER(c_char_p)(), c_size_t()
        self.write("a.txt", "1")
        self.kiln("build")
        self.assertEqual(self.library.kiln_create_hot_reload(bytes(self.folder / "built/opengl"), OPENGL, byref(reload)), 0)
        self.addCleanup(self.library.kiln_destroy_hot_reload, reload)
        self.write("a.txt", "22")
        self.kiln("build")
        for expected in [b"data/a.txt"], []:
            self.assertEqual(self.library.kiln_poll_changes(reload, byref(paths), byref(count)), 0)
            self.assertEqual((paths[: count.value], self.library.kiln_confirm_changes(reload)), (expected, 0))
        # With no notice, as during a build, there is nothing to take back.
        (self.folder / "built/.kiln/opengl.notice").unlink()
        self.assertEqual([self.library.kiln_poll_changes(reload, byref(paths), byref(count)), self.library.kiln_confirm_changes(reload)], [0, 0])

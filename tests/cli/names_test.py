"""Names and globs mean the same on every host."""

import os
import unicodedata

from PIL import Image

from support.programs import TRIANGLE, ProgramTest


def decomposed(text):
    return unicodedata.normalize("NFD", text)


class Names(ProgramTest):
    def build(self, lists, *files, status=0):
        for name in files:
            self.write(name, name)
        self.write("AssetsToBuild.lua", f"return {{ {lists} }}")
        self.messages = self.kiln("build", status=status).stderr
        return sorted(self.files_in("built/opengl/data"))

    def test_globs_pass_over_clutter_unless_they_ask_for_it(self):
        clutter = ["Thumbs.db", "Desktop.ini", "a.txt~", "#a.txt#", "a.txt.bak", "a.blend1", "__MACOSX/a.txt"]
        self.assertEqual(self.build("files = { 'T/**' }", "T/a.txt", "T/b.db", *(f"T/{it}" for it in clutter)), ["t/a.txt", "t/b.db"])
        self.assertEqual(self.build("files = { 'T/*.bak', 'T/Thumbs.db' }"), ["t/a.txt.bak", "t/thumbs.db"])

    def test_a_name_matches_in_either_normal_form_and_is_built_in_one(self):
        lists = f"files = {{ 'é.txt', '{decomposed('ü')}.txt', 'ñ/?.txt' }}"
        self.assertEqual(self.build(lists, decomposed("é.txt"), "ü.txt", decomposed("ñ/å.txt")), ["é.txt", "ñ/å.txt", "ü.txt"])
        self.assertEqual(self.messages, "")
        self.build("files = { 'Ü.txt' }")
        self.assertIn("is spelt 'ü.txt' on the disk", self.messages)

    def test_an_output_that_windows_or_macos_cannot_hold_is_an_error(self):
        for name, cause in [("aux.txt", "device"), ("COM1.a.txt", "device"), ("nul/a.txt", "device"), ("a?.txt", "'?'"),
                            ("a:b", "':'"), ("a.", "a dot or a space"), ("a /b", "a dot or a space")]:
            self.assertEqual(self.build("files = { 'T/**' }", "T/auxiliary", "T/com10", f"T/{name}", status=1), ["t/auxiliary", "t/com10"])
            self.assertIn(cause, self.messages)
            os.remove(self.folder / "T" / name)
        self.assertEqual(self.build("files = { { 'aux.txt', output = 'b.txt' } }", "aux.txt"), ["b.txt"])

    def test_names_that_differ_only_in_case_are_an_error_beyond_ascii_too(self):
        self.build("files = { '*.txt' }", "Ä.txt", "ä.txt", status=1)
        self.assertIn("'Ä.txt' and 'ä.txt' differ only in letter case", self.messages)
        self.build("files = { { 'a', output = 'Ö' }, { 'b', output = 'ö' } }", "a", "b", status=1)
        self.assertIn("takes it for 'data/Ö'", self.messages)

    def test_a_narrower_glob_overrides_a_wider_one_in_either_order(self):
        for name in ("T/a.png", "T/ui/b.png", "T/ui/c_n.png"):
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            Image.new("RGB", (4, 4), "red").save(self.folder / name)
        entries = ["'T/**/*.png'", "{ 'T/ui/*', encoding = 'rgba8' }", "{ 'T/ui/?_n.png', encoding = 'bc3' }"]
        for order in (entries, entries[::-1]):
            built = self.build(f"textures = {{ {', '.join(order)} }}")
            self.assertEqual([self.kiln_json("inspect", f"built/opengl/data/{it}")["encoding"] for it in built], ["bc1", "rgba8", "bc3"])
        self.build("textures = { { 'T/ui/*.png', mips = false }, 'T/**/*_n.png' }", status=1)
        self.assertIn("would both be built", self.messages)

    def test_globs_for_different_targets_do_not_override_each_other(self):
        lists = "files = { { 'T/**', targets = { 'opengl' } }, { 'T/*.txt', targets = { 'gles' } } }"
        self.assertEqual(self.build(lists, "T/a.txt"), ["t/a.txt"])

    def test_an_entry_excludes_by_path_glob_folder_or_name(self):
        files = ["T/a", "T/b_old", "T/x/c", "T/x/d_old", "T/wip/e", "T/y/wip/f", "T/z/g", "T/z/h.psd"]
        lists = r"files = { { 'T/**', exclude = { '*_old', 'WIP', 'T\\x\\c', 'z/*.psd' } } }"
        self.assertEqual(self.build(lists, *files), ["t/a", "t/z/g"])
        self.build("files = { { 'T', exclude = 'a' } }", status=1)
        self.assertIn("only a glob can have an exclude", self.messages)

    def test_a_project_600_characters_deep_builds(self):
        deep = self.folder / "/".join(["d" * 99] * 6)
        self.write(deep / "a.mesh", TRIANGLE)
        self.write(deep / "AssetsToBuild.lua", "return { meshes = { '*.mesh' } }")
        self.assertEqual([self.kiln_json("pack", deep)["built"] for _ in range(2)], [1, 0])
        self.assertEqual(self.kiln_json("clean", deep)["removed"], 2)

"""kiln.exe's watch, view and report."""

import os

from cli import view_test, watch_test
from support.programs import TRIANGLE
from support.wine import exe, setUpModule  # noqa: F401


class Saving(watch_test.Saving):
    program = exe("kiln")

    def kiln(self, *words):
        return self.run_program(*self.program, *words)

    def test_the_report_has_a_thumbnail(self):
        self.write("a.mesh", TRIANGLE)
        self.write("AssetsToBuild.lua", "return { meshes = { 'a.mesh' } }")
        self.kiln("report")
        self.assertIn("data:image/png;base64,iVBOR", (self.folder / "built/kiln-report.html").read_text())


class Viewing(view_test.InAWindow):
    program = exe("kiln")

    def display(self):
        return os.environ

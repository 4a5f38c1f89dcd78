"""What scripts/package writes, each unpacked in an empty folder; and a game that is cross-compiled."""

import re
import subprocess
import tempfile
from pathlib import Path

from PIL import Image

from adoption import fetch_test
from examples.game_test import GameTest
from support.adoption import AdoptionTest, environment_with
from support.programs import SOURCES
from support.drawing import share_alike
from support.wine import WINE, setUpModule  # noqa: F401


class Packages(AdoptionTest, GameTest):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.packages = Path(scratch.name)
        result = subprocess.run([SOURCES / "scripts/package", cls.packages], capture_output=True, text=True)
        assert result.returncode == 0, result.stderr[-4000:]

    def unpack(self, pattern):
        (archive,) = self.packages.glob(pattern)
        self.run_program("cmake", "-E", "tar", "xf", archive)
        (top,) = self.folder.iterdir()
        self.assertIn("Permission is hereby granted", (top / "licences/kiln.txt").read_text())
        return top

    def test_the_deb_cooks_and_loads_a_mesh_and_names_each_library_that_it_needs(self):
        (deb,) = self.packages.glob("*.deb")
        self.run_program("dpkg-deb", "--extract", deb, "root")
        self.environment = environment_with(self.folder / "root/usr")
        self.write_first_game()
        self.assert_game_runs()
        depends = self.run_program("dpkg-deb", "--field", deb, "Depends").stdout
        linked = self.shell("readelf -d root/usr/bin/kiln root/usr/bin/kiln-view").stdout
        for library in {*re.findall(r"NEEDED.*\[(.*)\]", linked), "libcurl.so.4"}:
            # A 32-bit package may have a library of the same name.
            owners = re.findall(r"^[^:\n]+", self.run_program("dpkg", "--search", f"*/{library}").stdout, re.M)
            self.assertTrue(set(owners) & set(re.split("[ ,\n]", depends)), f"{library}: none of {owners} is in {depends}")

    def test_the_windows_tools_cook_a_new_project_to_dxbc(self):
        kiln = self.unpack("kiln-[0-9]*.zip") / "bin/kiln.exe"
        self.run_program(WINE, kiln, "init", "é")
        self.run_program(WINE, kiln, "build", "é", "--target", "d3d11")
        self.assertIn(b"DXBC", self.files_in("é/built")["d3d11/data/shaders/spin.vert.kshader"])

    def test_the_linux_game_draws_its_picture_with_the_libraries_that_it_brings(self):
        top = self.unpack("kiln-sample-*.tar.gz")
        self.assertIn("Escape", (top / "README.txt").read_text())
        self.assertEqual(self.screenshot(top / "kiln-sample").tobytes(), self.screenshot().tobytes())
        for name in re.findall(r"(\S+) => /(?:usr/)?lib", self.run_program("ldd", top / "kiln-sample").stdout):
            self.assertRegex(name, r"^lib(c|dl|m|gcc_s|stdc\+\+)\.so")

    def test_the_windows_game_draws_its_picture(self):
        self.run_program(WINE, self.unpack("kiln-sample-*.zip") / "kiln-sample.exe", "--screenshot", "own.png")
        with Image.open(self.folder / "own.png") as picture:
            self.assertGreaterEqual(share_alike(picture, self.screenshot()), 0.999)


class CrossCompiling(fetch_test.FetchTest):
    def test_a_kiln_of_this_machine_cooks_for_it(self):
        self.shell(f"cmake -B build {self.flags} {self.host} --toolchain origin/cmake/mingw.cmake; cmake --build build")
        self.assertEqual(self.shell(f"cd build; '{WINE}' game.exe").stdout, "6 triangles\n")

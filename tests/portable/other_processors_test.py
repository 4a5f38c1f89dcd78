"""The runtime on 64-bit Arm under qemu, and as WebAssembly under Node."""

from portable import tour_test
from released.released_test import RELEASES, programs_of
from support.programs import PROGRAMS, SOURCES


class OnAarch64(tour_test.TourTest):
    runner, folder_of_programs, extension = "qemu-aarch64", SOURCES / "build/aarch64/bin", ""

    def program(self, name):
        return self.runner, self.folder_of_programs / (name + self.extension)

    def test_it_gives_the_same_bits_as_this_machine(self):
        own, expected = self.tour(*self.program("kiln-tour")).split("\n"), self.tour(PROGRAMS / "kiln-tour").split("\n")
        self.assertGreater(len(own), 500)
        self.assertEqual([pair for pair in zip(own, expected, strict=True) if pair[0] != pair[1]][:3], [])

    def test_each_releases_files_load(self):
        for release in RELEASES:
            for name in programs_of(release):
                self.assertEqual(self.run_program(*self.program(name), release / "files").stdout, "all as released\n")


class AsWebAssembly(OnAarch64):
    runner, folder_of_programs, extension = "node", SOURCES / "build/web/bin", ".js"

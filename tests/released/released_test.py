"""The promises of docs/compatibility.md. Each folder here is a release, and is never edited."""

import os
import re
import shutil
from pathlib import Path

from support.programs import PROGRAMS, ProgramTest

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/program.cpp"))


def programs_of(release):
    """Returns the names that CMake gives to the release's programs."""
    return [f"kiln-released-{release.name}" + "-c" * (source.suffix == ".c") for source in sorted(release.glob("program.*"))]


class Released(ProgramTest):
    def assert_loads(self, release, folder):
        for program in programs_of(release):
            self.assertEqual(self.run_program(PROGRAMS / program, folder).stdout, "all as released\n")

    def test_its_files_load_in_todays_runtime(self):
        self.assertEqual([programs_of(it) for it in RELEASES[:2]], [["kiln-released-1"], ["kiln-released-2-c", "kiln-released-2"]])
        for release in RELEASES:
            self.assert_loads(release, release / "files")

    def names_today(self):
        """Lines such as "build --out" and "Meshes lods"."""
        for command in re.findall(r"^  (\w+) ", re.split("(?i)subcommands:", self.kiln("--help").stdout)[1], re.M):
            flags = re.findall(r"^ {2,10}(--?[a-zA-Z][-\w]*(?:, *-[-\w]+)*)", self.kiln(command, "--help").stdout, re.M)
            yield from (f"{command} {flag.strip()}" for flag in ",".join(flags).split(","))
        for table in self.kiln("reference", "markdown").stdout.split("### ")[1:]:
            yield from (f"{table.split()[0]} {name}" for name in re.findall(r"^\| `(\w+)`", table, re.M))

    def test_its_commands_flags_settings_and_warnings_keep_their_names(self):
        for release in RELEASES:
            kept = {f"{line.split()[0]} {name}" for line in (release / "names.txt").read_text().splitlines() for name in line.split()[1:]}
            self.assertIn("build --out", kept)
            self.assertEqual(kept - set(self.names_today()), set())

    def test_its_sources_settings_and_flags_still_work(self):
        for release in RELEASES:
            out = self.folder / release.name
            environment = {**os.environ, "PATH": f"{PROGRAMS}:{os.environ['PATH']}"}
            shutil.rmtree(self.folder / "sources", ignore_errors=True)
            shutil.copytree(release / "sources", self.folder / "sources")
            self.run_program("sh", release / "commands.sh", out, env=environment)
            self.assert_loads(release, out)

"""Kiln as a new user has it: installed, and away from its checkout."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from support.programs import PROGRAMS, SOURCES, ProgramTest


def blocks_in(page):
    """The language, the title if any, and the text of each block of code."""
    return re.findall(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', page.read_text(), re.M | re.S)


def environment_with(prefix):
    folders = ":".join(str(file.parent) for file in prefix.rglob("kiln.pc"))
    return {**os.environ, "PATH": f"{prefix}/bin:{os.environ['PATH']}", "PKG_CONFIG_PATH": folders}


class AdoptionTest(ProgramTest):
    environment = os.environ

    def shell(self, script, status=0):
        return self.run_program("bash", "-euc", script, env=self.environment, status=status, timeout=2400)

    posed_in_c = "the lamp is at 2, 3, 0\n"

    def write_files_of(self, page):
        for _, title, text in blocks_in(SOURCES / "docs" / page):
            if title:
                self.write(title, text)

    def follow(self, page):
        """Writes the page's files and runs its commands, in their order. Returns how many blocks of commands it ran."""
        blocks = blocks_in(page)
        for language, title, text in blocks:
            if title:
                self.write(title, text)
            elif language == "sh":
                self.assertNotIn("warning", self.shell(text.replace(" && ", "\n")).stderr)
        return sum(language == "sh" for language, _, _ in blocks)

    def write_first_game(self):
        self.write_files_of("getting-started.md")
        self.kiln("init", "Content")

    def write_game_in_c(self):
        self.write_files_of("c.md")

    def edit(self, path, old, new):
        text = (self.folder / path).read_text()
        self.assertIn(old, text)
        self.write(path, text.replace(old, new))

    def assert_game_runs(self, flags="", folder="build"):
        self.shell(f"cmake -B build {flags}; cmake --build build --parallel {os.cpu_count()}")
        self.assertEqual(self.shell(f"cd {folder}; ./game").stdout, "6 triangles\n")


class InstalledTest(AdoptionTest):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="kiln-prefix-")
        unittest.addModuleCleanup(scratch.cleanup)
        first = Path(scratch.name, "first")
        subprocess.run(["cmake", "--install", PROGRAMS.parent, "--prefix", first], check=True, stdout=subprocess.DEVNULL)
        cls.prefix = first.rename(first.with_name("moved here"))
        cls.environment = environment_with(cls.prefix)

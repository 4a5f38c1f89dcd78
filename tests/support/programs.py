"""Running the built programs in a scratch folder."""

import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

PROGRAMS = Path(os.environ["KILN_PROGRAMS"])
SOURCES = Path(__file__).resolve().parents[2]
SANITIZED, THREAD_CHECKED = (SOURCES / "build" / preset / "bin" for preset in ("sanitize", "threads"))
NPM_PACKAGES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "kiln/npm"
SAMPLE = SOURCES / "examples/game/Content"
TRIANGLE = "return { vertices = { {0,0,0}, {1,0,0}, {0,1,0} }, indices = {0,1,2} }"


def let_file_clock_tick():
    """A user's program runs again if one of its inputs dates from the tick in which it started."""
    time.sleep(0.02)


class ProgramTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="kiln tést ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, path, text):
        file = self.folder / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def run_program(self, *words, status=0, timeout=120, **options):
        result = subprocess.run(
            words, cwd=self.folder, capture_output=True, text=True, timeout=timeout, **options
        )
        self.assertEqual(result.returncode, status, result.stdout[-2000:] + result.stderr)
        return result

    def kiln(self, *words, **options):
        return self.run_program(PROGRAMS / "kiln", *words, **options)

    def kiln_json(self, *words, **options):
        return json.loads(self.kiln(*words, "--json", **options).stdout)

    def start(self, *words, **options):
        process = subprocess.Popen(words, cwd=self.folder, text=True, **options)
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def wait_for(self, condition):
        deadline = time.monotonic() + 60
        while not (result := condition()):
            self.assertLess(time.monotonic(), deadline, "it never happened")
            time.sleep(0.02)
        return result

    def files_in(self, path):
        """It stays out of `.kiln`, whose folders come and go while a watch builds."""
        top, files = self.folder / path, []
        for folder, below, names in os.walk(top):
            below[:] = [it for it in below if it != ".kiln"]
            files += [Path(folder, it) for it in names if it != ".kiln"]
        return {str(file.relative_to(top)): file.read_bytes() for file in files if file.is_file()}

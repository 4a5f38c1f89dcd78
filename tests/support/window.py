"""Looking at a program's window, and giving it keys and clicks."""

import re
import subprocess

from PIL import ImageGrab

from support.programs import ProgramTest


class WindowTest(ProgramTest):
    """A test sets `environment` to that of its display, and `size` to that of the window."""

    def find_window(self, process, title):
        def search():
            """Ends with an error if any window closes under it, so `--sync` cannot do the waiting."""
            words = "xdotool", "search", "--onlyvisible", "--name", f"^{title}$"
            return subprocess.run(words, env=self.environment, capture_output=True, text=True)

        def is_gone():
            result = search()
            return not result.stdout and not result.stderr

        # A window outlives its program for a moment, and the next test may have the same display.
        self.addCleanup(self.wait_for, is_gone)
        self.addCleanup(process.kill)
        self.window = self.wait_for(lambda: search().stdout).split()[-1]

    def xdotool(self, *words):
        return self.run_program("xdotool", *words, env=self.environment).stdout

    def grab(self):
        x, y = map(int, re.search(r"Position: (\d+),(\d+)", self.xdotool("getwindowgeometry", self.window)).groups())
        width, height = self.size
        return ImageGrab.grab((x, y, x + width, y + height), xdisplay=self.environment["DISPLAY"]).convert("RGB")

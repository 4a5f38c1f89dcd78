"""Running the Windows programs under Wine."""

import os
import subprocess
import unittest
from pathlib import Path

from support.display import start_display
from support.programs import SOURCES

WINE = SOURCES / "scripts/wine"
WINDOWS_PROGRAMS = Path(os.environ["KILN_WINDOWS_PROGRAMS"])


def setUpModule():
    """Wine's own processes start here, or they would hold the first test's pipes open."""
    assert (WINDOWS_PROGRAMS / "kiln.exe").exists(), "scripts/test builds the Windows programs"
    os.environ.update(start_display(unittest.addModuleCleanup))
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run([WINE, "--server", "--persistent"], check=True, **quiet)
    for flag in ("--wait", "--kill"):
        unittest.addModuleCleanup(subprocess.run, [WINE, "--server", flag])
    subprocess.run([WINE, "wineboot"], check=True, **quiet)


def exe(name):
    return WINE, WINDOWS_PROGRAMS / f"{name}.exe"

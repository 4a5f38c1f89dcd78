"""An X server of the tests' own."""

import os
import subprocess

NO_DISPLAY = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}


def start_display(add_cleanup):
    """Returns an environment that uses it."""
    flags = "-displayfd 1 -screen 0 1400x900x24 -nolisten tcp -noreset".split()
    server = subprocess.Popen(["Xvfb", *flags], stdout=subprocess.PIPE, text=True)
    add_cleanup(server.communicate)
    add_cleanup(server.terminate)
    return {**NO_DISPLAY, "SDL_AUDIODRIVER": "dummy", "DISPLAY": ":" + server.stdout.readline().strip()}

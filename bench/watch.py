"""From a save to the built file, and to the game's frame."""

import os
import re
import select
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import ImageGrab  # type: ignore[import]

from builds import Project, cube
from measure import Bench, Cost, Words, in_turns
from ninja import name_ninja

SAMPLE = Path(__file__).resolve().parent.parent / "examples/game/Content"


@contextmanager
def running(command: Words, environment: dict[str, str] | None = None) -> Iterator[Callable[[], str]]:
    """Gives a function that waits for the program's next line."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, bufsize=0) as process:

        def next_line() -> str:
            if process.stdout is None or not select.select([process.stdout], [], [], 120)[0]:
                raise RuntimeError(f"{command[0]} says nothing")
            return process.stdout.readline().decode()

        try:
            yield next_line
        finally:
            process.terminate()


def time_until(save: Callable[[], object], look: Callable[[], object]) -> Cost:
    """From before the save until `look` gives something else."""
    time.sleep(0.3)
    before = look()
    start = time.perf_counter()
    save()
    while look() == before:
        if time.perf_counter() > start + 60:
            raise RuntimeError("the save changed nothing")
        time.sleep(0.0002)
    return Cost(time.perf_counter() - start)


def to_the_frame(bench: Bench) -> None:
    content = shutil.copytree(SAMPLE, bench.scratch / "Content")
    game = shutil.copy(bench.programs / "kiln-sample", bench.scratch)
    with (
        running([bench.kiln, "watch", content, "--out", bench.scratch, "--target", "opengl", "--json"]) as watch,
        running(["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp"]) as server,
    ):
        watch()
        display = ":" + server().strip()

        def edit(path: str, first: str, second: str) -> Callable[[], Cost]:
            def save() -> None:
                text = (content / path).read_text()
                (content / path).write_text(text.replace(*((first, second) if first in text else (second, first))))

            return lambda: time_until(save, lambda: ImageGrab.grab((760, 250, 1000, 400), xdisplay=display).tobytes())

        with running([game, "--freeze"], {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11"}):
            time.sleep(3)
            costs = in_turns(11, edit("Meshes/gem.mesh", "0.68", "0.31"), edit("Shaders/lit.frag", "unit, 1.0)", "unit, 0.1)"))
    bench.say("to the sample's changed frame: a mesh {}; a shader {}".format(*costs))


def watch_vs_ninja(bench: Bench) -> float:
    name_ninja(bench, "started by hand after the save, since it cannot watch")
    project = Project(bench, 10_000)
    project.with_nothing_to_do(1)
    edits = iter(range(100_000, 200_000))
    path = project.paths[5_000]
    output = project.folder / "built/opengl/data" / re.sub(r"mesh$", "kmesh", path.lower())

    def save() -> None:
        (project.folder / path).write_text(cube(next(edits)))

    def ninja() -> Cost:
        time.sleep(0.1)  # The watch has finished.
        cost = project.ninja()
        if (project.folder / "copies" / path).read_bytes() != (project.folder / path).read_bytes():
            raise RuntimeError("ninja did not copy the file")
        return cost

    with running([bench.kiln, "watch", project.folder, "--json"]) as watch:
        watch()
        kiln, peer = in_turns(21, lambda: time_until(save, output.read_bytes), ninja)
    bench.say(f"10,000 assets: ninja {peer}; kiln watch {kiln}")
    if bench.extra_reports:
        to_the_frame(bench)
    return peer.seconds / kiln.seconds

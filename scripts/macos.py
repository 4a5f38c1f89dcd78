"""macos.py BUILD compiles the runtime, the tools and the viewer for macOS with zig, and links the runtime.

It repeats the commands of a build folder for Linux, whose libraries' headers serve. Those libraries themselves are not
there for macOS, so the tools cannot be linked.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ZIG = ["zig", "c++", "-target", "aarch64-macos", "-std=c++20", "-O0", "-g0", "-fno-sanitize=all"]
BUILT = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "kiln/libraries/conda"
HEADERS = [f"-idirafter{it}/include" for it in (os.environ["CONDA_PREFIX"], BUILT)]
PARTS = "cli", "pipeline", "png", "preview", "runtime"


def compiles(entry: dict[str, str], scratch: Path, number: int) -> bool:
    flags = [it for it in re.findall(r"-isystem\0[^\0]+|-[DI][^\0]+", "\0".join(shlex.split(entry["command"]))) if "AVX2" not in it]
    source = Path(entry["file"])
    if source.parent.name == "Unity":
        text = source.read_text().replace("folder_watcher_inotify", "folder_watcher_libuv")
        source = scratch / f"{number}.cpp"
        source.write_text(text)
    command = [*ZIG, *(word for it in flags for word in it.split("\0")), *HEADERS, "-c", str(source), "-o", str(scratch / f"{number}.o")]
    return subprocess.run(command, cwd=entry["directory"], check=False).returncode == 0


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    entries = [
        it
        for it in json.loads((build / "compile_commands.json").read_text())
        if (build / it["output"]).relative_to(build).parts[0] in PARTS and not re.search(r"avx2\.cpp|_8\.cpp", it["file"])
    ]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda number: compiles(entries[number], Path(scratch), number), range(len(entries))))
        print(f"{results.count(True)} of {len(results)} units compile for macOS")
        runtime = Path(__file__).resolve().parent.parent / "runtime"
        sources = [it for it in runtime.rglob("*.cpp") if not re.search("avx2|windows|compressed_mesh|mesh_coding", it.name)]
        unit = Path(scratch, "runtime.cpp")
        unit.write_text("".join(f'#include "{it}"\n' for it in sources))
        link = [*ZIG, f"-I{runtime}", *HEADERS, "-shared", str(unit), "-o", f"{scratch}/libkiln.dylib"]
        return 0 if subprocess.run(link, check=False).returncode == 0 and results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

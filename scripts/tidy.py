"""Runs clang-tidy on every source in the given build folders.

Most of its time goes on headers, so the sources that share a target and flags are checked as one unit.
A unit that passed is not checked again until a file of ours in it, its flags or the linter change.
That memory is kept in the user's cache folder, so a new checkout has it too.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "kiln" / "tidy"


@dataclass
class Unit:
    folder: Path
    command: list[str]
    files: list[str]


def units_in(folders: list[Path]) -> list[Unit]:
    """Each source is in one, from the first folder that has it."""
    units: dict[tuple[str, ...], Unit] = {}
    seen: set[str] = set()
    for folder in folders:
        for entry in json.loads((folder / "compile_commands.json").read_text()):
            if entry["file"].endswith(".rc"):
                continue
            words = shlex.split(entry["command"])
            command, target = words[: words.index("-o")], words[words.index("-o") + 1].partition(".dir/")[0]
            for file in sources_of(Path(entry["file"])):
                if file.endswith((".c", ".cpp")) and file not in seen and not Path(file).is_relative_to(folder):
                    seen.add(file)
                    units.setdefault((target, *command), Unit(folder, command, [])).files.append(file)
    return sorted(units.values(), key=lambda unit: -len(unit.files))


def sources_of(file: Path) -> list[str]:
    return re.findall(r'#include "(.*)"', file.read_text()) if file.parent.name == "Unity" else [str(file)]


def fingerprint(unit: Unit, flags: list[str], linter: bytes) -> str:
    rule = subprocess.check_output([unit.command[0], *flags, "-MM", unit.files[-1]], cwd=unit.folder, text=True)
    digest = hashlib.sha256(linter + " ".join(flags).replace(str(ROOT), "").encode())
    for path in shlex.split(rule.replace("\\\n", " "))[1:]:
        digest.update((unit.folder / path).read_bytes())
    return digest.hexdigest()


def flags_for_mingw(compiler: str) -> list[str]:
    """clang cannot find the C++ library of Debian's MinGW by itself."""
    folder = subprocess.check_output([compiler, "-print-file-name=include"], text=True).strip()
    return ["--target=x86_64-w64-mingw32", *(f"-isystem{folder}/c++{below}" for below in ("", "/x86_64-w64-mingw32"))]


def passes(unit: Unit, linter: bytes) -> bool:
    flags = [*unit.command[1:], "-Wno-shadow"]
    flags += [word for file in unit.files[:-1] for word in ("-include", file)]
    stamp = PASSED / fingerprint(unit, flags, linter)
    if stamp.exists():
        return True
    if "mingw" in unit.command[0]:
        flags += flags_for_mingw(unit.command[0])
    command = ["clang-tidy", "--quiet", unit.files[-1], "--", *flags]
    result = subprocess.run(command, cwd=unit.folder, capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout, result.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main() -> int:
    PASSED.mkdir(parents=True, exist_ok=True)
    linter = subprocess.check_output(["clang-tidy", "--version"]).split(b"Host CPU")[0]
    linter += (ROOT / ".clang-tidy").read_bytes()
    units = units_in([Path(folder).resolve() for folder in sys.argv[1:]])
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda unit: passes(unit, linter), units))
    files = sum(len(unit.files) for unit in units)
    print(f"clang-tidy: {results.count(False)} of {len(units)} units ({files} files) have findings")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

"""Runs clang-tidy on every source in the given build folders.

A file that passed is not checked again until it, a header of ours that it includes, its flags or
the linter change. That memory is kept in the user's cache folder, so a new checkout has it too.
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "kiln" / "tidy"


def fingerprint(entry: dict[str, str], linter: bytes) -> str:
    words = shlex.split(entry["command"])
    flags = words[: words.index("-o")]
    rule = subprocess.check_output([*flags, "-MM", entry["file"]], cwd=entry["directory"], text=True)
    digest = hashlib.sha256(linter + " ".join(flags).replace(str(ROOT), "").encode())
    for path in shlex.split(rule.replace("\\\n", " "))[1:]:
        digest.update(Path(entry["directory"], path).read_bytes())
    return digest.hexdigest()


def flags_for_mingw(entry: dict[str, str]) -> list[str]:
    """clang cannot find the C++ library of Debian's MinGW by itself."""
    compiler = shlex.split(entry["command"])[0]
    folder = subprocess.check_output([compiler, "-print-file-name=include"], text=True).strip()
    includes = (f"-isystem{folder}/c++{below}" for below in ("", "/x86_64-w64-mingw32"))
    return [f"--extra-arg={flag}" for flag in ("--target=x86_64-w64-mingw32", *includes)]


def passes(entry: dict[str, str], linter: bytes) -> bool:
    stamp = PASSED / fingerprint(entry, linter)
    if stamp.exists():
        return True
    command = ["clang-tidy", "--quiet", "-p", entry["directory"], entry["file"]]
    if "mingw" in entry["command"]:
        command += flags_for_mingw(entry)
    result = subprocess.run(command, capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout, result.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main() -> int:
    PASSED.mkdir(parents=True, exist_ok=True)
    linter = subprocess.check_output(["clang-tidy", "--version"]).split(b"Host CPU")[0]
    linter += (ROOT / ".clang-tidy").read_bytes()
    entries: dict[str, dict[str, str]] = {}
    for folder in map(Path, sys.argv[1:]):
        for entry in json.loads((folder / "compile_commands.json").read_text()):
            if entry["file"].endswith(".cpp") and not Path(entry["file"]).is_relative_to(folder.resolve()):
                entries.setdefault(entry["file"], entry)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda entry: passes(entry, linter), entries.values()))
    print(f"clang-tidy: {results.count(False)} of {len(results)} files have findings")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

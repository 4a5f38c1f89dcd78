"""A character's clips: their size, and the time to load and to play them."""

import json
import resource
import shutil
import subprocess
from pathlib import Path

from character import write_character
from measure import Bench, run

MODEL = "data/character.kmodel"


def cook_character(bench: Bench) -> tuple[Path, Path]:
    """Returns the source and the folder that a game would start in."""
    source = bench.scratch / "character.glb"
    shutil.copyfile(bench.given, source) if bench.given else write_character(source)
    (bench.scratch / "AssetsToBuild.lua").write_text('return { models = { "character.glb" } }')
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run([bench.kiln, "build", "--target", "opengl"], bench.scratch)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    bench.say(f"{source.stat().st_size:,} bytes of GLB cook in {seconds:.2f} s of processor time (target: 5 or less)")
    return source, bench.scratch / "built/opengl"


def clip_size(bench: Bench) -> float:
    _, folder = cook_character(bench)
    clips = [json.loads(subprocess.check_output([bench.kiln, "inspect", "--json", it])) for it in folder.rglob("*.kclip")]
    size, error = sum(it["size"] for it in clips), max(it["error"] for it in clips)
    frames = sum(it["frame_count"] for it in clips)
    bench.say(f"{len(clips)} clips of {frames:,} frames: {size:,} bytes, with a largest error of {error:.5f}")
    return float(size)


def pose_vs_plain(bench: Bench) -> float:
    source, folder = cook_character(bench)
    output = subprocess.check_output([bench.programs / "kiln-bench-pose", source, folder, MODEL])
    times = [1e9 * float(word) for word in output.split()]
    bench.say("forward: plain {:,.0f} ns, Kiln {:,.0f} ns; at random: plain {:,.0f} ns, Kiln {:,.0f} ns".format(*times))
    return min(times[0] / times[1], times[2] / times[3])


def model_vs_gltf(bench: Bench) -> float:
    source, folder = cook_character(bench)
    output = subprocess.check_output([bench.programs / "kiln-bench-load-gltf", source, MODEL], cwd=folder)
    gltf, kiln = (1e3 * float(word) for word in output.split())
    bench.say(f"tinygltf {gltf:.1f} ms; the checked load of the model, its meshes and its clips {kiln:.2f} ms")
    return gltf / kiln

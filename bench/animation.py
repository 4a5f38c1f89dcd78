"""A character's clips: their size, and the time to load and to play them."""

import json
import shutil
import subprocess
from pathlib import Path

from character import write_character
from measure import Bench, Cost, in_turns, run, timings_from

MODEL = "data/character.kmodel"


def cook_character(bench: Bench) -> tuple[Path, Path]:
    """Returns the source and the folder that a game would start in."""
    source = bench.scratch / "character.glb"
    shutil.copyfile(bench.given, source) if bench.given else write_character(source)
    (bench.scratch / "AssetsToBuild.lua").write_text('return { models = { "character.glb" } }')
    def cook() -> Cost:
        shutil.rmtree(bench.scratch / "built", ignore_errors=True)
        return run([bench.kiln, "build", "--target", "opengl"], bench.scratch).on_the_processor()

    (cooking,) = in_turns(5, cook)
    bench.say(f"{source.stat().st_size:,} bytes of GLB cook in {cooking} of processor time (target: 5 s or less)")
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
    times = timings_from([bench.programs / "kiln-bench-pose", source, folder, MODEL])
    bench.say("forward: plain {}, Kiln {}; at random: plain {}, Kiln {}".format(*times))
    return min(plain.seconds / kiln.seconds for plain, kiln in (times[:2], times[2:]))


def model_vs_gltf(bench: Bench) -> float:
    source, folder = cook_character(bench)
    bench.name_peer("libtinygltf-dev", "with no image decoded")
    gltf, kiln, bare = timings_from([bench.programs / "kiln-bench-load-gltf", source, MODEL], folder)
    bench.say(f"tinygltf {gltf}; the checked load of the model, its meshes and its clips {kiln}; a bare read of the GLB {bare}")
    return gltf.seconds / kiln.seconds

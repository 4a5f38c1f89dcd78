"""Loading from a pack."""

import subprocess

from measure import Bench, run


def pack_vs_loose(bench: Bench) -> float:
    for number in range(10_000):
        path = bench.scratch / f"Meshes/{number // 100}/{number}.mesh"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"return {{ vertices = {{ {{0,0,0}}, {{1,0,0}}, {{1,1,{number}}}, {{0,1,0}} }}, indices = {{0,1,2, 0,2,3}} }}")
    (bench.scratch / "AssetsToBuild.lua").write_text("return { meshes = { 'Meshes/**/*.mesh' } }")
    run([bench.kiln, "pack", bench.scratch])
    output = subprocess.check_output([bench.programs / "kiln-bench-load-pack", bench.scratch / "built/opengl"])
    loose, packed = map(float, output.split())
    bench.say(f"loose {loose * 1000:.2f} ms, from the pack {packed * 1000:.2f} ms")
    return loose / packed

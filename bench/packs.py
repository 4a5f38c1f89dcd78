"""Loading from a pack."""

from measure import Bench, run, timings_from


def pack_vs_loose(bench: Bench) -> float:
    for number in range(10_000):
        path = bench.scratch / f"Meshes/{number // 100}/{number}.mesh"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"return {{ vertices = {{ {{0,0,0}}, {{1,0,0}}, {{1,1,{number}}}, {{0,1,0}} }}, indices = {{0,1,2, 0,2,3}} }}")
    (bench.scratch / "AssetsToBuild.lua").write_text("return { meshes = { 'Meshes/**/*.mesh' } }")
    run([bench.kiln, "pack", bench.scratch])
    loose, packed = timings_from([bench.programs / "kiln-bench-load-pack", bench.scratch / "built/opengl"])
    bench.say(f"loose {loose}; from the pack {packed}")
    return loose.seconds / packed.seconds

"""A mixed project, cooked and then fetched from nginx."""

import json
import os
import shutil
import socket
import socketserver
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import shaders
import textures
from measure import Bench, Cost, Words, in_turns
from model_files import write_terrain
from nginx import WRITER, nginx
from ninja import CORES, JOBS

MANIFEST = """return {
  settings = { targets = { "opengl", "d3d11" } },
  meshes = { { path = "*.glb", quantize = true, lods = 3, compress = true } },
  textures = { "*.png" },
  shaders = { "*.vert", "*.frag" },
}"""


def write_project(folder: Path) -> None:
    folder.mkdir()
    shaders.write_sources(folder, 200)
    for number in range(12):
        write_terrain(folder / f"terrain{number}.glb", None, 140 + 10 * number)
    for mode in ("RGB", "RGBA"):
        image = textures.paint(mode)
        for number in range(12):
            start = 40 * number
            image.crop((start, start, start + 1536, start + 1536)).save(folder / f"{mode}{number}.png", compress_level=1)
    (folder / "AssetsToBuild.lua").write_text(MANIFEST)


@contextmanager
def delaying(url: str, seconds: float) -> Iterator[str]:
    """A proxy for GETs, each of which comes in one piece."""

    def copy(source: socket.socket, to: socket.socket, delay: float) -> None:
        to.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        while piece := source.recv(1 << 20):
            time.sleep(delay)
            to.sendall(piece)

    class Relay(socketserver.BaseRequestHandler):
        def handle(self) -> None:
            with socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2]))) as server:
                answers = threading.Thread(target=copy, args=(server, self.request, 0))
                answers.start()
                copy(self.request, server, seconds)
                server.shutdown(socket.SHUT_RDWR)
                answers.join()

    socketserver.ThreadingTCPServer.request_queue_size = 128
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        threading.Thread(target=proxy.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{proxy.server_address[1]}"
        finally:
            proxy.shutdown()


def describe_sharding(bench: Bench, project: Path, gathering: float) -> None:
    """Deals the sources out as --shard does, to machines like this one."""
    report = json.loads(subprocess.check_output([bench.kiln, "report", project, "--json"]))
    seconds: dict[tuple[str, str], list[float]] = {}
    for asset in report["assets"]:
        seconds.setdefault((asset["type"], asset["source"].lower()), []).append(asset["microseconds"] / 1e6)
    sources = [seconds[key] for key in sorted(seconds)]

    def time_of(share: list[list[float]]) -> float:
        jobs = [job for source in share for job in source]
        return max(sum(jobs) / CORES, max(jobs, default=0))

    times = {count: max(time_of(sources[k::count]) for k in range(count)) + gathering for count in (2, 4, 8, 16, 32)}
    bench.say(f"calculated from {time_of(sources):.1f} s alone: " + "; ".join(f"{count} shards {it:.1f} s" for count, it in times.items()))


def cache_vs_cook(bench: Bench) -> float:
    bench.say("peer: Kiln with no cache")
    origin = bench.scratch / "origin"
    write_project(origin)
    checkouts: list[Path] = []

    def fresh_build(all_are: str, *flags: str) -> Cost:
        checkouts.append(shutil.copytree(origin, bench.scratch / f"checkout{len(checkouts)}"))
        os.sync()
        start = time.perf_counter()
        command: Words = [bench.kiln, "build", checkouts[-1], JOBS, "--json", *flags]
        output = subprocess.check_output(command, env={**os.environ, **WRITER, "KILN_CACHE": ""})
        cost = Cost(time.perf_counter() - start)
        if {name for name, count in json.loads(output).items() if count} != {all_are}:
            raise RuntimeError(f"not all are {all_are}: {output.decode()}")
        return cost

    with nginx(bench.scratch / "server") as url:
        def fill() -> Cost:
            return fresh_build("built", "--cache", f"{url}/{len(checkouts)}")

        fresh_build("built", "--cache", url)
        cold, warm = in_turns(5, lambda: fresh_build("built"), lambda: fresh_build("from_cache", "--cache", url))
        cooked = checkouts[-2]
        bench.say(f"cold {cold}; from the cache {warm}")
        if bench.extra_reports:
            bench.say("a cold build that fills an empty cache: {}".format(*in_turns(5, fill)))
            with delaying(url, 0.02) as distant:
                (delayed,) = in_turns(5, lambda: fresh_build("from_cache", "--cache", distant))
            bench.say(f"with 20 ms of delay on each request: {delayed}")
            describe_sharding(bench, cooked, warm.seconds)
    return cold.seconds / warm.seconds

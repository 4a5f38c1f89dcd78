"""--cache and --shard, against folders, a real nginx, and servers that misbehave."""

import hashlib
import json
import os
import shutil
import subprocess
import time

from support.programs import PROGRAMS, SAMPLE, ProgramTest, let_file_clock_tick
from support.servers import WRITER, free_port, nginx, serve


class CacheTest(ProgramTest):
    count = 200

    def setUp(self):
        super().setUp()
        self.write("origin/AssetsToBuild.lua", "return { files = { '*.txt' } }")
        for number in range(self.count):
            self.write(f"origin/{number}.txt", f"text {number}")

    def build(self, *flags, origin="origin", **variables):
        """In a fresh checkout. Returns how many were built and fetched, and keeps the messages."""
        self.checkout = shutil.copytree(self.folder / origin, self.folder / f"at/{time.monotonic_ns()}")
        let_file_clock_tick()
        result = self.kiln("build", self.checkout, "--json", *flags, env={**os.environ, **variables})
        self.said = result.stderr
        return json.loads(result.stdout)["built"], json.loads(result.stdout)["from_cache"]


class Folders(CacheTest):
    def files_in(self, path):
        return {name: contents for name, contents in super().files_in(path).items() if "CACHEDIR.TAG" not in name}

    def test_one_inside_the_project_is_no_source(self):
        self.write("origin/AssetsToBuild.lua", "return { files = { '**/*' } }")
        self.assertEqual([self.kiln_json("build", "origin", "--cache", "origin/cache")["built"] for _ in range(2)], [201, 0])

    def test_the_sample_is_all_hits_after_its_shards_and_equals_a_clean_build(self):
        for k in "123":
            self.kiln("build", SAMPLE, "--shard", f"{k}/3", "--cache", "cache", "--out", "unused")
        self.assertFalse((self.folder / "unused").exists())
        self.assertEqual(self.build(origin=SAMPLE, KILN_CACHE="cache"), (0, 120))
        self.kiln("verify", self.checkout)
        self.assertEqual(self.kiln_json("build", self.checkout)["up_to_date"], 120)
        for path, contents in self.files_in("cache").items():
            self.assertNotIn(str(SAMPLE).encode(), contents)
            if path.startswith("contents"):
                self.assertEqual(path[-64:], hashlib.sha256(contents).hexdigest())

    def test_the_first_stands_in_front_of_the_second_which_may_be_read_only(self):
        self.build("--cache", "back")
        shared = self.files_in("back")
        self.write("origin/new.txt", "new")
        self.assertEqual(self.build("--cache-read-only", KILN_CACHE="front;back"), (1, 200))
        self.assertEqual(self.files_in("back"), shared)
        self.assertEqual(self.build("--cache", "front"), (0, 201))

    def test_a_machine_with_another_version_of_a_loaded_library_takes_nothing(self):
        self.build("--cache", "cache")
        program = shutil.copy(PROGRAMS / "kiln", self.write("other/libfreetype.so.6.99.0", "").parent)
        for library in PROGRAMS.glob("lib*"):
            shutil.copy(library, self.folder / "other")
        for link, hits in (None, 200), ("libfreetype.so.6", 0):
            if link:
                (self.folder / "other" / link).symlink_to("libfreetype.so.6.99.0")
            result = self.run_program(program, "build", "origin", "--cache", "cache", "--out", f"out{hits}", "--json")
            self.assertEqual(json.loads(result.stdout)["from_cache"], hits)

    def test_many_builds_write_one_at_once(self):
        words = PROGRAMS / "kiln", "build", "origin", "--cache", "cache"
        builds = [self.start(*words, "--out", f"out{number}", stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) for number in range(6)]
        self.assertEqual([(build.stderr.read(), build.wait()) for build in builds], [("", 0)] * 6)
        self.assertEqual((self.build("--cache", "cache"), len(self.files_in("cache"))), ((0, 200), 400))

    def test_trimming_removes_what_was_used_longest_ago_and_nothing_of_the_users(self):
        self.build("--cache", "cache")
        self.write("cache/contents/notes.txt", "mine")
        for file in (self.folder / "cache").rglob("*"):
            os.utime(file, (1e9, 1e9))
        self.write("origin/AssetsToBuild.lua", "return { files = { '?.txt' } }")
        self.build("--cache", "cache")
        size = self.kiln_json("cache", "cache")["size"]
        self.assertEqual(size, sum(map(len, self.files_in("cache").values())) - len("mine"))
        self.assertLessEqual(self.kiln_json("cache", "cache", "--max-size", str(size // 10))["size"], size // 10)
        self.assertEqual(self.build("--cache", "cache"), (0, 10))
        self.kiln("cache", "cache", "--max-size", "0")
        self.assertEqual(list(self.files_in("cache")), ["contents/notes.txt"])

    def test_a_program_is_cached_only_if_its_type_allows_and_its_inputs_are_below_the_roots(self):
        outside = self.write("outside", "")
        tool = '#!/bin/sh\nother=$(cat "$1"); echo "o: $(realpath "$other" | sed "s/ /\\\\\\\\ /g")" >"$KILN_DEPFILE"; cat "$other" >"$2"'
        self.write("origin/tool", tool).chmod(0o755)
        self.write("origin/AssetsToBuild.lua", "return { t = { 'a' } }")
        for cacheable, other, second in [("false", "1.txt", (1, 0)), ("true", outside, (1, 0)), ("true", "1.txt", (0, 1))]:
            self.write("origin/a", str(other))
            self.write("origin/AssetBuildFunctions.lua", f"NewAssetTypeInfo('t', {{ Cacheable = {cacheable}, GetBuilderRelativePath = function() return 'tool' end }})")
            self.assertEqual([self.build("--cache", "cache") for _ in range(2)], [(1, 0), second])
        self.write("origin/1.txt", "edited")
        self.assertEqual(self.build("--cache", "cache"), (1, 0))

    def test_a_program_that_reads_beside_its_source_misses_when_the_root_is_another(self):
        self.write("origin/tool", '#!/bin/sh\necho "o: ${1##*/origin/}.inc" >"$KILN_DEPFILE"; cat "$1.inc" >"$2"').chmod(0o755)
        self.write("origin/AssetsToBuild.lua", "return { t = { 'a' } }")
        self.write("origin/AssetBuildFunctions.lua", "NewAssetTypeInfo('t', { Cacheable = true, GetBuilderRelativePath = function() return 'tool' end })")
        for root in ("one", "two"):
            self.write(f"{root}/a", "the same")
            self.write(f"{root}/a.inc", root)
            let_file_clock_tick()
            self.kiln("build", "origin", "--root", root, "--out", f"out {root}", "--cache", "cache")
            self.assertEqual(self.files_in(f"out {root}"), {"opengl/data/a": root.encode()})

    def test_wrong_calls(self):
        for flags in (["--shard", "1/2"], *(["--shard", text, "--cache", "c"] for text in ("0/2", "3/2", "2", "1.5/2", "a/b", "/")),
                      ["--cache", "ftp://me:secret@127.0.0.1/"], ["--cache", "http://127.0.0.1/?secret"]):
            self.assertNotIn("secret", self.kiln("build", "origin", *flags, status=2).stderr)


class Nginx(CacheTest):
    def test_only_a_writer_fills_it_on_few_connections_and_damage_is_repaired(self):
        url = self.enterContext(nginx(self.folder / "server"))
        self.assertEqual(self.build("--cache", url.replace("//", "//ci:wrong-secret@")), (200, 0))
        self.assertRegex(self.said, rf"\Akiln: warning: the cache '{url}' cannot be written: .*401 \[cache\]\n.*\n\Z")
        self.assertEqual((self.build("--cache", url, "--cache-read-only"), self.said), ((200, 0), ""))
        self.assertEqual((self.build("--cache", url, **WRITER), self.said), ((200, 0), ""))

        (self.folder / "server/log").write_text("")
        self.assertEqual(self.build("--cache", url), (0, 200))
        requests = (self.folder / "server/log").read_text().splitlines()
        self.assertEqual(len(requests), 400)
        self.assertLessEqual(len({line.split()[0] for line in requests}), 32)

        for file in list((self.folder / "server/store/contents").glob("*/*"))[:7]:
            file.write_text("tex")
        netrc = self.write("netrc", 'machine 127.0.0.1 login ci password "open sesame"\n')
        self.assertEqual(self.build("--cache", url, NETRC=str(netrc)), (7, 193))
        self.assertEqual((self.build("--cache", url), self.said), ((0, 200), ""))
        self.kiln("verify", self.checkout)

    def test_tls_is_verified(self):
        url = self.enterContext(nginx(self.folder / "server", tls=True))
        self.assertEqual(self.build("--cache", url, **WRITER), (200, 0))
        self.assertIn("certificate", self.said)
        self.assertEqual(self.files_in("server/store"), {})
        trusting = {**WRITER, "KILN_CACHE_CA_FILE": str(self.folder / "server/cache.crt")}
        self.assertEqual([self.build("--cache", url, **trusting) for _ in range(2)], [(200, 0), (0, 200)])


class BadServers(CacheTest):
    def test_each_costs_one_warning_and_few_requests(self):
        def trickle(handler):
            handler.reply(200, length=10_000)
            for _ in range(10_000):
                handler.wfile.write(b"x")
                time.sleep(0.1)

        answers = {
            "status 401": lambda handler: handler.reply(401),
            "status 500": lambda handler: handler.reply(500, b"oops"),
            "status 302": lambda handler: handler.reply(302),
            "partial": lambda handler: handler.reply(200, b"half", length=8),
            "Timeout": lambda handler: time.sleep(600),
            "Timeout was": trickle,
            "over a second": lambda handler: (time.sleep(1.1), handler.reply(404)),
        }
        for cause, answer in answers.items():
            with self.subTest(cause):
                tokens = []
                url = serve(self, lambda handler: (tokens.append(handler.headers["Authorization"]), answer(handler)))
                self.assertEqual(self.build("--cache", url, KILN_CACHE_TOKEN="secret"), (200, 0))
                self.assertRegex(self.said, rf"\Akiln: warning: .*{cause}.*\n.*\n\Z")
                self.assertEqual(set(tokens), {"Bearer secret"})
                self.assertLess(len(tokens), 100)

    def test_one_that_is_down_refuses_uploads_or_talks_nonsense(self):
        urls = {
            f"http://127.0.0.1:{free_port()}": "connect",
            serve(self, lambda handler: handler.reply(404)): "PUT with status 404",
            serve(self, lambda handler: handler.reply(200, b"<html>")): "damaged",
        }
        for url, cause in urls.items():
            self.assertEqual(self.build("--cache", url), (200, 0))
            self.assertRegex(self.said, rf"\Akiln: warning: .*{cause}.*\n.*\n\Z")

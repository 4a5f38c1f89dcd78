"""kiln.exe's caches."""

from cli import cache_test
from support.programs import PROGRAMS
from support.servers import WRITER, nginx
from support.wine import exe, setUpModule  # noqa: F401


class Caching(cache_test.CacheTest):
    count = 20

    def kiln(self, *words, **options):
        return self.run_program(*exe("kiln"), *words, **options)

    def test_it_takes_nothing_that_linux_has_cooked(self):
        self.run_program(PROGRAMS / "kiln", "build", "origin", "--cache", "cache", "--out", "linux")
        self.assertEqual([self.build("--cache", "cache") for _ in range(2)], [(20, 0), (0, 20)])

    def test_shards_fill_nginx_and_a_folder_stands_in_front_of_it(self):
        url = self.enterContext(nginx(self.folder / "server"))
        self.assertEqual([self.build("--cache", url, "--shard", f"{k}/2", **WRITER) for k in "12"], [(10, 0)] * 2)
        self.assertEqual((self.build("--cache", "près", "--cache", url), self.said), ((0, 20), ""))
        self.assertEqual(self.build("--cache", "près"), (0, 20))
        self.assertEqual(self.kiln_json("cache", "près")["file_count"], 40)

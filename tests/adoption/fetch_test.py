"""FetchContent, from a repository that holds the sources as they are now."""

import shutil

from support.adoption import AdoptionTest, blocks_in
from support.programs import PROGRAMS, SOURCES


class FetchTest(AdoptionTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SOURCES, self.folder / "origin", ignore=shutil.ignore_patterns("build", "built", ".git", "__pycache__"))
        self.shell("cd origin; git init -qb main; git add .; git -c user.name=test -c user.email= commit -qm all")
        self.write_first_game()
        (self.fetch,) = (text for _, _, text in blocks_in(SOURCES / "docs/building.md") if "FetchContent" in text)
        self.edit("CMakeLists.txt", "find_package(kiln REQUIRED)", self.fetch)
        self.flags = f"-G Ninja -DKILN_URL='{(self.folder / 'origin').as_uri()}'"
        self.host = f"-DKILN_HOST_PROGRAM='{PROGRAMS}/kiln'"


class OnLinux(FetchTest):
    def test_the_runtime_alone_looks_for_nothing_but_xxhash(self):
        self.assert_game_runs(f"{self.flags} {self.host} -DKILN_TOOLS=OFF")
        self.assertNotRegex((self.folder / "build/CMakeCache.txt").read_text(), "(?i)lua|glslang|zstd_|meshoptimizer_|sqlite|pkg.?config_exe")

    def test_a_game_in_c_poses_a_model(self):
        self.write_game_in_c()
        self.edit("CMakeLists.txt", "find_package(kiln REQUIRED)", self.fetch)
        self.shell(f"cmake -B build {self.flags} {self.host} -DKILN_TOOLS=OFF -DCMAKE_UNITY_BUILD=ON; cmake --build build")
        self.assertEqual(self.shell("cd build; ./game").stdout, self.posed_in_c)

    def test_all_of_it_builds_and_cooks(self):
        self.environment = {**self.environment, "CCACHE_BASEDIR": str(self.folder)}
        self.assert_game_runs(f"{self.flags} -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DCMAKE_UNITY_BUILD=ON")
        self.assertIn("_deps/kiln-build/bin/kiln build", (self.folder / "build/build.ninja").read_text().replace('"', ""))

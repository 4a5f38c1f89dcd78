"""What cmake --install gives, in a prefix that has been moved."""

import shlex
import shutil

from PIL import ImageGrab

from support.adoption import InstalledTest
from support.display import start_display
from support.programs import SAMPLE, SOURCES


class Prefix(InstalledTest):
    def test_nothing_in_it_points_at_the_checkout_or_at_its_first_place(self):
        files = [file for file in self.prefix.rglob("*") if file.is_file()]
        self.assertIn(self.prefix / "bin/kiln-view", files)
        for file in files:
            for place in (SOURCES, self.prefix.parent):
                self.assertFalse(f"{place}/".encode() in file.read_bytes(), file)
        self.shell(f"kiln build {shlex.quote(str(SAMPLE))} --out out --target d3d11")

    def test_each_header_compiles_alone_and_pkg_config_links_a_game(self):
        self.write_first_game()
        headers = shlex.join(str(file) for file in self.prefix.glob("include/kiln/*"))
        self.shell(f'eval "c++ -std=c++20 -fsyntax-only -fno-exceptions -fno-rtti $(pkg-config --cflags kiln)" {shlex.quote(headers)}')
        self.edit("main.cpp", "kiln/mesh.hpp", "kiln/compressed_mesh.hpp")
        self.edit("main.cpp", 'load("data/meshes/pyramid.kmesh", kiln::viewMesh,', 'loadMesh("data/meshes/pyramid.kmesh",')
        self.shell('eval "c++ -std=c++20 main.cpp $(pkg-config --cflags --libs kiln)"; kiln build Content --out . --set meshes.compress=true')
        self.assertEqual(self.shell("cd opengl; ../a.out").stdout, "6 triangles\n")

    def test_a_c_compiler_links_either_library_through_pkg_config(self):
        self.write_game_in_c()
        self.shell("kiln build Content --out .")
        for package in "kiln", "kiln-shared":
            self.shell(f'eval "cc -std=c99 -Wall -Wextra -Wpedantic -Werror main.c $(pkg-config --cflags --libs {package})"')
            self.assertEqual(self.shell(f"cd opengl; LD_LIBRARY_PATH='{self.prefix}/lib' ../a.out").stdout, self.posed_in_c)

    def test_the_man_page_formats_without_a_warning(self):
        page = self.run_program("groff", "-man", "-ww", "-Tascii", "-P-cbou", self.prefix / "share/man/man1/kiln.1")
        self.assertEqual(page.stderr, "")
        self.assertRegex(page.stdout, r"(?s)kiln cook.*--depfile FILE.*winding = ccw \(default\), cw")

    def test_bash_and_fish_complete_commands_flags_and_values(self):
        for line, expected in {"kiln wa": "watch", "kiln cook --dep": "--depfile", "kiln build --target d": "d3d11",
                               "kiln watch --set meshes.wi": "meshes.winding="}.items():
            bash = f'source "$0"; COMP_WORDS=({line}); COMP_CWORD={line.count(" ")}; _kiln; echo "${{COMPREPLY[@]}}"'
            self.assertEqual(self.run_program("bash", "-c", bash, self.prefix / "share/bash-completion/completions/kiln").stdout, expected + "\n")
            fish = f"source $argv[1]; complete -C '{line}'"
            script = self.prefix / "share/fish/vendor_completions.d/kiln.fish"
            self.assertEqual(self.run_program("fish", "--no-config", "-c", fish, script, env=self.environment).stdout.split()[0], expected)


class WithCMake(InstalledTest):
    def test_each_generator_cooks_the_header_first_and_fails_on_a_bad_asset(self):
        for generator, folder in {"Unix Makefiles": "build", "Ninja": "build", "Ninja Multi-Config": "build/Debug"}.items():
            with self.subTest(generator):
                self.shell("rm -rf build Content")
                self.write_first_game()
                self.edit("CMakeLists.txt", "TARGETS opengl", "TARGETS opengl HEADER assets.hpp")
                self.edit("main.cpp", '"data/meshes/pyramid.kmesh"', "assets::meshes::pyramid_kmesh")
                self.edit("main.cpp", "#include <cstdio>", '#include <cstdio>\n#include "assets.hpp"')
                self.assert_game_runs(f"-G '{generator}'", folder)
                self.assertNotIn("main.cpp", self.shell("cmake --build build").stdout)

                self.edit("Content/Meshes/pyramid.mesh", "1, 4, 3", "1, 4, 9")
                failed = self.shell("! cmake --build build 2>&1").stdout
                self.assertIn(f"\n{self.folder}/Content/Meshes/pyramid.mesh:11:", failed)
                self.edit("Content/Meshes/pyramid.mesh", "1, 4, 9", "1, 4, 3")
                self.shell("mv Content/Meshes/{pyramid,other}.mesh")
                self.assertIn("pyramid_kmesh", self.shell("! cmake --build build 2>&1").stdout)

    def test_a_project_that_asks_for_an_old_cmake(self):
        self.write_first_game()
        self.edit("CMakeLists.txt", "3.25", "3.10")
        self.assert_game_runs("-G 'Ninja Multi-Config'", "build/Debug")

    def test_two_manifests_cannot_share_a_folder(self):
        self.write_first_game()
        self.edit("CMakeLists.txt", "opengl)", "opengl)\nadd_executable(other main.cpp)\nkiln_add_assets(other)")
        self.assertIn("would replace those of game", self.shell("cmake -B build", status=1).stderr)


class Examples(InstalledTest):
    def build(self, name):
        shutil.copytree(self.prefix / "share/doc/kiln/examples" / name, self.folder, dirs_exist_ok=True)
        self.shell("cmake -B build -G Ninja; cmake --build build")

    def test_the_minimal_game_draws_its_pyramid(self):
        self.build("minimal")
        display = start_display(self.addCleanup)
        self.start("build/minimal", env=display)

        def shows_a_pyramid():
            picture = ImageGrab.grab((100, 100, 700, 700), xdisplay=display["DISPLAY"])
            return picture.getpixel((300, 90))[0] > 200 and picture.getpixel((150, 90))[0] == 0

        self.wait_for(shows_a_pyramid)

    def test_the_example_in_c_draws_a_character_that_moves(self):
        shutil.copytree(self.prefix / "share/doc/kiln/examples", self.folder, dirs_exist_ok=True)
        self.shell("cmake -S c -B build -G Ninja; cmake --build build")
        display = start_display(self.addCleanup)
        self.start("build/dancer", env=display)
        places = set()

        def its_feet_have_moved():
            picture = ImageGrab.grab((100, 100, 700, 700), xdisplay=display["DISPLAY"])
            if picture.getpixel((300, 300))[2] > 100:  # Its overalls.
                places.add(picture.crop((0, 480, 600, 600)).getbbox())
            return len(places) > 3

        self.wait_for(its_feet_have_moved)

    def test_the_builder_follows_its_other_input_and_places_its_errors(self):
        self.build("builder")
        self.assertEqual(self.shell("cd build; ./dungeon").stdout, "7 x 5 tiles, with 2 treasures\n")
        self.edit("Content/Levels/tiles.txt", ". 0", ". 2")
        self.assertIn("with 12 treasures", self.shell("cmake --build build; cd build; ./dungeon").stdout)
        self.edit("Content/Levels/cellar.level", "#.###.#", "#.#?#.#")
        self.assertIn("cellar.level:3:4: error:", self.shell("! cmake --build build").stdout)

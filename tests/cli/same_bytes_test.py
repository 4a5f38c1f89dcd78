"""Built files depend on the sources alone."""

import os
import shutil

from support.programs import PROGRAMS, SAMPLE, SANITIZED, SOURCES, ProgramTest

TARGETS = [word for name in ("opengl", "d3d11", "gles", "vulkan") for word in ("--target", name)]
LISTS = {
    "meshes": [
        "'Meshes/*.mesh'",
        "{ path = 'Meshes/knot.mesh', output = 'small.kmesh', quantize = true, lods = 2, compress = true }",
        "{ path = 'Models/kiln.gltf', material_effect = 'Effects/textured.effect', generate_normals = true, generate_tangents = true }",
        "{ path = 'faces.obj', scale = 1.5, generate_normals = true }",
        "{ path = 'skin.glb', quantize = true }",
        "'Inches.mesh'",
    ],
    "fonts": ["'walk/Fonts/DejaVuSans.ttf'"],
    "atlases": ["{ path = 'walk/Sprites/score.atlas', mips = true, encoding = 'best' }"],
    "sounds": ["'walk/Sounds/step.wav'", "{ path = 'walk/Sounds/step.wav', encoding = 'ogg', rate = 48000, loudness = -20.5 }"],
    "effects": ["'Effects/lit.effect'", "'Effects/glass.effect'"],
    "textures": ["{ path = 'Models/bricks.png', output = 'small.dds', max_size = 20, encoding = 'rgba16f' }"],
}
# Each of these follows the locale in plain Lua.
INCHES = """local names = { "b", "A", "ı", "a", "I", ("i"):upper(), tostring(0.5) } table.sort(names)
return { vertices = { {0,0,0}, {tonumber("1.5"),0,0}, {0,1,0} }, submeshes = { { name = table.concat(names), indices = {0,1,2} } } }"""


class SameBytes(ProgramTest):
    def built(self, folder, *flags, step=1, program=PROGRAMS / "kiln", **variables):
        sources = {file.relative_to(SAMPLE): file for file in SAMPLE.rglob("*") if file.is_file() and "built" not in file.parts}
        sources.update({"faces.obj": SOURCES / "tests/fuzz/seeds/obj/bare.obj", "skin.glb": SOURCES / "tests/fuzz/seeds/gltf/skin.glb"})
        walk = SOURCES / "examples/walk/Content"
        sources.update({"walk" / file.relative_to(walk): file for name in ("Fonts", "Sprites", "Sounds") for file in (walk / name).iterdir()})
        for path, file in list(sources.items())[::step]:
            shutil.copyfile(file, self.write(f"{folder}/{path}", ""))
        self.write(f"{folder}/Inches.mesh", INCHES)
        lists = [f"{name} = {{ {', '.join(entries[::step])} }}" for name, entries in LISTS.items()]
        self.write(f"{folder}/AssetsToBuild.lua", f"return {{ {', '.join(lists[::step])} }}")
        self.run_program(program, "pack", folder, "--compress", *TARGETS, *flags, env={**os.environ, **variables}, timeout=600)
        self.run_program(program, "build", folder, "--header", f"{folder}/built/assets.hpp", *TARGETS, env={**os.environ, **variables}, timeout=600)
        return self.files_in(f"{folder}/built")

    def assert_same(self, files):
        expected = self.built("plain", "-j1", LC_ALL="C")
        self.assertGreater(len(expected), 100)
        self.assertEqual([path for path in {*files, *expected} if files.get(path) != expected.get(path)], [])

    def test_whatever_the_workers_the_folder_the_locale_and_the_order(self):
        # Turkish has a decimal comma, and an i of its own.
        self.run_program("localedef", "-i", "tr_TR", "-f", "UTF-8", "./tr_TR.UTF-8")
        turkish = {"LOCPATH": str(self.folder), "LC_ALL": "tr_TR.UTF-8", "TZ": "Asia/Tokyo"}
        self.assertEqual(self.run_program("/usr/bin/printf", "%.1f", "1", env=turkish).stdout, "1,0")
        self.assert_same(self.built("far/below here é", "-j7", step=-1, **turkish))

    def test_from_clang_as_from_gcc(self):
        self.assertIn("Clang", next((SANITIZED.parent / "CMakeFiles").glob("*/CMakeCXXCompiler.cmake")).read_text())
        self.assert_same(self.built("clang", program=SANITIZED / "kiln", ASAN_OPTIONS="detect_leaks=0"))

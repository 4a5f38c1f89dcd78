"""The manual, held against the product."""

import re
import shutil
import subprocess

from support.adoption import InstalledTest, blocks_in
from support.programs import SAMPLE, SOURCES

PAGES = [SOURCES / "README.md", *sorted(SOURCES.glob("docs/*.md"))]

# What the manual's fragments of C++ leave to the game.
GAME = """
#include "content.hpp"
void fail(kiln::Error); void draw(std::string_view, unsigned, unsigned); void upload(const char*, const void*, std::size_t);
void drawQuad(std::string_view, kiln::TexturedQuad); void queueAudio(const void*, std::size_t, unsigned, unsigned);
bool nextFrame(); int loadAside(std::vector<std::string>); void use(int);
extern kiln::Target target; extern const char* path; extern int level; extern std::string installFolder;
extern const kiln::ShaderView* shader; extern char* bytes; extern float seconds; extern std::array<std::array<float, 4>, 4> matrix;
"""


def blocks_of(wanted):
    return [text for page in PAGES for language, _, text in blocks_in(page) if language == wanted]


class Manual(InstalledTest):
    def test_each_pages_commands_run_on_its_files(self):
        ran = 0
        for page in set(PAGES) - {SOURCES / "docs/tutorial.md"}:  # The tutorial needs art, and has its own test.
            with self.subTest(page.name):
                self.setUp()
                ran += self.follow(page)
        self.assertGreater(ran, 5)

    def test_the_readmes_manifest_is_the_one_that_init_writes(self):
        self.kiln("init")
        shown = [text for language, _, text in blocks_in(PAGES[0]) if language == "lua"]
        self.assertEqual(shown, [(self.folder / "AssetsToBuild.lua").read_text()])

    def test_its_cpp_compiles(self):
        shutil.copytree(SAMPLE, self.folder / "Content")
        self.write("Content/phong.effect", "return { vertex_shader = 'phong.vs' }")
        self.write("Content/phong.vs", "#version 330\nuniform mat4 model; void main() { gl_Position = model[0]; }")
        self.write("Content/AssetsToBuild.lua", (SAMPLE / "AssetsToBuild.lua").read_text().replace("return {", "return { effects = { 'phong.effect' },"))
        self.shell("kiln build Content --out out --target opengl --header content.hpp")
        headers = "".join(f"#include <kiln/{file.name}>\n" for file in self.prefix.glob("include/kiln/*"))
        parts = [text if "#include" in text else f"void part{number}() {{\n{text}}}\n" for number, text in enumerate(blocks_of("cpp"))]
        self.write("all.cpp", headers + GAME + "".join(parts))
        self.run_program("c++", "-std=c++20", "-fsyntax-only", "-I", self.prefix / "include", "all.cpp")

    def test_its_lua_parses_and_its_manifests_have_only_real_settings(self):
        for text in blocks_of("lua"):
            whole = text if re.search(r"^(return|NewAsset)", text, re.M) else f"return {{\n{text}}}"
            self.run_program("luac5.4", "-p", self.write("AssetsToBuild.lua", re.sub(r"roots = {.*?},", "", whole)))
            if re.search(r"^ *(meshes|settings|textures|fonts|atlases|sounds) = {", text, re.M) and "effect =" not in text.replace("_effect", ""):
                self.assert_only_its_sources_are_missing(text)

    def assert_only_its_sources_are_missing(self, manifest):
        result = subprocess.run([self.prefix / "bin/kiln", "build"], cwd=self.folder, capture_output=True, text=True, timeout=120)
        errors = re.findall(r"error: (.*)", result.stderr)
        self.assertEqual(result.returncode, 1 if errors else 0, manifest)
        for error in errors:
            self.assertRegex(error, "^cannot find '", manifest)

    def test_every_flag_that_it_names_exists(self):
        commands = re.findall(r"^  (\w+)  ", self.kiln("--help").stdout, re.M)
        helps = {command: self.kiln(command, "--help").stdout for command in commands}
        text = "".join(page.read_text() for page in PAGES)
        for command, rest in re.findall(rf"\bkiln ({'|'.join(commands)})\b([^`|\n]*)", text):
            for flag in re.findall(r"(?<![\w-])--[a-z-]+", rest):
                self.assertIn(flag, helps[command], command)
        for command in commands:
            self.assertRegex(text, rf"kiln (\w+\|)*{command}\b")

    def test_its_tables_of_settings_are_the_definitions(self):
        self.assertTrue((SOURCES / "docs/settings.md").read_text().endswith(self.kiln("reference", "markdown").stdout),
                        "end docs/settings.md with what `kiln reference markdown` prints")

    def test_its_links_lead_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
                file = page.parent / path if path else page
                self.assertTrue(file.exists(), (page.name, path))
                if anchor:
                    headings = re.findall(r"^#+ (.*)", file.read_text(), re.M)
                    self.assertIn(anchor, [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings], page.name)

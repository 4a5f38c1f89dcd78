"""WebGL 2 compiles and links the files for gles, and puts each block's members where Kiln's reflection does."""

import unittest

from render import portable_shaders_test, tutorial_shaders_test
from support.browser import start_browser
from support.programs import SOURCES, ProgramTest

LINK = """
const gl = window.gl ??= document.createElement("canvas").getContext("webgl2");
const program = gl.createProgram();
let log = "";
for (const [stage, code] of [[gl.VERTEX_SHADER, arguments[0]], [gl.FRAGMENT_SHADER, arguments[1]]]) {
  const shader = gl.createShader(stage);
  gl.shaderSource(shader, code);
  gl.compileShader(shader);
  log += gl.getShaderInfoLog(shader);
  gl.attachShader(program, shader);
}
gl.linkProgram(program);
if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return { error: log + gl.getProgramInfoLog(program) };
const all = [...Array(gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS)).keys()];
const offsets = gl.getActiveUniforms(program, all, gl.UNIFORM_OFFSET);
const blocks = gl.getActiveUniforms(program, all, gl.UNIFORM_BLOCK_INDEX);
return { members: all.filter(at => blocks[at] >= 0).map(at => [gl.getActiveUniformBlockName(program, blocks[at]),
  gl.getActiveUniform(program, at).name, offsets[at]]) };
"""


def setUpModule():
    global browser
    browser = start_browser(unittest.addModuleCleanup, "use-angle=swiftshader", "enable-unsafe-swiftshader")


class LinksInWebGl:
    def assert_webgl_links(self, folder):
        effects = sorted((self.folder / folder).rglob("*.keffect"))
        self.assertTrue(effects)
        for file in effects:
            effect = self.kiln_json("inspect", file)
            shaders = [self.folder / folder / effect[f"{stage}_shader"] for stage in ("vertex", "fragment")]
            linked = browser.execute_script(LINK, *(self.kiln("dump", it).stdout for it in shaders))
            self.assertIsNone(linked.get("error"), file)
            blocks = [block for it in shaders for block in self.kiln_json("inspect", it)["blocks"]]
            theirs = {(block, offset): name for block, name, offset in linked["members"]}
            for block in blocks:
                for member in block["members"]:  # The code puts a prefix on some names.
                    self.assertIn(member["name"].rpartition(".")[2], theirs[block.get("code_name", block["name"]), member["offset"]])


class Samples(LinksInWebGl, ProgramTest):
    def test_each_effect_links(self):
        for sample in "game", "walk":
            self.kiln("build", SOURCES / "examples" / sample / "Content", "--out", sample, "--target", "gles")
            self.assert_webgl_links(f"{sample}/gles")

    def test_the_browser_refuses_what_is_not_glsl_es(self):
        self.assertIn("error", browser.execute_script(LINK, *["#version 330\nvoid main() {}"] * 2))


class Scenes(LinksInWebGl):
    target = "gles"

    def judge_shaders(self, *flags):
        self.assert_webgl_links("built/gles")


class PortableShaders(Scenes, portable_shaders_test.OnGles):
    pass


class TutorialShaders(Scenes, tutorial_shaders_test.OnGles):
    pass

"""The tests of render states and portable shaders, on Direct3D. OpenGL must draw each picture too."""

from render import compute_test, meshes_test, portable_shaders_test, states_test, textures_test, tutorial_shaders_test
from support.drawing import LikeOpenGl
from support.microsoft import MicrosoftsJudgement
from support.wine import exe, setUpModule  # noqa: F401


class OnDirect3d(MicrosoftsJudgement, LikeOpenGl):
    target = "d3d11"

    def judge_shaders(self, *flags):
        """The tests of shaders call this once for each pair, so here Microsoft's compiler judges the HLSL and the DXBC."""
        self.kiln("build", "--target", "d3d11", "--out", "text", "--set", "shaders.code=source", *self.flags, *flags)
        for folder in "text/d3d11", "built/d3d11":
            self.assert_microsoft_agrees(folder)

    def run_draw(self, folder, *words):
        if folder.endswith("opengl"):
            return super().run_draw(folder, *words)
        self.run_program(*exe("kiln-draw"), folder, *words)


class States(OnDirect3d, states_test.OnOpenGl):
    def test_the_wrong_winding_is_noticed(self):
        self.build_effects({"plain": ""})
        self.kiln("build", "--target", "d3d11", "--set", "meshes.winding=cw")
        self.assertLess(self.likeness("near plain")[1], 0.7)


class Shaders(OnDirect3d, portable_shaders_test.OnOpenGl):
    pass


class UnoptimisedShaders(OnDirect3d, portable_shaders_test.Unoptimised):
    pass


class TutorialShaders(OnDirect3d, tutorial_shaders_test.OnOpenGl):
    pass


class Compute(OnDirect3d, compute_test.OnOpenGl):
    pass


class Meshes(OnDirect3d, meshes_test.OnOpenGl):
    pass


class Textures(OnDirect3d, textures_test.OnOpenGl):
    pass

"""The tests of render states and portable shaders, on Direct3D. OpenGL must draw each picture too."""

from unittest import mock

from render import meshes_test, portable_shaders_test, states_test, textures_test, tutorial_shaders_test
from support.drawing import DrawingTest
from support.wine import exe, setUpModule, share_alike  # noqa: F401


class OnDirect3d:
    target = "d3d11"

    def build(self, *flags):
        return super().build("--target", "opengl", *flags)

    def run_draw(self, folder, *words):
        if folder.endswith("opengl"):
            return super().run_draw(folder, *words)
        self.run_program(*exe("kiln-draw"), folder, *words)

    def likeness(self, *pairs, **options):
        picture = DrawingTest.draw(self, *pairs, **options)
        with mock.patch.object(self, "target", "opengl"):
            return picture, share_alike(picture, DrawingTest.draw(self, *pairs, **options))

    def draw(self, *pairs, **options):
        picture, share = self.likeness(*pairs, **options)
        self.assertGreaterEqual(share, 0.999, pairs)
        return picture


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


class Meshes(OnDirect3d, meshes_test.OnOpenGl):
    pass


class Textures(OnDirect3d, textures_test.OnOpenGl):
    pass

"""kiln-walk.exe."""

from examples import walk_test
from support.drawing import share_alike
from support.wine import WINDOWS_PROGRAMS, WINE, setUpModule  # noqa: F401


class BesideOpenGl(walk_test.WalkTest):
    def test_it_draws_the_same_picture(self):
        picture = self.screenshot("--time", "2.25", program=(WINE, WINDOWS_PROGRAMS / "walk/kiln-walk.exe"), env=None)
        self.assertIsNotNone(walk_test.feet_of(picture))
        self.assertGreaterEqual(share_alike(picture, self.screenshot("--time", "2.25")), 0.995)

#include "kiln/atlas.hpp"

#include "tests/support/cook.hpp"

namespace kiln::pipeline {
namespace {

// It is 16 x 8, on the left half of its page, with a border of 2, 1, 4 and 3.
constexpr Sprite framedSprite{"", {0, 0, 16, 8, 0, 0, 0.5F, 1}, 16, 8, {}, {2, 1, 4, 3}};

std::array<float, 8> numbersOfQuad(const TexturedQuad& it) {
  return {it.left, it.top, it.right, it.bottom, it.u0, it.v0, it.u1, it.v1};
}

TEST(NineSlice, StretchesOnlyTheMiddle) {
  const auto pieces = nineSlice(framedSprite, 100, 50);
  EXPECT_THAT(numbersOfQuad(pieces[0]), ElementsAre(0, 0, 2, 1, 0, 0, 0.0625, 0.125));
  EXPECT_THAT(numbersOfQuad(pieces[4]), ElementsAre(2, 1, 96, 47, 0.0625, 0.125, 0.375, 0.625));
  EXPECT_THAT(numbersOfQuad(pieces[8]), ElementsAre(96, 47, 100, 50, 0.375, 0.625, 0.5, 1));
}

TEST(NineSlice, ShrinksCornersThatDoNotFit) {
  EXPECT_THAT(numbersOfQuad(nineSlice(framedSprite, 3, 2)[8]),
              ElementsAre(1, 0.5, 3, 2, 0.375, 0.625, 0.5, 1));
}

TEST(NineSlice, StretchesTheTrimmedMarginsOfASpriteWithNoBorder) {
  const Sprite trimmed{"", {0, -2, 4, 0, 0, 0, 1, 1}, 8, 4, {2, 4}, {}};
  EXPECT_THAT(numbersOfQuad(nineSlice(trimmed, 80, 40)[4]),
              ElementsAre(20, 20, 60, 40, 0, 0, 1, 1));
}

}  // namespace
}  // namespace kiln::pipeline

#include "pipeline/builders/pages/packer.hpp"

#include <gtest/gtest.h>

#include "tests/support/property.hpp"

namespace kiln::pipeline {
namespace {

std::string faultOfPacking(Choices& choices) {
  const auto side = static_cast<std::uint32_t>(1 + choices.below(40));
  std::vector<Extent> rectangles;
  while (!choices.usedUp())
    rectangles.push_back({static_cast<std::uint32_t>(choices.below(side + 1)),
                          static_cast<std::uint32_t>(choices.below(side + 1))});
  const Packing packing = packRectangles(rectangles, side);
  std::set<std::array<std::uint32_t, 3>> taken;
  for (std::size_t number = 0; number < rectangles.size(); ++number) {
    const auto [page, left, top] = packing.placements[number];
    const Extent size = packing.pages.at(page);
    if (std::max(size.width, size.height) > side) return "a page is too large";
    for (std::uint32_t at = 0; at < rectangles[number].area(); ++at) {
      const std::uint32_t x = left + at % rectangles[number].width,
                          y = top + at / rectangles[number].width;
      if (x >= size.width || y >= size.height) return "a rectangle leaves its page";
      if (!taken.insert({page, x, y}).second) return "two rectangles overlap";
    }
  }
  return "";
}

TEST(Packer, GivesEachRectangleItsOwnPlaceOnAPage) {
  EXPECT_EQ(checkProperty(200, 120, faultOfPacking), "");
}

TEST(Packer, WastesNothingOnEqualSquares) {
  const Packing packing = packRectangles(std::vector(20, Extent{8, 8}), 32);
  ASSERT_EQ(packing.pages.size(), 2U);
  EXPECT_EQ(packing.pages[0].area() + packing.pages[1].area(), 20U * 64);
}

}  // namespace
}  // namespace kiln::pipeline

#include "kiln/text.hpp"

#include <fmt/format.h>

#include "tests/support/cook.hpp"
#include "tests/support/square_font.hpp"

namespace kiln::pipeline {
namespace {

struct TextLayouts : testing::Test {
  // Returns the top left corner of each quad.
  std::string cornersOf(std::string_view text, const TextStyle& style = {}) {
    layout = layOutText(font, text, style, quads);
    std::string corners;
    for (const GlyphQuad& quad : std::span(quads).first(layout.quadCount))
      corners += fmt::format("{}{:g},{:g}", corners.empty() ? "" : " ", quad.left, quad.top);
    return corners;
  }

  std::string file = squareFont();
  FontView font = *viewFont(bytesOf(file), Target::OpenGl);
  std::array<GlyphQuad, 16> quads;
  TextLayout layout;
};

TEST_F(TextLayouts, KernOnlyThePairInItsOrder) {
  EXPECT_EQ(cornersOf("AVA V"), "0,0 8,0 18,0 38,0");
  EXPECT_EQ(layout.width, 48);
  EXPECT_EQ(layout.height, 10);
}

TEST_F(TextLayouts, TakeTheSmallestBitmapsThatAreLargeEnough) {
  EXPECT_EQ(cornersOf("ab", {15}), "0,0 15,0");
  EXPECT_EQ(quads[0].u1, 0.5F);
  EXPECT_EQ(quads[0].right, 12);
  EXPECT_EQ(cornersOf("ab", {5}), "0,0 5,0");
  EXPECT_EQ(quads[0].u1, 0.25F);
}

TEST_F(TextLayouts, EndALineAtEachSystemsMark) {
  for (const char* text : {"a\nb", "a\r\nb", "a\rb"}) EXPECT_EQ(cornersOf(text), "0,0 0,12");
  EXPECT_EQ(cornersOf("a\n\nb", {.lineSpacing = 2}), "0,0 0,48");
  EXPECT_EQ(layout.lineCount, 3U);
}

TEST_F(TextLayouts, WrapAfterSpacesAndHyphensAndInsideAWordThatIsTooWide) {
  EXPECT_EQ(cornersOf("a  ab", {.width = 40}), "0,0 0,12 10,12");
  EXPECT_EQ(cornersOf("a-ab", {.width = 30}), "0,0 10,0 0,12 10,12");
  EXPECT_EQ(cornersOf("aaa", {.width = 20}), "0,0 10,0 0,12");
  EXPECT_EQ(cornersOf("aa", {.width = 1}), "0,0 0,12");
  EXPECT_EQ(cornersOf("a a\u00A0b", {.width = 40}), "0,0 0,12 20,12");
}

TEST_F(TextLayouts, WrapJapaneseAnywhereButBeforeAFullStop) {
  EXPECT_EQ(cornersOf("a 日本", {.width = 30}), "0,0 20,0 0,12");
  EXPECT_EQ(cornersOf("日本。", {.width = 20}), "0,0 0,12 10,12");
  EXPECT_EQ(quads[2].offset, 6U);
}

TEST_F(TextLayouts, AlignEachLineWithoutTheSpacesAtWhichItWraps) {
  EXPECT_EQ(cornersOf("ab  a", {.width = 30, .alignment = Alignment::Right}), "10,0 20,0 20,12");
  EXPECT_EQ(cornersOf("ab\na", {.alignment = Alignment::Center}), "-10,0 0,0 -5,12");
}

TEST_F(TextLayouts, PutTabStopsFourSpacesApart) {
  EXPECT_EQ(cornersOf("a\tb\t\ta"), "0,0 40,0 120,0");
}

TEST_F(TextLayouts, GiveTheBoxToWhatIsMissingOrNotUtf8) {
  EXPECT_EQ(cornersOf("\xEF\xBB\xBFz\xFF"
                      "a\xE6"),
            "0,0 10,0 20,0 30,0");
  EXPECT_EQ(layout.missingCount, 3U);
}

TEST_F(TextLayouts, CountAllQuadsAndWriteOnlyThoseThatFit) {
  EXPECT_EQ(layOutText(font, "aaa", {}, std::span(quads).first(1)).quadCount, 3U);
  EXPECT_EQ(quads[0].right, 8);
  EXPECT_EQ(quads[1].right, 0);
}

}  // namespace
}  // namespace kiln::pipeline

// kiln-bench-load-font FONT SIZE light|none|field prints the seconds that it takes to get the
// pictures of Latin-1 from FreeType, and then from data/a.kfont and its pages.

#include <string>

#include <freetype/freetype.h>

#include "bench/turns.hpp"
#include "kiln/file.hpp"
#include "kiln/font.hpp"
#include "kiln/texture.hpp"

namespace {

// Nothing is packed or kerned. FreeType makes a distance field fastest from a bitmap.
std::size_t drawLatin1(FT_Library library, const char* path, FT_UInt size, std::string_view style) {
  const FT_Int32 flags =
      FT_LOAD_RENDER | (style == "light" ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING);
  FT_Face face = nullptr;
  if (FT_New_Face(library, path, 0, &face) != 0) return 0;
  FT_Set_Pixel_Sizes(face, 0, size);
  std::size_t rows = 0;
  for (FT_ULong code = ' '; code <= 0xFF; code = code == '~' ? 0xA0 : code + 1) {
    if (FT_Load_Char(face, code, flags) != 0) return 0;
    if (style == "field") FT_Render_Glyph(face->glyph, FT_RENDER_MODE_SDF);
    rows += face->glyph->bitmap.rows;
  }
  FT_Done_Face(face);
  return rows;
}

std::size_t loadCookedFont(const char* path) {
  const auto font = kiln::load(path, kiln::viewFont, kiln::Target::OpenGl);
  for (std::size_t number = 0; font && number < font->pageCount; ++number) {
    if (!kiln::load(font->page(number).path.data(), kiln::viewTexture)) return 0;
  }
  return font ? font->glyphCount : 0;
}

}  // namespace

int main(int count, char** words) {
  FT_Library library = nullptr;
  if (count != 4 || FT_Init_FreeType(&library) != 0) return 2;
  const auto size = static_cast<FT_UInt>(std::stoul(words[2]));
  return bench::timeInTurns(
      {{[&](const char* path) { return drawLatin1(library, path, size, words[3]); }, words[1], 1},
       {loadCookedFont, "data/a.kfont", 200}});
}

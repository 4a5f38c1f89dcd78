#include "pipeline/builders/font/face.hpp"

#include <fmt/format.h>
#include <freetype/freetype.h>
#include <freetype/ftmm.h>
#include <freetype/tttables.h>

#include "pipeline/base/byte_order.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/codec_library.hpp"

namespace kiln::pipeline {
namespace {

struct FreeType {
  SharedLibrary library = openCodecLibrary(KILN_FREETYPE_FILE, "A font");
  KILN_MEMBER_FUNCTION(FT_Done_FreeType);
  KILN_MEMBER_FUNCTION(FT_Done_MM_Var);
  KILN_MEMBER_FUNCTION(FT_Get_First_Char);
  KILN_MEMBER_FUNCTION(FT_Get_MM_Var);
  KILN_MEMBER_FUNCTION(FT_Get_Next_Char);
  KILN_MEMBER_FUNCTION(FT_Get_Var_Design_Coordinates);
  KILN_MEMBER_FUNCTION(FT_Init_FreeType);
  KILN_MEMBER_FUNCTION(FT_Load_Glyph);
  KILN_MEMBER_FUNCTION(FT_Load_Sfnt_Table);
  KILN_MEMBER_FUNCTION(FT_New_Memory_Face);
  KILN_MEMBER_FUNCTION(FT_Render_Glyph);
  KILN_MEMBER_FUNCTION(FT_Select_Charmap);
  KILN_MEMBER_FUNCTION(FT_Set_Pixel_Sizes);
  KILN_MEMBER_FUNCTION(FT_Set_Var_Design_Coordinates);
};

const FreeType& freeType() {
  static const FreeType functions;
  return functions;
}

constexpr double fixedOne = 65536;

// Fails if a table runs past the file's end. FreeType would skip that table silently, and the font
// could lose its kerning unnoticed.
void requireWholeTables(const SourceFile& file, long number) {
  const std::string_view bytes = file.contents;
  const auto numberAt = [&](std::uint64_t at, std::size_t size) {
    if (at + size > bytes.size())
      fail(file.start(), "cannot read the font: the file is cut short", "copy it again");
    return bigEndianOf(bytes.substr(at, size));
  };
  const bool isCollection = bytes.starts_with("ttcf");
  if (!isCollection && !bytes.starts_with("OTTO") && !bytes.starts_with("true") &&
      !bytes.starts_with({"\0\1\0\0", 4}))
    return;
  const std::uint64_t directory = isCollection ? numberAt(12 + 4 * (number & 0xFFFF), 4) : 0;
  for (std::uint64_t table = 0; table < numberAt(directory + 4, 2); ++table) {
    const std::uint64_t record = directory + 12 + 16 * table;
    numberAt(numberAt(record + 8, 4) + numberAt(record + 12, 4), 0);
  }
}

std::vector<VariationAxis> axesOf(FT_Library library, FT_Face face) {
  FT_MM_Var* all = nullptr;
  if (!FT_HAS_MULTIPLE_MASTERS(face) || freeType().FT_Get_MM_Var(face, &all) != 0) return {};
  std::vector<FT_Fixed> values(all->num_axis);
  freeType().FT_Get_Var_Design_Coordinates(face, all->num_axis, values.data());
  std::vector<VariationAxis> axes;
  for (const FT_Var_Axis& axis : std::span(all->axis, all->num_axis)) {
    const auto numberOf = [](FT_Fixed it) { return static_cast<double>(it) / fixedOne; };
    axes.push_back({bigEndianBytesOf(axis.tag, 4), numberOf(axis.minimum), numberOf(axis.maximum),
                    numberOf(values[axes.size()])});
  }
  freeType().FT_Done_MM_Var(library, all);
  return axes;
}

Bitmap bitmapOf(const FT_Bitmap& drawn) {
  Bitmap bitmap = blankBitmap({drawn.width, drawn.rows}, 1);
  for (std::size_t y = 0; y < drawn.rows; ++y) {
    const unsigned char* row = drawn.buffer + y * drawn.pitch;
    char* out = &bitmap.texels[y * drawn.width];
    if (drawn.pixel_mode != FT_PIXEL_MODE_MONO) std::copy_n(row, drawn.width, out);
    for (std::size_t x = 0; drawn.pixel_mode == FT_PIXEL_MODE_MONO && x < drawn.width; ++x)
      out[x] = (row[x / 8] << x % 8 & 0x80) != 0 ? '\xFF' : '\0';
  }
  return bitmap;
}

}  // namespace

Face::Face(SourceFile file, long number)
    : file_(std::move(file)), library_(nullptr, freeType().FT_Done_FreeType), number_(number) {
  requireWholeTables(file_, number);
  FT_Library library = nullptr;
  require(freeType().FT_Init_FreeType(&library), "FreeType does not start");
  library_.reset(library);
  const int error = freeType().FT_New_Memory_Face(
      library, reinterpret_cast<const FT_Byte*>(file_.contents.data()),
      static_cast<FT_Long>(file_.contents.size()), number, &face_);
  if (error == FT_Err_Unknown_File_Format || error == FT_Err_Unimplemented_Feature ||
      error == FT_Err_Invalid_Stream_Operation)
    fail(file_.start(), "cannot read the font: it is damaged, or in no format that FreeType knows",
         "give a TrueType or OpenType file");
  require(error, "its tables are damaged");
  if (!FT_IS_SCALABLE(face_) || face_->units_per_EM == 0)
    fail(file_.start(),
         hasColors() ? "the font has only pictures in colour, and no outlines"
                     : "the font has only bitmaps, and no outlines",
         hasColors() ? "take a black and white font, or put the pictures in an atlas"
                     : "take its TrueType form, with sizes set to its own size");
  if (face_->charmap == nullptr) freeType().FT_Select_Charmap(face_, FT_ENCODING_MS_SYMBOL);
  axes_ = axesOf(library, face_);
}

Face Face::copy() const {
  Face other(file_, number_);
  other.vary(axes_);
  return other;
}

void Face::require(int error, std::string_view what) const {
  if (error != 0)
    fail(file_.start(), fmt::format("cannot read the font: {} (FreeType's error {})", what, error),
         "copy it again, or export it again");
}

long Face::faceCount() const { return face_->num_faces; }
long Face::namedStyleCount() const { return face_->style_flags >> 16; }
std::string Face::family() const { return face_->family_name != nullptr ? face_->family_name : ""; }
std::string Face::style() const { return face_->style_name != nullptr ? face_->style_name : ""; }
bool Face::hasColors() const { return FT_HAS_COLOR(face_); }
int Face::unitsInEm() const { return face_->units_per_EM; }

std::array<float, 3> Face::lineMetrics() const {
  const auto inEms = [&](int units) {
    return static_cast<float>(units) / static_cast<float>(unitsInEm());
  };
  return {inEms(face_->ascender), inEms(std::abs(face_->descender)), inEms(face_->height)};
}

void Face::vary(std::vector<VariationAxis> axes) {
  axes_ = std::move(axes);
  std::vector<FT_Fixed> values;
  for (const VariationAxis& axis : axes_) values.push_back(std::lround(axis.value * fixedOne));
  if (!values.empty())
    require(freeType().FT_Set_Var_Design_Coordinates(face_, static_cast<FT_UInt>(values.size()),
                                                     values.data()),
            "its variations are damaged");
}

// A font of symbols keeps its glyphs from U+F000 on, and Windows gives them to Latin-1 too.
std::map<char32_t, std::uint32_t> Face::characterMap() const {
  std::map<char32_t, std::uint32_t> glyphs;
  FT_UInt glyph = 0;
  for (FT_ULong code = freeType().FT_Get_First_Char(face_, &glyph); glyph != 0 && code <= 0x10FFFF;
       code = freeType().FT_Get_Next_Char(face_, code, &glyph)) {
    glyphs.emplace_hint(glyphs.end(), code, glyph);
    if (face_->charmap->encoding == FT_ENCODING_MS_SYMBOL && code >> 8 == 0xF0)
      glyphs.emplace(code & 0xFF, glyph);
  }
  return glyphs;
}

std::string Face::table(std::uint32_t tag) const {
  FT_ULong size = 0;
  if (tag == 0 || freeType().FT_Load_Sfnt_Table(face_, tag, 0, nullptr, &size) != 0) return {};
  std::string bytes(size, '\0');
  return freeType().FT_Load_Sfnt_Table(face_, tag, 0, reinterpret_cast<FT_Byte*>(bytes.data()),
                                       &size) == 0
             ? bytes
             : "";
}

GlyphImage Face::draw(std::uint32_t glyph, std::uint32_t pixelsInEm, Hinting hinting) {
  if (std::exchange(pixelsInEm_, pixelsInEm) != pixelsInEm)
    require(freeType().FT_Set_Pixel_Sizes(face_, 0, pixelsInEm), "it cannot be scaled");
  constexpr FT_Int32 flags[] = {FT_LOAD_TARGET_LIGHT, FT_LOAD_NO_HINTING, FT_LOAD_TARGET_MONO};
  const FT_GlyphSlotRec& slot = *face_->glyph;
  int error =
      freeType().FT_Load_Glyph(face_, glyph, FT_LOAD_NO_BITMAP | flags[static_cast<int>(hinting)]);
  // No real glyph is so large, and this keeps a damaged one from taking all the memory.
  constexpr std::uint32_t mostEms = 16;
  if (error == 0 && std::max(slot.bitmap.width, slot.bitmap.rows) > mostEms * pixelsInEm)
    error = FT_Err_Raster_Overflow;
  if (error == 0)
    error = freeType().FT_Render_Glyph(
        face_->glyph, hinting == Hinting::Mono ? FT_RENDER_MODE_MONO : FT_RENDER_MODE_NORMAL);
  if (error != 0) require(error, fmt::format("the outline of glyph {} is damaged", glyph));
  const double advance = hinting == Hinting::None
                             ? static_cast<double>(slot.linearHoriAdvance) / fixedOne
                             : static_cast<double>(slot.advance.x) / 64;
  return {bitmapOf(slot.bitmap), slot.bitmap_left, -slot.bitmap_top, static_cast<float>(advance)};
}

}  // namespace kiln::pipeline

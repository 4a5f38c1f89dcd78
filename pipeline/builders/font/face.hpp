#pragma once

#include "pipeline/builders/pages/paged_asset.hpp"

struct FT_FaceRec_;
struct FT_LibraryRec_;

namespace kiln::pipeline {

// These are in the order of the setting's choices.
enum class Hinting : std::uint8_t { Light, None, Mono };

struct GlyphImage {
  Bitmap bitmap;
  int left = 0;  // These lead from the pen to the bitmap's top left, with y down.
  int top = 0;
  float advance = 0;
};

// One dimension along which a variable font changes, such as "wght".
struct VariationAxis {
  std::string tag;
  double least;
  double most;
  double value;
};

// One face of a font file, as FreeType reads it. It serves one thread at a time.
class Face {
 public:
  // `number` is FreeType's: the face's place in the file, plus 65536 times that of a named style
  // counted from 1. Fails unless the file is a whole font with outlines.
  Face(SourceFile file, long number);
  // Returns the same face with the same variation, for another thread.
  Face copy() const;

  const SourceFile& file() const { return file_; }
  long faceCount() const;  // How many the file has.
  long namedStyleCount() const;
  std::string family() const;
  std::string style() const;
  bool hasColors() const;
  int unitsInEm() const;
  // Returns the ascent, the descent and the line height, in ems.
  std::array<float, 3> lineMetrics() const;

  const std::vector<VariationAxis>& axes() const { return axes_; }
  void vary(std::vector<VariationAxis> axes);

  // Returns the number of each character's glyph. Glyph 0 is the box for all other characters.
  std::map<char32_t, std::uint32_t> characterMap() const;
  // Returns an OpenType table, or no bytes.
  std::string table(std::uint32_t tag) const;
  // Returns how much of each pixel the glyph covers. Fails if its outline is damaged.
  GlyphImage draw(std::uint32_t glyph, std::uint32_t pixelsInEm, Hinting hinting);

 private:
  void require(int error, std::string_view what) const;

  SourceFile file_;
  std::unique_ptr<FT_LibraryRec_, int (*)(FT_LibraryRec_*)> library_;  // It owns the face.
  FT_FaceRec_* face_ = nullptr;
  long number_;
  std::vector<VariationAxis> axes_;
  std::uint32_t pixelsInEm_ = 0;
};

}  // namespace kiln::pipeline

// An atlas is many sprites on a few pages. All lengths are in the pixels of the artist's images.
#pragma once

#include "kiln/page.hpp"

namespace kiln {

struct Sprite {
  std::string_view name;  // A NUL follows it.
  // It is placed with the pivot at (0, 0), and leaves out the image's clear margins. That of an
  // image with nothing in it has no area.
  TexturedQuad quad;
  std::uint32_t width;  // These are of the whole image, with its margins.
  std::uint32_t height;
  std::array<float, 2> pivot;           // From the whole image's top left.
  std::array<std::uint16_t, 4> border;  // For nineSlice: left, top, right and bottom.
};

// Sprites whose names differ only in a number at the end, in the order of those numbers.
struct Sequence {
  std::string_view name;  // That of "walk_01" is "walk". A NUL follows it.
  std::uint32_t frameCount;
  Bytes frames;

  // Returns the number of a sprite. The frames repeat, so any count of ticks will do.
  std::uint32_t frame(std::size_t tick) const {
    return recordAt<std::uint32_t>(frames, tick % frameCount * 4);
  }
};

// A checked atlas. It points into the bytes that it was made from. Sprites and sequences are in the
// order of their names, so a "find" searches by halves. The other functions take constant time.
struct AtlasView {
  std::uint32_t spriteCount = 0;
  std::uint32_t sequenceCount = 0;
  std::uint32_t pageCount = 0;
  Container container{};

  Page page(std::size_t number) const;
  // A sprite's number changes when images are added, so find it again after a hot reload.
  Sprite sprite(std::size_t number) const;
  std::optional<std::uint32_t> findSprite(std::string_view name) const;
  Sequence sequence(std::size_t number) const;
  std::optional<std::uint32_t> findSequenceNumber(std::string_view name) const;
  std::optional<Sequence> findSequence(std::string_view name) const;

  // The rest is the file's own, which internal/atlas_format.hpp describes.
  Section sprites, sequences, frames, pages, names;
};

Result<AtlasView> viewAtlas(Bytes file, Target target);

// Stretches a sprite over a rectangle whose top left is at (0, 0), and returns the pieces by rows.
// The corners keep their size, unless the rectangle is too small for them.
std::array<TexturedQuad, 9> nineSlice(const Sprite& sprite, float width, float height);

}  // namespace kiln

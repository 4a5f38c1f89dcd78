// The bytes of a .katlas, beside its pages. A game needs only atlas.hpp.
#pragma once

#include "kiln/atlas.hpp"
#include "kiln/internal/page_format.hpp"

namespace kiln {

// A name is its offset in the section namesTag. Both kinds of record are in the order of their
// names' bytes.
inline constexpr Tag spritesTag{'S', 'P', 'R', 'T'};    // SpriteRecords.
inline constexpr Tag sequencesTag{'S', 'E', 'Q', 'S'};  // SequenceRecords.
inline constexpr Tag spriteFramesTag{'S', 'F', 'R',
                                     'M'};  // Exactly a u32 for each frame: its sprite.

struct SpriteRecord {
  std::uint32_t name;
  std::array<float, 2> pivot;
  PageRectangle place;
  std::uint16_t left;  // These say where that rectangle was in the whole image.
  std::uint16_t top;
  std::uint16_t width;  // These are of the whole image.
  std::uint16_t height;
  std::array<std::uint16_t, 4> border;
  std::uint16_t zero;
};
static_assert(sizeof(SpriteRecord) == 40);

struct SequenceRecord {
  std::uint32_t name;
  std::uint32_t firstFrame;
  std::uint32_t frameCount;
};

}  // namespace kiln

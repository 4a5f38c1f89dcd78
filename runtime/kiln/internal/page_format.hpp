// What the files of fonts and atlases have in common.
#pragma once

#include "kiln/page.hpp"

namespace kiln {

inline constexpr Tag pagesTag{'P', 'A', 'G', 'E'};  // PageRecords.

struct PageRecord {
  std::uint32_t path;  // An offset in the section namesTag.
  std::uint32_t width;
  std::uint32_t height;
};

inline bool arePagesValid(const Section& pages, const Section& names) {
  return pages.holds<PageRecord>() && pages.allAre<PageRecord>([&](const PageRecord& it) {
    return names.hasTextAt(it.path) && it.width > 0 && it.height > 0;
  });
}

inline bool liesOnAPage(const PageRectangle& place, const Section& pages) {
  if (place.page >= pages.count) return false;
  const auto page = pages.record<PageRecord>(place.page);
  return std::uint32_t{place.x} + place.width <= page.width &&
         std::uint32_t{place.y} + place.height <= page.height;
}

inline Page pageAt(std::size_t number, const Section& pages, const Section& names) {
  const auto [path, width, height] = pages.record<PageRecord>(number);
  return {names.textAt(path), width, height};
}

// Returns a quad of the rectangle's own size.
inline TexturedQuad quadOf(const PageRectangle& place, float left, float top,
                           const Section& pages) {
  const auto page = pages.record<PageRecord>(place.page);
  const auto across = static_cast<float>(page.width);
  const auto down = static_cast<float>(page.height);
  const float x = place.x, y = place.y, width = place.width, height = place.height;
  return {left,       top,      left + width,         top + height,
          x / across, y / down, (x + width) / across, (y + height) / down,
          place.page};
}

}  // namespace kiln

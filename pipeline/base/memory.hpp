#pragma once

#include <cstddef>

namespace kiln::pipeline {

void adviseHugePages(void* start, std::size_t size);

// reserve() for an array that may take megabytes. Filling fresh memory 4 KiB at a time costs more
// than reading or parsing what goes into it, so ask the system for huge pages.
template <typename Array>
void reserveLarge(Array& array, std::size_t count) {
  array.reserve(count);
  adviseHugePages(array.data(), count * sizeof(*array.data()));
}

}  // namespace kiln::pipeline

#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "pipeline/base/contents.hpp"

namespace kiln::pipeline {

// Maps an open file if it is large enough for that to beat reading it. A mapped file that is cut
// short while it is in use ends the process, which in a build fails only the job that read it.
std::optional<Contents> mapLargeFile(int descriptor, std::size_t size);

// Fresh memory costs as much as the work that fills it. These two hints ask for it in huge pages,
// and have another core fetch it meanwhile. Neither changes what the memory holds.
void adviseHugePages(void* start, std::size_t size);
void fetchPagesInBackground(void* start, std::size_t size);

// reserve() for an array that may take megabytes, and will be filled.
template <typename Array>
void reserveLarge(Array& array, std::size_t count) {
  array.reserve(count);
  adviseHugePages(array.data(), count * sizeof(*array.data()));
  fetchPagesInBackground(array.data(), count * sizeof(*array.data()));
}

template <typename Item>
std::vector<Item> largeVector(std::size_t count, const Item& value = {}) {
  std::vector<Item> items;
  reserveLarge(items, count);
  items.resize(count, value);
  return items;
}

}  // namespace kiln::pipeline

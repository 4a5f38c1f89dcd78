// What the targets for the runtime's loaders share. All that a view gives must lie inside the file,
// so they read all of it.
#pragma once

#include "tests/fuzz/target.hpp"

namespace kiln::pipeline {

// Returns the bytes in a block of just their size, for the sanitizer to guard.
inline std::vector<std::byte> exactCopy(const std::string& file) {
  return {bytesOf(file).begin(), bytesOf(file).end()};
}

inline void useBytes(Bytes bytes) { xxh3Of(bytes); }

inline void useText(std::string_view text) {
  requireOfReader(text.empty() || std::strlen(text.data()) == text.size(),
                  "a text does not end at its NUL");
}

template <typename View>
bool isUsed(const Result<View>& view, void (*use)(const View&)) {
  view ? use(*view) : requireOfReader(!describe(view.error()).empty(), "an error has no words");
  return static_cast<bool>(view);
}

inline Target targetOf(Bytes file) {
  const auto container = openContainer(file);
  return container ? container->target : Target::OpenGl;
}

}  // namespace kiln::pipeline

#pragma once

#include "pipeline/script/fields.hpp"

namespace kiln::pipeline {

// Returns what an object has for an extension. It is absent if the object is, or has nothing.
inline Value extensionIn(Value object, std::string_view name) {
  return fieldOf(fieldOf(object, "extensions"), name);
}

// Whether Kiln reads the extension, or knows when it changes a material.
bool isKnownExtension(std::string_view name);

// Whether a file that requires the extension can give its meshes. A material that needs an unknown
// one has a fault of its own.
bool mayBeRequired(std::string_view name);

}  // namespace kiln::pipeline

#pragma once

#include <gmock/gmock.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/asset_type.hpp"
#include "tests/support/memory_disk.hpp"

namespace kiln::pipeline {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

struct Cooked {
  std::string bytes;     // Empty if it failed.
  std::string messages;  // As a user sees them.
  JobRecord record;

  Bytes view() const { return bytesOf(bytes); }
};

// Cooks `text` as the file "a". The roots are the top of the disk and then "engine". A word of
// `settings` is KEY=VALUE, where the key may also be `target`.
Cooked cook(std::string_view type, const std::string& text, const Words& settings = {},
            const Files& others = {});

Cooked cookFile(std::string_view type, const std::string& path, const Words& settings,
                const Files& files);

// The real one, for a disk in memory.
const Files& hlslCompiler();

std::string rendered(std::span<const Diagnostic> diagnostics);

// The bytes of these numbers, one after another.
template <typename Number>
std::string packed(std::initializer_list<Number> numbers) {
  return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

inline const std::string triangleMesh =
    "return { vertices = { {0,0,0}, {1,0,0}, {0,1,0} }, indices = {0,1,2} }";

// Compiles as either stage on every target.
inline const std::string anyShader =
    "#if defined(KILN_OPENGL)\n#version 420\n#endif\nvoid main() {}\n";

}  // namespace kiln::pipeline

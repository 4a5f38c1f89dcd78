#pragma once

#include <optional>
#include <string>

#include "kiln/format.hpp"
#include "pipeline/builders/settings.hpp"
#include "pipeline/builders/targets.hpp"

namespace kiln::pipeline {

// One piece of work, which makes at most one file. Equal jobs over equal files give equal bytes.
struct Job {
  std::string type;    // The name of its list, such as "meshes".
  std::string source;  // An asset path.
  Settings settings;
  Target target = Target::OpenGl;
  std::string part;  // Tells apart several jobs on one source. Only its type knows what it means.

  bool operator==(const Job&) const = default;
};

template <typename Wire>
void fields(Wire& wire, Job& it) {
  wire(it.type, it.source, it.settings, it.target, it.part);
}

// For the types that have both formats.
extern const Setting formatSetting;

// Replaces the path that a type would give its file.
extern const Setting outputSetting;

// A type that takes arguments, in an entry or after `kiln cook`, has a list setting of this name.
inline constexpr std::string_view argumentsName = "arguments";

bool isClassic(const Job& job);

// Fails if a built file cannot be that large.
void requireAssetSize(std::uint64_t size, const Job& job);

// "a/name@tag.ext" from "a/name.ext"; the path itself if the tag is empty.
std::string withTag(std::string_view path, std::string_view tag);

}  // namespace kiln::pipeline

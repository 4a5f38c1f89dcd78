#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace kiln::pipeline {

// A key without its case and underscores: "Vertex_Data" and "vertexData" are both "vertexdata".
std::string foldKey(std::string_view key);

// The name that takes the fewest edits to reach from `word`. There must be at least one.
std::string_view nearestName(std::string_view word, std::span<const std::string_view> names);

// The nearest name, if it is near enough to be what was meant.
std::optional<std::string_view> likelyName(std::string_view word,
                                           std::span<const std::string_view> names);

// The remedy for a word that is none of `names`: the likely one, else all of them.
std::string suggestName(std::string_view word, std::span<const std::string_view> names);

}  // namespace kiln::pipeline

#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::pipeline {

// A key without its case and underscores: "Vertex_Data" and "vertexData" are both "vertexdata".
std::string foldKey(std::string_view key);

// Splits a name into words in lower case: "i_vertexUV2" has i, vertex, uv and 2.
std::vector<std::string> wordsOfName(std::string_view name);

// The name that takes the fewest edits to reach from `word`. There must be at least one.
std::string_view nearestName(std::string_view word, std::span<const std::string_view> names);

// The nearest name, if it is near enough to be what was meant.
std::optional<std::string_view> likelyName(std::string_view word,
                                           std::span<const std::string_view> names);

// Whether so few slips of the fingers turn `name` into `word` that `name` is surely what was meant.
// It is stricter than likelyName, because it decides between a warning and an error.
bool isMisspelling(std::string_view word, std::string_view name);

// The remedy for a word that is none of `names`: the likely one, else all of them.
std::string suggestName(std::string_view word, std::span<const std::string_view> names);

// The remedy for a character that has no place in code, and often looks like one that has.
inline constexpr const char* retypeIt =
    "if it looks right, it may be a no-break space or a curly quote from a web page: type it again";

}  // namespace kiln::pipeline

#include "pipeline/base/spelling.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "pipeline/base/text.hpp"

namespace kiln::pipeline {
namespace {

// Levenshtein distance between the folded keys.
std::size_t editsBetween(std::string_view word, std::string_view name) {
  const std::string a = foldKey(word);
  const std::string b = foldKey(name);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == b[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string foldKey(std::string_view key) {
  std::string folded = lowerCase(key);
  std::erase(folded, '_');
  return folded;
}

std::vector<std::string> wordsOfName(std::string_view name) {
  const auto isUpper = [](char c) { return c != lowerCase(c); };
  const auto isLower = [](char c) { return c >= 'a' && c <= 'z'; };
  std::vector<std::string> words;
  char previous = '_';
  for (std::size_t at = 0; at < name.size(); previous = name[at++]) {
    const char c = name[at];
    if (!isUpper(c) && !isLower(c) && !isDigit(c)) continue;
    const bool lowerFollows = at + 1 < name.size() && isLower(name[at + 1]);
    const bool goesOn = isDigit(c)   ? isDigit(previous)
                        : isUpper(c) ? isUpper(previous) && !lowerFollows
                                     : isUpper(previous) || isLower(previous);
    if (!goesOn) words.emplace_back();
    words.back() += lowerCase(c);
  }
  return words;
}

std::string_view nearestName(std::string_view word, std::span<const std::string_view> names) {
  return *std::ranges::min_element(names, {},
                                   [&](std::string_view name) { return editsBetween(word, name); });
}

std::optional<std::string_view> likelyName(std::string_view word,
                                           std::span<const std::string_view> names) {
  if (names.empty()) return std::nullopt;
  const std::string_view nearest = nearestName(word, names);
  const bool isClose = editsBetween(word, nearest) <= std::max<std::size_t>(2, nearest.size() / 3);
  return isClose && nearest.size() > 3 ? std::optional(nearest) : std::nullopt;
}

std::string suggestName(std::string_view word, std::span<const std::string_view> names) {
  if (const auto likely = likelyName(word, names))
    return fmt::format("did you mean '{}'?", *likely);
  return names.empty() ? "there are none to choose from"
                       : fmt::format("choose from: {}", join(names, ", "));
}

}  // namespace kiln::pipeline

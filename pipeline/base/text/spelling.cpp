#include "pipeline/base/text/spelling.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

// How many letters must be added, dropped, changed or swapped with a neighbour to turn one folded
// key into the other.
std::size_t editsBetween(std::string_view word, std::string_view name) {
  const std::string a = foldKey(word);
  const std::string b = foldKey(name);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> twoAbove = row;
  for (std::size_t i = 0; i < a.size(); ++i) {
    twoAbove.swap(above);
    above.swap(row);
    row[0] = i + 1;
    for (std::size_t j = 0; j < b.size(); ++j) {
      row[j + 1] = std::min({above[j] + (a[i] == b[j] ? 0 : 1), above[j + 1] + 1, row[j] + 1});
      if (i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j])
        row[j + 1] = std::min(row[j + 1], twoAbove[j - 1] + 1);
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

bool isMisspelling(std::string_view word, std::string_view name) {
  // "color2" is a second colour, and no slip.
  if (!word.empty() && isDigit(word.back())) return false;
  return name.size() > 4 && editsBetween(word, name) <= (name.size() < 9 ? 1U : 2U);
}

std::string suggestName(std::string_view word, std::span<const std::string_view> names) {
  if (const auto likely = likelyName(word, names))
    return fmt::format("did you mean '{}'?", *likely);
  return names.empty() ? "there are none to choose from"
                       : fmt::format("choose from: {}", join(names, ", "));
}

}  // namespace kiln::pipeline

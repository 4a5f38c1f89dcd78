#include "pipeline/builders/atlas/sequences.hpp"

#include <algorithm>
#include <tuple>

namespace kiln::pipeline {

std::map<std::string, std::vector<std::uint32_t>> sequencesAmong(
    std::span<const std::string> names) {
  // A number is compared by its length and then by its digits, so it may be of any size.
  std::map<std::string_view, std::vector<std::tuple<std::size_t, std::string_view, std::uint32_t>>>
      byStem;
  for (std::uint32_t place = 0; place < names.size(); ++place) {
    std::string_view name = names[place];
    if (name.ends_with(')')) name.remove_suffix(1);
    const std::string_view start = name.substr(0, name.find_last_not_of("0123456789") + 1);
    if (start == name) continue;
    const std::string_view digits =
        name.substr(std::min(name.find_first_not_of('0', start.size()), name.size()));
    byStem[start.substr(0, start.find_last_not_of(" _-.(/") + 1)].emplace_back(digits.size(),
                                                                               digits, place);
  }
  std::map<std::string, std::vector<std::uint32_t>> sequences;
  for (auto& [stem, frames] : byStem) {
    std::ranges::sort(frames);
    for (const auto& [length, digits, place] : frames)
      sequences[std::string(stem)].push_back(place);
  }
  return sequences;
}

}  // namespace kiln::pipeline

#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace kiln::pipeline {

// The random choices of one case of a property. When a case fails, RapidCheck shrinks them towards
// fewer and smaller ones, so put the plainest alternative first.
class Choices {
 public:
  explicit Choices(const std::vector<std::uint16_t>& numbers) : numbers_(numbers) {}

  // From 0 to count - 1; always 0 once the choices are used up.
  std::size_t below(std::size_t count) { return usedUp() ? 0 : numbers_[next_++] % count; }
  bool oneIn(std::size_t count) { return below(count) == count - 1; }
  std::string among(const std::vector<std::string>& words) { return words[below(words.size())]; }
  bool usedUp() const { return next_ == numbers_.size(); }

 private:
  const std::vector<std::uint16_t>& numbers_;
  std::size_t next_ = 0;
};

// Runs seeded cases. The property returns what is wrong, or nothing; so does this, for the smallest
// failing case that it can find.
std::string checkProperty(int caseCount, int mostChoices,
                          const std::function<std::string(Choices&)>& property);

}  // namespace kiln::pipeline

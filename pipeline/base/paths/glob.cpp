#include "pipeline/base/paths/glob.hpp"

#include "pipeline/base/paths/file_names.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

std::size_t nextCharacter(std::string_view text, std::size_t at) {
  ++at;
  while (at < text.size() && (text[at] & 0xC0) == 0x80) ++at;
  return at;
}

// The name may be a pattern too, whose * only a * can stand for. After a mismatch, only the latest
// star needs to take one more character.
bool fits(std::string_view pattern, std::string_view name) {
  std::size_t p = 0;
  std::size_t n = 0;
  std::size_t afterStar = 0;
  std::size_t starEnd = 0;
  while (n < name.size()) {
    const char wanted = p < pattern.size() ? pattern[p] : '\0';
    if (wanted == '*') {
      afterStar = ++p;
      starEnd = n;
    } else if (wanted == '?' ? name[n] != '*' : lowerCase(wanted) == lowerCase(name[n])) {
      ++p;
      n = wanted == '?' ? nextCharacter(name, n) : n + 1;
    } else if (afterStar != 0) {
      p = afterStar;
      n = starEnd = nextCharacter(name, starEnd);
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', p) == std::string_view::npos;
}

// A glob that ends in ** means every file below.
std::vector<std::string_view> partsOf(std::string_view glob) {
  std::vector<std::string_view> parts = split(glob, '/');
  if (!parts.empty() && parts.back() == "**") parts.emplace_back("*");
  return parts;
}

}  // namespace

bool isGlob(std::string_view path) { return path.find_first_of("*?") != std::string_view::npos; }

bool matchesGlob(std::string_view pattern, std::string_view name) {
  return isAscii(pattern) && isAscii(name) ? fits(pattern, name)
                                           : fits(nameKeyOf(pattern), nameKeyOf(name));
}

bool globCovers(std::string_view wide, std::string_view narrow) {
  const std::vector<std::string_view> names = partsOf(narrow);
  // covered[n] says whether the parts of `wide` so far can stand for the first n names.
  std::vector<bool> covered(names.size() + 1);
  covered[0] = true;
  for (const std::string_view part : partsOf(wide)) {
    std::vector<bool> next(covered.size());
    next[0] = part == "**" && covered[0];
    for (std::size_t n = 0; n < names.size(); ++n) {
      next[n + 1] = part == "**" ? next[n] || covered[n + 1]
                                 : covered[n] && names[n] != "**" && matchesGlob(part, names[n]);
    }
    covered = std::move(next);
  }
  return covered.back();
}

}  // namespace kiln::pipeline

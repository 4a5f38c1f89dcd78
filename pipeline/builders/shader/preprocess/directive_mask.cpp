#include "pipeline/builders/shader/preprocess/directive_mask.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::string_view maskPrefix = "KILN_HIDDEN_DIRECTIVE_";

std::string withLineFeeds(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at, 2) != "\r\n") result += text[at] == '\r' ? '\n' : text[at];
  }
  return result;
}

// Prose under #if 0 may have a quote that is never closed, which glslang refuses even there.
std::string withoutOpenQuotes(std::string_view line) {
  std::string result(line);
  std::ranges::replace(result, '\'', '`');
  if (std::ranges::count(line, '"') % 2 != 0) result[line.rfind('"')] = '`';
  return result;
}

}  // namespace

MaskedText DirectiveMask::hideIn(std::string_view text) {
  MaskedText masked;
  const std::string lines = withLineFeeds(text);
  for (std::string_view line : split(lines, '\n')) {
    // A comment on the line stays, since it may open or close one that spans others.
    const std::string_view code =
        line.substr(0, std::min({line.find("//"), line.find("/*"), line.find("*/")}));
    const std::string_view body = trim(code).starts_with('#') ? trim(trim(code).substr(1)) : "";
    const std::string_view name(body.begin(), std::ranges::find_if_not(body, isNamePart));
    if (name == "pragma" && trim(body.substr(name.size())) == "once") {
      masked.includedOnce = true;
      line.remove_prefix(code.size());
    } else if (name == "line") {
      line.remove_prefix(code.size());
    } else if (name == "error") {
      masked.text += fmt::format("#error {}{} ", maskPrefix, directives_.size());
      directives_.push_back(fmt::format("#{}", body));
      line.remove_prefix(code.size());
    } else if (name == "version" || name == "extension" || name == "pragma") {
      masked.text += fmt::format("{}{} ", maskPrefix, directives_.size());
      directives_.push_back(fmt::format("#{}", body));
      line.remove_prefix(code.size());
    }
    masked.text.append(name == "include" ? std::string(line) : withoutOpenQuotes(line))
        .append("\n");
  }
  return masked;
}

std::string_view DirectiveMask::restore(std::string_view line) const {
  const std::size_t at = line.find(maskPrefix);
  if (at == std::string_view::npos) return line;
  std::size_t index = directives_.size();
  std::from_chars(line.data() + at + maskPrefix.size(), line.data() + line.size(), index);
  return index < directives_.size() ? std::string_view(directives_[index]) : line;
}

}  // namespace kiln::pipeline

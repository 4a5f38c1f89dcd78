#include "pipeline/base/paths/file_names.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <optional>

#include <fmt/format.h>
#include <utf8proc.h>

#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

// Nothing if the text is not UTF-8.
std::optional<std::string> normalized(std::string_view text, int moreOptions) {
  utf8proc_uint8_t* bytes = nullptr;
  const auto size = utf8proc_map(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes,
      static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | moreOptions));
  const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
  if (size < 0) return std::nullopt;
  return std::string(reinterpret_cast<const char*>(bytes), size);
}

// Windows keeps these for devices, whatever extension follows.
bool isDeviceName(std::string_view name) {
  const std::string_view stem = name.substr(0, name.find('.'));
  const std::string_view word = stem.substr(0, stem.find_last_not_of(' ') + 1);
  const auto startsAs = [&](const char* start) {
    return equalIgnoringCase(word.substr(0, 3), start);
  };
  if (word.size() == 3)
    return std::ranges::any_of(std::array{"aux", "con", "nul", "prn"}, startsAs);
  return (startsAs("com") || startsAs("lpt")) &&
         isOneOf(word.substr(3), "1 2 3 4 5 6 7 8 9 \u00B9 \u00B2 \u00B3");
}

std::string whyNoName(std::string_view name) {
  constexpr std::size_t longest = 255;
  const auto isReserved = [](char c) {
    return isControl(c) || c == '<' || c == '>' || c == ':' || c == '"' || c == '|' || c == '?' ||
           c == '*' || c == '\\';
  };
  if (const auto at = std::ranges::find_if(name, isReserved); at != name.end())
    return fmt::format("Windows allows no '{}' in a name", *at);
  if (name.ends_with('.') || name.ends_with(' '))
    return "Windows drops a dot or a space at the end of a name";
  if (isDeviceName(name)) return fmt::format("Windows takes '{}' for a device", name);
  if (name.size() > longest) return fmt::format("a name can have at most {} bytes", longest);
  return {};
}

}  // namespace

bool isAscii(std::string_view text) {
  unsigned allBits = 0;
  for (const unsigned char c : text) allBits |= c;
  return (allBits & 0x80) == 0;
}

std::string composed(std::string_view path) {
  return isAscii(path) ? std::string(path) : normalized(path, 0).value_or(std::string(path));
}

std::string nameKeyOf(std::string_view path) {
  return isAscii(path) ? lowerCase(path)
                       : normalized(path, UTF8PROC_CASEFOLD).value_or(lowerCase(path));
}

bool isSameName(std::string_view a, std::string_view b) {
  return equalIgnoringCase(a, b) || (!(isAscii(a) && isAscii(b)) && nameKeyOf(a) == nameKeyOf(b));
}

bool isUtf8(std::string_view text) { return isAscii(text) || normalized(text, 0).has_value(); }

std::string whyNotPortable(std::string_view path) {
  if (!isAscii(path) && !normalized(path, 0)) return "the name is not UTF-8, which macOS needs";
  for (std::size_t start = 0, end = 0; start < path.size(); start = end + 1) {
    end = std::min(path.find('/', start), path.size());
    if (std::string why = whyNoName(path.substr(start, end - start)); !why.empty()) return why;
  }
  return {};
}

bool isClutter(std::string_view name) {
  static constexpr std::string_view names[] = {"thumbs.db", "ehthumbs.db", "desktop.ini",
                                               "__macosx", "icon\r"};
  static constexpr std::string_view endings[] = {"~",    ".bak",    ".orig",  ".swp",
                                                 ".tmp", ".blend1", ".blend2"};
  const auto isName = [&](std::string_view whole) { return equalIgnoringCase(name, whole); };
  const auto isEnding = [&](std::string_view ending) {
    return name.size() >= ending.size() &&
           equalIgnoringCase(name.substr(name.size() - ending.size()), ending);
  };
  return std::ranges::any_of(names, isName) || std::ranges::any_of(endings, isEnding) ||
         (name.starts_with('#') && name.ends_with('#')) || name.starts_with("~$");
}

}  // namespace kiln::pipeline

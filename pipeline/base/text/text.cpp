#include "pipeline/base/text/text.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>
#include <utf8proc.h>

namespace kiln::pipeline {
namespace {

void appendPrintable(std::string& text, char c) {
  if (isControl(c)) {
    text += fmt::format("\\x{:02X}", static_cast<int>(c));
  } else {
    text += c;
  }
}

}  // namespace

bool isName(std::string_view text) {
  return !text.empty() && isNameStart(text[0]) && std::ranges::all_of(text, isNamePart);
}

std::size_t findWord(std::string_view text, std::string_view word) {
  if (!isName(word)) return text.find(word);
  std::size_t at = text.find(word);
  for (; at != std::string_view::npos; at = text.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    const bool inside =
        (at > 0 && isNamePart(text[at - 1])) || (end < text.size() && isNamePart(text[end]));
    if (!inside) break;
  }
  return at;
}

std::vector<std::string_view> namesIn(std::string_view text) {
  std::vector<std::string_view> names;
  for (auto at = text.begin(); (at = std::find_if(at, text.end(), isNamePart)) != text.end();) {
    const auto start = std::exchange(at, std::find_if_not(at, text.end(), isNamePart));
    if (isNameStart(*start)) names.emplace_back(start, at);
  }
  return names;
}

std::string_view lineOf(std::string_view text, std::size_t number) {
  const std::vector<std::string_view> lines = split(text, '\n');
  return number >= 1 && number <= lines.size() ? lines[number - 1] : std::string_view();
}

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = lowerCase(c);
  return lower;
}

std::string upperCase(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 32) : c;
  return upper;
}

bool equalIgnoringCase(std::string_view a, std::string_view b) {
  return a == b ||
         std::ranges::equal(a, b, [](char x, char y) { return lowerCase(x) == lowerCase(y); });
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  if (text.empty()) return parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

bool isOneOf(std::string_view word, std::string_view list, char separator) {
  return std::ranges::count(split(list, separator), word) > 0;
}

std::string utf8Of(char32_t character) {
  std::array<utf8proc_uint8_t, 4> bytes;
  return {
      bytes.begin(),
      bytes.begin() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data())};
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return fmt::format("{} {}", count, count == 1 ? one : many);
}

std::string printable(std::string_view text) {
  std::string result;
  for (const char c : text) appendPrintable(result, c);
  return result;
}

std::string luaQuoted(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') result += '\\';
    appendPrintable(result, c);
  }
  return result + '"';
}

}  // namespace kiln::pipeline

#pragma once

// Small operations on UTF-8 text. Only ASCII letters have a case, whatever the locale.

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kiln::pipeline {

constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isSpace(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool isControl(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; }
constexpr char lowerCase(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool isNameStart(char c) {
  return c == '_' || (lowerCase(c) >= 'a' && lowerCase(c) <= 'z');
}
constexpr bool isNamePart(char c) { return isNameStart(c) || isDigit(c); }

// The pipeline holds a file as text, and the runtime takes one as bytes.
inline std::span<const std::byte> bytesOf(std::string_view text) {
  return std::as_bytes(std::span(text));
}

// A name as Lua, C and the shading languages spell one.
bool isName(std::string_view text);
// Like find(), but a name does not match inside a longer one.
std::size_t findWord(std::string_view text, std::string_view word);

// All the names in some code, in order.
std::vector<std::string_view> namesIn(std::string_view text);
// Counted from 1; empty if there is no such line.
std::string_view lineOf(std::string_view text, std::size_t number);

std::string lowerCase(std::string_view text);
std::string upperCase(std::string_view text);
bool equalIgnoringCase(std::string_view a, std::string_view b);
std::string_view trim(std::string_view text);

// Empty text has no parts.
std::vector<std::string_view> split(std::string_view text, char separator);

// Whether it is one of the words of a list such as "in out".
bool isOneOf(std::string_view word, std::string_view list, char separator = ' ');

template <typename Parts>
std::string join(const Parts& parts, std::string_view separator) {
  std::string text;
  std::string_view before;
  for (const auto& part : parts) {
    text.append(before).append(part);
    before = separator;
  }
  return text;
}

std::string utf8Of(char32_t character);

// "1 vertex", "2 vertices".
std::string counted(std::size_t count, std::string_view one, std::string_view many);

// Spells out control characters, so that a user's text cannot forge a line or steer a terminal.
std::string printable(std::string_view text);

// A Lua string literal that stands for exactly this text.
std::string luaQuoted(std::string_view text);

}  // namespace kiln::pipeline

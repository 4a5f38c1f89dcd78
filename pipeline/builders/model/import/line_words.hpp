#pragma once

#include <cmath>

#include <fast_float/fast_float.h>

#include "pipeline/base/sources/source_file.hpp"

namespace kiln::pipeline {

// Returns a name without the quotes that some exporters put around it.
inline std::string_view unquoted(std::string_view name) {
  const bool isQuoted = name.size() > 1 && (name[0] == '"' || name[0] == '\'') &&
                        name.find(name[0], 1) == name.size() - 1;
  return isQuoted ? name.substr(1, name.size() - 2) : name;
}

// Reads a number, with a point or a comma as its decimal mark, from the start of some text.
template <typename Number>
fast_float::from_chars_result parseDecimal(const char* start, const char* end, Number& value) {
  if (start < end && *start == '+') ++start;
  const auto parsed = fast_float::from_chars(start, end, value);
  if (parsed.ptr == end || *parsed.ptr != ',') return parsed;
  return fast_float::from_chars_advanced(
      start, end, value, fast_float::parse_options(fast_float::chars_format::general, ','));
}

// Reads the statements of an OBJ, MTL, PLY or STL file: lines of words, which a backslash may
// continue. It relies on the NUL after the file's contents.
class LineWords {
 public:
  explicit LineWords(const SourceFile& file)
      : file_(file), at_(file.contents.data()), end_(at_ + file.contents.size()) {}

  bool atEnd() const { return at_ == end_; }

  // Goes to the next word, if the statement has one.
  bool hasWord() {
    for (;; ++at_) {
      if (*at_ == '\\' && isLineEnd(at_[1])) {
        at_ += at_[1] == '\r' && at_[2] == '\n' ? 2 : at_ + 1 < end_;
      } else if (*at_ != ' ' && *at_ != '\t') {
        return !isLineEnd(*at_) && *at_ != '#';
      }
    }
  }

  // Takes the next word, which is empty if there is none.
  std::string_view word() {
    if (!hasWord()) return {};
    const char* start = at_;
    while (!isWordEnd()) ++at_;
    const std::string_view word(start, at_);
    // Otherwise the statement would be skipped as an unknown one.
    if (word.size() > 1 && word.find("\xC2\xA0") != std::string_view::npos)
      fail(locate(start), "this has a no-break space in it", "replace those with plain spaces");
    return word;
  }

  // For names, which may hold spaces and '#'.
  std::string_view restOfLine() {
    hasWord();
    const char* start = at_;
    while (!isLineEnd(*at_)) ++at_;
    const std::string_view rest(start, at_);
    return rest.substr(0, rest.find_last_not_of(" \t") + 1);
  }

  void nextStatement() {
    while (!isLineEnd(*at_)) ++at_;
    if (at_ < end_) ++at_;
  }

  // Returns NaN, and takes nothing, if the next word is no number. It may have a decimal comma.
  template <typename Number = float>
  Number number() {
    hasWord();
    const char* start = at_;
    Number value = 0;
    const auto parsed = parseDecimal(at_, end_, value);
    at_ = parsed.ptr;
    if (parsed.ec != std::errc::invalid_argument &&
        (isWordEnd() || (*at_ == '#' && at_[-1] != '.')))
      return value;
    at_ = start;
    return std::nanf("");
  }

  // Fails unless the next word is a finite number.
  float finiteNumber() {
    hasWord();
    const char* start = at_;
    const float value = number();
    if (!std::isfinite(value)) rejectNumber(start);
    return value;
  }

  // Takes a whole number, which is 0 if there are no digits.
  std::int64_t integer() {
    const bool isNegative = take('-');
    take('+');
    std::int64_t value = 0;
    const char* at = at_;  // The member would be stored at each digit, since a char may alias it.
    for (; *at >= '0' && *at <= '9' && value <= UINT32_MAX; ++at) value = 10 * value + (*at - '0');
    at_ = at;
    return isNegative ? -value : value;
  }

  bool take(char wanted) { return *at_ == wanted && (++at_, true); }
  bool isWordEnd() const {
    return static_cast<unsigned char>(*at_) <= ' ' ? isLineEnd(*at_) || *at_ == ' ' || *at_ == '\t'
                                                   : *at_ == '\\' && isLineEnd(at_[1]);
  }

  const char* place() const { return at_; }
  void goBackTo(const char* place) { at_ = place; }
  Location locate(const char* place) const { return lines_.locate(place - file_.contents.data()); }

 private:
  [[noreturn]] void rejectNumber(const char* start);
  static bool isLineEnd(char c) { return c == '\n' || c == '\r' || c == '\0'; }

  const SourceFile& file_;
  LineIndex lines_{file_};
  const char* at_;
  const char* end_;
};

}  // namespace kiln::pipeline

#pragma once

#include <string_view>

#include "pipeline/script/document.hpp"

namespace kiln::pipeline {

bool isLuaKeyword(std::string_view name);

// After a first line that starts with '#', which Lua passes over in a file but not in a buffer.
std::size_t startOfLua(std::string_view file);

// The length of the Lua comment that `text` starts with; npos if it is never closed.
std::size_t luaCommentLength(std::string_view text);

// Cuts Lua or JSON into words, quoted texts and single marks, passing over comments. It accepts any
// input and judges none: it serves to find places in text that a real parser is responsible for.
class Tokens {
 public:
  Tokens(std::string_view text, Syntax syntax, std::size_t offset = 0);

  // Empty at the end.
  std::string_view current() const { return text_.substr(start_, end_ - start_); }
  std::size_t offset() const { return start_; }
  bool atEnd() const { return start_ == text_.size(); }

  void advance();
  // Advances if the current token is `token`.
  bool take(std::string_view token);
  // Advances over one token, or over a whole bracket or Lua block if the token opens one.
  void skipGroup();

 private:
  std::size_t commentLength(std::string_view rest) const;
  std::size_t tokenLength(std::string_view rest) const;

  std::string_view text_;
  Syntax syntax_;
  std::size_t start_;
  std::size_t end_;
};

}  // namespace kiln::pipeline

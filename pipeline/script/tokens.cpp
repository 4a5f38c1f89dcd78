#include "pipeline/script/tokens.hpp"

#include <algorithm>

#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::size_t npos = std::string_view::npos;

std::size_t lengthThrough(std::string_view text, std::string_view closer, std::size_t from) {
  const std::size_t at = text.find(closer, from);
  return at == npos ? npos : at + closer.size();
}

std::size_t lineLength(std::string_view text) {
  return std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
}

// Of [[ ... ]] or [==[ ... ]==]; zero if `text` starts with neither.
std::size_t longBracketLength(std::string_view text) {
  if (!text.starts_with('[')) return 0;
  const std::size_t second = text.find_first_not_of('=', 1);
  if (second == npos || text[second] != '[') return 0;
  std::string closer(second + 1, '=');
  closer.front() = closer.back() = ']';
  return lengthThrough(text, closer, second + 1);
}

std::size_t quotedLength(std::string_view text) {
  std::size_t at = 1;
  while (at < text.size() && text[at] != text[0]) at += text[at] == '\\' ? 2 : 1;
  return at + 1;
}

int nestingChange(std::string_view token) {
  if (token.size() == 1) {
    const char c = token[0];
    return int{c == '{' || c == '(' || c == '['} - int{c == '}' || c == ')' || c == ']'};
  }
  if (token == "function" || token == "do" || token == "if" || token == "repeat") return 1;
  return token == "end" || token == "until" ? -1 : 0;
}

}  // namespace

bool isLuaKeyword(std::string_view name) {
  static constexpr std::string_view keywords[] = {
      "and",      "break",  "do",   "else", "elseif", "end",  "false", "for",
      "function", "goto",   "if",   "in",   "local",  "nil",  "not",   "or",
      "repeat",   "return", "then", "true", "until",  "while"};
  return std::ranges::binary_search(keywords, name);
}

std::size_t startOfLua(std::string_view file) {
  return file.starts_with('#') ? lineLength(file) : 0;
}

std::size_t luaCommentLength(std::string_view text) {
  const std::size_t block = longBracketLength(text.substr(2));
  if (block == 0) return lineLength(text);
  return block == npos ? npos : block + 2;
}

Tokens::Tokens(std::string_view text, Syntax syntax, std::size_t offset)
    : text_(text), syntax_(syntax), start_(offset), end_(offset) {
  advance();
}

void Tokens::advance() {
  for (start_ = end_; !atEnd();) {
    const std::size_t skipped = isSpace(text_[start_]) ? 1 : commentLength(text_.substr(start_));
    if (skipped == 0) break;
    start_ += std::min(skipped, text_.size() - start_);
  }
  const std::string_view rest = text_.substr(start_);
  end_ = start_ + (rest.empty() ? 0 : std::min(tokenLength(rest), rest.size()));
}

bool Tokens::take(std::string_view token) {
  if (current() != token) return false;
  advance();
  return true;
}

void Tokens::skipGroup() {
  std::ptrdiff_t depth = 0;
  do {
    depth += nestingChange(current());
    advance();
  } while (depth > 0 && !atEnd());
}

std::size_t Tokens::commentLength(std::string_view rest) const {
  if (syntax_ == Syntax::LuaText) return rest.starts_with("--") ? luaCommentLength(rest) : 0;
  if (rest.starts_with("//")) return lineLength(rest);
  return rest.starts_with("/*") ? lengthThrough(rest, "*/", 2) : 0;
}

std::size_t Tokens::tokenLength(std::string_view rest) const {
  if (isNamePart(rest[0])) return std::ranges::find_if_not(rest, isNamePart) - rest.begin();
  if (rest[0] == '"' || rest[0] == '\'') return quotedLength(rest);
  if (rest.starts_with("==")) return 2;
  return syntax_ == Syntax::LuaText ? std::max<std::size_t>(longBracketLength(rest), 1) : 1;
}

}  // namespace kiln::pipeline

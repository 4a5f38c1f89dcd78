#include "pipeline/script/outline.hpp"

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/script/tokens.hpp"

namespace kiln::pipeline {
namespace {

std::string_view unquoted(std::string_view token) {
  const bool quoted = token.size() >= 2 && (token[0] == '"' || token[0] == '\'');
  return quoted ? token.substr(1, token.size() - 2) : token;
}

// Moves past `name =`, `["name"] =` or `"name":` if one is next, and returns the name.
std::string_view takeKey(Tokens& tokens, Syntax syntax) {
  Tokens ahead = tokens;
  const bool bracketed = syntax == Syntax::LuaText && ahead.take("[");
  const std::string_view key = unquoted(ahead.current());
  ahead.advance();
  if (bracketed) ahead.take("]");
  if (!ahead.take(syntax == Syntax::LuaText ? "=" : ":")) return {};
  tokens = ahead;
  return key;
}

}  // namespace

Outline::Outline(const Document& document, std::span<const Node> nodes, Syntax syntax)
    : document_(document),
      nodes_(nodes),
      syntax_(syntax),
      text_(document.file().contents),
      lines_(document.file()),
      parents_(nodes.size()) {
  for (std::uint32_t table = 0; table < nodes.size(); ++table) {
    std::uint32_t ordinal = 0;
    const std::uint32_t end = table + nodes[table].span();
    for (std::uint32_t entry = table + 1; entry < end; entry += nodes[entry].span()) {
      parents_[entry] = {table, nodes[entry].key() == noKey ? ordinal++ : 0};
    }
  }
  if (syntax == Syntax::LuaText) {
    scanStatements();
  } else {
    root_ = Tokens(text_, syntax).offset();
  }
}

std::string Outline::nameOf(const Node* node) const {
  std::string name;
  for (std::uint32_t at = indexOf(node); at != 0; at = parents_[at].table) {
    const std::string& key = document_.keys()[nodes_[at].key()];
    if (nodes_[at].key() == noKey) {
      name.insert(0,
                  fmt::format("[{}]", parents_[at].ordinal + (syntax_ == Syntax::LuaText ? 1 : 0)));
    } else {
      name.insert(0, parents_[at].table == 0 || key.starts_with('[') ? key : '.' + key);
    }
  }
  return name.empty() ? "the file's value" : name;
}

std::uint32_t Outline::indexOf(const Node* node) const {
  return static_cast<std::uint32_t>(node - nodes_.data());
}

void Outline::scanStatements() {
  for (Tokens tokens(text_, syntax_, startOfLua(text_)); !tokens.atEnd();) {
    const std::size_t start = tokens.offset();
    if (tokens.take("return")) {
      root_ = tokens.offset();
      return;
    }
    std::string target(tokens.current().substr(0, isName(tokens.current()) ? text_.size() : 0));
    tokens.skipGroup();
    if (!target.empty() && tokens.take(".")) {
      target.append(".").append(tokens.current());
      tokens.advance();
    }
    if (tokens.take("=")) assignments_[target] = {start, tokens.offset()};
  }
}

Outline::Place Outline::find(std::uint32_t node) {
  if (node == 0) return {root_, root_};
  const auto [table, ordinal] = parents_[node];
  const Place outer = find(table);
  const Place nearest{outer.value, outer.value, false};
  if (!outer.exact) return nearest;

  const bool isItem = nodes_[node].key() == noKey;
  const std::string& key = document_.keys()[nodes_[node].key()];
  std::size_t start = outer.value;
  if (const std::string variable(Tokens(text_, syntax_, start).current()); isName(variable)) {
    const auto field = assignments_.find(fmt::format("{}.{}", variable, key));
    if (field != assignments_.end()) return field->second;
    const auto whole = assignments_.find(variable);
    if (whole != assignments_.end()) start = whole->second.value;
  }
  const Constructor& constructor = constructorAt(start);
  if (isItem && ordinal < constructor.items.size()) {
    return {constructor.items[ordinal], constructor.items[ordinal]};
  }
  const auto field = constructor.fields.find(key);
  return field != constructor.fields.end() ? field->second : nearest;
}

const Outline::Constructor& Outline::constructorAt(std::size_t offset) {
  const auto [place, added] = constructors_.try_emplace(offset);
  Constructor& constructor = place->second;
  Tokens tokens(text_, syntax_, offset);
  if (!added || !(tokens.take("{") || tokens.take("["))) return constructor;

  const auto atClose = [&] {
    return tokens.atEnd() || tokens.current() == "}" || tokens.current() == "]";
  };
  while (!atClose()) {
    const std::size_t start = tokens.offset();
    if (const std::string_view key = takeKey(tokens, syntax_); key.empty()) {
      constructor.items.push_back(static_cast<std::uint32_t>(start));
    } else {
      constructor.fields[key] = {start, tokens.offset()};
    }
    while (!atClose() && !tokens.take(",") && !tokens.take(";")) tokens.skipGroup();
  }
  return constructor;
}

}  // namespace kiln::pipeline

#pragma once

#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "pipeline/script/document.hpp"

namespace kiln::pipeline {

// Finds where a document's values are written. Lua keeps no such thing, so this follows the value's
// keys through the table constructors in the text, from the file's `return` and through top-level
// variables, for as far as they are written out. All readers get their positions in this one way.
class Outline {
 public:
  Outline(const Document& document, std::span<const Node> nodes, Syntax syntax);

  Location valueLocation(const Node* node) { return lines_.locate(find(indexOf(node)).value); }
  Location keyLocation(const Node* node) { return lines_.locate(find(indexOf(node)).key); }
  std::string nameOf(const Node* node) const;

 private:
  struct Parent {
    std::uint32_t table;
    std::uint32_t ordinal;  // Among the table's items, from 0.
  };
  // Offsets in the text. An item's key is its value.
  struct Place {
    std::size_t key = 0;
    std::size_t value = 0;
    bool exact = true;  // False where this is the place of a table around the value.
  };
  struct Constructor {
    std::vector<std::uint32_t> items;
    std::map<std::string_view, Place> fields;
  };

  std::uint32_t indexOf(const Node* node) const;
  void scanStatements();
  Place find(std::uint32_t node);
  const Constructor& constructorAt(std::size_t offset);

  const Document& document_;
  std::span<const Node> nodes_;
  Syntax syntax_;
  std::string_view text_;
  LineIndex lines_;
  std::vector<Parent> parents_;
  std::size_t root_ = 0;
  std::map<std::string, Place> assignments_;  // To "name" and "name.field".
  std::unordered_map<std::size_t, Constructor> constructors_;
};

}  // namespace kiln::pipeline

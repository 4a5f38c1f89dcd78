#pragma once

// The value that a Lua or JSON file stands for, whichever reader made it.
//
// It is one flat array of 12-byte nodes in which a table is followed by all that it holds. A tree
// of separate allocations would take longer to build than the text takes to parse. Nodes do not
// store where they were written: only a diagnostic needs that, and Outline finds it then.

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "pipeline/base/source_file.hpp"

namespace kiln::pipeline {

enum class Syntax : std::uint8_t { Lua, Json };

enum class ValueKind : std::uint8_t { Integer, Float, Nil, Boolean, Text, Table, Function };

// Stands for one spelling of a key within one document.
using KeyId = std::uint32_t;
inline constexpr KeyId noKey = 0;

inline constexpr std::size_t maxNesting = 100;
inline constexpr std::size_t maxValues = 200'000'000;

struct Node {
  static constexpr std::uint32_t hasFieldsBit = 1U << 31;

  std::uint32_t keyAndKind;
  // A number: the bits of a double. Text: its offset and length. A table: how many nodes it spans,
  // and how many of its entries have no key, plus hasFieldsBit if any has one.
  std::array<std::uint32_t, 2> payload;

  KeyId key() const { return keyAndKind >> 8; }
  ValueKind kind() const { return static_cast<ValueKind>(keyAndKind & 0xFF); }
  std::uint32_t span() const { return kind() == ValueKind::Table ? payload[0] : 1; }
};

class Outline;
class Value;

class Document {
 public:
  Document(SourceFile file, Syntax syntax);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document();

  const SourceFile& file() const { return file_; }
  Value root() const;
  // Indexed by KeyId; the first is empty.
  const std::vector<std::string>& keys() const { return keys_; }

  // A reader adds the values in the order that they are nested.
  KeyId keyId(std::string_view key);
  void addNumber(KeyId key, ValueKind kind, double number) {
    std::memcpy(add(key, kind).payload.data(), &number, sizeof(number));
  }
  void addBoolean(KeyId key, bool value) { add(key, ValueKind::Boolean).payload[0] = value; }
  void addText(KeyId key, std::string_view text);
  void addEmpty(KeyId key, ValueKind kind) { add(key, kind); }
  std::size_t openTable(KeyId key) {
    addEmpty(key, ValueKind::Table);
    return nodes_.size() - 1;
  }
  void closeTable(std::size_t table, std::uint32_t itemCount, bool hasFields) {
    nodes_[table].payload = {static_cast<std::uint32_t>(nodes_.size() - table),
                             itemCount | (hasFields ? Node::hasFieldsBit : 0)};
  }
  // Forgets the values, for another reader to start again.
  void clear();

 private:
  friend class Value;

  Node& add(KeyId key, ValueKind kind) {
    if (nodes_.size() == nodes_.capacity()) grow();
    Node& node = nodes_.emplace_back();
    node.keyAndKind = key << 8 | static_cast<std::uint32_t>(kind);
    return node;
  }
  void grow();
  Outline& outline() const;

  SourceFile file_;
  Syntax syntax_;
  std::vector<Node> nodes_;
  std::string texts_;
  std::vector<std::string> keys_{""};
  std::unordered_map<std::string, KeyId> keyIds_;
  mutable std::unique_ptr<Outline> outline_;
};

[[noreturn]] void failTooDeep(const Document& document);

// One value of a document, which must outlive it. A table has items (entries without a key, in
// order) and fields (entries with one). The checked accessors fail with the value's place and name.
class Value {
 public:
  class Entries;

  Value() = default;  // Absent.
  Value(const Document* document, const Node* node) : document_(document), node_(node) {}

  explicit operator bool() const { return node_ != nullptr; }
  const Document& document() const { return *document_; }

  ValueKind kind() const { return node_->kind(); }
  bool isNumber() const { return kind() <= ValueKind::Float; }
  bool isText() const { return kind() == ValueKind::Text; }
  bool isTable() const { return kind() == ValueKind::Table; }

  KeyId keyId() const { return node_->key(); }
  const std::string& key() const { return document_->keys_[keyId()]; }

  double number() const {
    if (!isNumber()) expected("a number");
    return std::bit_cast<double>(node_->payload);
  }
  bool boolean() const;
  std::string_view text() const;

  std::uint32_t itemCount() const {
    return isTable() ? node_->payload[1] & ~Node::hasFieldsBit : 0;
  }
  bool hasFields() const { return isTable() && (node_->payload[1] & Node::hasFieldsBit) != 0; }
  bool isEmptyTable() const { return isTable() && node_->span() == 1; }
  // Items and fields together. The order of the fields depends on the reader, so let nothing that a
  // user can see depend on it.
  Entries entries() const;
  // Of a table that has no fields.
  Entries items() const;
  // Sorted by key.
  std::vector<Value> fields() const;

  // Where the value, or its key, is written. For a computed value, the nearest thing that is.
  Location location() const;
  Location keyLocation() const;
  // Such as "vertices[3].position".
  std::string name() const;
  // Such as "1.5", "\"abc\"" or "a table".
  std::string describe() const;

  // Fails with "<name> <complaint>" at the value.
  [[noreturn]] void reject(std::string_view complaint, std::string remedy = {}) const;
  [[noreturn]] void expected(std::string_view what, std::string remedy = {}) const;

 private:
  const Document* document_ = nullptr;
  const Node* node_ = nullptr;
};

class Value::Entries {
 public:
  struct Iterator {
    const Document* document;
    const Node* node;

    Value operator*() const { return {document, node}; }
    void operator++() { node += node->span(); }
    bool operator!=(const Iterator& other) const { return node != other.node; }
  };

  Entries(const Document* document, const Node* table) : document_(document), table_(table) {}
  Iterator begin() const { return {document_, table_ + 1}; }
  Iterator end() const { return {document_, table_ + table_->span()}; }

 private:
  const Document* document_;
  const Node* table_;
};

inline Value::Entries Value::entries() const {
  if (!isTable()) expected("a table");
  return {document_, node_};
}

}  // namespace kiln::pipeline

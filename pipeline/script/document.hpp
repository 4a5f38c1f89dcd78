#pragma once

// The value that a Lua or JSON file stands for, whichever reader made it.
//
// It is one flat array of 8-byte nodes in which a table is followed by all that it holds. A tree
// of separate allocations, or even larger nodes, would cost more in fresh memory than the text does
// to parse. Nodes do not store where they were written: only a diagnostic needs that, and Outline
// finds it then.

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "pipeline/base/sources/source_file.hpp"

namespace kiln::pipeline {

enum class Syntax : std::uint8_t { LuaText, JsonText };

enum class ValueKind : std::uint8_t { Integer, Float, Nil, Boolean, Text, Table, Function };

// Stands for one spelling of a key within one document.
using KeyId = std::uint32_t;
inline constexpr KeyId noKey = 0;

inline constexpr std::size_t maxNesting = 100;
inline constexpr std::size_t maxValues = 200'000'000;

// Dividing by one of these gives a decimal's correctly rounded double, since both sides are exact.
inline constexpr std::uint32_t maxDecimals = 15;
inline constexpr auto decimalDivisors = [] {
  std::array<double, 2 * (maxDecimals + 1)> divisors{1, -1};
  for (std::size_t i = 2; i < divisors.size(); ++i) divisors[i] = divisors[i - 2] * 10;
  return divisors;
}();

//  kind     detail                      payload
//  number   a place in decimalDivisors  the digits
//           or `elsewhere`              a place in the document's doubles
//  boolean                              0 or 1
//  text                                 a place in the document's texts
//  table    how many items it has,      how many nodes it spans
//           or `elsewhere`
struct Node {
  static constexpr std::uint32_t elsewhere = 0xFF;
  static constexpr std::uint32_t hasFieldsBit = 1U << 11;
  static constexpr int kindShift = 8;
  static constexpr int keyShift = 12;

  // From its highest bit down, this packs the key, hasFieldsBit, the kind and the detail.
  std::uint32_t header;
  std::uint32_t payload;

  KeyId key() const { return header >> keyShift; }
  ValueKind kind() const { return static_cast<ValueKind>(header >> kindShift & 7); }
  std::uint32_t detail() const { return header & 0xFF; }
  std::uint32_t span() const { return kind() == ValueKind::Table ? payload : 1; }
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
  void addNumber(KeyId key, ValueKind kind, double number);
  // The number digits / 10^decimals.
  void addDecimal(KeyId key, ValueKind kind, bool negative, std::uint32_t digits,
                  std::uint32_t decimals) {
    add(key, kind, 2 * decimals + negative, digits);
  }
  void addBoolean(KeyId key, bool value) { add(key, ValueKind::Boolean, 0, value); }
  void addText(KeyId key, std::string_view text);
  void addEmpty(KeyId key, ValueKind kind) { add(key, kind, 0, 0); }
  std::size_t openTable(KeyId key) {
    addEmpty(key, ValueKind::Table);
    return nodes_.size() - 1;
  }
  void closeTable(std::size_t table, std::uint32_t itemCount, bool hasFields) {
    if (itemCount >= Node::elsewhere) longListSizes_[table] = itemCount;
    nodes_[table].header |=
        std::min(itemCount, Node::elsewhere) | (hasFields ? Node::hasFieldsBit : 0);
    nodes_[table].payload = static_cast<std::uint32_t>(nodes_.size() - table);
  }
  // Forgets the values, for another reader to start again.
  void clear();

 private:
  friend class Value;

  void add(KeyId key, ValueKind kind, std::uint32_t detail, std::uint32_t payload) {
    if (nodes_.size() == nextGrowth_) grow();
    Node& node = nodes_.emplace_back();
    node.header =
        key << Node::keyShift | static_cast<std::uint32_t>(kind) << Node::kindShift | detail;
    node.payload = payload;
  }
  void grow();
  Outline& outline() const;

  SourceFile file_;
  Syntax syntax_;
  std::vector<Node> nodes_;
  std::size_t nextGrowth_ = 0;
  std::vector<double> doubles_;
  std::vector<std::string> texts_;
  std::size_t textBytes_ = 0;
  std::unordered_map<std::size_t, std::uint32_t> longListSizes_;
  std::vector<std::string> keys_{""};
  std::unordered_map<std::string, KeyId> keyIds_;
  mutable std::unique_ptr<Outline> outline_;
};

[[noreturn]] void failTooDeep(const Document& document);
[[noreturn]] void failTooManyValues(const Document& document);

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
    return node_->detail() == Node::elsewhere ? document_->doubles_[node_->payload]
                                              : node_->payload / decimalDivisors[node_->detail()];
  }
  // Returns the value if it is written as an integer from 0 to 2^32 - 1, which is quicker to get.
  std::optional<std::uint32_t> plainInteger() const {
    const bool isPlain = kind() == ValueKind::Integer && node_->detail() == 0;
    return isPlain ? std::optional(node_->payload) : std::nullopt;
  }
  bool boolean() const;
  std::string_view text() const;

  std::uint32_t itemCount() const {
    if (!isTable()) return 0;
    return node_->detail() == Node::elsewhere ? longListSize() : node_->detail();
  }
  bool hasFields() const { return (node_->header & Node::hasFieldsBit) != 0; }
  bool isEmptyTable() const { return isTable() && node_->span() == 1; }
  // Items and fields together. The order of the fields depends on the reader, so let nothing that a
  // user can see depend on it.
  Entries entries() const;
  // Returns the items of a table that has no fields.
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
  [[noreturn]] void expectedTable() const;
  std::uint32_t longListSize() const;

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
  if (!isTable()) expectedTable();
  return {document_, node_};
}

}  // namespace kiln::pipeline

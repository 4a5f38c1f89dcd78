#pragma once

#include <map>

#include "pipeline/builders/model/import/table/key_cache.hpp"
#include "pipeline/builders/model/import/table/mesh_spellings.hpp"
#include "pipeline/builders/model/mesh.hpp"
#include "pipeline/builders/settings.hpp"

namespace kiln::pipeline {

// The numbers of one vertex as they were written.
struct WrittenVertex {
  std::array<Vector4, partCount> numbers;
  std::uint64_t given = 0;  // It has a bit for each of `numbers`, so four for each part.
  static_assert(4 * partCount <= 64);
  std::array<Value, 4> colorSources;

  const Vector4& operator[](Part part) const { return numbers[static_cast<std::size_t>(part)]; }
  std::uint32_t givenOf(Part part) const { return given >> 4 * static_cast<int>(part) & 0b1111; }
  bool has(Part part, std::uint32_t component = 0) const {
    return (givenOf(part) >> component & 1) != 0;
  }
  void set(Part part, std::uint32_t component, float number) {
    numbers[static_cast<std::size_t>(part)][component] = number;
    given |= std::uint64_t{1} << (4 * static_cast<std::uint32_t>(part) + component);
  }
};

// Reads single vertices, in each of the forms in which people write them. A part that a vertex has
// is complete, and its numbers are finite.
class VertexParser {
 public:
  explicit VertexParser(const Settings& settings);

  // Each of these adds to `vertex`.
  void readVertex(Value table, WrittenVertex& vertex);
  void readParallelItem(Value table, Part part, WrittenVertex& vertex);
  // Takes the numbers of one vertex from a flat list.
  void readFlat(Value::Entries::Iterator& next, WrittenVertex& vertex);

  // How many numbers readFlat takes.
  std::uint32_t flatWidth() const { return layout_.empty() ? 3 : layoutWidth_; }
  bool hasLayout() const { return !layout_.empty(); }
  // The first use of each key that means nothing in a vertex.
  const std::map<std::string, Value>& unknownKeys() const { return unknownKeys_; }

 private:
  template <typename Read>
  void withStableErrors(WrittenVertex& vertex, Read read);
  template <typename Visit>
  void forEachField(const Value& table, Visit visit) const;
  void readEntries(Value table, WrittenVertex& vertex);
  void noteUnknown(Value field);
  void readPart(Value table, Part part, WrittenVertex& vertex);
  void readPartFields(Value table, Part part, WrittenVertex& vertex);
  void readRow(Value::Entries::Iterator& next, std::uint32_t width, WrittenVertex& vertex) const;
  void checkRowWidth(Value table) const;

  std::vector<Column> layout_;
  std::uint32_t layoutWidth_ = 0;
  bool inKeyOrder_ = false;
  KeyCache<VertexKey> vertexKeys_;
  std::array<KeyCache<std::optional<std::uint32_t>>, partCount> componentKeys_;
  std::map<std::string, Value> unknownKeys_;
};

}  // namespace kiln::pipeline

#include "pipeline/builders/model/import/table/index_reader.hpp"

#include <cmath>

#include <fmt/format.h>

#include "pipeline/base/system/memory.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/import/table/key_cache.hpp"
#include "pipeline/builders/model/import/table/mesh_spellings.hpp"
#include "pipeline/builders/model/import/table/table_settings.hpp"
#include "pipeline/builders/model/mesh_limits.hpp"

namespace kiln::pipeline {
namespace {

class IndexReader {
 public:
  IndexReader(std::size_t vertexCount, const Settings& settings)
      : base_(settings.word(indexBaseSetting) == "1" ? 1 : 0),
        vertexCount_(static_cast<std::uint32_t>(vertexCount)) {}

  std::vector<std::uint32_t> read(Value list) && {
    if (list.isEmptyTable()) list.reject("is empty", "a mesh needs a triangle");
    const Value::Entries items = list.items();
    const bool hasTables = (*items.begin()).isTable();
    requireWithinLimits(0, list.itemCount() / (hasTables ? 1 : 3), list.document().file().start());
    if (hasTables) {
      reserveLarge(indices_, std::size_t{3} * list.itemCount());
      for (const Value triangle : items) readTriangle(triangle);
      return std::move(indices_);
    }
    reserveLarge(indices_, list.itemCount());
    for (const Value index : items) readIndex(index);
    if (indices_.size() % 3 != 0) {
      list.reject(fmt::format("has {}, which is not a multiple of 3",
                              counted(indices_.size(), "index", "indices")),
                  "each triangle takes three");
    }
    return std::move(indices_);
  }

 private:
  void readIndex(Value value) {
    const auto plain = value.plainInteger();
    indices_.push_back(plain && *plain - base_ < vertexCount_ ? *plain - base_ : anyIndex(value));
  }

  // It stays out of line, so that the loop over plain indices is short.
  [[gnu::noinline]] std::uint32_t anyIndex(Value value) const {
    const double index = value.number() - base_;
    if (!(index >= 0 && index < vertexCount_)) reject(value);
    const auto whole = static_cast<std::uint32_t>(index);
    if (whole != index) reject(value);
    return whole;
  }

  [[noreturn]] void reject(Value value) const {
    const double number = value.number();
    const std::string range = fmt::format("{} to {}", base_, vertexCount_ - 1 + base_);
    if (number != std::floor(number)) {
      value.reject(
          fmt::format("is {}, which is not a whole number", value.describe()),
          fmt::format("an index is one of {}; in Lua, // divides without a fraction", range));
    }
    std::string remedy = "mend the index, or add the vertices that are missing";
    if (base_ == 0 && number == vertexCount_) {
      remedy = "indices start at 0; if this file counts from 1, set index_base = 1";
    } else if (base_ == 1 && number == 0) {
      remedy = "if this file counts from 0, remove the setting index_base = 1";
    }
    value.reject(fmt::format("is {}, which is out of range: the mesh has {}, numbered {}",
                             value.describe(), counted(vertexCount_, "vertex", "vertices"), range),
                 std::move(remedy));
  }

  // {0, 1, 2}, {u = 0, v = 1, w = 2} or {name = "top", vertices = {0, 1, 2}}.
  void readTriangle(Value triangle) {
    if (!triangle.isTable()) triangle.expected("a triangle, like the items before it");
    std::array<Value, 3> corners;
    std::size_t count = 0;
    Value inner;
    std::size_t innerCount = 0;
    for (const Value entry : triangle.entries()) {
      if (entry.keyId() == noKey) {
        if (count < 3) corners[count] = entry;
        ++count;
      } else if (entry.isTable() && holdsCorners_.of(entry, holdsCorners)) {
        inner = entry;
        ++innerCount;
      }
    }
    if (count == 0 && innerCount == 1) return readTriangle(inner);
    for (const Value entry : triangle.entries()) {
      const auto corner = entry.keyId() == noKey ? std::nullopt : cornerKeys_.of(entry, cornerOf);
      if (!corner) continue;
      corners[*corner] = entry;
      ++count;
    }
    if (count != 3 || !corners[0] || !corners[1] || !corners[2]) {
      triangle.reject(
          fmt::format("has {}, and a triangle needs 3", counted(count, "index", "indices")),
          "write { 0, 1, 2 }; split a face with more corners into triangles");
    }
    for (const Value corner : corners) readIndex(corner);
  }

  static bool holdsCorners(std::string_view key) {
    const MeshKey::Role role = meshKeyOf(key).role;
    return role == MeshKey::Vertices || role == MeshKey::Indices;
  }

  std::uint32_t base_;
  std::uint32_t vertexCount_;
  KeyCache<std::optional<std::uint32_t>> cornerKeys_;
  KeyCache<bool> holdsCorners_;
  std::vector<std::uint32_t> indices_;
};

}  // namespace

std::vector<std::uint32_t> readIndices(Value list, std::size_t vertexCount,
                                       const Settings& settings) {
  return IndexReader(vertexCount, settings).read(list);
}

}  // namespace kiln::pipeline

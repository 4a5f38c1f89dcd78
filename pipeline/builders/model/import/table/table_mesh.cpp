#include "pipeline/builders/model/import/table/table_mesh.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/import/table/index_reader.hpp"
#include "pipeline/builders/model/import/table/structure_reader.hpp"
#include "pipeline/builders/model/import/table/table_settings.hpp"
#include "pipeline/builders/model/import/table/vertex_reader.hpp"

namespace kiln::pipeline {
namespace {

// The fields of the mesh's table, by what they are for.
struct MeshFields {
  VertexLists vertices;
  Value indices;
  Value submeshes;
  Value skeleton;
  std::vector<std::pair<Counted, Value>> counts;
  std::vector<Value> otherLists;
  bool keepTriangleOrder = false;
};

void claim(Value& place, Value list) {
  if (place && !place.isEmptyTable() && !list.isEmptyTable()) {
    fail(list.keyLocation(),
         fmt::format("'{}' and '{}' are both lists of the same thing", place.key(), list.key()),
         "remove one, or give it another name");
  }
  if (!place || place.isEmptyTable()) place = list;
}

MeshFields sortFields(Value root) {
  MeshFields fields;
  for (const Value field : root.fields()) {
    const MeshKey key = meshKeyOf(field.key());
    if (key.role == MeshKey::KeepTriangleOrder) {
      fields.keepTriangleOrder = field.boolean();
    } else if (key.role == MeshKey::ColorBits) {
      if (field.number() != 8 && field.number() != 16) field.expected("8 or 16");
      fields.vertices.has16BitColors = field.number() == 16;
    } else if (!field.isTable()) {
      const auto counted = countedBy(field.key());
      if (counted) fields.counts.emplace_back(*counted, field);
    } else if (key.role == MeshKey::Vertices) {
      claim(fields.vertices.vertices, field);
    } else if (key.role == MeshKey::Indices) {
      claim(fields.indices, field);
    } else if (key.role == MeshKey::Submeshes) {
      claim(fields.submeshes, field);
    } else if (key.role == MeshKey::Skeleton) {
      claim(fields.skeleton, field);
    } else if (key.role == MeshKey::Parallel) {
      claim(fields.vertices.parallel[static_cast<std::size_t>(key.part)], field);
    } else if (!field.isEmptyTable()) {
      fields.otherLists.push_back(field);
    }
  }
  return fields;
}

std::string keysOf(const std::vector<Value>& fields) {
  std::vector<std::string_view> keys;
  keys.reserve(fields.size());
  for (const Value field : fields) keys.emplace_back(field.key());
  return join(keys, ", ");
}

void requireList(Value list, std::string_view name, Value root, const MeshFields& fields) {
  if (list) return;
  const std::string others = keysOf(fields.otherLists);
  fail(root.location(),
       fmt::format("the mesh has no list of {}{}", name,
                   others.empty() ? "" : fmt::format(", only: {}", others)),
       fmt::format("add {} = {{ ... }}", name));
}

// Flat numbers could as well be positions with colours or normals between them. Only indices that
// reach the last position rule that out.
void requirePlainPositions(Value list, const Mesh& mesh) {
  const std::size_t used = std::size_t{1} + *std::ranges::max_element(mesh.indices);
  if (used == mesh.positions.size()) return;
  list.reject(
      fmt::format("has {} bare numbers, but the indices reach only {} vertices, so they may "
                  "not all be positions",
                  list.itemCount(), used),
      R"(say what they are with the setting layout, such as { "position", "color" })");
}

void checkCounts(const MeshFields& fields, const Mesh& mesh) {
  for (const auto& [counted, field] : fields.counts) {
    const Value list = counted == Counted::Vertices ? fields.vertices.vertices : fields.indices;
    std::size_t count = counted == Counted::Vertices ? mesh.positions.size() : mesh.indices.size();
    std::string_view things = counted == Counted::Vertices ? "vertices" : "indices";
    if (counted == Counted::Triangles) {
      count /= 3;
      things = "triangles";
    }
    // Some exporters count a list's items, whatever those are.
    const bool countsItems = counted != Counted::Triangles && field.number() == list.itemCount();
    if (field.number() == static_cast<double>(count) || countsItems) continue;
    field.reject(fmt::format("is {}, but the number of {} in '{}' is {}", field.describe(), things,
                             list.key(), count),
                 "mend the count or remove it; if it is right, the list has lost or gained items");
  }
}

void reportOtherLists(Value root, std::vector<Value> lists, Context& context) {
  if (root.itemCount() > 0) {
    context.report(leftOutWarning.at(root.location(), "the items that have no key are left out"));
  }
  std::erase_if(lists, [&](Value list) { return reportIfMisspelt(list, context); });
  if (lists.empty()) return;
  context.report(leftOutWarning.at(
      lists.front().keyLocation(),
      fmt::format("these lists are no part of a mesh, and are left out: {}", keysOf(lists))));
}

}  // namespace

SourceMesh readTableMesh(const std::shared_ptr<const Document>& document, const Settings& settings,
                         Context& context) {
  const Value root = document->root();
  MeshFields fields = sortFields(root);
  const Value vertices = fields.vertices.vertices;
  const Value indices = fields.indices || !fields.submeshes || fields.submeshes.isEmptyTable()
                            ? fields.indices
                            : fields.submeshes;
  requireList(vertices, "vertices", root, fields);
  requireList(indices, "indices", root, fields);

  std::vector<MeshJoint> skeleton = readSkeleton(fields.skeleton);
  fields.vertices.jointCount = skeleton.size();
  Mesh mesh = readVertices(fields.vertices, settings, context);
  mesh.skeleton = std::move(skeleton);
  if (fields.indices) mesh.indices = readIndices(indices, mesh.positions.size(), settings);
  readSubmeshes(fields.submeshes, settings, mesh);
  fields.indices = indices;
  mesh.keepTriangleOrder = fields.keepTriangleOrder;
  if (isFlatList(vertices) && settings.words(layoutSetting).empty()) {
    requirePlainPositions(vertices, mesh);
  }
  checkCounts(fields, mesh);
  reportOtherLists(root, fields.otherLists, context);
  return {std::move(mesh), [document, vertices] { return vertices.keyLocation(); },
          [document, indices] { return indices.keyLocation(); },
          [document, list = fields.submeshes](std::string_view path) {
            return locateMaterial(list, path);
          }};
}

}  // namespace kiln::pipeline

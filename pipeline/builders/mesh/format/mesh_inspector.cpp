#include "pipeline/builders/mesh/format/mesh_inspector.hpp"

#include <fmt/format.h>

#include "kiln/compressed_mesh.hpp"
#include "kiln/internal/mesh_coding.hpp"
#include "pipeline/base/text/json.hpp"
#include "pipeline/builders/mesh/format/mesh_dump.hpp"
#include "pipeline/builders/mesh/mesh_settings.hpp"
#include "pipeline/builders/model/geometry.hpp"

namespace kiln::pipeline {
namespace {

struct OpenedMesh : MeshView {
  explicit OpenedMesh(const BuiltFile& file) {
    MeshView& view = *this;
    if (file.container) {
      const DecodingSizes sizes = file.checked(decodingSizesOf(file.bytes, file.target));
      decoded.resize(sizes.memory);
      std::vector<std::byte> scratch(sizes.scratch);
      view = file.checked(decodeMesh(file.bytes, file.target, decoded, scratch));
      return;
    }
    view = file.checked(viewClassicMesh(file.bytes, classicAttributes(file.settings)));
  }

  std::vector<std::byte> decoded;  // Empty unless the file is compressed.
};

Bounds measureBounds(const MeshView& mesh) {
  std::vector<Vector3> positions(mesh.vertexCount);
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const auto value = mesh.value(i, *mesh.layout.find(Semantic::Position));
    positions[i] = {value[0], value[1], value[2]};
  }
  return boundsOf(positions);
}

Json jsonOf(const Bounds& bounds) {
  return Json{{"min", Json(bounds.min)}, {"max", Json(bounds.max)}};
}

void addStructure(const MeshView& mesh, Json& facts) {
  Json submeshes = Json::array();
  for (std::size_t number = 0; number < mesh.submeshCount; ++number) {
    const auto [name, material, bounds] = mesh.submesh(number);
    submeshes.push_back(Json{{"name", name},
                             {"material", material},
                             {"first_index", mesh.range(0, number).first},
                             {"index_count", mesh.range(0, number).count},
                             {"bounds", jsonOf(bounds)}});
  }
  Json levels = Json::array();
  for (std::size_t level = 0; level < mesh.levelCount; ++level) {
    const auto [first, count] = mesh.range(level, mesh.submeshCount - 1);
    levels.push_back(Json{{"index_count", first + count - mesh.range(level, 0).first},
                          {"error", mesh.levelError(level)}});
  }
  facts.update({{"submeshes", std::move(submeshes)}, {"lods", std::move(levels)}});
  if (const auto& it = mesh.quantization) {
    facts["quantization"] = Json{{"position_bits", it->positionBits},
                                 {"position_error", it->positionError},
                                 {"normal_error_degrees", it->normalError},
                                 {"uv_error", it->uvError},
                                 {"offset", Json(it->offset)},
                                 {"scale", it->scale}};
  }
  Json skeleton = Json::array();
  for (std::size_t number = 0; number < mesh.jointCount; ++number) {
    const Joint joint = mesh.joint(number);
    skeleton.push_back(
        Json{{"name", joint.name}, {"parent", static_cast<std::int32_t>(joint.parent)}});
  }
  if (mesh.jointCount > 0) facts["skeleton"] = std::move(skeleton);
  for (std::size_t number = 0; number < mesh.morphShapeCount; ++number) {
    const MorphShape shape = morphShape(mesh, number);
    facts["morph_shapes"].push_back(Json{{"weight", shape.weight},
                                         {"full_at", shape.stops.full},
                                         {"vertex_count", shape.deltas.count}});
  }
}

void addFacts(const BuiltFile& file, Json& facts) {
  const OpenedMesh mesh(file);
  const Bounds bounds = mesh.bounds ? *mesh.bounds : measureBounds(mesh);
  Json attributes = Json::array();
  for (const Attribute& attribute : mesh.layout.attributes()) {
    attributes.push_back(Json{{"name", nameOf(attribute.semantic)},
                              {"format", infoOf(attribute.format).name},
                              {"offset", attribute.offset}});
  }
  facts.update({{"vertex_count", mesh.vertexCount},
                {"vertex_size", mesh.vertexSize},
                {"index_count", mesh.indexCount},
                {"index_size", mesh.indexSize},
                {"triangle_count", mesh.indexCount / 3},
                {"bounds", jsonOf(bounds)},
                {"attributes", std::move(attributes)}});
  if (!file.container) return;
  addStructure(mesh, facts);
  facts["compressed"] = !mesh.decoded.empty();
  if (!mesh.decoded.empty()) facts["decoded_size"] = mesh.decoded.size();
}

void addOptionalFields(const Container& container, std::vector<Field>& fields) {
  addRecordFields(container,
                  {{submeshesTag, "submesh: name, material, bounds"},
                   {levelsTag, "level: error"},
                   {rangesTag, "range: first index, index count"},
                   {quantizationTag, "quantization: offset, scale, bits, errors"},
                   {jointsTag, "joint: name, parent, inverse bind, rest"},
                   {morphShapesTag, "morph shape: weight, stops, first delta, delta count"},
                   {morphDeltasTag, "morph delta: vertex, position, normal"},
                   {compressionTag, "compression: counts, sizes, codecs"},
                   {codingsTag, "coding: attribute, expansion, prediction"},
                   {namesTag, "names"},
                   {frameTag, "zstd frame"}},
                  fields);
}

void addFields(const BuiltFile& file, std::vector<Field>& fields) {
  const OpenedMesh mesh(file);
  if (file.container) addOptionalFields(*file.container, fields);
  if (!mesh.decoded.empty()) return;
  const auto addCount = [&](Bytes array, std::string meaning) {
    fields.push_back({{array.data() - sizeof(ClassicCount), array.data()}, std::move(meaning)});
  };
  if (file.container) {
    const Section attributes = file.container->find(attributesTag);
    std::size_t offset = 0;
    for (const Attribute& attribute : mesh.layout.attributes()) {
      fields.push_back({attributes.data.subspan(offset, sizeof(Attribute)),
                        fmt::format("attribute {}: {} at offset {}", nameOf(attribute.semantic),
                                    infoOf(attribute.format).name, attribute.offset)});
      offset += attributes.recordSize;
    }
    for (const std::size_t end : {0, 1}) {
      const Bytes corner =
          file.container->find(boundsTag).data.subspan(end * sizeof(Vector3), sizeof(Vector3));
      fields.push_back({corner, fmt::format("bounds {}: {}", end == 0 ? "min" : "max",
                                            numbersOf(recordAt<Vector3>(corner)))});
    }
  } else {
    addCount(mesh.indices, fmt::format("index count: {}", mesh.indexCount));
    addCount(mesh.vertices, fmt::format("vertex count: {}", mesh.vertexCount));
  }
  for (std::size_t at = 0; at < mesh.indices.size() / mesh.indexSize; at += 3) {
    fields.push_back({mesh.indices.subspan(at * mesh.indexSize, 3 * mesh.indexSize),
                      fmt::format("triangle {} indices: {}, {}, {}", at / 3, mesh.index(at),
                                  mesh.index(at + 1), mesh.index(at + 2))});
  }
  for (std::size_t vertex = 0; vertex < mesh.vertexCount; ++vertex) {
    for (const Attribute& attribute : mesh.layout.attributes()) {
      const Bytes bytes = mesh.vertices.subspan(vertex * mesh.vertexSize + attribute.offset,
                                                sizeOf(attribute.format));
      fields.push_back({bytes, fmt::format("vertex {} {}: {}", vertex, nameOf(attribute.semantic),
                                           numbersOf(mesh, vertex, attribute))});
    }
  }
}

std::string dump(const BuiltFile& file) { return dumpMesh(OpenedMesh(file), file.target); }

// A classic file has no header, but its counts and indices fit only the layout that it was built
// with.
bool isMeshFile(Bytes file) {
  for (std::size_t chosen = 0; chosen < std::size_t{1} << allSemantics.size(); ++chosen) {
    std::vector<Semantic> attributes;
    for (std::size_t at = 0; at < allSemantics.size(); ++at) {
      if ((chosen >> at & 1) != 0) attributes.push_back(allSemantics[at]);
    }
    if (const auto mesh = viewClassicMesh(file, attributes); mesh && mesh->indexCount > 0)
      return true;
  }
  return isNativeFile(file);
}

}  // namespace

const Inspector meshInspector{isMeshFile, addFacts, addFields, dump};

}  // namespace kiln::pipeline

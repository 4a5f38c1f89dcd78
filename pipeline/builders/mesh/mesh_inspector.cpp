#include "pipeline/builders/mesh/mesh_inspector.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "pipeline/base/text.hpp"
#include "pipeline/builders/mesh/geometry.hpp"
#include "pipeline/builders/mesh/mesh_settings.hpp"

namespace kiln::pipeline {
namespace {

const char* nameOf(AttributeFormat format) {
  switch (format) {
    case AttributeFormat::Float2: return "float2";
    case AttributeFormat::Float3: return "float3";
    case AttributeFormat::Float4: return "float4";
    case AttributeFormat::Unorm8x4: break;
  }
  return "unorm8x4";
}

MeshView viewOf(const BuiltFile& file) {
  if (file.container) return file.checked(viewMesh(file.bytes, file.target));
  std::vector<Semantic> attributes = chosenAttributes(file.settings);
  if (attributes.empty()) attributes = {Semantic::Position};
  return file.checked(viewClassicMesh(file.bytes, attributes));
}

Bytes bytesOf(const MeshView& mesh, std::size_t vertex, const Attribute& attribute) {
  return mesh.vertices.subspan(vertex * mesh.vertexSize + attribute.offset,
                               sizeOf(attribute.format));
}

// The fewest digits that Lua reads back as this float.
std::string luaNumber(float number) {
  if (number == 0) return std::signbit(number) ? "-0.0" : "0";
  // Lua reads a double, and rounding twice can miss a float by a bit.
  const std::string text = fmt::format("{}", number);
  return static_cast<float>(std::strtod(text.c_str(), nullptr)) == number
             ? text
             : fmt::format("{}", double{number});
}

std::string numbersOf(Bytes bytes, AttributeFormat format) {
  std::vector<std::string> numbers;
  if (format == AttributeFormat::Unorm8x4) {
    for (const std::byte channel : bytes) {
      numbers.push_back(fmt::format("{:.4g}", std::to_integer<int>(channel) / 255.0));
    }
  } else {
    for (std::size_t at = 0; at < bytes.size(); at += sizeof(float)) {
      numbers.push_back(luaNumber(recordAt<float>(bytes, at)));
    }
  }
  return join(numbers, ", ");
}

Bounds measureBounds(const MeshView& mesh) {
  std::vector<Vector3> positions(mesh.vertexCount);
  for (std::size_t i = 0; i < positions.size(); ++i) {
    positions[i] = recordAt<Vector3>(bytesOf(mesh, i, *mesh.layout.find(Semantic::Position)));
  }
  return boundsOf(positions);
}

void addFacts(const BuiltFile& file, Fact& facts) {
  const MeshView mesh = viewOf(file);
  const Bounds bounds = mesh.bounds ? *mesh.bounds : measureBounds(mesh);
  Fact attributes = Fact::list();
  for (const Attribute& attribute : mesh.layout.attributes()) {
    attributes.add(Fact()
                       .add("name", nameOf(attribute.semantic))
                       .add("format", nameOf(attribute.format))
                       .add("offset", attribute.offset));
  }
  facts.add("vertex_count", mesh.vertexCount)
      .add("vertex_size", mesh.vertexSize)
      .add("index_count", mesh.indexCount)
      .add("index_size", mesh.indexSize)
      .add("triangle_count", mesh.indexCount / 3)
      .add("bounds", Fact().add("min", Fact::list(bounds.min)).add("max", Fact::list(bounds.max)))
      .add("attributes", std::move(attributes));
}

void addFields(const BuiltFile& file, std::vector<Field>& fields) {
  const MeshView mesh = viewOf(file);
  const auto addCount = [&](Bytes array, std::string meaning) {
    fields.push_back({{array.data() - sizeof(ClassicCount), array.data()}, std::move(meaning)});
  };
  if (file.container) {
    const Section attributes = file.container->find(attributesTag);
    std::size_t offset = 0;
    for (const Attribute& attribute : mesh.layout.attributes()) {
      fields.push_back({attributes.data.subspan(offset, sizeof(Attribute)),
                        fmt::format("attribute {}: {} at offset {}", nameOf(attribute.semantic),
                                    nameOf(attribute.format), attribute.offset)});
      offset += attributes.recordSize;
    }
    for (const std::size_t end : {0, 1}) {
      const Bytes corner =
          file.container->find(boundsTag).data.subspan(end * sizeof(Vector3), sizeof(Vector3));
      fields.push_back({corner, fmt::format("bounds {}: {}", end == 0 ? "min" : "max",
                                            numbersOf(corner, AttributeFormat::Float3))});
    }
  } else {
    addCount(mesh.indices, fmt::format("index count: {}", mesh.indexCount));
    addCount(mesh.vertices, fmt::format("vertex count: {}", mesh.vertexCount));
  }
  for (std::size_t at = 0; at < mesh.indexCount; at += 3) {
    fields.push_back({mesh.indices.subspan(at * mesh.indexSize, 3 * mesh.indexSize),
                      fmt::format("triangle {} indices: {}, {}, {}", at / 3, mesh.index(at),
                                  mesh.index(at + 1), mesh.index(at + 2))});
  }
  for (std::size_t vertex = 0; vertex < mesh.vertexCount; ++vertex) {
    for (const Attribute& attribute : mesh.layout.attributes()) {
      const Bytes bytes = bytesOf(mesh, vertex, attribute);
      fields.push_back({bytes, fmt::format("vertex {} {}: {}", vertex, nameOf(attribute.semantic),
                                           numbersOf(bytes, attribute.format))});
    }
  }
}

std::string dump(const BuiltFile& file) {
  const MeshView mesh = viewOf(file);
  std::string text = "return {\n  vertices = {\n";
  for (std::size_t vertex = 0; vertex < mesh.vertexCount; ++vertex) {
    std::vector<std::string> parts;
    for (const Attribute& attribute : mesh.layout.attributes()) {
      parts.push_back(fmt::format("{} = {{ {} }}", nameOf(attribute.semantic),
                                  numbersOf(bytesOf(mesh, vertex, attribute), attribute.format)));
    }
    text += fmt::format("    {{ {} }},\n", join(parts, ", "));
  }
  text += "  },\n  indices = {\n";
  const std::size_t second = hasClockwiseFrontFaces(file.target) ? 2 : 1;
  for (std::size_t at = 0; at < mesh.indexCount; at += 3) {
    text += fmt::format("    {}, {}, {},\n", mesh.index(at), mesh.index(at + second),
                        mesh.index(at + 3 - second));
  }
  text += "  },\n";
  // Ordering triangles for the GPU a second time would give another order.
  if (file.container) text += "  keep_triangle_order = true,\n";
  return text + "}\n";
}

}  // namespace

const Inspector meshInspector{addFacts, addFields, dump};

}  // namespace kiln::pipeline

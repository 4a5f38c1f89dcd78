#include "pipeline/builders/mesh/mesh_encoder.hpp"

#include <cstring>

#include "pipeline/builders/mesh/geometry.hpp"
#include "pipeline/builders/native_writer.hpp"

namespace kiln::pipeline {
namespace {

// The index 0xFFFF restarts a strip on some APIs, whether or not the game asks for that.
constexpr std::size_t maxVerticesWithShortIndices = 0xFFFF;

template <typename Index>
void writeIndices(const Mesh& mesh, char* out) {
  for (const std::uint32_t wide : mesh.indices) {
    const auto index = static_cast<Index>(wide);
    std::memcpy(out, &index, sizeof(index));
    out += sizeof(index);
  }
}

void writeVertices(const Mesh& mesh, const VertexLayout& layout, char* vertices) {
  const std::size_t stride = layout.size();
  forEachAttribute(mesh, [&](Semantic semantic, const auto& values) {
    const Attribute* attribute = layout.find(semantic);
    if (attribute == nullptr) return;
    std::size_t offset = attribute->offset;
    for (const auto& value : values) {
      std::memcpy(vertices + offset, &value, sizeof(value));
      offset += stride;
    }
  });
}

}  // namespace

std::string encodeNativeMesh(const Mesh& mesh, const VertexLayout& layout, Target target) {
  const std::size_t indexCount = mesh.indices.size();
  const std::size_t vertexCount = mesh.positions.size();
  NativeWriter writer(Kind::Mesh, target, indexCount * 4 + vertexCount * layout.size());
  if (vertexCount <= maxVerticesWithShortIndices) {
    writeIndices<std::uint16_t>(mesh, writer.addSection(indicesTag, indexCount, 2));
  } else {
    writeIndices<std::uint32_t>(mesh, writer.addSection(indicesTag, indexCount, 4));
  }
  writeVertices(mesh, layout, writer.addSection(verticesTag, vertexCount, layout.size()));
  writer.addRecords(attributesTag, layout.attributes());
  writer.addRecord(boundsTag, boundsOf(mesh.positions));
  return std::move(writer).finish();
}

std::string encodeClassicMesh(const Mesh& mesh, const VertexLayout& layout) {
  std::string bytes;
  appendRecord(bytes, static_cast<ClassicCount>(mesh.indices.size()));
  writeIndices<ClassicIndex>(mesh, appendRoom(bytes, mesh.indices.size() * sizeof(ClassicIndex)));
  appendRecord(bytes, static_cast<ClassicCount>(mesh.positions.size()));
  writeVertices(mesh, layout, appendRoom(bytes, mesh.positions.size() * layout.size()));
  return bytes;
}

}  // namespace kiln::pipeline

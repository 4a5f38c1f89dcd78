#include "pipeline/builders/mesh/format/mesh_encoder.hpp"

#include <cmath>
#include <cstring>
#include <utility>

#include "pipeline/builders/model/geometry.hpp"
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

template <typename Stored, typename Item>
void writeRounded(const std::vector<Item>& values, float largest, float fourth, char* out,
                  std::size_t stride) {
  for (const Item& value : values) {
    std::array<Stored, std::tuple_size_v<Item> == 2 ? 2 : 4> stored;
    for (std::size_t at = 0; at < stored.size(); ++at)
      stored[at] = static_cast<Stored>(
          std::lrint((at < value.size() ? static_cast<float>(value[at]) : fourth) * largest));
    std::memcpy(out, &stored, sizeof(stored));
    out += stride;
  }
}

void writeVertices(const Mesh& mesh, const VertexLayout& layout, char* vertices) {
  const std::size_t stride = layout.size();
  forEachAttribute(mesh, [&](Semantic semantic, const auto& values) {
    const Attribute& attribute = *layout.find(semantic);
    const AttributeFormatInfo info = infoOf(attribute.format);
    char* out = vertices + attribute.offset;
    if (sizeOf(attribute.format) == sizeof(values[0])) {
      for (const auto& value : values)
        std::memcpy(std::exchange(out, out + stride), &value, sizeof(value));
    } else if (semantic == Semantic::Color) {
      writeRounded<std::uint8_t>(values, 1.0F / byteColorStep, 1, out, stride);
    } else if (info.kind == NumberKind::Snorm) {
      writeRounded<std::int8_t>(values, 127, 0, out, stride);
    } else if (info.numberSize == 2) {
      writeRounded<std::uint16_t>(values, 65535, 1, out, stride);
    } else {
      writeRounded<std::uint8_t>(values, info.kind == NumberKind::Uint ? 1 : 255, 1, out, stride);
    }
  });
}

Bounds restored(const Bounds& stored, const Mesh& mesh) {
  const Quantization quantization = mesh.quantization.value_or(Quantization());
  return {quantization.restore(stored.min), quantization.restore(stored.max)};
}

void addSubmeshes(const Mesh& mesh, NativeWriter& writer) {
  std::vector<SubmeshRecord> records;
  for (std::size_t number = 0; number < mesh.submeshes.size(); ++number) {
    // One of the artist's materials may appear only at a later level.
    std::size_t range = number;
    while (mesh.ranges[range].count == 0) range += mesh.submeshes.size();
    records.push_back(
        {writer.addName(mesh.submeshes[number].name),
         writer.addName(mesh.submeshes[number].material),
         restored(boundsOf(mesh.positions, mesh.indicesIn(mesh.ranges[range])), mesh)});
  }
  writer.addRecords<SubmeshRecord>(submeshesTag, records);
  writer.addRecords<float>(levelsTag, mesh.levelErrors);
  writer.addRecords<IndexRange>(rangesTag, mesh.ranges);
}

void addSkeleton(const Mesh& mesh, NativeWriter& writer) {
  std::vector<JointRecord> records;
  records.reserve(mesh.skeleton.size());
  for (const MeshJoint& joint : mesh.skeleton)
    records.push_back({writer.addName(joint.name), joint.parent, joint.inverseBind, joint.rest});
  writer.addRecords<JointRecord>(jointsTag, records);
}

// Normals may have been made or dropped since the morphs were gathered, so only this step knows
// whether a change of a normal is worth storing.
void addMorphs(const Mesh& mesh, NativeWriter& writer) {
  std::vector<std::vector<MorphDelta>> deltasOfShapes(mesh.morphs.shapes.size());
  for (std::uint32_t vertex = 0; vertex < mesh.morphRows.size(); ++vertex) {
    for (const auto& [shape, position, normal] : mesh.morphs.rows[mesh.morphRows[vertex]]) {
      if (mesh.normals.empty() && position == Vector3{0, 0, 0}) continue;
      deltasOfShapes[shape].push_back(
          {vertex, position, mesh.normals.empty() ? Vector3() : normal});
    }
  }
  std::vector<MorphShape> shapes = mesh.morphs.shapes;
  std::vector<MorphDelta> deltas;
  for (std::size_t number = 0; number < shapes.size(); ++number) {
    const std::vector<MorphDelta>& own = deltasOfShapes[number];
    shapes[number].deltas = {static_cast<std::uint32_t>(deltas.size()),
                             static_cast<std::uint32_t>(own.size())};
    deltas.insert(deltas.end(), own.begin(), own.end());
  }
  writer.addRecords<MorphShape>(morphShapesTag, shapes);
  writer.addRecords<MorphDelta>(morphDeltasTag, deltas);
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
  writer.addRecord(boundsTag, restored(boundsOf(mesh.positions), mesh));
  if (mesh.quantization) writer.addRecord(quantizationTag, *mesh.quantization);
  if (mesh.ranges.size() > 1 || !mesh.submeshes[0].name.empty() ||
      !mesh.submeshes[0].material.empty())
    addSubmeshes(mesh, writer);
  if (!mesh.skeleton.empty()) addSkeleton(mesh, writer);
  if (!mesh.morphs.shapes.empty()) addMorphs(mesh, writer);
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

#include "kiln/morph.hpp"

namespace kiln {
namespace {

using Vector = std::array<float, 3>;

void readVectors(const MeshView& mesh, Semantic semantic, std::span<Vector> vectors) {
  const Attribute* attribute = mesh.layout.find(semantic);
  for (std::size_t vertex = 0; vertex < mesh.vertexCount && !vectors.empty(); ++vertex) {
    const auto value =
        attribute != nullptr ? mesh.value(vertex, *attribute) : std::array<float, 4>();
    vectors[vertex] = {value[0], value[1], value[2]};
  }
}

void addScaled(Vector& sum, const Vector& more, float share) {
  for (std::size_t axis = 0; axis < sum.size(); ++axis) sum[axis] += more[axis] * share;
}

}  // namespace

MorphShape morphShape(const MeshView& mesh, std::size_t number) {
  return mesh.container.find(morphShapesTag).record<MorphShape>(number);
}

std::uint32_t morphDeltaCount(const MeshView& mesh) {
  return mesh.morphShapeCount > 0 ? mesh.container.find(morphDeltasTag).count : 0;
}

MorphDelta morphDelta(const MeshView& mesh, std::size_t number) {
  return mesh.container.find(morphDeltasTag).record<MorphDelta>(number);
}

void morphVertices(const MeshView& mesh, std::span<const float> weights,
                   std::span<Vector> positions, std::span<Vector> normals) {
  assert(positions.size() >= mesh.vertexCount &&
         (normals.empty() || normals.size() >= mesh.vertexCount));
  readVectors(mesh, Semantic::Position, positions);
  readVectors(mesh, Semantic::Normal, normals);
  const Section shapes = mesh.container.find(morphShapesTag);
  const Section deltas = mesh.container.find(morphDeltasTag);
  for (std::size_t number = 0; number < mesh.morphShapeCount; ++number) {
    const auto shape = shapes.record<MorphShape>(number);
    const float share =
        shape.stops.shareAt(shape.weight < weights.size() ? weights[shape.weight] : 0);
    for (std::size_t at = 0; at < shape.deltas.count && share != 0; ++at) {
      const auto delta = deltas.record<MorphDelta>(shape.deltas.first + at);
      addScaled(positions[delta.vertex], delta.position, share);
      if (!normals.empty()) addScaled(normals[delta.vertex], delta.normal, share);
    }
  }
}

}  // namespace kiln

#include "kiln/pose.hpp"

namespace kiln {
namespace {

Matrix matrixOf(const LocalTransform& local) {
  const auto [x, y, z, w] = local.rotation;
  const auto [sx, sy, sz] = local.scale;
  const auto [tx, ty, tz] = local.translation;
  // clang-format off
  return {sx * (1 - 2 * (y * y + z * z)), sx * 2 * (x * y + z * w), sx * 2 * (x * z - y * w), 0,
          sy * 2 * (x * y - z * w), sy * (1 - 2 * (x * x + z * z)), sy * 2 * (y * z + x * w), 0,
          sz * 2 * (x * z + y * w), sz * 2 * (y * z - x * w), sz * (1 - 2 * (x * x + y * y)), 0,
          tx, ty, tz, 1};
  // clang-format on
}

Matrix productOf(const Matrix& outer, const Matrix& inner) {
  Matrix product{};
  for (std::size_t column = 0; column < 16; column += 4) {
    for (std::size_t step = 0; step < 4; ++step) {
      for (std::size_t row = 0; row < 4; ++row)
        product[column + row] += outer[4 * step + row] * inner[column + step];
    }
  }
  return product;
}

}  // namespace

void makeRestPose(const ModelView& model, std::span<LocalTransform> pose) {
  assert(pose.size() >= model.nodeCount);
  for (std::size_t node = 0; node < model.nodeCount; ++node)
    pose[node] = model.nodes.record<NodeRecord>(node).rest;
}

void makeNodeMatrices(const ModelView& model, std::span<const LocalTransform> pose,
                      std::span<Matrix> nodeMatrices) {
  assert(pose.size() >= model.nodeCount && nodeMatrices.size() >= model.nodeCount);
  for (std::size_t node = 0; node < model.nodeCount; ++node) {
    const std::uint32_t parent = model.nodes.record<NodeRecord>(node).parent;
    const Matrix local = matrixOf(pose[node]);
    nodeMatrices[node] = parent == noParent ? local : productOf(nodeMatrices[parent], local);
  }
}

void makeSkinMatrices(const ModelView& model, std::size_t node,
                      std::span<const Matrix> nodeMatrices, std::span<Matrix> skinMatrices) {
  const std::size_t count = model.nodes.record<NodeRecord>(node).jointCount;
  assert(nodeMatrices.size() >= model.nodeCount && skinMatrices.size() >= count);
  for (std::size_t number = 0; number < count; ++number) {
    const SkinJoint joint = model.joint(node, number);
    skinMatrices[number] = productOf(nodeMatrices[joint.node], joint.inverseBind);
  }
}

}  // namespace kiln

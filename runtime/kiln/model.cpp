#include "kiln/model.hpp"

namespace kiln {
namespace {

template <typename Record>
bool isEmptyOrHolds(const Section& section) {
  return section.count == 0 || section.holds<Record>();
}

std::optional<Error> checkNodes(const ModelView& model) {
  for (std::uint32_t number = 0; number < model.nodeCount; ++number) {
    const auto node = model.nodes.record<NodeRecord>(number);
    if (!model.names.hasTextAt(node.name)) return malformed("a node's name is outside the file");
    if (node.parent != noParent && node.parent >= number)
      return malformed("a node comes before its parent");
    if (node.mesh != noMesh && node.mesh >= model.meshCount)
      return malformed("a node's mesh is not in the model");
    if (std::uint64_t{node.firstJoint} + node.jointCount > model.joints.count)
      return malformed("a node's skin is outside the file");
  }
  return std::nullopt;
}

}  // namespace

Node ModelView::node(std::size_t number) const {
  const auto it = nodes.record<NodeRecord>(number);
  return {names.textAt(it.name), it.parent, it.mesh, it.jointCount, it.isHidden != 0, it.rest};
}

std::optional<std::uint32_t> ModelView::findNode(std::string_view name) const {
  for (std::uint32_t number = 0; number < nodeCount; ++number) {
    if (node(number).name == name) return number;
  }
  return std::nullopt;
}

std::string_view ModelView::meshPath(std::size_t number) const {
  return names.textAt(meshes.record<std::uint32_t>(number));
}

SkinJoint ModelView::joint(std::size_t nodeNumber, std::size_t number) const {
  return joints.record<SkinJoint>(nodes.record<NodeRecord>(nodeNumber).firstJoint + number);
}

Result<ModelView> viewModel(Bytes file, Target target) {
  const auto container = openContainer(file, Kind::Model, target);
  if (!container) return container.error();
  const Section nodes = container->find(nodesTag);
  const Section meshes = container->find(meshPathsTag);
  const Section joints = container->find(skinJointsTag);
  if (!isEmptyOrHolds<NodeRecord>(nodes) || !isEmptyOrHolds<std::uint32_t>(meshes) ||
      !isEmptyOrHolds<SkinJoint>(joints))
    return malformed("its records are too small");
  const ModelView model{
      nodes.count, meshes.count, *container, nodes, meshes, joints, container->find(namesTag)};
  if (const auto error = checkNodes(model)) return *error;
  for (std::uint32_t number = 0; number < meshes.count; ++number) {
    if (!model.names.hasTextAt(meshes.record<std::uint32_t>(number)))
      return malformed("a mesh's path is outside the file");
  }
  for (std::uint32_t number = 0; number < joints.count; ++number) {
    if (joints.record<SkinJoint>(number).node >= nodes.count)
      return malformed("a joint is not a node of the model");
  }
  return model;
}

}  // namespace kiln

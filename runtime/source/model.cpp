#include "kiln/model.hpp"

#include "kiln/internal/model_format.hpp"

namespace kiln {
namespace {

bool hasWholeRecords(const ModelView& model) {
  const auto isExactly = [](const Section& section, std::size_t size) {
    return section.count == 0 || section.recordSize == size;
  };
  return model.nodes.isEmptyOrHolds<NodeRecord>() && model.restPose.count == model.nodeCount &&
         isExactly(model.restPose, sizeof(LocalTransform)) &&
         isExactly(model.order, sizeof(OrderRecord)) && model.order.count >= model.nodeCount &&
         model.order.count % orderMultiple == 0 && model.meshes.isEmptyOrHolds<std::uint32_t>() &&
         model.joints.isEmptyOrHolds<SkinJoint>() &&
         model.weights.isEmptyOrHolds<MorphWeightRecord>() &&
         model.clips.isEmptyOrHolds<ClipRecord>() && model.cameras.isEmptyOrHolds<Camera>() &&
         model.lights.isEmptyOrHolds<Light>() &&
         model.properties.isEmptyOrHolds<PropertyRecord>() &&
         isExactly(model.numbers, sizeof(double));
}

std::optional<Error> checkNodes(const ModelView& model) {
  for (std::uint32_t number = 0; number < model.nodeCount; ++number) {
    const auto node = model.nodes.record<NodeRecord>(number);
    if (!model.names.hasTextAt(node.name)) return malformed("a node's name is outside the file");
    if (node.parent != noParent && node.parent >= number)
      return malformed("a node comes before its parent");
    if (node.mesh != noMesh && node.mesh >= model.meshCount)
      return malformed("a node's mesh is not in the model");
    if (!node.joints.isWithin(model.joints.count) ||
        !node.morphWeights.isWithin(model.morphWeightCount))
      return malformed("a node's skin or morph weights are outside the file");
  }
  const auto isOfNodes = [&](OrderRecord it) {
    return it.node < model.nodeCount && (it.parent < it.node || it.parent == noParent);
  };
  if (!model.order.allAre<OrderRecord>(isOfNodes)) return malformed("its order of nodes is wrong");
  return std::nullopt;
}

std::optional<Error> checkAttachments(const ModelView& model) {
  const auto isText = [&](std::uint32_t offset) { return model.names.hasTextAt(offset); };
  const auto isOnNode = [&](const auto& it) { return it.node < model.nodeCount; };
  const auto hasName = [&](const auto& it) { return isText(it.name); };
  if (!model.meshes.allAre<std::uint32_t>(isText) ||
      !model.weights.allAre<MorphWeightRecord>(hasName) ||
      !model.clips.allAre<ClipRecord>(
          [&](ClipRecord it) { return hasName(it) && isText(it.path); }))
    return malformed("a name or a path is outside the file");
  if (!model.joints.allAre<SkinJoint>(isOnNode) || !model.cameras.allAre<Camera>(isOnNode) ||
      !model.lights.allAre<Light>(isOnNode))
    return malformed("a joint, a camera or a light is not at a node of the model");
  if (!model.lights.allAre<Light>([](const Light& it) { return it.type <= LightType::Ambient; }))
    return malformed("a light has no known type");
  const auto isWhole = [&](const PropertyRecord& it) {
    return it.type <= PropertyType::Numbers && isOnNode(it) && hasName(it) && isText(it.text) &&
           it.numbers.isWithin(model.numbers.count);
  };
  if (!model.properties.allAre<PropertyRecord>(isWhole))
    return malformed("a property is outside the file, or has no known type");
  return std::nullopt;
}

}  // namespace

Node ModelView::node(std::size_t number) const {
  const auto it = nodes.record<NodeRecord>(number);
  return {
      names.textAt(it.name), it.parent,        it.mesh,   it.joints.count,
      it.morphWeights,       it.isHidden != 0, it.levels, restPose.record<LocalTransform>(number)};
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
  return joints.record<SkinJoint>(nodes.record<NodeRecord>(nodeNumber).joints.first + number);
}

MorphWeight ModelView::morphWeight(std::size_t number) const {
  const auto it = weights.record<MorphWeightRecord>(number);
  return {names.textAt(it.name), it.rest};
}

std::optional<std::uint32_t> ModelView::findMorphWeight(std::size_t nodeNumber,
                                                        std::string_view name) const {
  const auto [first, count] = node(nodeNumber).morphWeights;
  for (std::uint32_t number = first; number - first < count; ++number) {
    if (morphWeight(number).name == name) return number;
  }
  return std::nullopt;
}

ClipOfModel ModelView::clip(std::size_t number) const {
  const auto it = clips.record<ClipRecord>(number);
  return {names.textAt(it.name), names.textAt(it.path), it.duration};
}

std::optional<ClipOfModel> ModelView::findClip(std::string_view name) const {
  for (std::size_t number = 0; number < clipCount; ++number) {
    if (clip(number).name == name) return clip(number);
  }
  return std::nullopt;
}

Property ModelView::property(std::size_t number) const {
  const auto it = properties.record<PropertyRecord>(number);
  return {
      it.node, names.textAt(it.name), it.type, names.textAt(it.text),
      numbers.data.subspan(it.numbers.first * sizeof(double), it.numbers.count * sizeof(double))};
}

std::optional<Property> ModelView::findProperty(std::size_t nodeNumber,
                                                std::string_view name) const {
  for (std::size_t number = 0; number < propertyCount; ++number) {
    if (const Property it = property(number); it.node == nodeNumber && it.name == name) return it;
  }
  return std::nullopt;
}

Result<ModelView> viewModel(Bytes file, Target target) {
  const auto container = openContainer(file, Kind::Model, target);
  if (!container) return container.error();
  ModelView model{.container = *container};
  model.nodeCount = (model.nodes = container->find(nodesTag)).count;
  model.meshCount = (model.meshes = container->find(meshPathsTag)).count;
  model.morphWeightCount = (model.weights = container->find(morphWeightsTag)).count;
  model.clipCount = (model.clips = container->find(clipsTag)).count;
  model.cameraCount = (model.cameras = container->find(camerasTag)).count;
  model.lightCount = (model.lights = container->find(lightsTag)).count;
  model.propertyCount = (model.properties = container->find(propertiesTag)).count;
  model.restPose = container->find(restPoseTag);
  model.order = container->find(orderTag);
  model.joints = container->find(skinJointsTag);
  model.numbers = container->find(numbersTag);
  model.names = container->find(namesTag);
  const Section rigHash = container->find(rigHashTag);
  if (!rigHash.holds<std::uint64_t>() || !hasWholeRecords(model))
    return malformed("a section is missing, or its records have the wrong size");
  model.rigHash = rigHash.record<std::uint64_t>();
  if (const auto error = checkNodes(model)) return *error;
  if (const auto error = checkAttachments(model)) return *error;
  return model;
}

}  // namespace kiln

#include "pipeline/builders/scene_graph/model_encoder.hpp"

#include "kiln/internal/model_format.hpp"
#include "pipeline/base/hash.hpp"
#include "pipeline/base/wire.hpp"
#include "pipeline/builders/native_writer.hpp"

namespace kiln::pipeline {
namespace {

IndexRange rangeFor(std::size_t first, std::size_t count) {
  return {static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(count)};
}

std::uint64_t rigHashOf(const BuiltModel& model) {
  WireWriter wire;
  for (const BuiltNode& node : model.nodes)
    wire(node.name, node.parent, node.rest.translation, node.rest.rotation, node.rest.scale,
         node.morphWeights);
  for (const auto& [name, rest] : model.morphWeights) wire(name, rest);
  return hashOf(wire.bytes).low;
}

std::vector<OrderRecord> orderOf(std::span<const BuiltNode> nodes) {
  std::vector<OrderRecord> order;
  std::vector<std::size_t> depths;
  for (const BuiltNode& node : nodes) {
    order.push_back({static_cast<std::uint32_t>(order.size()), node.parent});
    depths.push_back(node.parent == noParent ? 0 : depths[node.parent] + 1);
  }
  std::ranges::stable_sort(order, {}, [&](OrderRecord it) { return depths[it.node]; });
  while (order.size() % orderMultiple != 0) order.push_back(order.back());
  return order;
}

// The meshes of one character mostly have the same skin, which is then stored once.
void addNodes(std::span<const BuiltNode> nodes, NativeWriter& writer) {
  std::vector<NodeRecord> records;
  std::vector<LocalTransform> restPose;
  std::vector<SkinJoint> joints;
  std::map<std::string_view, std::size_t> starts;
  for (const BuiltNode& node : nodes) {
    const auto [start, isNew] =
        starts.try_emplace(asText(std::as_bytes(std::span(node.skin))), joints.size());
    if (isNew) joints.insert(joints.end(), node.skin.begin(), node.skin.end());
    records.push_back({writer.addName(node.name), node.parent, node.mesh,
                       rangeFor(start->second, node.skin.size()), node.morphWeights, node.isHidden,
                       node.levels});
    restPose.push_back(node.rest);
  }
  writer.addRecords<NodeRecord>(nodesTag, records);
  writer.addRecords<LocalTransform>(restPoseTag, restPose);
  writer.addRecords<OrderRecord>(orderTag, orderOf(nodes));
  writer.addRecords<SkinJoint>(skinJointsTag, joints);
}

void addAttachments(const Attachments& all, NativeWriter& writer) {
  std::vector<PropertyRecord> records;
  std::vector<double> numbers;
  for (const CustomProperty& it : all.properties) {
    records.push_back({it.node, writer.addName(it.name), it.type, writer.addName(it.text),
                       rangeFor(numbers.size(), it.numbers.size())});
    numbers.insert(numbers.end(), it.numbers.begin(), it.numbers.end());
  }
  writer.addRecords<Camera>(camerasTag, all.cameras);
  writer.addRecords<Light>(lightsTag, all.lights);
  writer.addRecords<PropertyRecord>(propertiesTag, records);
  writer.addRecords<double>(numbersTag, numbers);
}

}  // namespace

std::string encodeModel(const BuiltModel& model, Target target) {
  NativeWriter writer(Kind::Model, target);
  writer.addRecord(rigHashTag, rigHashOf(model));
  addNodes(model.nodes, writer);
  std::vector<std::uint32_t> paths;
  std::vector<MorphWeightRecord> weights;
  std::vector<ClipRecord> clips;
  for (const std::string& path : model.meshPaths) paths.push_back(writer.addName(path));
  for (const auto& [name, rest] : model.morphWeights)
    weights.push_back({writer.addName(name), rest});
  for (const auto& [name, path, duration] : model.clips)
    clips.push_back({writer.addName(name), writer.addName(path), duration});
  writer.addRecords<std::uint32_t>(meshPathsTag, paths);
  writer.addRecords<MorphWeightRecord>(morphWeightsTag, weights);
  writer.addRecords<ClipRecord>(clipsTag, clips);
  addAttachments(model.attachments, writer);
  return std::move(writer).finish();
}

std::string encodeSkeleton(const BuiltModel& model) {
  BuiltModel skeleton{.morphWeights = model.morphWeights};
  for (const BuiltNode& node : model.nodes)
    skeleton.nodes.push_back({.name = node.name,
                              .parent = node.parent,
                              .rest = node.rest,
                              .morphWeights = node.morphWeights});
  return encodeModel(skeleton, Target::OpenGl);
}

}  // namespace kiln::pipeline

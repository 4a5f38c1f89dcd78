#include "pipeline/builders/scene_graph/model_encoder.hpp"

#include <fmt/core.h>

#include "pipeline/builders/native_writer.hpp"
#include "pipeline/builders/scene_graph/decomposition.hpp"

namespace kiln::pipeline {

std::string encodeModel(const SceneGraph& graph, std::span<const std::string> meshPaths,
                        const Transform& unitsAndAxes, Target target, const Location& where) {
  const Transform toSource = glm::inverse(unitsAndAxes);
  const auto converted = [&](const Transform& matrix, const GraphNode& node) {
    const Transform result = unitsAndAxes * matrix * toSource;
    if (!std::ranges::all_of(matrixOf(result), [](float it) { return std::isfinite(it); }))
      fail(where, fmt::format("a matrix of the node '{}' is not finite", node.name));
    return result;
  };
  NativeWriter writer(Kind::Model, target);
  const std::uint32_t noName = writer.addName("");

  std::vector<NodeRecord> records;
  std::vector<std::uint32_t> places{noParent};  // Of the graph's nodes among the records.
  for (const GraphNode& node : std::span(graph.nodes).subspan(1)) {
    std::uint32_t parent = places[node.parent];
    for (const LocalTransform& step : decompose(converted(node.local, node))) {
      records.push_back(
          {.name = noName, .parent = parent, .isHidden = node.isHidden ? 1U : 0U, .rest = step});
      parent = static_cast<std::uint32_t>(records.size() - 1);
    }
    records.back().name = writer.addName(node.name);
    records.back().mesh = static_cast<std::uint32_t>(node.mesh);
    places.push_back(parent);
  }

  // The meshes of one character mostly have the same skin, which is then stored once.
  std::vector<SkinJoint> joints;
  std::map<std::string, std::size_t> starts;
  for (std::size_t number = 1; number < graph.nodes.size(); ++number) {
    const GraphNode& node = graph.nodes[number];
    if (node.skin.empty()) continue;
    const auto [start, isNew] = starts.try_emplace(toWire(node.skin), joints.size());
    records[places[number]].firstJoint = static_cast<std::uint32_t>(start->second);
    records[places[number]].jointCount = static_cast<std::uint32_t>(node.skin.size());
    if (!isNew) continue;
    for (const Bone& bone : node.skin)
      joints.push_back({places[bone.node], matrixOf(converted(bone.inverseBind, node))});
  }

  std::vector<std::uint32_t> paths;
  for (const std::string& path : meshPaths) paths.push_back(writer.addName(path));
  writer.addRecords<NodeRecord>(nodesTag, records);
  writer.addRecords<std::uint32_t>(meshPathsTag, paths);
  writer.addRecords<SkinJoint>(skinJointsTag, joints);
  return std::move(writer).finish();
}

}  // namespace kiln::pipeline

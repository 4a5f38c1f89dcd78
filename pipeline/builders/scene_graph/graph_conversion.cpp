#include "pipeline/builders/scene_graph/graph_conversion.hpp"

#include <fmt/format.h>

#include "pipeline/builders/scene_graph/model_encoder.hpp"

namespace kiln::pipeline {
namespace {

// Exporters leave numbers such as 1e-36 where there should be a zero. Their products are denormal,
// and those make a processor take half as long again over a pose.
template <std::size_t Size>
void dropNoise(std::array<float, Size>& numbers) {
  float largest = 0;
  for (const float number : numbers) largest = std::max(largest, std::abs(number));
  for (float& number : numbers) {
    if (std::abs(number) < std::max(largest * 0x1p-25F, 1e-20F)) number = 0;
  }
}

class GraphConverter {
 public:
  GraphConverter(const SceneGraph& graph, const Transform& unitsAndAxes, const Location& where)
      : graph_(graph),
        unitsAndAxes_(unitsAndAxes),
        toSource_(glm::inverse(unitsAndAxes)),
        where_(where) {}

  ConvertedGraph convert(const Scene& scene) && {
    weightsOfNodes_.push_back(addWeights(graph_.nodes[0]));
    for (const GraphNode& node : std::span(graph_.nodes).subspan(1)) addNode(node);
    for (std::size_t number = 1; number < graph_.nodes.size(); ++number) addSkin(number);
    noteSceneNodes(scene);
    model_.attachments.append(scene.attachments, rig_.places);
    model_.attachments.moveToOtherSpace(unitsAndAxes_);
    rig_.skeleton = encodeSkeleton(model_);
    return {std::move(model_), std::move(rig_)};
  }

 private:
  Transform converted(const Transform& matrix, const GraphNode& node) const {
    const Transform result = unitsAndAxes_ * matrix * toSource_;
    for (int column = 0; column < 4; ++column) {
      if (!(glm::length(result[column]) <= std::numeric_limits<float>::max()))
        fail(where_, fmt::format("a matrix of the node '{}' is not finite", node.name));
    }
    return result;
  }

  std::vector<LocalTransform> stepsOf(const GraphNode& node) const {
    const Transform matrix = converted(node.local, node);
    if (!node.parts) return decompose(matrix);
    LocalTransform parts = inOtherSpace(*node.parts, unitsAndAxes_);
    parts.rotation = vectorOf(glm::normalize(quaternionOf(parts.rotation)));
    return {parts};
  }

  IndexRange addWeights(const GraphNode& node) {
    const auto first = static_cast<std::uint32_t>(model_.morphWeights.size());
    std::ranges::copy(node.morphWeights, std::back_inserter(model_.morphWeights));
    return {node.morphWeights.empty() ? 0 : first,
            static_cast<std::uint32_t>(node.morphWeights.size())};
  }

  // A node that only holds a mesh of its parent's has that parent's morph weights.
  void addNode(const GraphNode& node) {
    std::uint32_t parent = places_[node.parent];
    const std::vector<LocalTransform> steps = stepsOf(node);
    for (LocalTransform step : steps) {
      dropNoise(step.translation);
      dropNoise(step.rotation);
      model_.nodes.push_back({.parent = parent, .rest = step, .isHidden = node.isHidden});
      rig_.joints.push_back({.isSheared = steps.size() > 1});
      parent = static_cast<std::uint32_t>(model_.nodes.size() - 1);
    }
    places_.push_back(parent);
    weightsOfNodes_.push_back(node.sceneNode ? addWeights(node) : weightsOfNodes_[node.parent]);
    BuiltNode& built = model_.nodes.back();
    built.name = node.name;
    built.mesh = static_cast<std::uint32_t>(node.mesh);
    built.morphWeights = weightsOfNodes_.back();
    built.levels = node.levels;
    if (node.isHidden && node.levels.first > 0) built.levels.last = 0;
    built.isHidden |= node.levels.first > 0;
    // It is rounded up to a power of two, so that most edits of a mesh cook no clip.
    const double reach = std::min(node.reach * glm::length(unitsAndAxes_[0]), 1e30);
    rig_.joints.back().reach =
        reach > 0 ? static_cast<float>(std::exp2(std::ceil(std::log2(reach)))) : 0;
  }

  void addSkin(std::size_t number) {
    const GraphNode& node = graph_.nodes[number];
    for (const Bone& bone : node.skin)
      model_.nodes[places_[number]].skin.push_back(
          {places_[bone.node], matrixOf(converted(bone.inverseBind, node))});
  }

  void noteSceneNodes(const Scene& scene) {
    rig_.places.assign(scene.nodes.size(), noParent);
    for (std::size_t number = 0; number < graph_.nodes.size(); ++number) {
      if (const auto own = graph_.nodes[number].sceneNode) rig_.places[*own] = places_[number];
    }
    for (std::size_t number = 1; number < scene.nodes.size(); ++number) {
      if (rig_.places[number] == noParent) rig_.droppedNames.insert(scene.nodes[number].name);
    }
  }

  const SceneGraph& graph_;
  const Transform& unitsAndAxes_;
  Transform toSource_;
  const Location& where_;
  BuiltModel model_;
  Rig rig_;
  // These two have an item for each node of the graph.
  std::vector<std::uint32_t> places_{noParent};
  std::vector<IndexRange> weightsOfNodes_;
};

}  // namespace

ConvertedGraph convertGraph(const SceneGraph& graph, const Scene& scene,
                            const Transform& unitsAndAxes, const Location& where) {
  return GraphConverter(graph, unitsAndAxes, where).convert(scene);
}

}  // namespace kiln::pipeline

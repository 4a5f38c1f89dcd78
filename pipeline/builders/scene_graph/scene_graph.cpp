#include "pipeline/builders/scene_graph/scene_graph.hpp"

#include <algorithm>
#include <unordered_map>

#include <fmt/format.h>

#include "pipeline/builders/material/model_materials.hpp"

namespace kiln::pipeline {
namespace {

using Pieces = std::vector<Instance>;

// Returns each node's instances, in groups that one mesh can hold since they move as one.
std::vector<std::vector<Pieces>> groupsOfNodes(Scene& scene) {
  std::vector<std::vector<Pieces>> groups(scene.nodes.size());
  std::unordered_map<std::string, std::size_t> places;
  for (Instance& instance : std::exchange(scene.instances, {})) {
    std::vector<Pieces>& own = groups[instance.node];
    const Instance movement{.node = instance.node,
                            .skin = instance.skin,
                            .offset = instance.offset,
                            .firstLevel = instance.firstLevel,
                            .lastLevel = instance.lastLevel};
    const auto [place, isNew] = places.try_emplace(toWire(movement), own.size());
    if (isNew) own.emplace_back();
    own[place->second].push_back(std::move(instance));
  }
  return groups;
}

class GraphMaker {
 public:
  GraphMaker(const Scene& scene, const Location& where)
      : scene_(scene), where_(where), placements_(placementsOf(scene.nodes)) {
    for (const SceneNode& node : scene.nodes) graph_.nodes.push_back({node, graph_.nodes.size()});
  }

  SceneGraph make(std::vector<std::vector<Pieces>> groups) && {
    for (std::size_t node = 0; node < groups.size(); ++node) {
      const bool isAlone = node != 0 && groups[node].size() == 1;
      for (Pieces& pieces : groups[node]) {
        const std::size_t holder = isAlone ? node : addChildFor(pieces, node);
        addMesh(pieces, holder, scene_.nodes[node].name);
      }
    }
    return std::move(graph_);
  }

 private:
  // The child takes over the pieces' offset, so that the copies of a GPU instance share a mesh.
  std::size_t addChildFor(Pieces& pieces, std::size_t parent) {
    SceneNode child{.parent = parent, .isHidden = scene_.nodes[parent].isHidden};
    for (Instance& piece : pieces) {
      if (piece.skin.empty()) child.local = std::exchange(piece.offset, Transform(1));
    }
    placements_.push_back(placements_[parent] * child.local);
    graph_.nodes.push_back({child});
    return graph_.nodes.size() - 1;
  }

  bool hasUnweightedVertex(const Instance& piece) const {
    const Mesh& mesh = scene_.geometries[piece.geometry].mesh;
    return mesh.weights.size() < mesh.positions.size() ||
           std::ranges::any_of(mesh.weights, [](const Vector4& it) {
             return double{it[0]} + it[1] + it[2] + it[3] == 0;
           });
  }

  // The vertices that have no weight follow the mesh's own node, as one more joint.
  std::vector<Bone> skinFor(const Pieces& pieces, std::size_t node) const {
    const Instance& first = pieces.front();
    std::vector<Bone> skin = first.skin;
    const auto isLoose = [&](const Instance& piece) { return hasUnweightedVertex(piece); };
    if (!skin.empty() && std::ranges::any_of(pieces, isLoose)) {
      const bool undoesNode = first.isPlacedBySkin && glm::determinant(placements_[node]) != 0;
      skin.push_back(
          {node, undoesNode ? glm::inverse(placements_[node]) * first.offset : first.offset});
    }
    if (skin.size() > maxJoints)
      fail(where_, fmt::format("a skin has more joints than the limit of {}", maxJoints));
    return skin;
  }

  // A vertex counts for a joint as far as its weight says.
  void noteReach(const Instance& piece, std::size_t node) {
    const Geometry& geometry = scene_.geometries[piece.geometry];
    const auto reachAtLeast = [&](std::size_t at, double reach) {
      graph_.nodes[at].reach = std::max(graph_.nodes[at].reach, reach);
    };
    if (piece.skin.empty()) {
      const double scale = std::max({glm::length(piece.offset[0]), glm::length(piece.offset[1]),
                                     glm::length(piece.offset[2])});
      return reachAtLeast(node, geometry.reach * scale + glm::length(Point(piece.offset[3])));
    }
    const Mesh& mesh = geometry.mesh;
    for (std::size_t at = 0; at < 4 * mesh.weights.size(); ++at) {
      const float weight = std::min(mesh.weights[at / 4][at % 4], 1.0F);
      if (const std::size_t joint = mesh.joints[at / 4][at % 4];
          weight > 0 && joint < piece.skin.size()) {
        const Bone& bone = piece.skin[joint];
        reachAtLeast(bone.node,
                     weight * glm::length(Point(bone.inverseBind *
                                                glm::dvec4(pointOf(mesh.positions[at / 4]), 1))));
      }
    }
  }

  // A mesh's own skeleton is a flat list, which poses it at rest without its model.
  MeshJoint describe(const Bone& bone) const {
    return {graph_.nodes[bone.node].name, noParent, matrixOf(bone.inverseBind),
            matrixOf(placements_[bone.node])};
  }

  // Returns a key under which meshes are shared. It ignores the joints' names and rest poses, so
  // two skins on different nodes can share one file.
  static std::string keyOf(MeshOfModel mesh) {
    for (MeshJoint& joint : mesh.skeleton) joint = {.inverseBind = joint.inverseBind};
    return toWire(mesh);
  }

  void addMesh(const Pieces& pieces, std::size_t node, std::string_view name) {
    const std::vector<Bone>& skin = graph_.nodes[node].skin = skinFor(pieces, node);
    const Transform drawnWith =
        skin.empty() ? placements_[node] : placements_[skin[0].node] * skin[0].inverseBind;
    MeshOfModel mesh{.skinSize = pieces.front().skin.size(),
                     .isMirrored = glm::determinant(drawnWith) < 0};
    for (const Bone& bone : skin) mesh.skeleton.push_back(describe(bone));
    graph_.nodes[node].levels = {static_cast<std::uint8_t>(pieces.front().firstLevel),
                                 static_cast<std::uint8_t>(std::min<std::size_t>(
                                     pieces.front().lastLevel, LevelRange().last))};
    for (const Instance& piece : pieces) {
      noteReach(piece, node);
      mesh.pieces.push_back({.geometry = piece.geometry,
                             .offset = skin.empty() ? piece.offset : Transform(1),
                             .materials = piece.materials.empty()
                                              ? scene_.geometries[piece.geometry].materials
                                              : piece.materials,
                             .firstWeight = piece.firstWeight,
                             .isClockwise = piece.isClockwise});
    }
    const auto [known, isNew] = meshNumbers_.try_emplace(keyOf(mesh), graph_.meshes.size());
    graph_.nodes[node].mesh = known->second;
    if (!isNew) return;
    listMaterials(mesh);
    graph_.meshes.push_back({uniqueTag(name, "mesh", known->second, meshTags_), std::move(mesh)});
  }

  // All meshes must agree on the name of a material's file.
  void listMaterials(MeshOfModel& mesh) {
    std::map<std::size_t, std::size_t> places;
    for (Instance& piece : mesh.pieces) {
      for (std::size_t& number : piece.materials) {
        const auto [tag, isNew] = tagsOfMaterials_.try_emplace(number);
        if (isNew)
          tag->second = uniqueTag(scene_.materials[number].name, "material", materialTags_.size(),
                                  materialTags_);
        const auto [place, isFirstUse] = places.try_emplace(number, mesh.materials.size());
        if (isFirstUse) mesh.materials.push_back({number, tag->second});
        number = place->second;
      }
    }
  }

  const Scene& scene_;
  const Location& where_;
  std::vector<Transform> placements_;  // One for each node of the graph.
  SceneGraph graph_;
  std::unordered_map<std::string, std::size_t> meshNumbers_;
  std::map<std::size_t, std::string> tagsOfMaterials_;
  std::set<std::string> meshTags_;
  std::set<std::string> materialTags_;
};

std::vector<bool> neededNodes(const SceneGraph& graph, const std::vector<bool>& isKept) {
  std::vector<bool> isNeeded = isKept;
  for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
    if (!isKept[node]) continue;
    for (const Bone& bone : graph.nodes[node].skin) isNeeded[bone.node] = true;
  }
  for (std::size_t node = graph.nodes.size(); node-- > 0;) {
    if (isNeeded[node] || node == 0) isNeeded[graph.nodes[node].parent] = true;
  }
  return isNeeded;
}

}  // namespace

SceneGraph sceneGraphOf(Scene& scene, const Location& where) {
  return GraphMaker(scene, where).make(groupsOfNodes(scene));
}

void keepOnly(SceneGraph& graph, std::vector<bool> isKept) {
  while (isKept.size() < graph.nodes.size())
    isKept.push_back(isKept[graph.nodes[isKept.size()].parent]);
  const std::vector<bool> isNeeded = neededNodes(graph, isKept);
  SceneGraph kept;
  std::vector<std::size_t> nodePlaces(graph.nodes.size());
  std::vector<std::size_t> meshPlaces(graph.meshes.size(), noMesh);
  for (std::size_t number = 0; number < graph.nodes.size(); ++number) {
    if (!isNeeded[number]) continue;
    nodePlaces[number] = kept.nodes.size();
    GraphNode& node = kept.nodes.emplace_back(std::move(graph.nodes[number]));
    node.parent = nodePlaces[node.parent];
    if (!isKept[number] || node.mesh == noMesh) {
      node.mesh = noMesh;
      node.skin.clear();
      continue;
    }
    if (meshPlaces[node.mesh] == noMesh) {
      meshPlaces[node.mesh] = kept.meshes.size();
      kept.meshes.push_back(std::move(graph.meshes[node.mesh]));
    }
    node.mesh = meshPlaces[node.mesh];
  }
  for (GraphNode& node : kept.nodes) {
    for (Bone& bone : node.skin) bone.node = nodePlaces[bone.node];
  }
  graph = std::move(kept);
}

}  // namespace kiln::pipeline

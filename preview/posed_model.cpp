#include "preview/posed_model.hpp"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include "kiln/compressed_mesh.hpp"
#include "kiln/morph.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::preview {
namespace {

// This is as many as one mesh can have.
constexpr std::size_t mostPosedVertices = 30'000'000;

void morph(const MeshView& mesh, std::span<const float> weights, Drawable& drawable) {
  std::vector<std::array<float, 3>> positions(drawable.positions.size());
  std::vector<std::array<float, 3>> normals(drawable.normals.size());
  morphVertices(mesh, weights, positions, normals);
  const auto converted = [](const std::array<float, 3>& it) {
    return std::bit_cast<glm::vec3>(it);
  };
  std::ranges::transform(positions, drawable.positions.begin(), converted);
  std::ranges::transform(normals, drawable.normals.begin(), converted);
}

// Where only one of the two has an attribute, the other gets `missing`.
template <typename Value>
void appendValues(std::vector<Value>& all, std::size_t before, const std::vector<Value>& more,
                  std::size_t count, Value missing = Value(0)) {
  if (all.empty() && more.empty()) return;
  all.resize(before, missing);
  all.insert(all.end(), more.begin(), more.end());
  all.resize(before + count, missing);
}

void appendPiece(Drawable& all, const Drawable& piece, std::size_t level,
                 std::span<const std::uint32_t> looks) {
  const std::size_t before = all.positions.size();
  const std::size_t count = piece.positions.size();
  if (before + count > mostPosedVertices)
    pipeline::fail({},
                   fmt::format("the model's nodes draw more vertices than the {} that can be shown",
                               mostPosedVertices));
  appendValues(all.positions, before, piece.positions, count);
  appendValues(all.normals, before, piece.normals, count);
  appendValues(all.tangents, before, piece.tangents, count);
  appendValues(all.colors, before, piece.colors, count, glm::vec4(1));
  appendValues(all.uvs, before, piece.uvs, count);
  appendValues(all.uvs1, before, piece.uvs1, count);
  for (Drawable::Triangle triangle : piece.levels[std::min(level, piece.levels.size() - 1)]) {
    for (std::uint32_t& corner : triangle.corners) corner += static_cast<std::uint32_t>(before);
    triangle.submesh = looks[triangle.submesh];
    all.levels.back().push_back(triangle);
  }
}

// Returns the points that are farthest along 26 directions.
std::vector<glm::vec3> outlineOf(const Drawable& drawable) {
  std::vector<glm::vec3> outline;
  for (int way = 0; way < 27 && !drawable.positions.empty(); ++way) {
    const glm::vec3 direction = glm::vec3(glm::ivec3(way % 3, way / 3 % 3, way / 9)) - 1.0F;
    outline.push_back(std::ranges::max(drawable.positions, {},
                                       [&](glm::vec3 it) { return glm::dot(it, direction); }));
  }
  for (const Drawable::Bone& bone : drawable.bones) {
    if (drawable.positions.empty()) outline.push_back(bone.to);
  }
  return outline;
}

}  // namespace

ModelPose::ModelPose(const ModelView& model, const ClipView* clip, float time)
    : morphWeights(model.morphWeightCount), matrices(model.nodeCount) {
  std::vector<LocalTransform> transforms(model.nodeCount);
  const Pose pose{transforms, morphWeights};
  makeRestPose(model, pose);
  if (clip != nullptr && clip->isAdditive) {
    std::vector<LocalTransform> moves(model.nodeCount);
    std::vector<float> changes(model.morphWeightCount);
    if (sampleClip(model, *clip, time, {moves, changes})) addPose(model, pose, {moves, changes}, 1);
  } else if (clip != nullptr) {
    sampleClip(model, *clip, time, pose);
  }
  makeNodeMatrices(model, pose, matrices);
}

Drawable posedMeshOf(const ModelView& model, std::size_t number, const MeshView& mesh,
                     const ModelPose& pose) {
  const Node node = model.node(number);
  Drawable drawable = unposedDrawableOf(mesh, model.container.target);
  if (mesh.morphShapeCount > 0)
    morph(mesh,
          std::span(pose.morphWeights).subspan(node.morphWeights.first, node.morphWeights.count),
          drawable);
  if (node.jointCount == 0) {
    // A Lua model may place a mesh that has a skeleton of its own.
    poseAtRest(mesh, drawable);
    for (std::size_t vertex = 0; vertex < mesh.vertexCount; ++vertex)
      moveVertex(drawable, vertex, glm::make_mat4(pose.matrices[number].data()));
    return drawable;
  }
  if (mesh.jointCount > node.jointCount)
    pipeline::fail({},
                   fmt::format("'{}' has more joints than its skin",
                               pipeline::printable(model.meshPath(node.mesh))),
                   "build both again");
  std::vector<Matrix> skin(node.jointCount);
  makeSkinMatrices(model, number, pose.matrices, skin);
  applySkin(mesh, skin, drawable);
  return drawable;
}

PosedModel::PosedModel(const PreviewAsset& asset)
    : asset_(asset), model_(checked(viewModel(bytesOf(asset.bytes), asset.target))) {
  for (const PreviewMesh& mesh : asset.meshes) {
    meshes_.emplace_back();
    if (mesh.bytes.empty()) continue;
    auto loaded = loadMesh(File::borrow(bytesOf(mesh.bytes)), asset.target);
    checked(loaded);
    meshes_.back() = std::move(*loaded);
  }
  for (const auto& [name, bytes] : asset.clips) {
    if (const ClipView clip = checked(viewClip(bytesOf(bytes), asset.target)); clip.fits(model_))
      clips_.emplace(name, clip);
  }
}

int PosedModel::levelCount() const {
  std::uint32_t count = 1;
  for (const auto& mesh : meshes_) count = std::max(count, mesh ? mesh->levelCount : 1);
  for (std::size_t node = 0; node < model_.nodeCount; ++node)
    count = std::max(count, model_.node(node).levels.first + 1U);
  return static_cast<int>(count);
}

const ClipView* PosedModel::clipNamed(std::string_view name) const {
  return clips_.contains(name) ? &clips_.at(name) : nullptr;
}

Drawable PosedModel::joined(const ModelPose& pose, int level) const {
  Drawable all{.levels = {{}}, .bones = bonesIn(pose)};
  for (std::size_t number = 0; number < model_.nodeCount; ++number) {
    const Node node = model_.node(number);
    if (node.mesh == noMesh || level < node.levels.first || level > node.levels.last ||
        (node.isHidden && node.levels.first == 0))
      continue;
    if (const auto& mesh = meshes_[node.mesh])
      appendPiece(all, posedMeshOf(model_, number, *mesh, pose), level,
                  asset_.meshes[node.mesh].looks);
  }
  return all;
}

// The skeleton is the joints of the skins. In a model that has none, it is all the nodes.
std::vector<Drawable::Bone> PosedModel::bonesIn(const ModelPose& pose) const {
  std::vector<bool> isJoint(model_.nodeCount, model_.joints.count == 0);
  for (std::size_t at = 0; at < model_.joints.count; ++at)
    isJoint[model_.joints.record<SkinJoint>(at).node] = true;
  const auto placeOf = [&](std::size_t node) { return glm::make_vec3(&pose.matrices[node][12]); };
  std::vector<Drawable::Bone> bones;
  for (std::size_t node = 0; node < model_.nodeCount; ++node) {
    const std::uint32_t parent = model_.node(node).parent;
    const Drawable::Bone bone{placeOf(parent != noParent && isJoint[parent] ? parent : node),
                              placeOf(node)};
    if (isJoint[node] && std::isfinite(glm::length(bone.from) + glm::length(bone.to)))
      bones.push_back(bone);
  }
  return bones;
}

Drawable PosedModel::drawableAt(std::string_view clipName, double time, int level) const {
  const ClipView* clip = clipNamed(clipName);
  const auto [outline, isNew] = outlines_.try_emplace(clip);
  constexpr int steps = 12;
  for (int step = 0; step <= steps && isNew && clip != nullptr; ++step) {
    const ModelPose pose(model_, clip, clip->duration * static_cast<float>(step) / steps);
    std::ranges::copy(outlineOf(joined(pose, 0)), std::back_inserter(outline->second));
  }
  Drawable drawable = joined(ModelPose(model_, clip, static_cast<float>(time)), level);
  fitIntoSphere(drawable, outline->second);
  return drawable;
}

}  // namespace kiln::preview

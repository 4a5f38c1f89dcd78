#include "pipeline/builders/scene_graph/table_model.hpp"

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/mesh/mesh_builder.hpp"
#include "pipeline/builders/model/transform.hpp"
#include "pipeline/builders/scene_graph/model_builder.hpp"
#include "pipeline/builders/scene_graph/model_decoder.hpp"
#include "pipeline/script/evaluate.hpp"
#include "pipeline/script/fields.hpp"

namespace kiln::pipeline {
namespace {

float radiansOr(Value degrees, float fallback, float most) {
  const float angle = floatOr(degrees, fallback);
  if (angle < 0 || angle > most) degrees.expected(fmt::format("degrees from 0 to {}", most));
  return glm::radians(angle);
}

float amountOr(Value number, float fallback) {
  if (floatOr(number, fallback) < 0) number.reject("is negative");
  return floatOr(number, fallback);
}

// Three numbers are degrees about x, then y, then z. Four are a quaternion.
Vector4 tableRotation(Value rotation) {
  if (!rotation) return LocalTransform().rotation;
  if (rotation.itemCount() == 3) {
    const auto [x, y, z] = numbersOr(rotation, Vector3());
    return withoutShear(rotationBy(z, {0, 0, 1}) * rotationBy(y, {0, 1, 0}) *
                        rotationBy(x, {1, 0, 0}))
        .rotation;
  }
  if (rotation.itemCount() != 4) rotation.expected("three angles in degrees, or a quaternion");
  const glm::dquat turn = quaternionOf(numbersOr(rotation, Vector4()));
  if (glm::length(turn) == 0) rotation.reject("is a zero quaternion, which is no rotation");
  return vectorOf(glm::normalize(turn));
}

// A mirror would need copies of the meshes below it, with their triangles turned over.
Vector3 tableScale(Value scale) {
  const Vector3 factors =
      scale && scale.isTable() ? numbersOr(scale, Vector3()) : vectorOf(Point(floatOr(scale, 1)));
  if (factors[0] * factors[1] * factors[2] < 0)
    scale.reject("mirrors, which would turn the meshes inside out",
                 "place a mirrored mesh, or mirror it in a modelling program");
  return factors;
}

Camera tableCamera(Value table, std::uint32_t node) {
  const auto [angle, height, aspect, nearPlane, farPlane] =
      knownFields(table, {"field_of_view", "height", "aspect", "near", "far"});
  if (angle && height) height.reject("is for an orthographic camera, which has no field_of_view");
  if (floatOr(farPlane, 0) != 0 && floatOr(farPlane, 0) <= floatOr(nearPlane, 0.1F))
    farPlane.reject("is not beyond near");
  return {.node = node,
          .fieldOfView = radiansOr(angle, height ? 0 : 60, 179),
          .height = amountOr(height, 0),
          .aspect = amountOr(aspect, 0),
          .nearPlane = amountOr(nearPlane, 0.1F),
          .farPlane = amountOr(farPlane, 0)};
}

Light tableLight(Value table, std::uint32_t node) {
  const auto [type, color, intensity, range, inner, outer] =
      knownFields(table, {"type", "color", "intensity", "range", "inner_angle", "outer_angle"});
  std::vector<std::string_view> types;
  for (std::uint32_t it = 0; it <= static_cast<std::uint32_t>(LightType::Ambient); ++it)
    types.emplace_back(nameOf(static_cast<LightType>(it)));
  const auto found = std::ranges::find(types, textOr(type, "point"));
  if (found == types.end()) type.reject("is no type of light", suggestName(type.text(), types));
  const float usualAngle = *found == "spot" ? 45 : 0;
  return {.node = node,
          .type = static_cast<LightType>(found - types.begin()),
          .color = numbersOr(color, Vector3{1, 1, 1}),
          .intensity = amountOr(intensity, 1),
          .range = amountOr(range, 0),
          .innerAngle = radiansOr(inner, 0, std::clamp(floatOr(outer, usualAngle), 0.0F, 90.0F)),
          .outerAngle = radiansOr(outer, usualAngle, 90)};
}

class TableModelReader {
 public:
  TableModelReader(Target target, Context& context) : target_(target), context_(context) {}

  BuiltModel read(Value root) && {
    const auto [nodes] = knownFields(root, {"nodes"});
    if (!nodes)
      root.reject("has no nodes", R"(write return { nodes = { { mesh = "Meshes/crate.mesh" } } })");
    for (const Value node : nodes.items()) addNode(node, noParent);
    addPlacedModels();
    return std::move(model_);
  }

 private:
  void addNode(Value table, std::uint32_t parent) {
    const auto [name, translation, rotation, scale, mesh, model, hidden, camera, light, properties,
                children] =
        knownFields(table, {"name", "translation", "rotation", "scale", "mesh", "model", "hidden",
                            "camera", "light", "properties", "children"});
    const auto number = static_cast<std::uint32_t>(model_.nodes.size());
    requireRoomFor(1, table);
    model_.nodes.push_back(
        {.name = textOr(name),
         .parent = parent,
         .rest = {numbersOr(translation, Vector3()), tableRotation(rotation), tableScale(scale)},
         .mesh = mesh ? meshNamedBy(mesh) : noMesh,
         .isHidden = (hidden && hidden.boolean()) ||
                     (parent != noParent && model_.nodes[parent].isHidden)});
    if (camera) model_.attachments.cameras.push_back(tableCamera(camera, number));
    if (light) model_.attachments.lights.push_back(tableLight(light, number));
    if (properties) model_.attachments.addProperties(number, properties);
    if (model) placements_.emplace_back(model, number);
    for (const Value child : itemsOf(children)) addNode(child, number);
  }

  void requireRoomFor(std::size_t count, Value place) const {
    if (model_.nodes.size() + count > maxInstances)
      place.reject(fmt::format("takes the model past the limit of {} nodes", maxInstances));
  }

  Job jobFor(const AssetType& type, Value path) const {
    const Location where = path.location();
    const AssetType& other = &type == &meshType ? modelType : meshType;
    if (lowerCase(path.text()).ends_with(fmt::format(".{}", other.singular)))
      path.reject(fmt::format("names a {}", other.singular),
                  fmt::format("write {} = in its place", other.singular));
    return {std::string(type.name),
            context_.find(assetPath(path.text(), where), where).path,
            {},
            target_};
  }

  std::uint32_t meshAt(const std::string& runTimePath) {
    const auto [known, isNew] = meshNumbers_.try_emplace(runTimePath, model_.meshPaths.size());
    if (isNew) model_.meshPaths.push_back(runTimePath);
    return known->second;
  }

  std::uint32_t meshNamedBy(Value path) {
    const auto [known, isNew] = meshesAsWritten_.try_emplace(path.text());
    if (!isNew) return known->second;
    Job mesh = jobFor(meshType, path);
    mesh.settings.set(formatSetting.name, {std::string(formatSetting.fallback)});
    known->second = meshAt(runTimePath(outputPathOf(meshType, mesh)));
    context_.registerJob(std::move(mesh), path.location());
    return known->second;
  }

  // It asks for all the models at once, so that the job waits once.
  void addPlacedModels() {
    if (placements_.empty()) return;
    std::map<std::string_view, std::size_t> numbers;
    std::vector<Job> jobs;
    for (const auto& [path, node] : placements_) {
      if (numbers.try_emplace(path.text(), jobs.size()).second)
        jobs.push_back(jobFor(modelType, path));
    }
    std::vector<BuiltModel> models;
    for (const Contents& file :
         context_.outputsOf(std::move(jobs), placements_[0].first.location())) {
      const auto view = viewModel(bytesOf(file), target_);
      if (!view)
        fail({}, "a placed model cannot be read: " + describe(view.error()), "build it again");
      models.push_back(decodeModel(*view));
    }
    for (const auto& [path, node] : placements_) {
      requireRoomFor(models[numbers[path.text()]].nodes.size(), path);
      addCopy(models[numbers[path.text()]], node);
    }
  }

  void addCopy(BuiltModel placed, std::uint32_t holder) {
    const auto firstNode = static_cast<std::uint32_t>(model_.nodes.size());
    std::vector<std::uint32_t> places;
    for (BuiltNode& node : placed.nodes) {
      places.push_back(static_cast<std::uint32_t>(model_.nodes.size()));
      node.parent = node.parent == noParent ? holder : firstNode + node.parent;
      if (node.mesh != noMesh) node.mesh = meshAt(placed.meshPaths[node.mesh]);
      for (SkinJoint& joint : node.skin) joint.node += firstNode;
      if (node.morphWeights.count > 0)
        node.morphWeights.first += static_cast<std::uint32_t>(model_.morphWeights.size());
      node.isHidden |= model_.nodes[holder].isHidden;
      model_.nodes.push_back(std::move(node));
    }
    std::ranges::move(placed.morphWeights, std::back_inserter(model_.morphWeights));
    model_.attachments.append(std::move(placed.attachments), places);
  }

  Target target_;
  Context& context_;
  BuiltModel model_;
  std::map<std::string, std::uint32_t> meshNumbers_;  // By their run-time paths.
  std::map<std::string_view, std::uint32_t> meshesAsWritten_;
  std::vector<std::pair<Value, std::uint32_t>>
      placements_;  // Each model's path, and the node that places it.
};

}  // namespace

BuiltModel readTableModel(const Job& job, Context& context) {
  const std::unique_ptr<Document> document = evaluate(context.read(job.source), context);
  return TableModelReader(job.target, context).read(document->root());
}

}  // namespace kiln::pipeline

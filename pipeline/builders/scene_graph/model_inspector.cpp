#include "pipeline/builders/scene_graph/model_inspector.hpp"

#include <fmt/format.h>

#include "kiln/internal/model_format.hpp"
#include "pipeline/base/text/json.hpp"

namespace kiln::pipeline {
namespace {

Json jsonOfNode(const ModelView& model, const kiln::Node& node) {
  Json facts{{"name", node.name},
             {"parent", node.parent == noParent ? Json() : Json(node.parent)},
             {"mesh", node.mesh == noMesh ? Json() : Json(model.meshPath(node.mesh))},
             {"joint_count", node.jointCount},
             {"hidden", node.isHidden},
             {"translation", Json(node.rest.translation)},
             {"rotation", Json(node.rest.rotation)},
             {"scale", Json(node.rest.scale)}};
  if (node.levels.first != LevelRange().first || node.levels.last != LevelRange().last)
    facts["levels"] = Json::array({node.levels.first, node.levels.last});
  for (std::size_t at = 0; at < node.morphWeights.count; ++at) {
    const auto [name, rest] = model.morphWeight(node.morphWeights.first + at);
    facts["morph_weights"].push_back(Json{{"name", name}, {"rest", rest}});
  }
  return facts;
}

// A fraction is shown as a float, but a whole number may be an id, and keeps every digit.
Json jsonOfNumber(double number) {
  const bool isWhole = number == std::trunc(number) && std::abs(number) <= 0x1p53;
  return isWhole ? Json(static_cast<std::int64_t>(number)) : Json(number);
}

Json jsonOfProperty(const Property& property) {
  if (property.type == PropertyType::Text) return Json(property.text);
  if (property.type == PropertyType::Boolean) return Json(property.number() != 0);
  if (property.type == PropertyType::Number) return jsonOfNumber(property.number());
  Json numbers = Json::array();
  for (std::size_t at = 0; at < property.numberCount(); ++at)
    numbers.push_back(jsonOfNumber(property.number(at)));
  return numbers;
}

void addAttachmentFacts(const ModelView& model, Json& facts) {
  facts.update({{"cameras", Json::array()}, {"lights", Json::array()}});
  for (std::size_t number = 0; number < model.cameraCount; ++number) {
    const Camera it = model.camera(number);
    facts["cameras"].push_back(Json{{"node", it.node},
                                    {"forward", Json(it.forward)},
                                    {"up", Json(it.up)},
                                    {"field_of_view", it.fieldOfView},
                                    {"height", it.height},
                                    {"aspect", it.aspect},
                                    {"near", it.nearPlane},
                                    {"far", it.farPlane}});
  }
  for (std::size_t number = 0; number < model.lightCount; ++number) {
    const Light it = model.light(number);
    facts["lights"].push_back(Json{{"node", it.node},
                                   {"type", nameOf(it.type)},
                                   {"direction", Json(it.direction)},
                                   {"color", Json(it.color)},
                                   {"intensity", it.intensity},
                                   {"range", it.range},
                                   {"inner_angle", it.innerAngle},
                                   {"outer_angle", it.outerAngle}});
  }
  for (std::size_t number = 0; number < model.propertyCount; ++number) {
    const Property it = model.property(number);
    facts["nodes"][it.node]["properties"][std::string(it.name)] = jsonOfProperty(it);
  }
}

void addFacts(const BuiltFile& file, Json& facts) {
  const ModelView model = file.checked(viewModel(file.bytes, file.target));
  Json meshes = Json::array();
  Json nodes = Json::array();
  Json clips = Json::array();
  for (std::size_t number = 0; number < model.meshCount; ++number)
    meshes.push_back(model.meshPath(number));
  for (std::size_t number = 0; number < model.nodeCount; ++number)
    nodes.push_back(jsonOfNode(model, model.node(number)));
  for (std::size_t number = 0; number < model.clipCount; ++number) {
    const auto [name, path, duration] = model.clip(number);
    clips.push_back(Json{{"name", name}, {"path", path}, {"duration", duration}});
  }
  facts.update({{"rig", fmt::format("{:016x}", model.rigHash)},
                {"meshes", std::move(meshes)},
                {"nodes", std::move(nodes)},
                {"clips", std::move(clips)}});
  addAttachmentFacts(model, facts);
}

void addFields(const BuiltFile& file, std::vector<Field>& fields) {
  addRecordFields(
      file.checked(viewModel(file.bytes, file.target)).container,
      {{rigHashTag, "rig hash"},
       {nodesTag, "node: name, parent, mesh, joints, morph weights, hidden, levels"},
       {restPoseTag, "rest: translation, rotation, scale"},
       {orderTag, "order by depth: node, parent"},
       {morphWeightsTag, "morph weight: name, rest"},
       {clipsTag, "clip: name, path, duration"},
       {camerasTag, "camera: node, forward, up, field of view, height, aspect, near, far"},
       {lightsTag, "light: node, type, direction, colour, intensity, range, angles"},
       {propertiesTag, "property: node, name, type, text, numbers"},
       {numbersTag, "number of a property"},
       {meshPathsTag, "mesh path"},
       {skinJointsTag, "joint: node, inverse bind matrix"},
       {namesTag, "names"}},
      fields);
}

}  // namespace

const Inspector modelInspector{isNativeFile, addFacts, addFields};

}  // namespace kiln::pipeline

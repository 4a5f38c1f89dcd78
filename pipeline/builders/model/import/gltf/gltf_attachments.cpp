#include "pipeline/builders/model/import/gltf/gltf_attachments.hpp"

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

Camera gltfCamera(Value source, std::uint32_t node) {
  const bool isOrthographic = textOr(requiredField(source, "type")) == "orthographic";
  const Value lens = requiredField(source, isOrthographic ? "orthographic" : "perspective");
  Camera camera{.node = node,
                .nearPlane = floatOr(fieldOf(lens, "znear"), 0),
                .farPlane = floatOr(fieldOf(lens, "zfar"), 0)};
  if (isOrthographic) {
    camera.height = 2 * floatOr(requiredField(lens, "ymag"), 0);
    camera.aspect =
        camera.height == 0 ? 0 : 2 * floatOr(requiredField(lens, "xmag"), 0) / camera.height;
  } else {
    camera.fieldOfView = floatOr(requiredField(lens, "yfov"), 0);
    camera.aspect = floatOr(fieldOf(lens, "aspectRatio"), 0);
  }
  return camera;
}

Light gltfLight(GltfFile& file, Value number, std::uint32_t node) {
  const std::vector<Value> lights =
      itemsOf(fieldOf(extensionIn(file.root(), "KHR_lights_punctual"), "lights"));
  if (wholeNumber(number) >= lights.size())
    number.reject(fmt::format("is {}, and there are {} lights", number.describe(), lights.size()));
  const Value source = lights[wholeNumber(number)];
  const Value type = requiredField(source, "type");
  if (!isOneOf(type.text(), "directional point spot")) type.expected("directional, point or spot");
  Light light{.node = node,
              .type = type.text() == "point" ? LightType::Point : LightType::Directional,
              .color = numbersOr(fieldOf(source, "color"), Vector3{1, 1, 1}),
              .intensity = floatOr(fieldOf(source, "intensity"), 1),
              .range = floatOr(fieldOf(source, "range"), 0)};
  if (type.text() == "spot") {
    light.type = LightType::Spot;
    light.innerAngle = floatOr(fieldOf(fieldOf(source, "spot"), "innerConeAngle"), 0);
    light.outerAngle =
        floatOr(fieldOf(fieldOf(source, "spot"), "outerConeAngle"), glm::radians(45.0F));
  }
  return light;
}

}  // namespace

void addGltfAttachments(GltfFile& file, Value node, std::size_t place, Scene& scene) {
  Attachments& all = scene.attachments;
  try {
    if (const Value camera = fieldOf(node, "camera"))
      all.cameras.push_back(
          gltfCamera(file.item("cameras", camera), static_cast<std::uint32_t>(place)));
    if (const Value light = fieldOf(extensionIn(node, "KHR_lights_punctual"), "light"))
      all.lights.push_back(gltfLight(file, light, static_cast<std::uint32_t>(place)));
    if (const Value extras = fieldOf(node, "extras"); extras && extras.isTable())
      all.addProperties(place, extras);
  } catch (const Failure& failure) {
    scene.noteBrokenAttachment(failure);
  }
}

}  // namespace kiln::pipeline

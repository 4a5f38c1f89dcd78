#include "pipeline/builders/model/import/collada/collada_attachments.hpp"

#include <fmt/format.h>

#include "pipeline/builders/model/import/conversions.hpp"

namespace kiln::pipeline {
namespace {

// Returns 0 if there is no such child.
double numberOfChild(const ColladaFile& file, XmlElement parent, const char* name) {
  return parent.child(name) ? file.numbersIn(parent.child(name), 1)[0] : 0;
}

// A camera gives any two of its width, its height and their ratio, or only one of the first two.
Camera colladaCamera(const ColladaFile& file, XmlElement source, std::uint32_t node) {
  const XmlElement lens = source.child("optics").child("technique_common").first_child();
  const auto number = [&](const char* name) { return numberOfChild(file, lens, name); };
  const bool isOrthographic = isNamed(lens, "orthographic");
  const double across =
      isOrthographic ? number("xmag") : std::tan(glm::radians(number("xfov")) / 2);
  double up = isOrthographic ? number("ymag") : std::tan(glm::radians(number("yfov")) / 2);
  const double aspect = across > 0 && up > 0 ? across / up : number("aspect_ratio");
  if (up == 0) up = aspect > 0 ? across / aspect : across;
  const auto [angle, height, ratio] = finiteOrZero(std::array{2 * std::atan(up), 2 * up, aspect});
  return {.node = node,
          .fieldOfView = isOrthographic ? 0 : angle,
          .height = isOrthographic ? height : 0,
          .aspect = ratio,
          .nearPlane = static_cast<float>(number("znear")),
          .farPlane = static_cast<float>(number("zfar"))};
}

// The colour holds the strength too.
Light colladaLight(const ColladaFile& file, XmlElement source, std::uint32_t node) {
  const XmlElement lamp = source.child("technique_common").first_child();
  Light light{node};
  for (const LightType type : {LightType::Directional, LightType::Spot, LightType::Ambient}) {
    if (isNamed(lamp, nameOf(type))) light.type = type;
  }
  std::vector color = file.numbersIn(lamp.child("color"));
  color.resize(3, 1);
  light.color = finiteOrZero(color);
  if (const float brightest = std::ranges::max(light.color); brightest > 1) {
    light.intensity = brightest;
    for (float& channel : light.color) channel /= brightest;
  }
  if (light.type == LightType::Spot)
    light.outerAngle = static_cast<float>(
        glm::radians(lamp.child("falloff_angle") ? numberOfChild(file, lamp, "falloff_angle")
                                                 : 180) /
        2);
  // Only Blender says where the edge starts to fade, as a share of the way in from it.
  const XmlElement ofBlender = source.child("extra").child("technique");
  if (ofBlender.child("spotblend"))
    light.innerAngle =
        light.outerAngle *
        static_cast<float>(1 - std::clamp(numberOfChild(file, ofBlender, "spotblend"), 0.0, 1.0));
  return light;
}

// Maya writes a <param> for each property, and 3ds Max one text for all.
void addExtraProperties(XmlElement technique, std::size_t place, Attachments& all) {
  all.addPropertyLines(place, technique.child_value("user_properties"));
  for (const XmlElement parameter : technique.children("param")) {
    const std::string_view name =
        attributeOf(parameter, parameter.attribute("name") ? "name" : "sid");
    all.addPropertyLines(place, fmt::format("{}={}", name, parameter.child_value()));
  }
}

}  // namespace

void addColladaAttachments(const ColladaFile& file, XmlElement node, std::size_t place,
                           Scene& scene) {
  Attachments& all = scene.attachments;
  try {
    for (const XmlElement it : node.children("instance_camera"))
      all.cameras.push_back(
          colladaCamera(file, file.follow(it, "url", "camera"), static_cast<std::uint32_t>(place)));
    for (const XmlElement it : node.children("instance_light"))
      all.lights.push_back(
          colladaLight(file, file.follow(it, "url", "light"), static_cast<std::uint32_t>(place)));
  } catch (const Failure& failure) {
    scene.noteBrokenAttachment(failure);
  }
  for (const XmlElement extra : node.children("extra")) {
    for (const XmlElement technique : extra.children("technique"))
      addExtraProperties(technique, place, all);
  }
}

}  // namespace kiln::pipeline

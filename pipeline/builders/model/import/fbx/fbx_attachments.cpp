#include "pipeline/builders/model/import/fbx/fbx_attachments.hpp"

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/import/conversions.hpp"

namespace kiln::pipeline {
namespace {

// GateFit says which side of the film fills a picture of another shape.
double filmHeightOf(const FbxProperties& lens, double aspect) {
  const double ofHeight = lens.number("FilmHeight", 0.612);
  const double ofWidth = lens.number("FilmWidth", 0.816) / aspect;
  const double fit = lens.number("GateFit", 0);
  return fit == 2   ? ofWidth
         : fit == 3 ? std::min(ofHeight, ofWidth)
         : fit == 4 ? std::max(ofHeight, ofWidth)
                    : ofHeight;
}

// ApertureMode says which properties count: both angles, the one across, the one up, or the lens.
double fieldOfViewOf(const FbxProperties& lens, double aspect) {
  constexpr double millimetresPerInch = 25.4;
  const double mode = lens.number("ApertureMode", 2);
  const double angle = glm::radians(lens.number(mode == 0 ? "FieldOfViewY" : "FieldOfView", 40));
  if (mode != 3) return mode == 1 ? verticalAngleOf(angle, aspect) : angle;
  return 2 * std::atan2(filmHeightOf(lens, aspect) * millimetresPerInch / 2,
                        lens.number("FocalLength", 35));
}

Camera fbxCamera(const FbxDocument& document, const FbxProperties& lens, std::uint32_t node) {
  const double stated = lens.number("AspectWidth", 320) / lens.number("AspectHeight", 200);
  const double aspect = stated > 1e-3 && stated < 1e3 ? stated : 1;
  Camera camera{.node = node,
                .forward = {1, 0, 0},
                .aspect = static_cast<float>(aspect),
                .nearPlane = static_cast<float>(lens.number("NearPlane", 10)),
                .farPlane = static_cast<float>(lens.number("FarPlane", 4000))};
  if (lens.number("CameraProjectionType", 0) == 0) {
    camera.fieldOfView = static_cast<float>(fieldOfViewOf(lens, aspect));
  } else {
    // At a zoom of 1, Blender's camera sees a metre from side to side, and the others' 30 units.
    const double width =
        lens.number("OrthoZoom", 1) *
        (document.isFromBlender() ? 1 / conventionsOf(document).metresPerUnit : 30);
    camera.height = vectorOf(Point(width / aspect))[0];
  }
  return camera;
}

Light fbxLight(const FbxProperties& lamp, std::uint32_t node) {
  const double type = lamp.number("LightType", 0);
  const auto halfAngle = [&](std::string_view name, double usual) {
    return static_cast<float>(type == 2 ? glm::radians(lamp.number(name, usual)) / 2 : 0);
  };
  return {.node = node,
          .type = type == 1   ? LightType::Directional
                  : type == 2 ? LightType::Spot
                  : type == 3 ? LightType::Area
                              : LightType::Point,
          .direction = {0, -1, 0},
          .color = vectorOf(lamp.vector("Color", Point(1))),
          .intensity = static_cast<float>(lamp.number("Intensity", 100) / 100),
          .range = static_cast<float>(lamp.number("EnableFarAttenuation", 0) != 0
                                          ? lamp.number("FarAttenuationEnd", 0)
                                          : 0),
          .innerAngle = halfAngle("InnerAngle", 0),
          .outerAngle = halfAngle("OuterAngle", 45)};
}

// A text file spells out the ends of lines and the quotes.
std::string unescaped(std::string_view written) {
  std::string text(written);
  for (const auto& [escape, meaning] :
       {std::pair{"&cr;", "\r"}, {"&lf;", "\n"}, {"&quot;", "\""}}) {
    for (std::size_t at = 0; (at = text.find(escape, at)) != std::string::npos;)
      text.replace(at, std::strlen(escape), meaning);
  }
  return text;
}

// A record is `P: name, type, label, flags, values...`. The flag U marks the user's own, and H one
// that is hidden from the user. Maya adds two of its own with only the first flag.
void addUserProperty(const FbxRecord& record, std::uint32_t node, Attachments& all) {
  const std::string_view name = record.value().text;
  const std::string_view flags = record.value(3).text;
  if (flags.find('U') == std::string_view::npos || flags.find('H') != std::string_view::npos ||
      record.values.size() < 5 || isOneOf(name, "currentUVSet lockInfluenceWeights"))
    return;
  if (name == "UDP3DSMAX") return all.addPropertyLines(node, unescaped(record.value(4).text));
  CustomProperty& added = all.properties.emplace_back(CustomProperty{node, std::string(name)});
  const std::string type = lowerCase(record.value(1).text);
  if (isOneOf(type, "kstring datetime url")) {
    added.type = PropertyType::Text;
    added.text = unescaped(record.value(4).text);
    return;
  }
  // Any values after a single number are its limits, or the choices of an enum.
  const bool isVector = type.starts_with("vector") || type.starts_with("color");
  added.type = isVector         ? PropertyType::Numbers
               : type == "bool" ? PropertyType::Boolean
                                : PropertyType::Number;
  for (std::size_t at = 4; at < (isVector ? record.values.size() : 5); ++at)
    added.numbers.push_back(record.value(at).number);
}

}  // namespace

void addFbxAttachments(const FbxDocument& document, const FbxNode& node, Attachments& all) {
  const auto place = static_cast<std::uint32_t>(node.place);
  for (const FbxObject* it : node.model->sourcesOf("NodeAttribute", "Camera"))
    all.cameras.push_back(fbxCamera(document, it->properties, place));
  for (const FbxObject* it : node.model->sourcesOf("NodeAttribute", "Light"))
    all.lights.push_back(fbxLight(it->properties, place));
  for (const FbxRecord& record : node.model->properties.own->children)
    addUserProperty(record, place, all);
}

}  // namespace kiln::pipeline

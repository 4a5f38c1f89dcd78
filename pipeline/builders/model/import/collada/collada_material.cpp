#include "pipeline/builders/model/import/collada/collada_material.hpp"

#include <algorithm>
#include <charconv>

#include "pipeline/base/text/text.hpp"
#include "pipeline/base/text/uri.hpp"
#include "pipeline/builders/model/flatten/uv_plan.hpp"
#include "pipeline/builders/model/import/conversions.hpp"
#include "pipeline/builders/model/model_warnings.hpp"

namespace kiln::pipeline {
namespace {

// Each program puts what Collada lacks below <extra>, in a technique of its own.
XmlElement descendantNamed(XmlElement element, std::string_view name) {
  return element.find_node([&](XmlElement it) { return isNamed(it, name); });
}

std::string_view textIn(XmlElement element) { return trim(element.child_value()); }
bool isSwitchedOn(XmlElement element) { return isOneOf(lowerCase(textIn(element)), "1 true"); }

Sampling samplingIn(XmlElement sampler, XmlElement texture) {
  const auto wrap = [&](const char* name, const char* mayaWrap, const char* mayaMirror) {
    if (textIn(sampler.child(name)) == "MIRROR" ||
        isSwitchedOn(descendantNamed(texture, mayaMirror)))
      return Wrap::Mirror;
    const XmlElement repeats = descendantNamed(texture, mayaWrap);
    const bool clamps = isOneOf(textIn(sampler.child(name)), "BORDER CLAMP MIRROR_ONCE NONE") ||
                        (repeats && !isSwitchedOn(repeats));
    return clamps ? Wrap::Clamp : Wrap::Repeat;
  };
  return {wrap("wrap_s", "wrapU", "mirrorU"), wrap("wrap_t", "wrapV", "mirrorV"),
          textIn(sampler.child("magfilter")) == "NEAREST" ? Filter::Nearest : Filter::Linear};
}

std::string bytesOfHex(std::string_view text) {
  std::string digits(text);
  std::erase_if(digits, [](char c) { return isSpace(c); });
  std::string bytes;
  for (const char* at = digits.data(); at + 2 <= digits.data() + digits.size(); at += 2) {
    unsigned byte = 0;
    std::from_chars(at, at + 2, byte, 16);
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

class EffectReading {
 public:
  EffectReading(const ColladaFile& file, XmlElement source, Scene& scene)
      : file_(file), instance_(source.child("instance_effect")), scene_(scene) {
    material_.name = nameOrIdOf(source);
    effect_ = file.find(attributeOf(instance_, "url"), "effect");
    technique_ = effect_.child("profile_COMMON").child("technique");
    shading_ = technique_.find_child(
        [](XmlElement it) { return isOneOf(it.name(), "blinn constant lambert phong"); });
    if (!shading_)
      addUnsupported(material_, file.locate(source), "no effect in Collada's common profile");
  }

  // A constant effect shows only its emission, whatever the light.
  ColladaMaterial read() && {
    const bool isUnlit = isNamed(shading_, "constant") && shading_.child("emission");
    material_.surface.isUnlit = isUnlit ? 1 : 0;
    material_.surface.isTwoSided = isDoubleSided(effect_) ? 1 : 0;
    const auto [red, green, blue] =
        readColor(shading_.child(isUnlit ? "emission" : "diffuse"), ImageRole::BaseColor, 1);
    material_.baseColor = {red, green, blue, readOpacity()};
    if (!isUnlit)
      material_.emissive = readColor(shading_.child("emission"), ImageRole::Emissive, 0);
    material_.specular = readColor(shading_.child("specular"), ImageRole::Specular, 1);
    material_.roughness = roughnessOf(numbersOr(shading_.child("shininess"), 0)[0]);
    if (const float index = numbersOr(shading_.child("index_of_refraction"), 0)[0]; index >= 1)
      material_.indexOfRefraction = index;
    readTexture(descendantNamed(technique_, "bump").child("texture"), ImageRole::Normal);
    blendIfSeeThrough(material_);
    return std::move(result_);
  }

 private:
  // A material may set a parameter that its effect declares.
  XmlElement parameterNamed(std::string_view name) const {
    const std::string text(name);
    if (const XmlElement set = instance_.find_child_by_attribute("setparam", "ref", text.c_str()))
      return set;
    return effect_.find_node(
        [&](XmlElement it) { return isNamed(it, "newparam") && attributeOf(it, "sid") == name; });
  }

  // Returns the <color> or the <float> in an element, or those of the parameter that it names.
  Vector4 numbersOr(XmlElement holder, float fallback) const {
    if (const XmlElement reference = holder.child("param"))
      holder = parameterNamed(attributeOf(reference, "ref"));
    const std::vector numbers = file_.numbersIn(holder.find_child(
        [](XmlElement it) { return isOneOf(it.name(), "color float float3 float4"); }));
    Vector4 result{fallback, fallback, fallback, 1};
    for (std::size_t at = 0; at < std::min(numbers.size(), result.size()); ++at) {
      if (std::abs(numbers[at]) < 1e30) result[at] = static_cast<float>(numbers[at]);
    }
    return result;
  }

  Vector3 readColor(XmlElement holder, ImageRole role, float fallback) {
    readTexture(holder.child("texture"), role);
    const Vector4 color = numbersOr(holder, fallback);
    return material_.image(role).isThere() ? Vector3{1, 1, 1}
                                           : Vector3{color[0], color[1], color[2]};
  }

  // The attribute `opaque` says whether the alpha or the colour counts, and whether 1 or 0 is
  // opaque. Several exporters have that the wrong way round, so a surface that comes out invisible
  // is opaque.
  float readOpacity() {
    const XmlElement transparent = shading_.child("transparent");
    const std::string_view mode = attributeOf(transparent, "opaque");
    const bool isReversed = mode.ends_with("ZERO");
    const float factor = numbersOr(shading_.child("transparency"), 1)[0];
    readTexture(transparent.child("texture"), ImageRole::Opacity);
    if (ModelImage& image = material_.image(ImageRole::Opacity); image.isThere()) {
      const auto channel = mode.starts_with("RGB") ? NumberSource::Red : NumberSource::Coverage;
      image.source = isReversed ? NumberSource{channel, -factor, 1} : NumberSource{channel};
      return isReversed || factor == 0 ? 1 : factor;
    }
    const auto [red, green, blue, alpha] = numbersOr(transparent, 0);
    const float amount =
        factor *
        (mode.starts_with("RGB") ? 0.212671F * red + 0.715160F * green + 0.072169F * blue : alpha);
    const float opacity = isReversed ? 1 - amount : amount;
    return opacity > 1e-4F ? opacity : 1;
  }

  // A texture names a sampler, which names a surface, which names an image. Some name the image at
  // once.
  void readTexture(XmlElement texture, ImageRole role) {
    if (!texture) return;
    const XmlElement sampler = parameterNamed(attributeOf(texture, "texture")).child("sampler2D");
    std::string_view id =
        sampler ? textIn(sampler.child("source")) : attributeOf(texture, "texture");
    if (const XmlElement surface = parameterNamed(id).child("surface"))
      id = textIn(surface.child("init_from"));
    if (const XmlElement instance = sampler.child("instance_image"))
      id = attributeOf(instance, "url");
    const XmlElement source = file_.find(id, "image");
    const ImageName name = nameOfImage(source);
    if (!name.isThere())
      return addUnsupported(material_, file_.locate(texture), "a texture with no image");

    const auto extra = [&](const char* key, float fallback) {
      const std::vector numbers = file_.numbersIn(descendantNamed(texture, key));
      return numbers.size() == 1 && std::abs(numbers[0]) < 1e30 ? static_cast<float>(numbers[0])
                                                                : fallback;
    };
    const UvTransform transform = uvTransformWithVUp({extra("repeatU", 1), extra("repeatV", 1)},
                                                     glm::radians(extra("rotateUV", 0)),
                                                     {extra("offsetU", 0), extra("offsetV", 0)});
    material_.image(role) = {
        name, file_.locate(source), samplingIn(sampler, texture), {0, transform}};
    result_.uvSetSymbols[static_cast<std::size_t>(role)] = attributeOf(texture, "texcoord");
  }

  ImageName nameOfImage(XmlElement image) {
    const XmlElement from = image.child("init_from");
    std::string_view uri = textIn(from.child("ref") ? from.child("ref") : from);
    const XmlElement digits = from.child("hex") ? from.child("hex") : image.child("data");
    if (digits || isDataUri(uri)) {
      const std::size_t number = file_.numberOfImage(image);
      scene_.images[number] = {digits ? bytesOfHex(digits.child_value())
                                      : bytesOfDataUri(uri).value_or("")};
      return {{}, number};
    }
    if (uri.starts_with("file://")) uri.remove_prefix(std::string_view("file://").size());
    return {percentDecoded(uri)};
  }

  const ColladaFile& file_;
  XmlElement instance_;
  Scene& scene_;
  XmlElement effect_;
  XmlElement technique_;
  XmlElement shading_;
  ColladaMaterial result_;
  ModelMaterial& material_ = result_.material;
};

}  // namespace

ColladaMaterial readColladaMaterial(const ColladaFile& file, XmlElement source, Scene& scene) {
  return EffectReading(file, source, scene).read();
}

bool isDoubleSided(XmlElement element) {
  return isSwitchedOn(descendantNamed(element, "double_sided"));
}

}  // namespace kiln::pipeline

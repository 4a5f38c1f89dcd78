#include "pipeline/builders/model/import/obj/mtl_material.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/model/flatten/uv_plan.hpp"
#include "pipeline/builders/model/import/conversions.hpp"
#include "pipeline/builders/model/model_warnings.hpp"

namespace kiln::pipeline {
namespace {

struct MtlMap {
  std::string_view keywords;
  ImageRole role;
  bool isBlenders = false;  // Only Blender means this by it.
  NumberSource source;
};

// Where a material has two for one role, the earlier row wins.
const MtlMap mtlMaps[] = {
    {"map_kd", ImageRole::BaseColor},
    {"norm map_norm map_kn", ImageRole::Normal},
    {"bump map_bump", ImageRole::Normal},
    {"map_ke", ImageRole::Emissive},
    {"map_ks", ImageRole::Specular},
    {"map_ao", ImageRole::Occlusion},
    {"map_pr", ImageRole::Roughness},
    {"map_ns", ImageRole::Roughness, true},
    {"map_ns", ImageRole::Roughness, false, {NumberSource::Red, -1, 1}},
    {"map_pm", ImageRole::Metallic},
    {"refl map_refl", ImageRole::Metallic, true},
    {"map_d", ImageRole::Opacity, false, {NumberSource::Coverage}},
};

constexpr std::pair<std::string_view, std::string_view> unsupportedMaps[] = {
    {"disp map_disp", "a displacement map"},
    {"decal map_decal", "a decal"},
    {"refl map_refl", "a reflection map"},
    {"map_ps", "sheen"},
    {"map_pc", "a clear coat"},
    {"map_rma map_orm map_tr", "a kind of map that MTL does not define"}};
constexpr std::pair<std::string_view, std::string_view> unsupportedNumbers[] = {
    {"ps", "sheen"}, {"pc", "a clear coat"}, {"aniso", "anisotropy"}};

constexpr std::string_view mapOptions =
    "-blendu -blendv -bm -boost -cc -clamp -imfchan -mm -o -s -t -texres -type";

// A name may hold " #" too, as in "Map #3.png", so a comment is only what follows an extension.
std::string_view withoutComment(std::string_view path) {
  for (std::size_t at = 0; (at = path.find(" #", at + 1)) != std::string_view::npos;) {
    const std::string_view before = trim(path.substr(0, at));
    const std::string_view extension = extensionOf(unquoted(before));
    if (extension.size() > 1 && extension.size() <= 5 && (extension[1] < '0' || extension[1] > '9'))
      return before;
  }
  return path;
}

}  // namespace

// One number serves for all three.
void MtlMaterial::readNumbers(const std::string& keyword, LineWords& words) {
  const Location where = words.locate(words.place());
  if (words.hasWord() && std::string_view(words.place()).starts_with("-halo")) words.word();
  Vector3 numbers;
  numbers.fill(words.number());
  for (std::size_t at = 1; at < 3 && words.hasWord(); ++at) numbers[at] = words.number();
  if (!std::isfinite(numbers[0] + numbers[1] + numbers[2])) {
    addUnsupported(material_, where,
                   fmt::format("a statement {} that is not plain numbers", keyword));
    return;
  }
  numbers_[keyword] = numbers;
  for (const auto& [name, feature] : unsupportedNumbers) {
    if (keyword == name && numbers[0] > 0) addUnsupported(material_, where, feature);
  }
}

// Reads options such as "-bm 0.5", for as long as there are any.
void MtlMaterial::readOptions(ImageRole role, LineWords& words,
                              std::map<std::string_view, Vector2>& pairs) {
  ModelImage& image = material_.image(role);
  const bool isOneNumber = role == ImageRole::Occlusion || role == ImageRole::Roughness ||
                           role == ImageRole::Metallic || role == ImageRole::Opacity;
  while (words.hasWord()) {
    const char* start = words.place();
    const std::string_view option = words.word();
    if (!isOneOf(option, mapOptions)) return words.goBackTo(start);
    const float first = words.number();
    if (!std::isfinite(first)) {
      const std::string_view value = words.word();
      if (option == "-clamp" && value == "on") image.sampling = {Wrap::Clamp, Wrap::Clamp};
      if (const std::size_t channel = std::string_view("rgbm").find(value);
          option == "-imfchan" && value.size() == 1 && channel < 4 && isOneNumber)
        image.source.channel = static_cast<NumberSource::Channel>(channel);
      continue;
    }
    if (option == "-bm" && role == ImageRole::Normal) material_.normalScale = first;
    if (!isOneOf(option, "-mm -o -s -t")) continue;
    const float second = words.number();
    pairs[option] = {first, std::isfinite(second) ? second : option == "-o" ? 0.0F : 1.0F};
    if (option != "-mm") words.number();
  }
}

// Options come before the path, but some exporters put them after it.
void MtlMaterial::readMap(ImageRole role, LineWords& words) {
  ModelImage& image = material_.image(role);
  std::map<std::string_view, Vector2> pairs{{"-s", {1, 1}}, {"-o", {0, 0}}, {"-mm", {0, 1}}};
  readOptions(role, words, pairs);
  image.where = words.locate(words.place());
  if (!words.hasWord()) return;
  std::string_view path = withoutComment(words.restOfLine());
  for (const std::string_view option : split(mapOptions, ' '))
    path = path.substr(0, path.find(fmt::format(" {} ", option)));
  image.name.path = joinPath(folder_, withForwardSlashes(unquoted(trim(path))));
  words.goBackTo(path.data() + path.size());
  readOptions(role, words, pairs);
  image.mapping.transform = uvTransformWithVUp(pairs["-s"], 0, pairs["-o"]);
  if (pairs["-mm"] != Vector2{0, 1} && role != ImageRole::Normal)
    addUnsupported(material_, image.where, "a map with the option -mm");
}

void MtlMaterial::readStatement(const std::string& keyword, LineWords& words) {
  if (isOneOf(keyword, "aniso d illum ka kd ke ks ni ns pc pm pr ps tf tr"))
    return words.hasWord() ? readNumbers(keyword, words) : void();
  for (std::size_t rank = 0; rank < std::size(mtlMaps); ++rank) {
    const MtlMap& map = mtlMaps[rank];
    if (!isOneOf(keyword, map.keywords) || (map.isBlenders && writer_ != MtlWriter::Blender))
      continue;
    if (material_.image(map.role).isThere() && ranks_[map.role] < rank) return;
    ranks_[map.role] = rank;
    material_.image(map.role) = {.source = map.source};
    return readMap(map.role, words);
  }
  for (const auto& [keywords, feature] : unsupportedMaps) {
    if (isOneOf(keyword, keywords) && words.hasWord())
      addUnsupported(material_, words.locate(words.place()), feature);
  }
}

Vector3 MtlMaterial::colorOr(const char* keyword, Vector3 fallback) const {
  return has(keyword) ? numbers_.at(keyword) : fallback;
}

// By MTL's text a colour multiplies its image. But Maya writes black there, and other programs the
// colour that the image has replaced.
Vector3 MtlMaterial::factorOfMap(ImageRole role, const char* keyword, Vector3 fallback) const {
  if (!material_.image(role).isThere()) return colorOr(keyword, fallback);
  const Vector3 color = colorOr(keyword, {});
  return color == Vector3{0, 0, 0} || writer_ != MtlWriter::Other ? Vector3{1, 1, 1} : color;
}

// Some exporters write Tr 1 for an opaque surface. Maya writes the opacity as Tf, with illum 4.
float MtlMaterial::opacity() const {
  if (material_.image(ImageRole::Opacity).isThere())
    return factorOfMap(ImageRole::Opacity, "d", {})[0];
  if (has("d") && colorOr("d", {})[0] < 1) return colorOr("d", {})[0];
  if (has("tr") && colorOr("tr", {})[0] < 1) return 1 - colorOr("tr", {})[0];
  const auto [red, green, blue] = colorOr("tf", {});
  const bool isMayas =
      !has("d") && !has("tr") && colorOr("illum", {})[0] == 4 && red + green + blue > 0;
  return isMayas ? (red + green + blue) / 3 : 1;
}

float MtlMaterial::roughness() const {
  if (material_.image(ImageRole::Roughness).isThere())
    return factorOfMap(ImageRole::Roughness, "pr", {})[0];
  if (has("pr") || !has("ns")) return colorOr("pr", {1})[0];
  const float exponent = std::max(colorOr("ns", {})[0], 0.0F);
  return writer_ == MtlWriter::Blender ? 1 - std::sqrt(exponent / 1000) : roughnessOf(exponent);
}

// Unless it is asked for Pm, Blender writes metal as the ambient colour of a reflecting surface.
float MtlMaterial::metallic() const {
  const float model = colorOr("illum", {})[0];
  const bool isInAmbient = writer_ == MtlWriter::Blender && (model == 3 || model == 6);
  return factorOfMap(ImageRole::Metallic, "pm", isInAmbient ? colorOr("ka", {}) : Vector3())[0];
}

ModelMaterial MtlMaterial::finish() && {
  const auto [red, green, blue] = factorOfMap(ImageRole::BaseColor, "kd", {1, 1, 1});
  material_.baseColor = {red, green, blue, opacity()};
  material_.emissive = factorOfMap(ImageRole::Emissive, "ke", {});
  material_.specular = factorOfMap(ImageRole::Specular, "ks", material_.specular);
  material_.roughness = roughness();
  material_.metallic = metallic();
  material_.indexOfRefraction = colorOr("ni", {material_.indexOfRefraction})[0];
  blendIfSeeThrough(material_);
  return std::move(material_);
}

}  // namespace kiln::pipeline

#include "pipeline/builders/mesh/mesh_settings.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"

namespace kiln::pipeline {
namespace {

std::vector<std::string_view> semanticNames() {
  std::vector<std::string_view> names;
  names.reserve(allSemantics.size());
  for (const Semantic semantic : allSemantics) names.emplace_back(nameOf(semantic));
  return names;
}

void checkScale(Words& words, const Location& where) {
  if (words[0] == "auto") return;
  checkNumber(words[0], "scale", -1e30, 1e30, where);
  if (numberIn(words[0]) == 0) fail(where, "scale cannot be 0");
}

// A count stands for that many halvings.
void checkLods(Words& words, const Location& where) {
  constexpr double mostLevels = 16;
  if (words.size() == 1 && (words[0] == "true" || words[0] == "false"))
    words[0] = words[0] == "true" ? "3" : "0";
  if (const double count = words.size() == 1 ? numberIn(words[0]) : 0.5;
      count == std::floor(count)) {
    checkNumber(words[0], "lods", 0, mostLevels, where);
    words.clear();
    for (int level = 1; level <= count; ++level)
      words.push_back(fmt::format("{}", std::ldexp(1, -level)));
  }
  double previous = 1;
  for (std::string& word : words) {
    if (!(numberIn(word) > 0 && numberIn(word) < previous) ||
        static_cast<double>(words.size()) > mostLevels) {
      fail(where, fmt::format("lods cannot have '{}'", word),
           fmt::format("give a count of up to {} levels, or their falling shares of the triangles, "
                       "such as {{ 0.5, 0.1 }}",
                       mostLevels));
    }
    previous = numberIn(word);
    word = fmt::format("{}", previous);
  }
}

}  // namespace

const Setting attributesSetting{
    .name = "attributes",
    .shape = Setting::Shape::List,
    .choices = semanticNames(),
    .help =
        "What a built vertex holds, in order; by default all that the source has, or in a classic "
        "file the position. A missing colour is white, with a warning, and a model's missing uvs "
        "are zero. Anything else that is missing is an error.",
    .refine = requirePosition};

const Setting optimizeSetting =
    flagSetting("optimize", true,
                "Weld equal vertices, drop unused ones, and reorder for the GPU. No triangle or "
                "value changes. Classic files are never optimised.");

const Setting colorSpaceSetting{
    .name = "color_space",
    .choices = {"auto", "linear", "srgb"},
    .fallback = "auto",
    .help =
        "What the source's vertex colours are. Those in sRGB are made linear. With auto, glTF and "
        "Lua have linear ones, and the other formats sRGB."};
const Setting compressSetting =
    flagSetting("compress", false, "Make the file as small as can be, and lose nothing.");
const Setting creaseAngleSetting{
    .name = "crease_angle",
    .fallback = "auto",
    .help =
        "Generated normals keep an edge sharp where its faces meet at more degrees than this. With "
        "auto they follow a model's smoothing groups, a glTF without normals is flat, and "
        "elsewhere the angle is 60.",
    .refine = [](Words& words, const Location& where) {
      if (words[0] != "auto") checkNumber(words[0], "crease_angle", 0, 180, where);
    }};
const Setting flipVSetting = flagSetting("flip_v", false, "Replace each v by 1 - v.");
const Setting generateNormalsSetting{
    .name = "generate_normals",
    .choices = {"true", "false", "missing"},
    .fallback = "false",
    .help = "Compute normals in place of the source's, or only where those are missing."};
const Setting generateTangentsSetting{
    .name = "generate_tangents",
    .choices = {"true", "false", "missing"},
    .fallback = "false",
    .help = "Compute tangents in place of the source's, or only where those are missing."};
const Setting lodsSetting{.name = "lods",
                          .shape = Setting::Shape::List,
                          .help =
                              "How many simpler levels to add, each with half the triangles; or "
                              "their shares, such as { 0.5, 0.1 }.",
                          .refine = checkLods};
const Setting materialEffectSetting{
    .name = "material_effect",
    .help =
        "Build a model's own materials for this effect, and its images as textures. The mesh is "
        "checked against the effect too.",
    .refine = [](Words& words, const Location& where) {
      if (!words[0].empty()) words[0] = assetPath(words[0], where);
    }};
const Setting maxErrorSetting{.name = "max_error",
                              .fallback = "0",
                              .help =
                                  "Unless it is 0: quantize, with the fewest bits that move no "
                                  "position farther than this, in the units after scale.",
                              .refine = [](Words& words, const Location& where) {
                                checkNumber(words[0], "max_error", 0, 1e30, where);
                              }};
const Setting quantizeSetting =
    flagSetting("quantize", false, "Store attributes in small formats that a GPU reads directly.");
const Setting scaleSetting{.name = "scale",
                           .fallback = "auto",
                           .help =
                               "Multiplies the source's raw positions. With auto they become "
                               "metres, if the file states its unit.",
                           .refine = checkScale};
const Setting upAxisSetting{.name = "up_axis",
                            .choices = {"x", "y", "z", "auto"},
                            .fallback = "auto",
                            .help =
                                "The axis that points up in the source. It is turned to y. With "
                                "auto the file's own axes count, if it states them."};
const Setting windingSetting{.name = "winding",
                             .choices = {"ccw", "cw"},
                             .fallback = "ccw",
                             .help = "Which way the source's front faces run."};

const Warning fewerLevelsWarning{"fewer_levels",
                                 "A mesh is too simple for all the levels that lods asks for."};
const Warning insideOutWarning{"inside_out", "A closed mesh faces inwards."};

std::vector<double> levelShares(const Settings& settings) {
  std::vector<double> shares;
  for (const std::string& word : settings.words(lodsSetting)) shares.push_back(numberIn(word));
  return shares;
}

std::vector<Semantic> chosenAttributes(const Settings& settings) {
  std::vector<Semantic> chosen;
  for (const std::string& word : settings.words(attributesSetting)) {
    for (const Semantic semantic : allSemantics) {
      if (word == nameOf(semantic)) chosen.push_back(semantic);
    }
  }
  return chosen;
}

std::vector<Semantic> classicAttributes(const Settings& settings) {
  const std::vector<Semantic> chosen = chosenAttributes(settings);
  return chosen.empty() ? std::vector{Semantic::Position} : chosen;
}

}  // namespace kiln::pipeline

#include "pipeline/builders/mesh/mesh_settings.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "pipeline/base/spelling.hpp"
#include "pipeline/builders/mesh/mesh_spellings.hpp"

namespace kiln::pipeline {
namespace {

std::vector<std::string_view> semanticNames() {
  std::vector<std::string_view> names;
  names.reserve(allSemantics.size());
  for (const Semantic semantic : allSemantics) names.emplace_back(nameOf(semantic));
  return names;
}

void requirePosition(Words& words, const Location& where) {
  if (!words.empty() && std::ranges::count(words, "position") != 1) {
    fail(where, "the list must have 'position', once", "add it where the vertex has it");
  }
}

// `skip` may be repeated, which a setting with choices would not allow.
void checkLayout(Words& words, const Location& where) {
  std::vector<std::string_view> names;
  for (const Column& column : layoutColumns()) names.push_back(column.name);
  for (std::string& word : words) {
    word = foldKey(word);
    if (std::ranges::find(names, word) == names.end()) {
      fail(where, fmt::format("layout cannot have '{}'", word), suggestName(word, names));
    }
  }
  requirePosition(words, where);
}

}  // namespace

const Setting attributesSetting{
    .name = "attributes",
    .shape = Setting::Shape::List,
    .choices = semanticNames(),
    .help =
        "What a built vertex holds, in order. By default: all that the source has in a native "
        "file, and the position in a classic one.",
    .refine = requirePosition};

const Setting colorRangeSetting{
    .name = "color_range",
    .choices = {"auto", "1", "255"},
    .fallback = "auto",
    .help =
        "The number for full brightness. With auto it is 255 if all are whole and some exceed 1."};

const Setting indexBaseSetting{.name = "index_base",
                               .choices = {"0", "1"},
                               .fallback = "0",
                               .help = "The index of the source's first vertex."};

const Setting layoutSetting{
    .name = "layout",
    .shape = Setting::Shape::List,
    .help =
        "What the bare numbers of a vertex are, in order: position, normal, tangent, bitangent "
        "and rgb take 3, color 4, uv 2, and skip 1.",
    .refine = checkLayout};

const Setting optimizeSetting = flagSetting(
    "optimize", true, "Weld equal vertices and reorder for the GPU. Classic files never are.");

const Setting windingSetting{.name = "winding",
                             .choices = {"ccw", "cw"},
                             .fallback = "ccw",
                             .help = "Which way the source's front faces run."};

const Warning colorClampedWarning{"color_clamped", "A colour is outside its range."};
const Warning colorMissingWarning{"color_missing", "Vertices without a colour are made white."};
const Warning insideOutWarning{"inside_out", "A closed mesh faces inwards."};
const Warning leftOutWarning{"left_out", "Part of a mesh's source is not in the built file."};

std::vector<Semantic> chosenAttributes(const Settings& settings) {
  std::vector<Semantic> chosen;
  for (const std::string& word : settings.words(attributesSetting)) {
    for (const Semantic semantic : allSemantics) {
      if (word == nameOf(semantic)) chosen.push_back(semantic);
    }
  }
  return chosen;
}

}  // namespace kiln::pipeline

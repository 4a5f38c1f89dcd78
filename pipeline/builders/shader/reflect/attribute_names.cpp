#include "pipeline/builders/shader/reflect/attribute_names.hpp"

#include <algorithm>

#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

struct AttributeName {
  Semantic attribute;
  std::string_view hlsl;
  std::string_view words;
};

constexpr AttributeName attributeNames[] = {
    {Semantic::Position, "POSITION0", "position pos"},
    {Semantic::Color, "COLOR0", "color colour col"},
    {Semantic::Normal, "NORMAL0", "normal norm nrm"},
    {Semantic::Uv, "TEXCOORD0",
     "uv uvs texcoord texcoords texturecoord texturecoords texturecoordinate texturecoordinates"},
    {Semantic::Tangent, "TANGENT0", "tangent"},
    {Semantic::Joints, "BLENDINDICES0", "joints joint bones bone blendindices"},
    {Semantic::Weights, "BLENDWEIGHT0", "weights weight blendweight blendweights"},
    {Semantic::Uv1, "TEXCOORD1", ""},  // A word for uvs, and then a 1.
};

std::optional<Semantic> attributeOfWord(std::string_view word) {
  for (const AttributeName& name : attributeNames) {
    if (isOneOf(word, name.words)) return name.attribute;
  }
  return std::nullopt;
}

}  // namespace

std::optional<Semantic> attributeNamed(std::string_view name) {
  if (isPerInstance(name)) return std::nullopt;
  const std::vector<std::string> words = wordsOfName(name);
  for (std::size_t at = words.size(); at-- > 0;) {
    const std::string before = at > 0 ? words[at - 1] : "";
    auto attribute = attributeOfWord(before + words[at]);
    if (!attribute) attribute = attributeOfWord(words[at]);
    if (!attribute) continue;
    const std::string after = at + 1 < words.size() ? words[at + 1] : "0";
    if (attribute == Semantic::Uv && after == "1") return Semantic::Uv1;
    const bool isAnotherSet = isDigit(after.front()) && after != "0";
    return before == "bi" || isAnotherSet ? std::nullopt : attribute;
  }
  return std::nullopt;
}

bool isPerInstance(std::string_view name) {
  return std::ranges::count(wordsOfName(name), "instance") > 0;
}

std::string_view hlslSemanticOf(Semantic attribute) {
  return std::ranges::find(attributeNames, attribute, &AttributeName::attribute)->hlsl;
}

}  // namespace kiln::pipeline

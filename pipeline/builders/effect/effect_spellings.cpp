#include "pipeline/builders/effect/effect_spellings.hpp"

#include <algorithm>

#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

// Words at either end of a key that add nothing to its meaning.
constexpr std::string_view stateFiller = "is should enabled enable bedrawn";
constexpr std::string_view shaderFiller = "paths path locations location file name shaders shader";

struct KeySpelling {
  EffectKey key;
  std::string_view cores;  // What is left of a key without its filler.
};

constexpr KeySpelling keys[] = {
    {EffectKey::VertexShader, "vertex vert vs"},
    {EffectKey::FragmentShader, "fragment frag fs pixel ps"},
    {EffectKey::InputLayoutShader, "vertexinputlayout inputlayout"},
    {EffectKey::Shaders, "vf effect program"},
    {EffectKey::States, "renderstate renderstates renderstatebits state states"},
    {EffectKey::Defines, "defines"},
    {EffectKey::Variants, "variants"},
};

std::string coreOf(std::string_view key, std::string_view filler) {
  std::string core = foldKey(key);
  for (std::size_t before = 0; before != core.size();) {
    before = core.size();
    for (const std::string_view word : split(filler, ' ')) {
      if (core.starts_with(word)) core.erase(0, word.size());
      if (core.ends_with(word)) core.resize(core.size() - word.size());
    }
  }
  return core;
}

}  // namespace

std::vector<std::size_t> statesNamed(std::string_view key) {
  const std::string core = coreOf(key, stateFiller);
  std::vector<std::size_t> named;
  for (std::size_t i = 0; i < stateSpellings().size(); ++i) {
    if (isOneOf(core, stateSpellings()[i].keys)) named.push_back(i);
  }
  return named;
}

EffectKey effectKeyOf(std::string_view key) {
  const std::string core = coreOf(key, shaderFiller);
  if (core.empty() && foldKey(key).find("shader") != std::string::npos) return EffectKey::Shaders;
  for (const KeySpelling& spelling : keys) {
    if (isOneOf(core, spelling.cores)) return spelling.key;
  }
  return EffectKey::Unknown;
}

bool isMisspeltEffectKey(std::string_view key) {
  const auto isNear = [&](std::string_view filler, std::string_view cores) {
    return std::ranges::any_of(split(cores, ' '), [&](std::string_view core) {
      // The slip may be in the filler, which then stays on the key.
      const auto isNearWith = [&](std::string_view word) {
        return isMisspelling(coreOf(key, filler), std::string(core).append(word));
      };
      return isNearWith("") || std::ranges::any_of(split(filler, ' '), isNearWith);
    });
  };
  return std::ranges::any_of(stateSpellings(),
                             [&](const auto& it) { return isNear(stateFiller, it.keys); }) ||
         std::ranges::any_of(keys, [&](const auto& it) { return isNear(shaderFiller, it.cores); });
}

std::vector<std::string_view> cleanStateKeys() {
  std::vector<std::string_view> names;
  for (const StateSpelling& state : stateSpellings()) names.push_back(state.name);
  return names;
}

std::vector<std::string_view> usualStateKeys() {
  std::vector<std::string_view> names = cleanStateKeys();
  names.insert(names.end(), {"DepthBuffering", "DrawBothTriangleSides"});
  return names;
}

std::vector<std::string_view> cleanEffectKeys() {
  return {"vertex_shader", "fragment_shader", "render_state", "defines", "variants"};
}

}  // namespace kiln::pipeline

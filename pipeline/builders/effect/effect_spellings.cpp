#include "pipeline/builders/effect/effect_spellings.hpp"

#include <algorithm>

#include "pipeline/base/spelling.hpp"
#include "pipeline/base/text.hpp"

namespace kiln::pipeline {
namespace {

constexpr StateSpelling states[] = {
    {"alpha_transparency", &RenderState::alphaTransparency, "alphatransparency"},
    {"depth_test", &RenderState::depthTest, "depthtest depthtesting depthbuffering"},
    {"depth_write", &RenderState::depthWrite, "depthwrite depthwriting depthbuffering"},
    {"two_sided", &RenderState::twoSided,
     "twosided doublesided drawbothtrianglesides bothtrianglesides drawbothsides"},
    {"wireframe", &RenderState::wireframe, "wireframe wireframemode"},
};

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

bool isOneOf(std::string_view core, std::string_view words) {
  return std::ranges::count(split(words, ' '), core) > 0;
}

}  // namespace

std::span<const StateSpelling> stateSpellings() { return states; }

std::vector<std::size_t> statesNamed(std::string_view key) {
  const std::string core = coreOf(key, stateFiller);
  std::vector<std::size_t> named;
  for (std::size_t i = 0; i < std::size(states); ++i) {
    if (isOneOf(core, states[i].keys)) named.push_back(i);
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

std::vector<std::string_view> cleanStateKeys() {
  std::vector<std::string_view> names;
  for (const StateSpelling& state : states) names.push_back(state.name);
  return names;
}

std::vector<std::string_view> usualStateKeys() {
  std::vector<std::string_view> names = cleanStateKeys();
  names.insert(names.end(), {"DepthBuffering", "DrawBothTriangleSides"});
  return names;
}

std::vector<std::string_view> cleanEffectKeys() {
  return {"vertex_shader", "fragment_shader", "render_state"};
}

}  // namespace kiln::pipeline

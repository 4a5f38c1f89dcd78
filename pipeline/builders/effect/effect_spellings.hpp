#pragma once

// Every name that people give to the parts of an effect. Keys match without their case and
// underscores.

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "kiln/effect.hpp"

namespace kiln::pipeline {

struct StateSpelling {
  std::string_view name;  // As in the clean form.
  bool RenderState::*state;
  std::string_view keys;  // Between spaces. One key may stand for two states.
};

std::span<const StateSpelling> stateSpellings();

// The places in stateSpellings() of the states that a key or a word sets; empty if it is unknown.
std::vector<std::size_t> statesNamed(std::string_view key);

enum class EffectKey {
  Unknown,
  VertexShader,
  FragmentShader,
  InputLayoutShader,
  Shaders,  // A table around the paths, or the two of them in a list.
  States,
};

EffectKey effectKeyOf(std::string_view key);

std::vector<std::string_view> cleanStateKeys();
std::vector<std::string_view> cleanEffectKeys();
// For suggestions: the clean keys, and the other spellings that are far from them.
std::vector<std::string_view> usualStateKeys();

}  // namespace kiln::pipeline

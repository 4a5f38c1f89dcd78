#pragma once

// Every name that people give to the parts of an effect. Keys match without their case and
// underscores.

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "pipeline/builders/effect/state_spellings.hpp"

namespace kiln::pipeline {

// The places in stateSpellings() of the states that a key or a word sets; empty if it is unknown.
std::vector<std::size_t> statesNamed(std::string_view key);

enum class EffectKey {
  Unknown,
  VertexShader,
  FragmentShader,
  InputLayoutShader,
  Shaders,  // A table around the paths, or the two of them in a list.
  States,
  Defines,
  Variants,
};

EffectKey effectKeyOf(std::string_view key);

// Whether an unknown key is a slip of the fingers away from any spelling of a known one.
bool isMisspeltEffectKey(std::string_view key);

std::vector<std::string_view> cleanStateKeys();
std::vector<std::string_view> cleanEffectKeys();
// For suggestions: the clean keys, and the other spellings that are far from them.
std::vector<std::string_view> usualStateKeys();

}  // namespace kiln::pipeline

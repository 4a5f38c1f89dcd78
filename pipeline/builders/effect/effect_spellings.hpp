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
  std::string_view name;  // The spelling that the manual uses.
  std::string_view keys;  // Between spaces. One key may stand for two states.
  // Between spaces, in the order of their numbers. A value's other spellings follow it after '|'.
  std::string_view values;
  int (*get)(const RenderState& state);
  void (*set)(RenderState& state, int value);

  bool isSwitch() const { return values.starts_with("false"); }
  std::vector<std::string_view> valueNames() const;
  std::optional<int> valueNamed(std::string_view word) const;
  std::string_view valueIn(const RenderState& state) const { return valueNames()[get(state)]; }
};

// The first two are alpha_transparency and blend, which says more exactly what that means.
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

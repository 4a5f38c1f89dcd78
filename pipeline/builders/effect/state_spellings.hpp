// Every render state as an effect's source gives it. Keys and values match without their case and
// underscores.
#pragma once

#include <optional>
#include <vector>

#include "kiln/effect.hpp"

namespace kiln::pipeline {

struct StateSpelling {
  std::string_view name;  // The spelling that the manual uses.
  std::string_view keys;  // Between spaces. One key may stand for two states.
  // Between spaces, in the order of their numbers. A value's other spellings follow it after '|'.
  // It is empty if the state is a number.
  std::string_view values;
  double (*get)(const RenderState& state);
  void (*set)(RenderState& state, double value);
  // Whether `kiln inspect` and `kiln dump` show it for this effect.
  bool (*isShown)(const RenderState& state) = [](const RenderState&) { return true; };
  double least = 0;  // These two are the range of a number.
  double most = 255;

  bool isSwitch() const { return values.starts_with("false"); }
  bool isNumber() const { return values.empty(); }
  std::vector<std::string_view> valueNames() const;
  // Returns nothing for a word that is no value of it, or a number that it cannot hold.
  std::optional<double> valueNamed(std::string_view word) const;
  std::string wordFor(double value) const;
  std::string valueIn(const RenderState& state) const { return wordFor(get(state)); }
};

// A state is set after those before it here, so `stencil_pass` can set both faces, and
// `back_stencil_pass` change one.
std::span<const StateSpelling> stateSpellings();

// Whether one effect can have these values for two states.
bool canAgree(const StateSpelling& a, double ofA, const StateSpelling& b, double ofB);

}  // namespace kiln::pipeline

#pragma once

#include "pipeline/builders/effect/effect_spellings.hpp"
#include "pipeline/builders/settings.hpp"
#include "pipeline/script/document.hpp"

namespace kiln::pipeline {

extern const Setting renderStateSetting;

// Gathers an effect's states, wherever in its table they are.
class StateReader {
 public:
  // Reads a field whose key names a render state.
  void readField(Value field);
  // It names a state that is on, and so turns off all that the effect does not name.
  void readWord(Value word);

  // What the effect gives, over the setting, over the defaults.
  RenderState resolve(const Settings& settings) const;
  // The states that are on only by default.
  std::vector<std::string_view> unstated(const Settings& settings) const;

 private:
  struct Given {
    std::optional<double> value;
    Value source;
  };

  void set(std::size_t state, double value, Value source);
  std::optional<double> valueOf(std::size_t state) const;

  std::vector<Given> given_{stateSpellings().size()};
  bool listsWhatIsOn_ = false;
};

}  // namespace kiln::pipeline

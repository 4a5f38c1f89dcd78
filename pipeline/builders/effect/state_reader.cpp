#include "pipeline/builders/effect/state_reader.hpp"

#include <map>

#include <fmt/format.h>

#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"

namespace kiln::pipeline {
namespace {

std::vector<std::size_t> requireStates(std::string_view word, const Location& where) {
  std::vector<std::size_t> states = statesNamed(word);
  if (states.empty()) {
    fail(where, fmt::format("'{}' is not a render state", word),
         suggestName(word, usualStateKeys()));
  }
  return states;
}

double requireValue(const StateSpelling& state, std::string_view word, const Location& where) {
  if (const auto value = state.valueNamed(word)) return *value;
  if (state.isSwitch())
    fail(where, fmt::format("{} must be true or false, not '{}'", state.name, word));
  fail(where, fmt::format("{} cannot be '{}'", state.name, word),
       state.isNumber()
           ? fmt::format("give a {}number from {} to {}", state.valueNamed("0.5") ? "" : "whole ",
                         state.least, state.most)
           : suggestName(word, state.valueNames()));
}

// Rewrites the setting as sorted "depth_test=true" words. A bare word turns its state on.
void refineStates(Words& words, const Location& where) {
  std::map<std::string_view, std::string> states;
  for (const std::string& word : words) {
    const auto [key, text] = splitPair(word);
    for (const std::size_t index : requireStates(key, where)) {
      const StateSpelling& state = stateSpellings()[index];
      states[state.name] = state.wordFor(requireValue(state, key == word ? "true" : text, where));
    }
  }
  words.clear();
  for (const auto& [name, value] : states) words.push_back(fmt::format("{}={}", name, value));
}

std::optional<double> valueInSetting(const StateSpelling& state, const Settings& settings) {
  for (const std::string& word : settings.words(renderStateSetting)) {
    if (splitPair(word).first == state.name) return state.valueNamed(splitPair(word).second);
  }
  return std::nullopt;
}

}  // namespace

const Setting renderStateSetting{.name = "render_state",
                                 .shape = Setting::Shape::Table,
                                 .help =
                                     "The states of an effect that does not give them, such as { "
                                     "depth_test = false, depth_write = false }.",
                                 .refine = refineStates};

void StateReader::readField(Value field) {
  const std::string word = field.isText() ? std::string(field.text()) : field.describe();
  for (const std::size_t state : statesNamed(field.key())) {
    set(state, requireValue(stateSpellings()[state], word, field.location()), field);
  }
}

void StateReader::readWord(Value word) {
  listsWhatIsOn_ = true;
  if (word.text().empty() || foldKey(word.text()) == "none") return;
  for (const std::size_t state : requireStates(word.text(), word.location())) {
    set(state, requireValue(stateSpellings()[state], "true", word.location()), word);
  }
}

void StateReader::set(std::size_t state, double value, Value source) {
  for (std::size_t at = 0; at < given_.size(); ++at) {
    const Given& other = given_[at];
    if (other.value &&
        !canAgree(stateSpellings()[at], *other.value, stateSpellings()[state], value))
      source.reject(fmt::format("contradicts {}", other.source.name()), "remove one");
  }
  given_[state] = {value, source};
}

std::optional<double> StateReader::valueOf(std::size_t state) const {
  if (given_[state].value || !listsWhatIsOn_ || !stateSpellings()[state].isSwitch())
    return given_[state].value;
  return 0;
}

RenderState StateReader::resolve(const Settings& settings) const {
  RenderState result;
  for (const StateSpelling& state : stateSpellings()) {
    if (const auto value = valueInSetting(state, settings)) state.set(result, *value);
  }
  for (std::size_t state = 0; state < given_.size(); ++state) {
    if (const auto value = valueOf(state)) stateSpellings()[state].set(result, *value);
  }
  // The effect may have overruled its entry, and then the entry's choice must leave no trace.
  if (result.blend != Blend::Custom) result.customColor = result.customAlpha = {};
  if (result.twoSided) result.cullsFront = false;
  return result;
}

std::vector<std::string_view> StateReader::unstated(const Settings& settings) const {
  std::vector<std::string_view> names;
  for (std::size_t index = 0; index < given_.size(); ++index) {
    const StateSpelling& state = stateSpellings()[index];
    if (state.isSwitch() && state.get({}) != 0 && !valueOf(index) &&
        !valueInSetting(state, settings))
      names.push_back(state.name);
  }
  return names;
}

}  // namespace kiln::pipeline

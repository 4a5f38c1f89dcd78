#include "pipeline/builders/effect/effect_reader.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/core.h>

#include "pipeline/base/path.hpp"
#include "pipeline/base/spelling.hpp"
#include "pipeline/base/text.hpp"
#include "pipeline/builders/effect/effect_spellings.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::string_view namedStates =
    "render_state = { alpha_transparency = true, depth_test = true, depth_write = true, "
    "two_sided = false }";

std::optional<bool> switchOf(std::string_view word) {
  const std::string lower = lowerCase(word);
  if (lower == "true" || lower == "1") return true;
  if (lower == "false" || lower == "0") return false;
  return std::nullopt;
}

std::vector<std::size_t> requireStates(std::string_view word, const Location& where) {
  std::vector<std::size_t> states = statesNamed(word);
  if (states.empty()) {
    fail(where, fmt::format("'{}' is not a render state", word),
         suggestName(word, usualStateKeys()));
  }
  return states;
}

// Rewrites the setting as sorted "depth_test=true" words. A bare word turns its state on.
void refineStates(Words& words, const Location& where) {
  std::map<std::string_view, bool> states;
  for (const std::string& word : words) {
    const auto [key, text] = splitPair(word);
    const auto on = key == word ? true : switchOf(text);
    if (!on) fail(where, fmt::format("{} cannot be '{}'", key, text), "write true or false");
    for (const std::size_t state : requireStates(key, where)) {
      states[stateSpellings()[state].name] = *on;
    }
  }
  words.clear();
  for (const auto& [name, on] : states) words.push_back(fmt::format("{}={}", name, on));
}

bool holdsShaderPath(Value table) {
  return std::ranges::any_of(table.fields(), [](Value field) {
    const EffectKey key = effectKeyOf(field.key());
    return key == EffectKey::VertexShader || key == EffectKey::FragmentShader;
  });
}

class EffectReader {
 public:
  explicit EffectReader(Context& context) : context_(context), states_(stateSpellings().size()) {}

  Effect read(Value root, const Settings& settings) && {
    readShaderTable(root, 0);
    Effect effect{requireShader(EffectKey::VertexShader, "vertex_shader", root),
                  requireShader(EffectKey::FragmentShader, "fragment_shader", root)};
    if (const auto layout = shaders_.find(EffectKey::InputLayoutShader); layout != shaders_.end()) {
      effect.inputLayoutShader = nameOf(layout->second);
    }
    effect.stateLocation = statesPlace_ ? statesPlace_.keyLocation() : root.location();
    effect.state = resolveStates(settings, effect.stateLocation);
    return effect;
  }

 private:
  struct GivenState {
    std::optional<bool> on;
    Value source;
  };

  static ShaderName nameOf(Value path) {
    Location location = path.location();
    return {assetPath(path.text(), location), std::move(location)};
  }

  ShaderName requireShader(EffectKey key, std::string_view name, Value root) const {
    const auto found = shaders_.find(key);
    if (found == shaders_.end()) {
      fail(root.location(), fmt::format("the effect has no {}", name),
           fmt::format(R"(add {} = "Shaders/...")", name));
    }
    return nameOf(found->second);
  }

  void readShaderTable(Value table, int depth) {
    if (table.itemCount() > 0) readShaderList(table);
    for (const Value field : table.fields()) readField(field, depth);
  }

  void readShaderList(Value table) {
    if (table.itemCount() != 2) {
      table.reject(fmt::format("has {} without a key", counted(table.itemCount(), "item", "items")),
                   "a list of shaders has two paths: the vertex shader's, then the fragment's");
    }
    isClean_ = false;
    EffectKey key = EffectKey::VertexShader;
    for (const Value entry : table.entries()) {
      if (entry.keyId() == noKey) setShader(std::exchange(key, EffectKey::FragmentShader), entry);
    }
  }

  void readField(Value field, int depth) {
    const EffectKey key = effectKeyOf(field.key());
    const bool isState = !statesNamed(field.key()).empty();
    const bool isGroup =
        field.isTable() && !isState &&
        (key == EffectKey::Shaders || (key == EffectKey::Unknown && holdsShaderPath(field)));
    if (!isState && !isGroup && (key == EffectKey::Unknown || key == EffectKey::Shaders)) {
      return warnUnknown(field);
    }
    isClean_ &= depth == 0 && std::ranges::count(cleanEffectKeys(), field.key()) > 0;
    if (isState) {
      readState(field);
    } else if (isGroup) {
      readShaderTable(field, depth + 1);
    } else if (key == EffectKey::States) {
      readStates(field);
    } else {
      setShader(key, field);
    }
  }

  void setShader(EffectKey key, Value path) {
    // As a manifest's entry is written: { path = "..." }.
    for (const Value field : path.isTable() ? path.fields() : std::vector<Value>()) {
      if (foldKey(field.key()) == "path") path = field;
    }
    if (!path.isText()) path.expected("the path of a shader");
    const auto [place, added] = shaders_.try_emplace(key, path);
    if (!added) {
      path.reject(fmt::format("names the same stage as {}", place->second.name()), "remove one");
    }
  }

  void readStates(Value states) {
    statesPlace_ = states;
    if (!states.isTable()) return readStateWord(states);
    for (const Value entry : states.entries()) {
      if (entry.keyId() == noKey) readStateWord(entry);
    }
    for (const Value field : states.fields()) {
      if (statesNamed(field.key()).empty()) {
        warnUnknown(field);
      } else {
        isClean_ &= std::ranges::count(cleanStateKeys(), field.key()) > 0;
        readState(field);
      }
    }
  }

  void readStateWord(Value word) {
    if (!word.isText()) {
      statesPlace_.reject("gives states by position or number, and engines differ in their order",
                          fmt::format("name them: {}", namedStates));
    }
    listsWhatIsOn_ = true;
    if (word.text().empty() || foldKey(word.text()) == "none") return;
    for (const std::size_t state : requireStates(word.text(), word.location())) {
      setState(state, true, word);
    }
  }

  void readState(Value field) {
    const auto on = switchOf(field.isText() ? std::string(field.text()) : field.describe());
    if (!on) field.expected("true or false");
    if (!statesPlace_) statesPlace_ = field;
    for (const std::size_t state : statesNamed(field.key())) setState(state, *on, field);
  }

  void setState(std::size_t state, bool on, Value source) {
    if (states_[state].on == !on) {
      source.reject(fmt::format("contradicts {}", states_[state].source.name()), "remove one");
    }
    states_[state] = {on, source};
  }

  RenderState resolveStates(const Settings& settings, const Location& where) {
    RenderState result;
    std::vector<std::string_view> unstated;
    for (std::size_t i = 0; i < states_.size(); ++i) {
      const StateSpelling& spelling = stateSpellings()[i];
      std::optional<bool> on = states_[i].on;
      if (!on && listsWhatIsOn_) on = false;
      for (const std::string& word : settings.words(renderStateSetting)) {
        if (!on && splitPair(word).first == spelling.name) on = switchOf(splitPair(word).second);
      }
      bool& state = result.*spelling.state;
      if (!on && state) unstated.push_back(spelling.name);
      state = on.value_or(state);
    }
    if (!isClean_ && !unstated.empty()) {
      context_.report(depthUnstatedWarning.at(
          where,
          fmt::format("the effect leaves out {}: on by default here, but off in some engines",
                      join(unstated, " and ")),
          "state it in the effect, or for all of them with the setting render_state"));
    }
    return result;
  }

  void warnUnknown(Value field) {
    std::vector<std::string_view> known = cleanEffectKeys();
    std::ranges::copy(usualStateKeys(), std::back_inserter(known));
    context_.report(unknownKeyWarning.at(
        field.keyLocation(),
        fmt::format("'{}' is not a key of an effect, and is ignored", field.key()),
        fmt::format("the nearest known key is '{}'", nearestName(field.key(), known))));
  }

  Context& context_;
  std::map<EffectKey, Value> shaders_;
  std::vector<GivenState> states_;  // In the order of stateSpellings().
  Value statesPlace_;
  bool listsWhatIsOn_ = false;
  bool isClean_ = true;  // Whether every key is spelt as the manual has it.
};

}  // namespace

const Setting renderStateSetting{.name = "render_state",
                                 .shape = Setting::Shape::Table,
                                 .help = "The states of an effect that does not give them itself.",
                                 .refine = refineStates};

const Warning depthUnstatedWarning{
    "depth_unstated", "An effect in another engine's spelling does not give its depth states."};
const Warning unknownKeyWarning{"unknown_key", "An effect has a key that means nothing."};

Effect readEffect(Value root, const Settings& settings, Context& context) {
  return EffectReader(context).read(root, settings);
}

}  // namespace kiln::pipeline

#include "pipeline/builders/effect/effect_reader.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "pipeline/base/paths/path.hpp"
#include "pipeline/base/text/spelling.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/effect/state_reader.hpp"
#include "pipeline/builders/shader/shader_settings.hpp"

namespace kiln::pipeline {
namespace {

constexpr std::string_view namedStates =
    "render_state = { alpha_transparency = true, depth_test = true, depth_write = true, "
    "two_sided = false }";

Variant readVariant(Value variant) {
  const std::string& name = variant.key();
  if (name.empty() ||
      !std::ranges::all_of(name, [](char c) { return isNamePart(c) || c == '-'; })) {
    fail(variant.keyLocation(), fmt::format("'{}' cannot be the name of a variant", name),
         "it goes into a file's name: use letters, digits, '_' and '-'");
  }
  return {name, readSetting(definesSetting, variant), variant.keyLocation()};
}

std::vector<Variant> readVariants(Value table) {
  if (!table.isTable() || table.itemCount() > 0) {
    table.reject("must give each variant a name and its defines",
                 "write variants = { fog = { FOG = 1 } }");
  }
  std::vector<Variant> variants;
  for (const Value variant : table.fields()) variants.push_back(readVariant(variant));
  return variants;
}

bool holdsShaderPath(Value table) {
  return std::ranges::any_of(table.fields(), [](Value field) {
    const EffectKey key = effectKeyOf(field.key());
    return key == EffectKey::VertexShader || key == EffectKey::FragmentShader;
  });
}

class EffectReader {
 public:
  explicit EffectReader(Context& context) : context_(context) {}

  Effect read(Value root, const Settings& settings) && {
    readShaderTable(root, 0);
    Effect effect{requireShader(EffectKey::VertexShader, "vertex_shader", root)};
    // A key that is not known may have been meant for it.
    if (shaders_.contains(EffectKey::FragmentShader) || hasUnknownKeys_)
      effect.fragmentShader = requireShader(EffectKey::FragmentShader, "fragment_shader", root);
    if (const auto layout = shaders_.find(EffectKey::InputLayoutShader); layout != shaders_.end()) {
      effect.inputLayoutShader = nameOf(layout->second);
    }
    effect.stateLocation = statesPlace_ ? statesPlace_.keyLocation() : root.location();
    effect.state = states_.resolve(settings);
    if (effect.fragmentShader.path.empty()) effect.state.colorMask = 0;  // The colour is undefined.
    if (!isClean_) warnUnstated(states_.unstated(settings), effect.stateLocation);
    if (defines_) effect.defines = readSetting(definesSetting, defines_);
    if (variants_) effect.variants = readVariants(variants_);
    return effect;
  }

 private:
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
    } else if (key == EffectKey::Defines || key == EffectKey::Variants) {
      const Value first = std::exchange(key == EffectKey::Defines ? defines_ : variants_, field);
      if (first) field.reject(fmt::format("repeats {}", first.name()), "remove one");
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
    states_.readWord(word);
  }

  void readState(Value field) {
    if (!statesPlace_) statesPlace_ = field;
    states_.readField(field);
  }

  void warnUnstated(const std::vector<std::string_view>& states, const Location& where) {
    if (states.empty()) return;
    context_.report(depthUnstatedWarning.at(
        where,
        fmt::format("the effect leaves out {}: on by default here, but off in some engines",
                    join(states, " and ")),
        "state it in the effect, or for all of them with the setting render_state"));
  }

  void warnUnknown(Value field) {
    hasUnknownKeys_ = true;
    std::vector<std::string_view> known = cleanEffectKeys();
    std::ranges::copy(usualStateKeys(), std::back_inserter(known));
    const std::string cause = fmt::format("'{}' is not a key of an effect", field.key());
    // Ignoring one of these would change the picture.
    for (const auto& [start, remedy] :
         {std::pair("geometry", "Kiln has no geometry shaders"),
          {"tess", "Kiln has no tessellation shaders"},
          {"convention", "it is a setting of the list shaders, in the manifest"},
          {"stencil", "give each state a key of its own, such as stencil_compare"},
          {"polygonoffset", "use depth_bias and depth_bias_slope"}}) {
      if (foldKey(field.key()).starts_with(start) && field.describe() != "false")
        return context_.report(unknownKeyWarning.lossAt(field.keyLocation(), cause, remedy));
    }
    const std::string_view nearest = nearestName(field.key(), known);
    context_.report(
        isMisspeltEffectKey(field.key())
            ? unknownKeyWarning.lossAt(field.keyLocation(), cause,
                                       fmt::format("did you mean '{}'?", nearest))
            : unknownKeyWarning.at(field.keyLocation(), cause + ", and is ignored",
                                   fmt::format("the nearest known key is '{}'", nearest)));
  }

  Context& context_;
  std::map<EffectKey, Value> shaders_;
  StateReader states_;
  Value statesPlace_;
  Value defines_;
  Value variants_;
  bool hasUnknownKeys_ = false;
  bool isClean_ = true;  // Whether every key is spelt as the manual has it.
};

}  // namespace

const Warning depthUnstatedWarning{
    "depth_unstated", "An effect in another engine's spelling does not give its depth states."};
const Warning unknownKeyWarning{
    "unknown_key",
    "An effect has a key that means nothing. A misspelling of a known key is an error."};

Effect readEffect(Value root, const Settings& settings, Context& context) {
  return EffectReader(context).read(root, settings);
}

}  // namespace kiln::pipeline

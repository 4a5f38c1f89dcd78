#include "pipeline/builders/effect/effect_inspector.hpp"

#include <fmt/core.h>

#include "pipeline/base/text.hpp"
#include "pipeline/builders/asset_type.hpp"
#include "pipeline/builders/effect/effect_spellings.hpp"
#include "pipeline/builders/shader/shader_builder.hpp"

namespace kiln::pipeline {
namespace {

EffectView viewOf(const BuiltFile& file) {
  return file.checked(file.container ? viewEffect(file.bytes, file.target)
                                     : viewClassicEffect(file.bytes));
}

void addFacts(const BuiltFile& file, Fact& facts) {
  const EffectView effect = viewOf(file);
  Fact states;
  for (const StateSpelling& spelling : stateSpellings()) {
    states.add(std::string(spelling.name), effect.state.*spelling.state);
  }
  facts.add("vertex_shader", effect.vertexShader)
      .add("fragment_shader", effect.fragmentShader)
      .add("render_state", std::move(states));
}

void addFields(const BuiltFile& file, std::vector<Field>& fields) {
  const EffectView effect = viewOf(file);
  std::vector<std::string_view> on;
  for (const StateSpelling& spelling : stateSpellings()) {
    if (effect.state.*spelling.state) on.push_back(spelling.name);
  }
  fields.push_back(
      {file.container ? file.container->find(renderStateTag).data : file.bytes.first(1),
       fmt::format("render state: {}", on.empty() ? "all off" : join(on, ", "))});

  const auto addPath = [&](std::string_view stage, std::string_view path, std::size_t lengthAt) {
    fields.push_back({std::as_bytes(std::span(path.data(), path.size() + 1)),
                      fmt::format("{} shader path: {}", stage, path)});
    if (file.container) return;
    fields.push_back({file.bytes.subspan(lengthAt, 1),
                      fmt::format("{} path length: {}", stage, path.size() + 1)});
  };
  addPath("vertex", effect.vertexShader, offsetof(ClassicEffectHeader, vertexPathLength));
  addPath("fragment", effect.fragmentShader, offsetof(ClassicEffectHeader, fragmentPathLength));
}

std::string quotedSource(std::string_view path, const BuiltFile& file) {
  if (const std::string prefix = runTimePath({}); path.starts_with(prefix)) {
    path.remove_prefix(prefix.size());
  }
  if (file.container && path.ends_with(nativeShaderExtension)) {
    path.remove_suffix(nativeShaderExtension.size());
  }
  return luaQuoted(path);
}

std::string dump(const BuiltFile& file) {
  const EffectView effect = viewOf(file);
  std::string text = fmt::format(
      "return {{\n  vertex_shader = {},\n  fragment_shader = {},\n  render_state = {{\n",
      quotedSource(effect.vertexShader, file), quotedSource(effect.fragmentShader, file));
  for (const StateSpelling& spelling : stateSpellings()) {
    text += fmt::format("    {} = {},\n", spelling.name, effect.state.*spelling.state);
  }
  return text + "  },\n}\n";
}

}  // namespace

const Inspector effectInspector{addFacts, addFields, dump};

}  // namespace kiln::pipeline

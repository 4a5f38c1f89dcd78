#include "pipeline/builders/effect/effect_inspector.hpp"

#include <fmt/format.h>

#include "pipeline/base/text/json.hpp"
#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/asset_type.hpp"
#include "pipeline/builders/effect/effect_spellings.hpp"
#include "pipeline/builders/shader/shader_builder.hpp"
#include "pipeline/builders/shader/shader_job.hpp"

namespace kiln::pipeline {
namespace {

EffectView viewOf(const BuiltFile& file) {
  return file.checked(file.container ? viewEffect(file.bytes, file.target)
                                     : viewClassicEffect(file.bytes));
}

Bytes definesSectionOf(const BuiltFile& file) {
  return file.container ? file.container->find(definesTag).data : Bytes();
}

Words storedDefinesOf(const BuiltFile& file) {
  const auto lines = split(terminatedText(definesSectionOf(file)).value_or(""), '\n');
  return {lines.begin(), lines.end()};
}

void addFacts(const BuiltFile& file, Json& facts) {
  const EffectView effect = viewOf(file);
  Json states;
  for (const StateSpelling& spelling : stateSpellings()) {
    if (!spelling.isShown(effect.state)) continue;
    const double value = spelling.get(effect.state);
    states[std::string(spelling.name)] = spelling.isSwitch()   ? Json(value != 0)
                                         : spelling.isNumber() ? Json(value)
                                                               : Json(spelling.wordFor(value));
  }
  facts.update({{"vertex_shader", effect.vertexShader},
                {"fragment_shader", effect.fragmentShader},
                {"render_state", std::move(states)}});
  if (const Words defines = storedDefinesOf(file); !defines.empty())
    facts["defines"] = Json(defines);
}

void addFields(const BuiltFile& file, std::vector<Field>& fields) {
  const EffectView effect = viewOf(file);
  Words on;
  for (const StateSpelling& spelling : stateSpellings()) {
    if (spelling.get(effect.state) == 0 || !spelling.isShown(effect.state)) continue;
    on.emplace_back(spelling.name)
        .append(spelling.isSwitch() ? "" : fmt::format(" {}", spelling.valueIn(effect.state)));
  }
  fields.push_back(
      {file.container ? file.container->find(renderStateTag).data : file.bytes.first(1),
       fmt::format("render state: {}", on.empty() ? "all off" : join(on, ", "))});

  if (const Bytes more = file.container ? file.container->find(moreStateTag).data : Bytes();
      !more.empty())
    fields.push_back(
        {more, "more state: depth bias, stencil, blend factors, colour mask, culling, coverage"});

  const auto addPath = [&](std::string_view stage, std::string_view path, std::size_t lengthAt) {
    fields.push_back({std::as_bytes(std::span(path.data(), path.size() + 1)),
                      fmt::format("{} shader path: {}", stage, path)});
    if (file.container) return;
    fields.push_back({file.bytes.subspan(lengthAt, 1),
                      fmt::format("{} path length: {}", stage, path.size() + 1)});
  };
  addPath("vertex", effect.vertexShader, offsetof(ClassicEffectHeader, vertexPathLength));
  addPath("fragment", effect.fragmentShader, offsetof(ClassicEffectHeader, fragmentPathLength));
  if (const Words defines = storedDefinesOf(file); !defines.empty())
    fields.push_back({definesSectionOf(file), "defines: " + join(defines, " ")});
}

std::string quotedSource(std::string_view path, const BuiltFile& file) {
  if (const std::string prefix = runTimePath({}); path.starts_with(prefix)) {
    path.remove_prefix(prefix.size());
  }
  if (file.container && path.ends_with(nativeShaderExtension)) {
    path.remove_suffix(nativeShaderExtension.size());
  }
  return luaQuoted(file.container ? withoutShaderTag(path, storedDefinesOf(file))
                                  : std::string(path));
}

std::string dump(const BuiltFile& file) {
  const EffectView effect = viewOf(file);
  std::string text = fmt::format(
      "return {{\n  vertex_shader = {},\n{}  render_state = {{\n",
      quotedSource(effect.vertexShader, file),
      effect.fragmentShader.empty()
          ? ""
          : fmt::format("  fragment_shader = {},\n", quotedSource(effect.fragmentShader, file)));
  for (const StateSpelling& spelling : stateSpellings()) {
    if (!spelling.isShown(effect.state)) continue;
    const std::string value = spelling.valueIn(effect.state);
    text += fmt::format("    {} = {},\n", spelling.name,
                        spelling.isSwitch() || spelling.isNumber() ? value : luaQuoted(value));
  }
  Words defines = storedDefinesOf(file);
  for (std::string& define : defines) define = luaQuoted(define);
  return text + fmt::format("  }},\n{}}}\n",
                            defines.empty()
                                ? ""
                                : fmt::format("  defines = {{ {} }},\n", join(defines, ", ")));
}

bool isEffectFile(Bytes file) { return isNativeFile(file) || viewClassicEffect(file); }

}  // namespace

const Inspector effectInspector{isEffectFile, addFacts, addFields, dump};

}  // namespace kiln::pipeline

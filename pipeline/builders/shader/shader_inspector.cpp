#include "pipeline/builders/shader/shader_inspector.hpp"

#include <fmt/core.h>

#include "kiln/shader.hpp"
#include "pipeline/base/text.hpp"

namespace kiln::pipeline {
namespace {

// A classic shader is nothing but its code.
Bytes codeOf(const BuiltFile& file) {
  return file.container ? file.checked(viewShader(file.bytes, file.target)).code : file.bytes;
}

void addFacts(const BuiltFile& file, Fact& facts) {
  if (file.container) {
    const ShaderView shader = file.checked(viewShader(file.bytes, file.target));
    facts.add("stage", nameOf(shader.stage)).add("language", nameOf(shader.language));
  }
  facts.add("code_size", codeOf(file).size());
}

void addFields(const BuiltFile& file, std::vector<Field>& fields) {
  if (file.container) {
    const ShaderView shader = file.checked(viewShader(file.bytes, file.target));
    const Bytes info = file.container->find(shaderInfoTag).data;
    fields.push_back({info.subspan(offsetof(ShaderInfo, stage), 1),
                      fmt::format("stage: {}", nameOf(shader.stage))});
    fields.push_back({info.subspan(offsetof(ShaderInfo, language), 1),
                      fmt::format("language: {}", nameOf(shader.language))});
  }
  for (Bytes rest = codeOf(file); !rest.empty();) {
    const Bytes line = rest.first(std::min(asText(rest).find('\n'), rest.size() - 1) + 1);
    fields.push_back({line, fmt::format("code: {}", trim(asText(line)))});
    rest = rest.subspan(line.size());
  }
}

std::string dump(const BuiltFile& file) { return std::string(asText(codeOf(file))); }

}  // namespace

const Inspector shaderInspector{addFacts, addFields, dump};

}  // namespace kiln::pipeline

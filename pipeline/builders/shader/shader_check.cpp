#include "pipeline/builders/shader/shader_check.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "pipeline/builders/shader/glslang.hpp"
#include "pipeline/builders/shader/lenient_glsl.hpp"
#include "pipeline/builders/shader/shader_settings.hpp"

namespace kiln::pipeline {
namespace {

constexpr int versionWithoutDirective = 110;

std::vector<CompilerMessage> compile(const PreprocessedShader& shader, std::string preamble) {
  GlslangShader unit(shader.stage, shader.language, shader.code, std::move(preamble));
  bool succeeded =
      unit.shader.parse(GetDefaultResources(), versionWithoutDirective, false, unit.rules);
  std::string log = unit.shader.getInfoLog();
  if (succeeded) {
    glslang::TProgram program;
    program.addShader(&unit.shader);
    succeeded = program.link(unit.rules);
    log += program.getInfoLog();
  }
  std::vector<CompilerMessage> messages = parseLog(log);
  if (!succeeded) messages.push_back({Severity::Error, 0, 0, {}, "the shader does not compile"});
  return messages;
}

void requireEntryPoint(const std::vector<CompilerMessage>& messages,
                       const PreprocessedShader& shader) {
  const bool missing = std::ranges::any_of(messages, [](const CompilerMessage& message) {
    return message.text.find("Missing entry point") != std::string::npos ||
           message.text.find("Entry point not found") != std::string::npos;
  });
  if (!missing && !shader.code.empty()) return;
  fail(shader.locate(0),
       fmt::format("the shader has no function main as {}",
                   shader.language == Language::Glsl ? "GLSL" : "HLSL"),
       "the entry point must be called main, with each API's under "
       "#if defined(KILN_OPENGL) or #if defined(KILN_D3D11)");
}

}  // namespace

void checkShader(const PreprocessedShader& shader, Context& context) {
  std::string preamble;
  std::vector<CompilerMessage> messages;
  for (bool again = true; again;) {
    messages = compile(shader, preamble);
    const auto error = std::ranges::find(messages, Severity::Error, &CompilerMessage::severity);
    if (error == messages.end() || shader.language != Language::Glsl) break;
    const std::string declarations = oldTextureFunction(error->token, shader.stage);
    again = preamble.find(declarations) == std::string::npos;
    if (again) {
      preamble += declarations;
      context.report(lenientGlslWarning.at(shader.locate(error->line, error->token),
                                           fmt::format("{} is not in core GLSL", error->token),
                                           "use texture() or textureLod()"));
    }
  }
  requireEntryPoint(messages, shader);
  reportMessages(
      messages,
      [&](const CompilerMessage& message) { return shader.locate(message.line, message.token); },
      context);
}

}  // namespace kiln::pipeline

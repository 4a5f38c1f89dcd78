#include "pipeline/builders/shader/compile/compiler.hpp"

#include <algorithm>

#include <fmt/core.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#undef snprintf  // On Windows glslang renames it, which would break std::snprintf in later headers.

#include "pipeline/builders/shader/preprocess/lenient_glsl.hpp"
#include "pipeline/builders/shader/shader_settings.hpp"

namespace kiln::pipeline {
namespace {

constexpr int driversDefaultVersion = 110;
constexpr int portableVersion = 450;

bool isError(const CompilerMessage& message) { return message.severity == Severity::Error; }

// An older #version only holds a shader back, since Kiln writes the one that each target needs.
std::string withPortableVersion(std::string code) {
  if (code.starts_with("#version") && !code.starts_with("#version 460"))
    code.erase(0, code.find('\n'));
  return code;
}

void setRules(GlslangShader& unit, Rules rules, Language language) {
  glslang::TShader& shader = unit.shader;
  if (language == Language::Hlsl) shader.setEnvTargetHlslFunctionality1();  // Keeps the semantics.
  if (rules == Rules::Driver) return;
  unit.rules = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
  shader.setEnvInput(glslang::EShSourceGlsl, shader.getStage(), glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_0);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
  // Only so that the parser lets slots be left out.
  shader.setAutoMapBindings(true);
  shader.setAutoMapLocations(true);
}

SpirvWords spirvOf(glslang::TShader& shader, glslang::TProgram& program) {
  shader.setAutoMapBindings(false);
  shader.setAutoMapLocations(false);
  for (int kind = 0; kind < glslang::EResCount; ++kind) {
    shader.setShiftBinding(static_cast<glslang::TResourceType>(kind), explicitBindingShift);
  }
  if (!program.mapIO()) return {};
  SpirvWords spirv;
  spv::SpvBuildLogger logger;
  glslang::GlslangToSpv(*program.getIntermediate(shader.getStage()), spirv, &logger);
  spirv[1] = glslang::EShTargetSpv_1_0;  // A driver's rules leave the version out.
  return spirv;
}

Translation translateOnce(const PreprocessedShader& shader, Rules rules, std::string preamble) {
  const bool isVulkan = rules == Rules::Vulkan;
  GlslangShader unit(shader.stage, shader.language,
                     isVulkan ? withPortableVersion(shader.code) : shader.code,
                     std::move(preamble));
  setRules(unit, rules, shader.language);
  const bool parsed = unit.shader.parse(
      GetDefaultResources(), isVulkan ? portableVersion : driversDefaultVersion, false, unit.rules);
  glslang::TProgram program;
  program.addShader(&unit.shader);
  Translation result;
  if (parsed && program.link(unit.rules)) result.spirv = spirvOf(unit.shader, program);
  result.messages = parseLog(std::string(unit.shader.getInfoLog()) + program.getInfoLog());
  // For HLSL it is only a warning.
  for (CompilerMessage& message : result.messages) {
    if (message.text.find("Entry point not found") == std::string::npos) continue;
    message = {Severity::Error, 0, 0, {}, "Missing entry point"};
    result.spirv.clear();
  }
  if (result.spirv.empty())
    result.messages.push_back({Severity::Error, 0, 0, {}, "the shader does not compile"});
  return result;
}

}  // namespace

Translation translate(const PreprocessedShader& shader, Rules rules) {
  if (rules == Rules::Vulkan) {
    return translateOnce(
        shader, rules,
        "#define gl_VertexID gl_VertexIndex\n#define gl_InstanceID gl_InstanceIndex\n");
  }
  std::string preamble;
  std::vector<CompilerMessage> allowances;
  for (;;) {
    Translation result = translateOnce(shader, rules, preamble);
    const auto error = std::ranges::find_if(result.messages, isError);
    const bool mayAllow = error != result.messages.end() && shader.language == Language::Glsl;
    const std::string declarations = mayAllow ? oldTextureFunction(error->token, shader.stage) : "";
    if (preamble.find(declarations) != std::string::npos) {
      result.messages.insert(result.messages.begin(), allowances.begin(), allowances.end());
      return result;
    }
    preamble += declarations;
    allowances.push_back({Severity::Warning, 0, error->line, error->token,
                          fmt::format("{} is not in core GLSL", error->token),
                          "use texture() or textureLod()", &lenientGlslWarning});
  }
}

std::vector<CompilerMessage> checkGlsl(Stage stage, std::string code) {
  GlslangShader unit(stage, Language::Glsl, std::move(code));
  unit.shader.parse(GetDefaultResources(), driversDefaultVersion, false, unit.rules);
  return parseLog(unit.shader.getInfoLog());
}

}  // namespace kiln::pipeline

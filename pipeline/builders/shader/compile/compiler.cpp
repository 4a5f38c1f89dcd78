#include "pipeline/builders/shader/compile/compiler.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#undef snprintf  // On Windows glslang renames it, which would break std::snprintf in later headers.

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/shader/preprocess/lenient_glsl.hpp"
#include "pipeline/builders/shader/shader_settings.hpp"

namespace kiln::pipeline {
namespace {

constexpr int driversDefaultVersion = 110;
constexpr int portableVersion = 450;

bool isError(const CompilerMessage& message) { return message.severity == Severity::Error; }

// One way to read a shader.
struct Dialect {
  Rules rules;
  int version = 0;  // This replaces the source's own #version, unless it is 0.
  std::string preamble;
};

int versionOf(const std::string& code) {
  return code.starts_with("#version") ? std::atoi(code.c_str() + std::strlen("#version")) : 0;
}

bool isEsVersion(std::string_view code) { return lineOf(code, 1).ends_with(" es"); }

std::string withVersion(std::string code, int version) {
  if (version != 0 && versionOf(code) != 0) code.erase(0, code.find('\n'));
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

Translation translateOnce(const PreprocessedShader& shader, const Dialect& dialect) {
  GlslangShader unit(shader.stage, shader.language, withVersion(shader.code, dialect.version),
                     dialect.preamble);
  setRules(unit, dialect.rules, shader.language);
  const bool parsed = unit.shader.parse(
      GetDefaultResources(), dialect.version != 0 ? dialect.version : driversDefaultVersion, false,
      unit.rules);
  glslang::TProgram program;
  program.addShader(&unit.shader);
  Translation result{.usedVulkanRules = dialect.rules == Rules::Vulkan};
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

// Kiln writes the #version that each target needs, so an older one would only hold a shader back.
Dialect vulkanDialectFor(const PreprocessedShader& shader) {
  return {Rules::Vulkan, std::max(versionOf(shader.code), portableVersion),
          "#define gl_VertexID gl_VertexIndex\n#define gl_InstanceID gl_InstanceIndex\n"};
}

// Drivers forgive much, so many shaders use features that their #version lacks. The dialects are
// Vulkan's GLSL, then 330, then the shader's own version, then 130, then 450. Version 330 has
// nearly all of the older ones, but there a name such as `flat` is taken, and so is `texture` by
// the macros.
std::vector<Dialect> portableDialectsFor(const PreprocessedShader& shader) {
  const std::string layout = oldTextureMacros() + "layout(std140) uniform;\n";
  const int own = versionOf(shader.code);
  std::vector<Dialect> all{vulkanDialectFor(shader)};
  if (own < 420 && shader.stage != Stage::Compute) all.push_back({Rules::Driver, 330, layout});
  // From version 140 on, glslang crashes on texture2D unless the macros have replaced it.
  if (own != 330)
    all.push_back({Rules::Driver, 0,
                   own >= 430   ? layout + "layout(std430) buffer;\n"
                   : own >= 140 ? layout
                                : ""});
  if (own >= 140 && own <= 330)
    all.push_back({Rules::Driver, 130, "#extension GL_ARB_explicit_attrib_location : enable\n"});
  if (own < portableVersion)
    all.push_back({Rules::Driver, portableVersion, layout + "layout(std430) buffer;\n"});
  return all;
}

// If no dialect fits, the error that counts is that of the one that got the farthest.
Translation translatePortable(const PreprocessedShader& shader) {
  const auto reachOf = [](const Translation& it) {
    const std::uint32_t line = std::ranges::find_if(it.messages, isError)->line;
    return line == 0 ? UINT32_MAX : line;  // The linker's errors have no line.
  };
  const auto says = [](const Translation& it, std::string_view words) {
    return std::ranges::find_if(it.messages, isError)->text.find(words) != std::string::npos;
  };
  std::optional<Translation> best;
  for (const Dialect& dialect : portableDialectsFor(shader)) {
    Translation result = translateOnce(shader, dialect);
    if (!result.spirv.empty()) {
      std::erase_if(result.messages, [](const CompilerMessage& it) {
        return it.text.find("deprecated in version") != std::string::npos;
      });
      return result;
    }
    if (says(result, "only allowed when using GLSL for Vulkan"))
      return translateOnce(shader, vulkanDialectFor(shader));
    if (!best || reachOf(result) > reachOf(*best) ||
        (reachOf(result) == reachOf(*best) && says(*best, "GLSL for Vulkan")))
      best = std::move(result);
  }
  return std::move(best.value());
}

}  // namespace

Translation translate(const PreprocessedShader& shader, Rules rules) {
  if (rules == Rules::Portable) return translatePortable(shader);
  if (rules == Rules::Vulkan) return translateOnce(shader, vulkanDialectFor(shader));
  const int version = versionOf(shader.code);
  std::string preamble =
      version >= 140 && version < 420 && !isEsVersion(shader.code) ? oldTextureMacros() : "";
  std::vector<CompilerMessage> allowances;
  for (;;) {
    Translation result = translateOnce(shader, {rules, 0, preamble});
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

#include "pipeline/builders/shader/compile/front_end.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/base/wire.hpp"
#include "pipeline/builders/shader/compile/compiler.hpp"
#include "pipeline/builders/shader/reflect/loose_uniforms.hpp"
#include "pipeline/builders/shader/reflect/reflector.hpp"
#include "pipeline/builders/shader/spirv/flatten_blocks.hpp"
#include "pipeline/builders/shader/spirv/gather_uniforms.hpp"
#include "pipeline/builders/shader/spirv/joints.hpp"
#include "pipeline/builders/shader/spirv/opengl_dialect.hpp"
#include "pipeline/builders/shader/spirv/optimizer.hpp"

namespace kiln::pipeline {
namespace {

struct SharedWork {
  std::vector<CompilerMessage> messages;
  std::optional<CompiledShader> compiled;
};

// So that the optimiser, which would drop them too, changes nothing that the other stage can see.
void removeUnused(CompiledShader& shader) {
  for (const Variable& input : shader.declared.inputs) {
    if (!input.isUsed) shader.module.removeVariable(input.id);
  }
  for (const Resource& resource : shader.declared.resources) {
    if (!resource.isUsed) shader.module.removeVariable(resource.id);
  }
}

void requirePortableWords(const PreprocessedShader& shader) {
  const auto refuse = [&](std::string_view word, std::string_view why, std::string remedy) {
    if (findWord(shader.code, word) != std::string::npos)
      fail(shader.locateWord(word), fmt::format("'{}' {}", word, why), std::move(remedy));
  };
  refuse("pixel_center_integer", "is not portable: only OpenGL has it",
         "take 0.5 from gl_FragCoord");
  for (const std::string_view name : {looseUniformsName, targetBlockName})
    refuse(name, "is the name of a block that Kiln adds", "choose another name");
}

// Returns the members of the block that now has the loose uniforms.
std::vector<Member> makePortable(SpirvModule& module, const PreprocessedShader& shader,
                                 bool usedVulkanRules, std::vector<Member> members) {
  requirePortableWords(shader);
  removeUniformLocations(module);
  if (!usedVulkanRules) convertOpenGlBuiltIns(module, shader);
  if (shader.stage == Stage::Vertex) readJointsAsUnsigned(module);
  // Vulkan's rules let a struct through if it has nothing but samplers.
  if (usedVulkanRules && looseVariablesOf(module).empty()) return {};
  if (members.empty()) members = looseUniformsOf(module);
  gatherLooseUniforms(module, members, shader);
  return members;
}

SharedWork compile(const PreprocessedShader& shader, Rules rules, bool optimizes,
                   const std::vector<Member>& chosenUniforms) {
  Translation translation = translate(shader, rules);
  if (translation.spirv.empty()) return {std::move(translation.messages)};
  CompiledShader compiled{SpirvModule(translation.spirv)};
  std::vector<Member> loose;
  if (rules == Rules::Portable)
    loose = makePortable(compiled.module, shader, translation.usedVulkanRules, chosenUniforms);
  flattenInterfaceBlocks(compiled.module);
  compiled.declared = reflect(compiled.module, shader, loose);
  removeUnused(compiled);
  if (optimizes) {
    compiled.module = optimized(compiled.module);
    stripPrivateNames(compiled.module);
  }
  return {std::move(translation.messages), std::move(compiled)};
}

bool says(const CompilerMessage& message, std::string_view words) {
  return message.text.find(words) != std::string::npos;
}

// The remedy for an error that may come from taking a file for the other kind.
std::string adviceOnStyle(const PreprocessedShader& shader, bool isPortable) {
  const auto mentions = [&](std::string_view word) {
    return std::ranges::any_of(shader.files, [&](const SourceFile& file) {
      return file.contents.find(word) != std::string_view::npos;
    });
  };
  const bool hasHlsl = mentions("SV_") || mentions("EAE6320_PLATFORM_D3D");
  if (isPortable && hasHlsl)
    return R"(if the file has a branch for each API, set style = "branching")";
  if (!isPortable && !hasHlsl && mentions("#version"))
    return R"(if the file is GLSL for every API, set style = "portable")";
  return {};
}

void explain(CompilerMessage& message, const PreprocessedShader& shader,
             const FrontEndOptions& options) {
  if (message.severity != Severity::Error) return;
  message.remedy = adviceOnStyle(shader, options.isPortable);
  if (says(message, "non-opaque uniforms outside a block")) {
    message.text = options.isPortable ? "a shader that uses Vulkan's own GLSL, such as sets or "
                                        "push constants, can have no uniform outside a block"
                                      : "Vulkan's GLSL has no uniform outside a block";
    message.remedy = fmt::format("put it in one: uniform Name {{ ... }};{}{}",
                                 message.remedy.empty() ? "" : "\n", message.remedy);
  } else if (shader.code.empty() || says(message, "Missing entry point")) {
    message.text = fmt::format("the shader has no function main for {}", nameOf(options.target));
    if (options.isPortable || !message.remedy.empty()) return;
    message.remedy =
        fmt::format("the entry point must be called main, with this API's under #if defined({})",
                    macroOf(options.target));
  }
}

}  // namespace

CompiledShader runFrontEnd(const PreprocessedShader& shader, const FrontEndOptions& options,
                           Context& context) {
  const Rules rules = options.isPortable                                          ? Rules::Portable
                      : shaderRulesOf(options.target).language == Language::Spirv ? Rules::Vulkan
                                                                                  : Rules::Driver;
  const bool optimizes = options.optimizes && rules != Rules::Driver;
  WireWriter key;
  key(std::string("shader"), shader.stage, shader.language, rules, optimizes, shader.code,
      options.looseUniforms);
  SharedWork work = *context.remembered(
      hashOf(key.bytes), [&] { return compile(shader, rules, optimizes, options.looseUniforms); });

  for (CompilerMessage& message : work.messages) explain(message, shader, options);
  reportMessages(
      work.messages,
      [&](const CompilerMessage& message) { return shader.locate(message.line, message.token); },
      context);
  ShaderInterface& declared = work.compiled.value().declared;
  declared.target = options.target;
  declared.isPortable = options.isPortable;
  locateDeclarations(declared, shader);
  return std::move(*work.compiled);
}

}  // namespace kiln::pipeline

#include "pipeline/builders/shader/generate/target_limits.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/text/text.hpp"
#include "pipeline/builders/shader/reflect/block_layout.hpp"

namespace kiln::pipeline {
namespace {

// Of Direct3D 11. OpenGL's limits are the driver's.
constexpr std::uint32_t blockRegisters = 14;
constexpr std::uint32_t samplerRegisters = 16;
constexpr std::uint32_t uavRegisters = 8;
constexpr std::uint32_t variableRegisters = 32;
constexpr std::uint32_t renderTargets = 8;
constexpr std::uint32_t largestBlock = 65536;
constexpr std::uint32_t largestWorkgroup = 1024;

void checkResource(const Resource& resource, const PortableShader& shader) {
  const auto refuse = [&](std::string_view why, std::uint32_t neededVersion = 0) {
    shader.failInexpressible(fmt::format("the {} {}{}", nameOf(resource.kind), resource.name, why),
                             resource.where, neededVersion);
  };
  const ShaderRules& rules = shader.declared.rules();
  if (resource.kind == ResourceKind::Sampler && !rules.hasSeparateSamplers) refuse("");
  const std::uint32_t neededVersion =
      resource.kind == ResourceKind::StorageBuffer  ? rules.storageBuffersFrom
      : resource.kind == ResourceKind::StorageImage ? rules.storageImagesFrom
                                                    : 0;
  if (shader.declared.glslVersion < neededVersion) refuse("", neededVersion);
  if (shader.declared.rules().isEs && resource.texture.dimension == Dimension::Line)
    refuse(", a sampler1D");
  if (!shader.declared.rules().hasRegisters()) return;
  if (resource.isBlock() && resource.count != 1) refuse(" as an array");
  if (const std::uint32_t size = blockSizeOf(resource.members);
      resource.isBlock() && size > largestBlock) {
    refuse(fmt::format(" with {} bytes: the limit is {}", size, largestBlock));
  }
  const std::uint32_t limit = resource.isBlock() ? blockRegisters
                              : resource.isUav() ? uavRegisters
                                                 : samplerRegisters;
  if (resource.slot + resource.count > limit) {
    refuse(fmt::format(" at binding {}: the highest is {}", resource.slot + resource.count - 1,
                       limit - 1));
  }
}

std::uint32_t locationsOfDirect3d(Stage stage, bool isOutput) {
  if (isOutput == (stageInfo(stage).readsVertices))
    return variableRegisters - 1;  // The position takes one.
  return isOutput ? renderTargets : variableRegisters;
}

void checkVariable(const Variable& variable, bool isOutput, const PortableShader& shader) {
  const auto refuse = [&](std::string_view why) {
    shader.failInexpressible(fmt::format("'{}' {}", variable.name, why), variable.where);
  };
  if (variable.type.scalar >= Scalar::Double) {
    fail(variable.where,
         fmt::format("'{}' is a struct, or not made of 32-bit numbers, which a portable shader's "
                     "inputs and outputs cannot be",
                     variable.name),
         "pass its members one by one, or in an `out` block");
  }
  if (shader.declared.rules().language == Language::Spirv) return;
  if (variable.component != 0) refuse("with layout(component)");
  const std::uint32_t limit = locationsOfDirect3d(shader.declared.stage, isOutput);
  if (shader.declared.rules().hasRegisters() && variable.slot + variable.locationCount() > limit) {
    refuse(fmt::format("at location {}: the highest is {}",
                       variable.slot + variable.locationCount() - 1, limit - 1));
  }
}

}  // namespace

bool PortableShader::uses(std::string_view builtIn) const {
  return findWord(source.code, builtIn) != std::string::npos;
}

void PortableShader::failInexpressible(std::string_view feature, Location where,
                                       std::uint32_t neededVersion) const {
  const Target target = declared.target;
  const ShaderRules& rules = declared.rules();
  const std::string language = rules.linksAsGlsl()
                                   ? fmt::format("{} {}", rules.languageName, declared.glslVersion)
                                   : std::string(rules.languageName);
  const std::string raise =
      neededVersion > declared.glslVersion
          ? fmt::format("raise the setting {} to {}, ",
                        rules.isEs ? "glsl_es_version" : "glsl_version", neededVersion)
          : "";
  // A test of a target's macro would make any other file one with a branch for each API.
  const bool staysPortable =
      lowerCase(source.files[0].path).ends_with(stageInfo(declared.stage).extension);
  fail(where.path.empty() ? source.locate(0) : std::move(where),
       fmt::format("the target {} ({}) cannot express {}", nameOf(target), language, feature),
       fmt::format(
           "{}write another way under #if{}, or leave this target out with the setting targets",
           raise, staysPortable ? "" : R"( and set style = "portable")"));
}

Location PortableShader::placeOf(std::string_view message, std::string_view line) const {
  Location where;
  for (const std::string_view word : namesIn(message)) {
    const bool isPlainEnglish =
        word == lowerCase(word) &&
        message.find(fmt::format("'{}'", word)) == std::string_view::npos &&
        message.find(fmt::format(R"("{}")", word)) == std::string_view::npos;
    if (where.path.empty() && !isPlainEnglish && uses(word)) where = source.locateWord(word);
  }
  for (const auto& [inHlsl, inGlsl] :
       {std::pair("MemoryBarrier", "barrier memoryBarrier memoryBarrierShared groupMemoryBarrier"),
        {"Interlocked",
         "atomicAdd atomicMin atomicMax atomicOr atomicAnd atomicExchange imageAtomicAdd "
         "imageAtomicExchange"}}) {
    for (const std::string_view word : split(inGlsl, ' ')) {
      if (message.find(inHlsl) != std::string_view::npos && uses(word))
        return source.locateWord(word);
    }
  }
  // A declaration ends with its name.
  std::vector<std::string_view> names = namesIn(line);
  std::ranges::reverse(names);
  for (const std::string_view word : names) {
    if (where.path.empty() && uses(word)) where = source.locateWord(word);
  }
  return where.path.empty() ? source.locateWord("main") : where;
}

// A compiler does not say which version would do, so the advice is the newest.
void PortableShader::failInexpressibleAs(std::string_view message, std::string_view line) const {
  const ShaderRules& rules = declared.rules();
  failInexpressible(fmt::format("this: {}", message), placeOf(message, line),
                    rules.isEs              ? 320
                    : rules.isDesktopGlsl() ? 460
                                            : 0);
}

void requireExpressible(const PortableShader& shader) {
  const ShaderInterface& declared = shader.declared;
  for (const auto* variables : {&declared.inputs, &declared.outputs}) {
    for (const Variable& variable : *variables) {
      if (variable.isUsed) checkVariable(variable, variables == &declared.outputs, shader);
    }
  }
  for (const std::string_view word : split(declared.rules().missingWords, ' ')) {
    if (shader.uses(word)) shader.failInexpressible(word, shader.source.locateWord(word));
  }
  if (declared.rules().hasDescriptorSets) return;
  if (declared.stage == Stage::Compute &&
      declared.glslVersion < declared.rules().storageBuffersFrom)
    shader.failInexpressible("a compute shader", shader.source.locateWord("main"),
                             declared.rules().storageBuffersFrom);
  const auto [across, down, deep] = declared.workgroupSize;
  if (declared.rules().hasRegisters() && std::uint64_t{across} * down * deep > largestWorkgroup) {
    shader.failInexpressible(fmt::format("a workgroup of {} x {} x {}: the limit is {} in all",
                                         across, down, deep, largestWorkgroup),
                             shader.source.locateWord("local_size_x"));
  }
  for (const Resource& resource : declared.resources) {
    if (resource.isUsed) checkResource(resource, shader);
  }
}

}  // namespace kiln::pipeline

#include "pipeline/builders/targets.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "pipeline/base/diagnostic.hpp"
#include "pipeline/base/text/spelling.hpp"

namespace kiln::pipeline {
namespace {

using enum Trait;

// The runtime has the winding, since a game needs it too.
constexpr TargetInfo row(Target target, std::initializer_list<Trait> traits, ShaderRules shaders) {
  int bits = hasClockwiseFrontFaces(target) ? static_cast<int>(ClockwiseFronts) : 0;
  for (const Trait trait : traits) bits |= static_cast<int>(trait);
  return {target, static_cast<std::uint8_t>(bits), shaders};
}

constexpr TargetInfo targetTable[] = {
    row(Target::OpenGl, {BcTextures, Wireframe},
        {.language = Language::Glsl,
         .languageName = "GLSL",
         .classicMacro = "EAE6320_PLATFORM_GL",
         .storageBuffersFrom = 430,
         .storageImagesFrom = 420,
         .missingWords = "subpassLoad"}),
    row(Target::D3d11, {BcTextures, OnlyBcBlocks, WholeBlocks, Wireframe},
        {.language = Language::Hlsl,
         .languageName = "shader model 5",
         .classicMacro = "EAE6320_PLATFORM_D3D",
         .hasSeparateSamplers = true,
         .missingWords = "subpassLoad gl_PointSize gl_PointCoord gl_SamplePosition gl_DrawID "
                         "gl_NumWorkGroups"}),
    row(Target::Gles, {LastCornerIsFlat},
        {.language = Language::Glsl,
         .languageName = "GLSL ES",
         .isEs = true,
         .storageBuffersFrom = 310,
         .storageImagesFrom = 310,
         .missingWords = "subpassLoad gl_ClipDistance gl_CullDistance noperspective double dvec2 "
                         "dvec3 dvec4 dmat2 dmat3 dmat4"}),
    row(Target::Vulkan, {BcTextures, Wireframe},
        {.language = Language::Spirv,
         .languageName = "SPIR-V",
         .hasDescriptorSets = true,
         .hasSeparateSamplers = true,
         .missingWords =
             "sampler2DRect isampler2DRect usampler2DRect sampler2DRectShadow image2DRect"}),
};
static_assert(std::size(targetTable) == allTargets.size());

}  // namespace

const TargetInfo& targetInfo(Target target) {
  const auto found = std::ranges::find(targetTable, target, &TargetInfo::target);
  if (found == std::end(targetTable)) fail({}, "a job with no target has asked about its target");
  return *found;
}

std::vector<std::string_view> targetNames() {
  std::vector<std::string_view> names;
  names.reserve(allTargets.size());
  for (const Target target : allTargets) names.emplace_back(nameOf(target));
  return names;
}

std::optional<Target> findTarget(std::string_view name) {
  const std::string key = foldKey(name);
  for (const Target target : allTargets) {
    if (key == nameOf(target)) return target;
  }
  return std::nullopt;
}

Target targetNamed(std::string_view name) {
  if (const auto target = findTarget(name)) return *target;
  fail({}, fmt::format("there is no target '{}'", name), suggestName(name, targetNames()));
}

}  // namespace kiln::pipeline

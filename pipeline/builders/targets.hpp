// All that Kiln knows of each graphics API. Builders ask this table, and never compare a target
// with a name, so a new target is one row in targets.cpp and, if it has a new shader language, one
// back end in shader/generate.
#pragma once

#include <vector>

#include "kiln/shader.hpp"

namespace kiln::pipeline {

// The target of a job that serves them all, such as an import.
inline constexpr Target noTarget{};

// What a builder asks through Context::targetHas. The context records the question, and targets
// that give the same answers can share one run of the job.
enum class Trait : std::uint8_t {
  ClockwiseFronts = 1,  // The API takes clockwise triangles to face the viewer.
  BcTextures = 2,       // Its devices sample the encodings BC1 to BC7. The others' sample ETC2.
  WholeBlocks = 4,      // A block-compressed texture's sides must be multiples of 4.
  Wireframe = 8,
  // The API takes a `flat` varying from a triangle's last corner, and cannot be told otherwise.
  LastCornerIsFlat = 16,
  OnlyBcBlocks = 32,  // The API has no formats for ETC2 or ASTC.
};

struct ShaderRules {
  Language language;              // Glsl, Hlsl or Spirv: what the back end writes.
  std::string_view languageName;  // For messages, which add the version of GLSL.
  std::string_view classicMacro;  // What hand-written pipelines define for the API, if anything.
  bool isEs = false;              // The language is GLSL ES.
  // A target with descriptor sets has all of SPIR-V's other features too, such as push constants.
  bool hasDescriptorSets = false;
  bool hasSeparateSamplers = false;
  // The lowest version of GLSL at which the target has each of these. Compute shaders come with the
  // first.
  std::uint32_t storageBuffersFrom = 0;
  std::uint32_t storageImagesFrom = 0;
  std::string_view missingWords;  // Names in GLSL that it cannot express, between spaces.

  // Resources and varyings are in Direct3D's numbered registers, of which there are few.
  bool hasRegisters() const { return language == Language::Hlsl; }
  // A driver links the two stages from their text, by OpenGL's rules.
  bool linksAsGlsl() const { return language == Language::Glsl; }
  bool isDesktopGlsl() const { return linksAsGlsl() && !isEs; }
};

struct TargetInfo {
  Target target;
  std::uint8_t traits;  // A bit for each Trait that it has.
  ShaderRules shaders;

  bool has(Trait trait) const { return (traits & static_cast<int>(trait)) != 0; }
};

const TargetInfo& targetInfo(Target target);
inline const ShaderRules& shaderRulesOf(Target target) { return targetInfo(target).shaders; }

std::vector<std::string_view> targetNames();
std::optional<Target> findTarget(std::string_view name);
// Fails with a suggestion if there is no such target.
Target targetNamed(std::string_view name);

}  // namespace kiln::pipeline

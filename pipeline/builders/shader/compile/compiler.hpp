#pragma once

#include "pipeline/builders/shader/compile/glslang.hpp"
#include "pipeline/builders/shader/preprocess/preprocessor.hpp"
#include "pipeline/builders/shader/spirv/module.hpp"

namespace kiln::pipeline {

enum class Rules : std::uint8_t {
  Driver,  // The code goes to a driver as it is. Its SPIR-V serves only for reflection.
  Vulkan,
  Portable,  // Vulkan's rules, or else OpenGL's.
};

// glslang gives binding 0 to a resource that states none. To tell that from a stated 0, each stated
// binding is raised by this much.
inline constexpr std::uint32_t explicitBindingShift = 1;

struct Translation {
  std::vector<CompilerMessage> messages;  // Their lines are those of the preprocessed code.
  SpirvWords spirv;  // Empty after an error. It has only the locations that the source gives.
  bool usedVulkanRules =
      false;  // Otherwise it may have loose uniforms and OpenGL's built-in variables.
};

// A pure function of the shader's stage, language and code.
Translation translate(const PreprocessedShader& shader, Rules rules);

// What glslang has against some GLSL, as a driver would get it.
std::vector<CompilerMessage> checkGlsl(Stage stage, std::string code);

}  // namespace kiln::pipeline

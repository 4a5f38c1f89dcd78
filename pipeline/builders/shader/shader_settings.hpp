#pragma once

#include "kiln/format.hpp"
#include "pipeline/builders/settings.hpp"

namespace kiln::pipeline {

extern const Setting codeSetting;
extern const Setting compilerSetting;
extern const Setting conventionSetting;
extern const Setting debugSetting;
extern const Setting definesSetting;  // Sorted "NAME=VALUE" words, where VALUE may be false.
extern const Setting glslEsVersionSetting;
extern const Setting glslVersionSetting;
extern const Setting stageSetting;  // A shader's `arguments`.
extern const Setting styleSetting;

extern const Warning fragCoordWarning;
extern const Warning lenientGlslWarning;
extern const Warning shaderCompilerWarning;

// Values of definesSetting, each over those before it. What ends up false is left out.
Words mergeDefines(std::initializer_list<std::span<const std::string>> layers);

// Such as "KILN_OPENGL".
std::string macroOf(Target target);

}  // namespace kiln::pipeline

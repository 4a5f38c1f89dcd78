#pragma once

#include "pipeline/builders/settings.hpp"

namespace kiln::pipeline {

extern const Setting codeSetting;
extern const Setting definesSetting;  // Sorted "NAME=VALUE" words.
extern const Setting stageSetting;    // A shader's `arguments`.

extern const Warning lenientGlslWarning;
extern const Warning shaderCompilerWarning;

}  // namespace kiln::pipeline

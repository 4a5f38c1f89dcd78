#pragma once

#include "pipeline/builders/inspection.hpp"

namespace kiln::pipeline {

extern const Inspector shaderInspector;

}  // namespace kiln::pipeline

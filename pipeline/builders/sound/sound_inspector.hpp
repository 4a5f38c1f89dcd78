#pragma once

#include "pipeline/builders/inspection.hpp"

namespace kiln::pipeline {

extern const Inspector soundInspector;

}  // namespace kiln::pipeline

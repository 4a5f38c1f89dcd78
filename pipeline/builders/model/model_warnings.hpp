#pragma once

#include "pipeline/base/diagnostic.hpp"

namespace kiln::pipeline {

extern const Warning animationWarning;
extern const Warning leftOutWarning;
extern const Warning missingSideFileWarning;

}  // namespace kiln::pipeline

// The settings that settle what a Lua or JSON mesh leaves ambiguous.
#pragma once

#include "pipeline/builders/model/model_warnings.hpp"
#include "pipeline/builders/settings.hpp"

namespace kiln::pipeline {

extern const Setting colorRangeSetting;
extern const Setting indexBaseSetting;
extern const Setting layoutSetting;
extern const Warning colorClampedWarning;
extern const Warning colorMissingWarning;

// Fails unless a list of a vertex's parts is empty or has the position once.
void requirePosition(Words& words, const Location& where);

}  // namespace kiln::pipeline

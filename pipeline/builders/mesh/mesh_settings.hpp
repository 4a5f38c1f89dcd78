#pragma once

#include "kiln/mesh.hpp"
#include "pipeline/builders/settings.hpp"

namespace kiln::pipeline {

extern const Setting attributesSetting;
extern const Setting colorRangeSetting;
extern const Setting indexBaseSetting;
extern const Setting layoutSetting;
extern const Setting optimizeSetting;
extern const Setting windingSetting;

extern const Warning colorClampedWarning;
extern const Warning colorMissingWarning;
extern const Warning insideOutWarning;
extern const Warning leftOutWarning;

// What the setting `attributes` lists; empty if it is not set.
std::vector<Semantic> chosenAttributes(const Settings& settings);

}  // namespace kiln::pipeline

#pragma once

#include "kiln/mesh.hpp"
#include "pipeline/builders/model/import/table/table_settings.hpp"
#include "pipeline/builders/settings.hpp"

namespace kiln::pipeline {

extern const Setting attributesSetting;
extern const Setting colorSpaceSetting;
extern const Setting compressSetting;
extern const Setting creaseAngleSetting;
extern const Setting flipVSetting;
extern const Setting generateNormalsSetting;
extern const Setting generateTangentsSetting;
extern const Setting lodsSetting;
extern const Setting materialEffectSetting;
extern const Setting maxErrorSetting;
extern const Setting optimizeSetting;
extern const Setting quantizeSetting;
extern const Setting scaleSetting;
extern const Setting upAxisSetting;
extern const Setting windingSetting;

extern const Warning fewerLevelsWarning;
extern const Warning insideOutWarning;

// What the setting `attributes` lists; empty if it is not set.
std::vector<Semantic> chosenAttributes(const Settings& settings);
// Returns the attributes that the settings choose, or else the classic format's usual ones.
std::vector<Semantic> classicAttributes(const Settings& settings);

// Returns the share of the triangles that each level of detail after the first keeps.
std::vector<double> levelShares(const Settings& settings);

}  // namespace kiln::pipeline

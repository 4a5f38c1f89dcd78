#pragma once

#include <map>

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

extern const AssetType effectType;

// The vertex and fragment shader of each variant, by its name. The effect itself has the empty one.
using VariantShaders = std::map<std::string, std::pair<Job, Job>>;
// From an effect's summary, which must not be empty.
VariantShaders shadersIn(const Summary& summary);

// What another asset means by a path such as "glass.effect" or "glass@fog.effect".
struct EffectName {
  std::string source;
  std::string variant;
};
EffectName findEffect(const std::string& path, const Location& where, Context& context);

}  // namespace kiln::pipeline

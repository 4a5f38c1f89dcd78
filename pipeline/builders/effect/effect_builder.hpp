// An effect's Lua comes in, and a .keffect goes out for each variant. effect_reader.hpp reads the
// shaders' paths and the variants, and state_reader.hpp the render state. link_jobs.hpp has the two
// stages checked against each other by link.hpp, and effect_encoder.hpp writes the file.
#pragma once

#include <map>

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

extern const AssetType effectType;

// The vertex and fragment shader of each variant, by its name. The effect itself has the empty one.
using VariantShaders = std::map<std::string, std::pair<Job, Job>>;
// Reads each variant's shaders from an effect's summary, which must not be empty.
VariantShaders shadersIn(const Summary& summary);

// What another asset means by a path such as "glass.effect" or "glass@fog.effect". The
// path "glass@.effect" names the plain effect, where "glass.effect" leaves the variant open.
struct EffectName {
  std::string source;
  std::string variant;
  bool namesVariant = false;
};
EffectName findEffect(const std::string& path, const Location& where, Context& context);

}  // namespace kiln::pipeline

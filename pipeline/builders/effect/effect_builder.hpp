// An effect's Lua comes in, and a .keffect goes out for each variant. effect_reader.hpp reads the
// shaders' paths and the variants, and state_reader.hpp the render state. link_jobs.hpp has the two
// stages checked against each other by link.hpp, and effect_encoder.hpp writes the file.
#pragma once

#include <map>

#include "kiln/effect.hpp"
#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

extern const AssetType effectType;

// The vertex and fragment shader of each variant, by its name. The effect itself has the empty one.
// The second job has no source if there is no fragment shader.
using VariantShaders = std::map<std::string, std::pair<Job, Job>>;
struct EffectSummary {
  VariantShaders shaders;
  RenderState state;
};
// The summary must not be empty.
EffectSummary effectSummaryIn(const Summary& summary);

// Render state that a model's material needs beside its effect's own.
struct AddedState {
  bool blends = false;  // The copy blends by alpha, and writes no depth.
  bool isTwoSided = false;
};
// Returns the job for a copy of an effect, or of the variant that its tag names, with that state.
Job withAddedState(const Job& effect, AddedState added);

// What another asset means by a path such as "glass.effect" or "glass@fog.effect". The
// path "glass@.effect" names the plain effect, where "glass.effect" leaves the variant open.
struct EffectName {
  std::string source;
  std::string variant;
  bool namesVariant = false;
};
EffectName findEffect(const std::string& path, const Location& where, Context& context);

}  // namespace kiln::pipeline

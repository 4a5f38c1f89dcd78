#pragma once

#include <map>

#include "kiln/material.hpp"
#include "pipeline/builders/context.hpp"
#include "pipeline/builders/shader/shader_interface.hpp"

namespace kiln::pipeline {

extern const Warning parameterUnsetWarning;

// What an effect's two stages declare, which is all that a material can fill.
struct EffectInterface {
  std::string name;
  std::string path;  // The path by which a game opens the file.
  // Each has the members of both stages, and is used if either uses it.
  std::vector<Resource> blocks;
  std::vector<Resource> samplers;
  bool readsUv1 = false;
};

// Registers the effect, too. If the surface needs more render state than the effect has, the result
// is a copy of the effect that has it.
EffectInterface interfaceOfEffect(const std::string& path, const Location& where, Surface surface,
                                  const Job& material, Context& context);

// Whether a built texture can serve for it.
bool isPlain2d(const Resource& sampler);
// Whether the block has the word "material" in its name.
bool isMeantForMaterials(const Resource& block);

struct TextureUse {
  Job job;
  Sampling sampling;
  Location where;
  UvMapping mapping;
};

// Whichever source it comes from. The names are the effect's.
struct Material {
  std::map<std::string, std::string> blocks;
  std::map<std::string, TextureUse> textures;
  Surface surface;
};

}  // namespace kiln::pipeline

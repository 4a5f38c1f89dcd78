#pragma once

#include <set>

#include "pipeline/builders/material/material_fit.hpp"
#include "pipeline/builders/material/roles.hpp"

namespace kiln::pipeline {

// The mesh's setting that gives settings to a model's images.
extern const Setting texturesSetting;

// Gives each sampler of an effect a texture from a model's material. Where the model has no image,
// one texel that changes nothing stands in. An image that no sampler takes is kept under its role's
// name.
class ModelTextures {
 public:
  ModelTextures(const Job& job, const MaterialOfModel& source, const EffectInterface& effect,
                Context& context);

  const std::map<std::string, TextureUse>& all() const { return textures_; }
  const Words& unknownSamplers() const { return unknownSamplers_; }
  const std::set<const TextureRole*>& sampledRoles() const { return sampledRoles_; }
  UvMapping mappingOf(const TextureRole& role) const { return mainImageOf(role).mapping; }

 private:
  bool samples(ImageRole image) const;
  // Returns the image whose sampling and mapping the role's texture has.
  const ModelImage& mainImageOf(const TextureRole& role) const;
  Settings settingsFor(const TextureRole& role) const;
  Job baseColorJob(Settings settings);
  Job metallicRoughnessJob(Settings settings);
  void requireSameMapping(const ModelImage& first, const ModelImage& second);
  TextureUse textureFor(const TextureRole& role);

  const Job& job_;
  const MaterialOfModel& source_;
  ModelMaterial material_;
  Context& context_;
  std::set<const TextureRole*> sampledRoles_;
  std::map<std::string, TextureUse> textures_;
  Words unknownSamplers_;
};

}  // namespace kiln::pipeline

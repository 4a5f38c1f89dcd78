#pragma once

#include "pipeline/builders/clip/clip_settings.hpp"
#include "pipeline/builders/clip/compression.hpp"
#include "pipeline/builders/clip/rig.hpp"

namespace kiln::pipeline {

// What a clip's file says beside its poses.
struct ClipMetadata {
  std::string name;
  bool isLooping = false;
  std::vector<NamedTime> events;
  float error = 0;
  bool keepsEveryTime = false;  // Otherwise times that are even but for rounding are left out.
};

// The file is for OpenGL. Those for other targets differ only in their header.
std::string encodeClip(const SampledClip& clip, const PackedClip& packed, const Rig& rig,
                       const ClipMetadata& metadata);

}  // namespace kiln::pipeline

#pragma once

#include <algorithm>

#include "kiln/shader.hpp"

namespace kiln::pipeline {

// What differs from one shader stage to the next.
struct StageInfo {
  Stage stage;
  std::string_view extension;  // It tells a file's stage, and that the file is portable.
  // These tell the stage too, but people give them to HLSL as well. They are between spaces.
  std::string_view otherEndings;
  const char* hlslProfile;
  // Whether its inputs are a mesh's attributes, and its outputs are varyings. Otherwise its inputs
  // are varyings, and its outputs are render targets.
  bool readsVertices;
};

inline constexpr StageInfo stageTable[] = {
    {Stage::Vertex, ".vert", ".vs .vsh .vert.glsl .vs.glsl", "vs_5_0", true},
    {Stage::Fragment, ".frag", ".fs .fsh .frag.glsl .fs.glsl", "ps_5_0", false},
    {Stage::Compute, ".comp", ".cs .comp.glsl", "cs_5_0", false},
};

constexpr const StageInfo& stageInfo(Stage stage) {
  return *std::ranges::find(stageTable, stage, &StageInfo::stage);
}

}  // namespace kiln::pipeline

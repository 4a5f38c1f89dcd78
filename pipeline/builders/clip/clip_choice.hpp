#pragma once

#include "pipeline/builders/clip/clip_settings.hpp"

namespace kiln::pipeline {

// Holds a table of settingsOfOneClip() for each clip of a source.
extern const Setting clipsSetting;

struct ChosenClip {
  std::size_t number;  // Among the source's.
  std::string name;
  float duration;  // After it is cut.
  Settings settings;
};

// Returns the clips that a job's settings ask for, each with a name of its own.
std::vector<ChosenClip> chooseClips(std::span<const SceneClip> clips, const Job& job,
                                    Context& context);

}  // namespace kiln::pipeline

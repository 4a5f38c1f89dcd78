// A sound file comes in, and a .wav or a .ogg goes out. Data meets this folder's files in this
// order:
//
//   sound_reader.hpp   decodes the file to a Sound (sound.hpp), and finds its loop
//   edits.hpp          mixes it to mono, trims it, resamples it and sets its loudness
//   sound_writers.hpp  writes the file, with the seal that the runtime checks
#pragma once

#include "pipeline/builders/asset_type.hpp"

namespace kiln::pipeline {

extern const AssetType soundType;

}  // namespace kiln::pipeline

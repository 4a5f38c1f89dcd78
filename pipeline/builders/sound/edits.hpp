// Each edit keeps the loop on the same part of the sound.
#pragma once

#include "pipeline/builders/sound/sound.hpp"

namespace kiln::pipeline {

// Each frame becomes the mean of its channels.
void mixToMono(Sound& sound);
// At least one frame is left.
void trimSilence(Sound& sound);
// A loop comes out as a whole number of frames that joins up as well as it did. That stretches the
// sound by at most half a frame for each length of its loop.
void resample(Sound& sound, std::uint32_t rate);
void amplify(Sound& sound, double factor);

float peakOf(const Sound& sound);
// Returns the loudness of ITU-R BS.1770 in LUFS, or nothing for silence. A sound that is shorter
// than that standard's block of 0.4 s is measured as one block.
std::optional<double> loudnessOf(const Sound& sound);

}  // namespace kiln::pipeline

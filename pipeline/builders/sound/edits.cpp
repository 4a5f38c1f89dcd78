#include "pipeline/builders/sound/edits.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace kiln::pipeline {

void mixToMono(Sound& sound) {
  const std::size_t frameCount = sound.frameCount();
  const float* next = sound.samples.data();
  for (std::size_t frame = 0; frame < frameCount; ++frame, next += sound.channelCount)
    sound.samples[frame] = static_cast<float>(
        std::accumulate(next, next + sound.channelCount, 0.0) / sound.channelCount);
  sound.samples.resize(frameCount);
  sound.channelCount = 1;
}

void trimSilence(Sound& sound) {
  const auto isHeard = [](float sample) { return std::abs(sample) >= 0.001F; };
  std::vector<float>& samples = sound.samples;
  std::size_t start =
      (std::ranges::find_if(samples, isHeard) - samples.begin()) / sound.channelCount;
  std::size_t end = sound.frameCount() -
                    (std::find_if(samples.rbegin(), samples.rend(), isHeard) - samples.rbegin()) /
                        sound.channelCount;
  if (sound.loop) {
    start = std::min(start, sound.loop->start);
    end = std::max(end, sound.loop->end);
    sound.loop = {sound.loop->start - start, sound.loop->end - start};
  }
  samples.resize(std::max<std::size_t>(end, 1) * sound.channelCount);
  if (start < end)
    samples.erase(samples.begin(),
                  samples.begin() + static_cast<std::ptrdiff_t>(start * sound.channelCount));
}

void amplify(Sound& sound, double factor) {
  for (float& sample : sound.samples) sample = static_cast<float>(sample * factor);
}

float peakOf(const Sound& sound) {
  float peak = 0;
  for (const float sample : sound.samples) peak = std::max(peak, std::abs(sample));
  return peak;
}

}  // namespace kiln::pipeline

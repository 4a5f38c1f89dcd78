#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>
#include <soxr.h>

#include "pipeline/base/diagnostic.hpp"
#include "pipeline/builders/codec_library.hpp"
#include "pipeline/builders/sound/edits.hpp"

namespace kiln::pipeline {
namespace {

// `from` frames become `to`. At this quality soxr works in doubles, so the vector instructions of
// a processor make no difference that 16 bits could show.
std::vector<float> resampled(const Sound& sound, std::size_t from, std::size_t to) {
  const SharedLibrary library = openCodecLibrary(KILN_SOXR_FILE, "Resampling");
  const soxr_quality_spec_t quality =
      KILN_FUNCTION(library, soxr_quality_spec)(SOXR_VHQ, SOXR_HI_PREC_CLOCK);
  const soxr_runtime_spec_t oneThread = KILN_FUNCTION(library, soxr_runtime_spec)(1);
  const std::size_t room = sound.frameCount() * to / from + 1;
  std::vector<float> samples(room * sound.channelCount);
  if (const soxr_error_t error = KILN_FUNCTION(library, soxr_oneshot)(
          static_cast<double>(from), static_cast<double>(to), sound.channelCount,
          sound.samples.data(), sound.frameCount(), nullptr, samples.data(), room, nullptr, nullptr,
          &quality, &oneThread))
    fail({}, fmt::format("cannot resample the sound: {}", error));
  return samples;
}

// Returns so many frames of the loop, played round and round from its start.
std::vector<float> framesOfLoop(const Sound& sound, std::size_t count) {
  const auto [start, end] = *sound.loop;
  std::vector<float> samples(count * sound.channelCount);
  for (std::size_t at = 0; at < samples.size(); ++at)
    samples[at] =
        sound.samples[start * sound.channelCount + at % ((end - start) * sound.channelCount)];
  return samples;
}

// The loop must come to a whole number of frames, so the speed changes a little. A very short loop
// is repeated until that change is less than a hundredth of a semitone.
void lengthenLoop(Sound& sound, std::uint32_t rate) {
  const std::size_t length = sound.loop->end - sound.loop->start;
  const auto isInTune = [&](std::size_t frames) {
    const double exact = static_cast<double>(frames) * rate / sound.rate;
    return std::abs(std::round(exact) / exact - 1) < 0.00057;
  };
  std::size_t added = 0;
  while (!isInTune(length + added)) added += length;
  const std::vector<float> more = framesOfLoop(sound, added);
  sound.samples.insert(
      sound.samples.begin() + static_cast<std::ptrdiff_t>(sound.loop->end * sound.channelCount),
      more.begin(), more.end());
  sound.loop->end += added;
}

}  // namespace

void resample(Sound& sound, std::uint32_t rate) {
  if (sound.loop) lengthenLoop(sound, rate);
  const std::size_t from = sound.loop ? sound.loop->end - sound.loop->start : sound.rate;
  const std::size_t to = std::max<std::size_t>((from * rate + sound.rate / 2) / sound.rate, 1);
  const auto scaled = [&](std::size_t frames) { return (frames * to + from / 2) / from; };
  const std::size_t frameCount = std::max<std::size_t>(scaled(sound.frameCount()), 1);
  // Where the loop touches an end of the sound, the filter must hear the loop go on, and not
  // silence.
  constexpr std::size_t reachOfFilter = 1 << 14;
  std::size_t lead = 0;
  if (sound.loop && sound.loop->end == sound.frameCount()) {
    const std::vector<float> more = framesOfLoop(sound, reachOfFilter);
    sound.samples.insert(sound.samples.end(), more.begin(), more.end());
  }
  if (sound.loop && sound.loop->start == 0) {
    lead = (reachOfFilter + from - 1) / from * from;
    const std::vector<float> more = framesOfLoop(sound, lead);
    sound.samples.insert(sound.samples.begin(), more.begin(), more.end());
  }
  sound.samples = resampled(sound, from, to);
  sound.samples.erase(
      sound.samples.begin(),
      sound.samples.begin() + static_cast<std::ptrdiff_t>(scaled(lead) * sound.channelCount));
  sound.samples.resize(frameCount * sound.channelCount);
  if (sound.loop) sound.loop = {scaled(sound.loop->start), scaled(sound.loop->end)};
  sound.rate = rate;
}

}  // namespace kiln::pipeline
